"""The lessons' attention model as a scikit-learn estimator."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
import torch
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted
from torch import Tensor

from . import _storage
from ._catalogue import say
from ._inputs import as_labels, as_texts, check_settings, validation_rows
from ._training import Examples, Trainer, logits_of
from .models import AttentionNetwork, SummedEmbedding
from .prediction import Prediction
from .pretrained import word_vectors
from .tokenization import pieces, tokenize
from .vocab import Vocab

_HISTORY = ["epoch", "train_loss", "validation_loss", "validation_accuracy"]
_FROM_SCRATCH = {"dropout": 0.5, "word_dropout": 0.3, "patience": 3}
# Frozen vectors cannot memorise the texts: they need less holding back, and improve for longer.
_PRETRAINED = {"dropout": 0.3, "word_dropout": 0.1, "patience": 6}


class TextCutWarning(UserWarning):
    """Some texts were longer than `max_length` tokens."""


class AttentionClassifier(ClassifierMixin, BaseEstimator):
    """Classify short texts with a bidirectional LSTM or GRU and attention. See docs/classifier.md."""

    def __init__(
        self,
        language: str = "zh",
        cell: str = "lstm",
        seed: int = 0,
        *,
        embedding_dim: int = 64,
        hidden_dim: int = 32,
        max_length: int = 200,
        max_vocab: int = 20_000,
        use_pieces: bool = True,
        pretrained: str | Path | None = None,
        dropout: float | None = None,
        word_dropout: float | None = None,
        noise: float = 0.2,
        learning_rate: float = 0.003,
        batch_size: int | None = None,
        max_epochs: int = 40,
        patience: int | None = None,
        device: str = "cpu",
        progress: bool = True,
    ) -> None:
        self.language, self.cell, self.seed = language, cell, seed
        self.embedding_dim, self.hidden_dim = embedding_dim, hidden_dim
        self.max_length, self.max_vocab = max_length, max_vocab
        self.use_pieces, self.pretrained = use_pieces, pretrained
        self.dropout, self.word_dropout, self.noise = dropout, word_dropout, noise
        self.learning_rate, self.batch_size = learning_rate, batch_size
        self.max_epochs, self.patience = max_epochs, patience
        self.device, self.progress = device, progress

    def fit(
        self,
        texts: Iterable[str],
        labels: Iterable[Any],
        validation: tuple[Iterable[str], Iterable[Any]] | None = None,
    ) -> Self:
        """Train until the loss on `validation` (texts, labels; by default a tenth) stops falling."""
        check_settings(self.get_params())
        token_lists = self._tokenize(texts)
        labels = as_labels(labels, len(token_lists))
        classes = np.unique(labels)
        if len(classes) < 2:
            raise ValueError(say("fit.one_class", classes=classes.tolist()))
        if validation is None:
            held = validation_rows(labels, self.seed)
            held_tokens, held_labels = [token_lists[i] for i in np.flatnonzero(held)], labels[held]
            token_lists, labels = [token_lists[i] for i in np.flatnonzero(~held)], labels[~held]
        else:
            held_tokens = self._tokenize(validation[0])
            held_labels = as_labels(validation[1], len(held_tokens))
            if not held_tokens or not set(held_labels) <= set(classes):
                raise ValueError(say("fit.validation", classes=classes.tolist()))

        device = torch.device(self.device)
        on_cpu = device.type == "cpu"
        with torch.random.fork_rng(devices=[] if on_cpu else None, device_type=device.type):
            (torch.default_generator.manual_seed if on_cpu else torch.manual_seed)(int(self.seed))
            vocab, network = self._untrained(token_lists, len(classes))
            train, held_out = (
                Examples(
                    [self._ids(tokens, vocab) for tokens in part], torch.tensor(np.searchsorted(classes, y))
                )
                for part, y in [(token_lists, labels), (held_tokens, held_labels)]
            )
            # Small batches give a small set enough steps in an epoch; large ones get a large set done.
            batch_size = self.batch_size or min(max(len(labels) // 180, 8), 128)
            word_dropout, patience = self._setting("word_dropout"), self._setting("patience")
            trainer = Trainer(network.to(device), self.learning_rate, batch_size, word_dropout, self.noise)
            network, history = trainer.fit(train, held_out, self.max_epochs, patience, self.progress)
        self.classes_, self.vocab_, self.network_, self.history_ = (
            classes,
            vocab,
            network,
            pd.DataFrame(history, columns=_HISTORY),
        )
        return self

    def predict_proba(self, texts: Iterable[str]) -> np.ndarray:
        """[texts, classes], with the columns in the order of `classes_`."""
        check_is_fitted(self)
        rows = [self._ids(tokens, self.vocab_) for tokens in self._tokenize(texts)]
        return logits_of(self.network_, rows).double().softmax(dim=1).numpy()

    def predict(self, texts: Iterable[str]) -> np.ndarray:
        best = self.predict_proba(texts).argmax(axis=1)
        return self.classes_[best]

    def encode(self, tokens: list[str]) -> Tensor:
        """What `network_` takes for one text: ids [time, pieces]."""
        check_is_fitted(self)
        return self._ids(tokens[: self.max_length], self.vocab_).to(self.network_.output.weight.device)

    @torch.no_grad()
    def inspect(self, text: str) -> Prediction:
        """The label, probabilities, tokens and weights of one text, for `explorer` and `show_prediction`."""
        tokens = tokenize(text, self.language)
        ids = self.encode(tokens)
        logits, weights = self.network_(ids[None], torch.tensor([len(ids)]))
        return Prediction.of(tokens, self.vocab_, logits, weights, self.classes_.tolist())

    def attend(self, text: str) -> tuple[list[str], np.ndarray]:
        """The tokens that the model read, and their attention weights."""
        prediction = self.inspect(text)
        self._tell_of_cut(prediction.cut > 0, 1)
        return prediction.tokens, np.array(prediction.weights)

    def save(self, path: str | Path) -> None:
        """Write the model to one file. If that fails, an older file of that name is left as it was."""
        check_is_fitted(self)
        description = {
            "settings": self.get_params() | {"device": "cpu"},
            "classes": self.classes_.tolist(),
            "tokens": self.vocab_.tokens,
            "history": self.history_.to_dict("records"),
        }
        _storage.write(path, description, self.network_.state_dict())

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a saved model, onto the CPU."""
        description, tensors = _storage.read(path)
        try:
            model = cls(**description["settings"])
            check_settings(model.get_params())
            model.classes_, model.vocab_ = np.array(description["classes"]), Vocab(description["tokens"])
            model.history_ = pd.DataFrame(description["history"], columns=_HISTORY)
            with torch.device("meta"):  # shapes only: no memory is taken on the file's word
                network = model._network(
                    len(model.vocab_), tensors["embedding.weight"].shape[1], len(model.classes_)
                )
            network.load_state_dict(tensors, assign=True)
        except (KeyError, IndexError, TypeError, ValueError, RuntimeError) as error:
            raise ValueError(say("storage.damaged", name=Path(path).name)) from error
        model.network_ = network.eval()
        return model

    def _setting(self, name: str) -> Any:
        given = getattr(self, name)
        return (_FROM_SCRATCH if self.pretrained is None else _PRETRAINED)[name] if given is None else given

    def _network(self, vocab_size: int, embedding_dim: int, classes: int) -> AttentionNetwork:
        dropout = self._setting("dropout")
        network = AttentionNetwork(1, embedding_dim, int(self.hidden_dim), classes, self.cell, dropout)
        network.embedding = SummedEmbedding(vocab_size, embedding_dim)
        return network

    def _untrained(self, token_lists: list[list[str]], classes: int) -> tuple[Vocab, AttentionNetwork]:
        in_pieces = ((piece for token in tokens for piece in self._pieces(token)) for tokens in token_lists)
        vocab = Vocab.build(in_pieces, max_words=self.max_vocab)
        if self.pretrained is None:
            vectors = 0.03 * torch.randn(len(vocab), self.embedding_dim)
        else:
            vocab, vectors = word_vectors(self.pretrained, vocab)
        network = self._network(len(vocab), vectors.shape[1], classes)
        network.embedding.weight = torch.nn.Parameter(vectors, requires_grad=self.pretrained is None)
        return vocab, network

    def _pieces(self, token: str) -> list[str]:
        return pieces(token, self.language) if self.use_pieces and self.pretrained is None else [token]

    def _ids(self, tokens: list[str], vocab: Vocab) -> Tensor:
        if not tokens:
            return torch.tensor([vocab.encode([]) * len(self._pieces("?"))])
        return torch.tensor([vocab.encode(self._pieces(token)) for token in tokens])

    def _tokenize(self, texts: Iterable[str]) -> list[list[str]]:
        # One token more than the limit shows that a text was cut, without keeping the rest of it.
        token_lists = [tokenize(text, self.language)[: self.max_length + 1] for text in as_texts(texts)]
        self._tell_of_cut(sum(len(tokens) > self.max_length for tokens in token_lists), len(token_lists))
        return [tokens[: self.max_length] for tokens in token_lists]

    def _tell_of_cut(self, cut: int, total: int) -> None:
        if cut:
            message = say("fit.cut", cut=int(cut), total=total, limit=self.max_length)
            warnings.warn(message, TextCutWarning, stacklevel=4)
