"""Word vectors from the embedding table of a pretrained model."""

from collections.abc import Iterable
from pathlib import Path

import safetensors
import torch
from torch import Tensor

from helpers.messages import say
from helpers.vocab import Vocab

from .hub import fetch_model
from .model_folder import PretrainedUnavailable, suit_to_table, weight_files

_TABLE = "word_embeddings.weight"


def word_vectors(source: str | Path, words: Iterable[str]) -> tuple[Vocab, Tensor]:
    """A vocabulary of `words` and the model's own whole words, and a vector for each, of spread 0.3.

    `source` is a model's name on Hugging Face, or a folder with tokenizer.json and safetensors weights.
    """
    from tokenizers import Tokenizer

    folder = fetch_model(source, needs=[["tokenizer.json"]])
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    parts = (safetensors.safe_open(file, framework="pt") for file in weight_files(folder))
    found = [(part, name) for part in parts for name in part.keys() if name.endswith(_TABLE)]  # noqa: SIM118 (no dict)
    if not found:
        raise PretrainedUnavailable(say("pretrained.no_table", source=source))
    table = found[0][0].get_tensor(found[0][1]).float()
    suit_to_table(tokenizer, len(table), source)

    # Our tokens are in lower case, or in a script that has no case, such as Chinese.
    whole_words = [word for word in tokenizer.get_vocab() if word.isalpha() and word == word.lower()]
    vocab = Vocab([*words, *sorted(whole_words)])
    vectors = torch.zeros(len(vocab), table.shape[1])  # <unk> and <pad> stay zero
    for index, word in enumerate(vocab.tokens[2:], start=2):
        if ids := tokenizer.encode(word, add_special_tokens=False).ids:
            vectors[index] = table[ids].mean(dim=0)  # the model cuts a rare word into parts
    return vocab, 0.3 * vectors / vectors.std()
