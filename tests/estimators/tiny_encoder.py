"""A BERT small enough to make in a moment."""

import torch

from tests.estimators.samples import FILLER

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *FILLER, "super", "##b", "aw", "##ful", "okay", "##ly"]
WORDS += [*"bcdefghijklmnopqrstuvwxyz,.'[]房间服务不错糟糕很"]


def write_encoder(folder, seed=0, words=WORDS, kind="Bert", shard="1GB"):
    import transformers

    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    sizes |= {"vocab_size": len(words), "max_position_embeddings": 40, "pad_token_id": 0}
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        model = transformers.AutoModel.from_config(getattr(transformers, f"{kind}Config")(**sizes))
    model.save_pretrained(folder, max_shard_size=shard)
    vocab = {word: index for index, word in enumerate(words)}
    transformers.BertTokenizer(vocab, do_lower_case=False).save_pretrained(folder)
    return folder
