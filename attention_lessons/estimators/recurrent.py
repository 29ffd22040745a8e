"""The lessons' attention model as a scikit-learn estimator."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

import torch
from sklearn.utils.validation import check_is_fitted
from torch import Tensor, nn

from helpers.vocab import Vocab

from . import settings
from .base import FEW_ROWS, MAX_LENGTH, TextClassifier
from .network import PieceNetwork
from .pretrained import word_vectors
from .storage import Description, Tensors
from .training import device_of
from .word_pieces import WordPieces

_FROM_SCRATCH = {"dropout": 0.5, "word_dropout": 0.3, "patience": 3}
# Frozen vectors cannot memorise the texts: they need less holding back, and improve for longer.
_PRETRAINED = {"dropout": 0.3, "word_dropout": 0.1, "patience": 6}
_FEW_ROWS_WORD_DROPOUT = 0.5


@dataclass(eq=False, repr=False)
class AttentionClassifier(TextClassifier):
    """Classify texts with a bidirectional LSTM or GRU and attention.

    "Few rows" below are up to 5,000, given to `fit` with no `validation`.

    Parameters
    ----------
    language : {"zh", "en", "mixed"}, default=None
        The language of the texts. None finds it from those that `fit` is given.
    cell : {"lstm", "gru"}, default="lstm"
        The recurrent layer.
    seed : int, default=0
        On one CPU set-up, the same seed gives the same model. The caller's random state is left alone.
    embedding_dim : int, default=64
        The width of a token's vector. Ignored with `pretrained`.
    hidden_dim : int, default=32
        The width of the state in each direction.
    max_length : int, default=10000
        How many tokens of each text are read. The rest is cut.
    max_vocab : int, default=20000
        How many of the commonest words and pieces of the training texts are kept.
    use_pieces : bool, default=True
        Add vectors for a token's pieces to its own. Ignored with `pretrained`.
    pretrained : str or Path, default=None
        A BERT-family model's name on Hugging Face, or its folder. Its word table gives the embeddings,
        which stay frozen.
    dropout : float, default=None
        Dropout on the embeddings and on the context. None means 0.5, or 0.3 with `pretrained`.
    word_dropout : float, default=None
        The share of words and pieces replaced by <unk> in training. None means 0.3, or 0.5 on few rows,
        or 0.1 with `pretrained`.
    noise : float, default=0.2
        The standard deviation of the noise added to every embedding in training, from 0 up to 1.
        Few rows get up to three times as much.
    learning_rate : float, default=0.003
        Adam's learning rate.
    batch_size : int, default=None
        None takes the number of training rows // 180, kept between 8 and 128.
    max_epochs : int, default=40
        The most passes over the training rows.
    patience : int, default=None
        Stop after this many epochs without a lower validation loss. None means 3, or 6 with `pretrained`,
        after a longer start on few rows.
    device : str, default="cpu"
        A PyTorch device.
    progress : bool, default=True
        Show a progress bar.
    """

    _name_in_files = "AttentionClassifier"
    _kinds: ClassVar[Mapping[str, settings.Kind]] = {
        **TextClassifier._kinds,
        "cell": settings.CELL,
        "embedding_dim": settings.COUNT,
        "hidden_dim": settings.COUNT,
        "max_vocab": settings.COUNT,
        "use_pieces": settings.SWITCH,
        "pretrained": settings.SOURCE,
        "dropout": settings.SHARE.or_none(),
        "word_dropout": settings.SHARE.or_none(),
        "noise": settings.SHARE,
    }

    language: str | None = None
    cell: str = "lstm"
    seed: int = 0
    _: KW_ONLY
    embedding_dim: int = 64
    hidden_dim: int = 32
    max_length: int = MAX_LENGTH
    max_vocab: int = 20_000
    use_pieces: bool = True
    pretrained: str | Path | None = None
    dropout: float | None = None
    word_dropout: float | None = None
    noise: float = 0.2
    learning_rate: float = 0.003
    batch_size: int | None = None
    max_epochs: int = 40
    patience: int | None = None
    device: str = "cpu"
    progress: bool = True

    def encode(self, tokens: list[str]) -> Tensor:
        """What `network_` takes for one text: ids [time, pieces]."""
        check_is_fitted(self)
        return self.featurizer_.encode(tokens).to(device_of(self.network_))

    @property
    def vocab_(self) -> Vocab:
        return self.featurizer_.vocab

    def _untrained(self, texts: list[str], classes: int) -> tuple[WordPieces, PieceNetwork]:
        featurizer = self._featurizer(Vocab([])).with_vocab_of(texts, self.max_vocab)
        if self.pretrained is None:
            vectors = 0.03 * torch.randn(len(featurizer.vocab), self.embedding_dim)  # rare words say little
            return featurizer, self._network(vectors, classes)
        vocab, vectors = word_vectors(self.pretrained, featurizer.vocab)
        return replace(featurizer, vocab=vocab), self._network(vectors, classes)

    def _restored(self, description: Description, tensors: Tensors) -> tuple[WordPieces, PieceNetwork]:
        vocab = Vocab(description["tokens"])
        with torch.device("meta"):  # shapes only: no memory is taken on the file's word
            vectors = torch.empty(len(vocab), tensors["embedding.weight"].shape[1])
            return self._featurizer(vocab), self._network(vectors, len(description["classes"]))

    def _featurizer(self, vocab: Vocab) -> WordPieces:
        assert self.language
        return WordPieces(self.language, self.max_length, self.use_pieces and self.pretrained is None, vocab)

    def _network(self, vectors: Tensor, classes: int) -> PieceNetwork:
        return PieceNetwork(
            vectors,
            int(self.hidden_dim),
            classes,
            self.cell,
            frozen=self.pretrained is not None,
            dropout=self._setting("dropout"),
            word_dropout=self._setting("word_dropout"),
            noise=self.noise,
        )

    def _for_few_rows(self, network: nn.Module, rows: int) -> int:
        assert isinstance(network, PieceNetwork)
        if self.pretrained is None:  # the fewer the rows, the sooner the embeddings know them by heart
            # Under 90 rows there are too few steps for an embedding to rise above loud noise.
            network.loudness = min((FEW_ROWS / rows) ** 0.5, 3, max(rows / 30, 1))
            network.word_dropout = _FEW_ROWS_WORD_DROPOUT if self.word_dropout is None else self.word_dropout
        return round((150_000 / rows) ** 0.5) if self.patience is None else 1  # 17 for 500 rows

    def _patience(self) -> int:
        return self._setting("patience")

    def _setting(self, name: str) -> Any:
        given = getattr(self, name)
        return (_FROM_SCRATCH if self.pretrained is None else _PRETRAINED)[name] if given is None else given
