"""What every estimator here shares: the input checks, the trainer, prediction and storage."""

import copy
import warnings
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
import torch
from sklearn.base import ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted
from torch import Tensor, nn

from helpers.messages import say
from helpers.prediction import Prediction

from . import settings
from .calibration import boosts_of, calibrate
from .featurizer import Featurizer, in_chunks
from .holdout import copy_groups, deal, split_rows
from .inputs import as_given, as_texts, as_validation, check_language, one_of
from .storage import Description, Stored, Tensors
from .training import Epoch, Examples, Outcome, Trainer, device_of, logits_of

Texts = Iterable[str]
Labels = Iterable[Any]

FEW_ROWS = 5000  # up to here, the rows that were held out are worth a second run
_FEW_HELD = 15  # rows of a class; fewer cannot tell how sure a model should be
MAX_LENGTH = 10_000  # tokens


class TextCutWarning(UserWarning):
    """Some texts were longer than `max_length` tokens."""


class TextClassifier(ClassifierMixin, Stored):
    """A subclass chooses a featurizer and a network, whose last layer is a linear one called `output`.

    After `fit` it has `classes_`, `language_`, `history_`, `featurizer_`, `network_` and `settings_`.
    """

    featurizer_: Any
    _kinds: ClassVar[Mapping[str, settings.Kind]] = {
        "language": settings.LANGUAGE.or_none(),
        "seed": settings.SEED,
        "max_length": settings.COUNT,
        "learning_rate": settings.RATE,
        "batch_size": settings.COUNT.or_none(),
        "max_epochs": settings.COUNT,
        "patience": settings.COUNT.or_none(),
        "device": settings.DEVICE,
        "progress": settings.SWITCH,
    }
    _is_clone = False
    _folds = 2  # to calibrate on, where few rows were held out

    @abstractmethod
    def _untrained(self, texts: list[str], classes: int) -> tuple[Featurizer, nn.Module]:
        """The parts, made for these training texts."""

    @abstractmethod
    def _restored(self, description: Description, tensors: Tensors) -> tuple[Featurizer, nn.Module]:
        """The parts that a model file describes. Its tensors are loaded into the network afterwards."""

    @abstractmethod
    def _patience(self) -> int:
        """`patience`, or what None means for this estimator."""

    def _prepare(self, network: nn.Module, rows: list[Tensor]) -> None:
        """Let an untrained network look at the rows that it will learn from."""

    def _for_few_rows(self, network: nn.Module, rows: int) -> int:
        """Suit an untrained network to so few rows. Returns the fewest epochs in which it can learn them."""
        return 1

    def fit(
        self,
        X: Texts | None = None,
        y: Labels | None = None,
        validation: tuple[Texts, Labels] | None = None,
        *,
        texts: Texts | None = None,
        labels: Labels | None = None,
    ) -> Self:
        """Train until the validation loss stops falling.

        Parameters
        ----------
        X : list, array or Series of str
            The texts. Also called `texts`.
        y : list, array or Series
            A label for each text: all strings or all whole numbers. Also called `labels`.
        validation : (texts, labels), optional
            The rows to stop on. By default a tenth of each class, with no copy left in training;
            a set of up to 5,000 rows is then trained on again, whole, for as many epochs as proved best.
        """
        settings.check_settings(self.get_params(), self._kinds)
        given = as_given(one_of(X, texts, "X", "texts"), one_of(y, labels, "y", "labels"), self.language)
        X, y = given.texts, given.labels
        boosts, groups = boosts_of(np.unique(y, return_inverse=True)[1]), None
        if validation is None:
            train, held = split_rows(groups := copy_groups(X, y), y, self.seed)
        else:
            held_texts, held_labels = as_validation(validation, given)
            train, held = np.split(np.arange(len(X) + len(held_texts)), [len(X)])
            X, y = X + held_texts, np.concatenate([y, held_labels])

        targets = torch.tensor(np.unique(y, return_inverse=True)[1])
        settled = copy.copy(self).set_params(language=given.language)  # `fit` may not change an argument
        with _seeded(self.seed, torch.device(self.device)):
            featurizer, outcome, boosts = settled._train(X, targets, boosts, train, held, groups)
        # A fitted model is these attributes alone, so `set_params` changes nothing before the next `fit`.
        last: Any = outcome.network.output
        last.weight, last.bias = map(nn.Parameter, self._fitted(given, boosts, last.weight, last.bias))
        self.featurizer_, self.network_ = featurizer, outcome.network.eval()
        self.history_ = pd.DataFrame(outcome.history, columns=Epoch._fields)

        if outcome.interrupted:
            if self._is_clone:  # cross-validation or a search is running, and must stop too
                raise KeyboardInterrupt
            warnings.warn(say("fit.interrupted", epochs=len(outcome.history)), stacklevel=2)
        return self

    def _train(
        self,
        texts: list[str],
        targets: Tensor,
        boosts: np.ndarray,
        train: np.ndarray,
        held: np.ndarray,
        groups: np.ndarray | None,
    ) -> tuple[Featurizer, Outcome, np.ndarray]:
        """Train on the rows `train`, and stop on `held`. If they are few, start again on both."""
        twice = groups is not None and len(texts) <= FEW_ROWS
        learned = np.union1d(train, held) if twice else train
        featurizer, network = self._untrained([texts[row] for row in learned], int(targets.max()) + 1)
        rows: dict[int, Tensor] = {}
        cut = 0
        for chosen, encoded, count in in_chunks(featurizer, texts, self.progress):
            # Half precision halves the memory that an encoder's states take.
            rows |= zip(chosen, (r.half() if r.is_floating_point() else r for r in encoded), strict=True)
            cut += count
        _tell_of_cut(cut, len(texts), featurizer.max_length, stacklevel=4)
        self._prepare(network.to(self.device), [rows[row] for row in learned])
        # A handful of held-out rows cannot tell a network that has not started from one that has finished.
        least = min(self._for_few_rows(network, len(learned)), self.max_epochs) if twice else 1

        weights = torch.tensor(boosts / boosts[targets.numpy()].mean()).float() if boosts.max() > 1 else None

        def examples(part: np.ndarray) -> Examples:
            return Examples([rows[row] for row in part], targets[part], weights)

        def trainer(part: np.ndarray) -> Trainer:
            # Small batches give a small set enough steps in an epoch; large ones get a large set done.
            batch_size = self.batch_size or min(max(len(part) // 180, 8), 128)
            return Trainer(copy.deepcopy(network), examples(part), self.learning_rate, batch_size, least)

        outcome = trainer(train).fit(examples(held), self.max_epochs, self._patience(), self.progress)
        tried = [(outcome.network, held)]
        if len(learned) > len(train) and not outcome.interrupted:
            outcome = trainer(learned).repeat(outcome, self.progress)
        is_thin = twice and int(targets[held].bincount(minlength=len(boosts)).min()) < _FEW_HELD
        if groups is not None and is_thin and len(set(groups)) >= self._folds:
            folds, crossed = deal(groups, targets.numpy(), self._folds), tried[:0]
            while len(crossed) < self._folds and not outcome.interrupted:
                run = trainer(np.flatnonzero(folds != len(crossed))).repeat(outcome, self.progress)
                crossed.append((run.network, np.flatnonzero(folds == len(crossed))))
                outcome.interrupted = run.interrupted
            tried = tried if outcome.interrupted else crossed
        temperature, shift = outcome.temperature, None
        if is_thin or weights is not None:
            logits = torch.cat([logits_of(network, examples(part).rows) for network, part in tried])
            truth = torch.cat([targets[part] for _, part in tried])
            temperature, shift, boosts = calibrate(logits, truth, boosts, 1)
        for name, parameter in outcome.network.get_submodule("output").named_parameters():
            parameter.detach().div_(temperature)
            if name == "bias" and shift is not None:
                parameter.detach().add_(torch.tensor(shift).to(parameter))
        return featurizer, outcome, boosts

    def predict_proba(self, X: Texts | None = None, *, texts: Texts | None = None) -> np.ndarray:
        """[texts, classes] for the texts `X`, with the columns in the order of `classes_`."""
        check_is_fitted(self)
        X = as_texts(one_of(X, texts, "X", "texts"))
        check_language(X, self.language_)
        probabilities, cut = np.empty((len(X), len(self.classes_))), 0
        for chosen, rows, count in in_chunks(self.featurizer_, X, self.settings_["progress"]):
            probabilities[chosen] = logits_of(self.network_, rows).double().softmax(dim=1).numpy()
            cut += count
        _tell_of_cut(cut, len(X), self.featurizer_.max_length, stacklevel=3)
        return probabilities

    def predict(self, X: Texts | None = None, *, texts: Texts | None = None) -> np.ndarray:
        """A label for each of the texts `X`: the likeliest, once a rare class has its boost."""
        best = self.choose(self.predict_proba(X, texts=texts))
        return self.classes_[best]

    def is_cut(self, text: str) -> bool:
        """Whether the model reads only the start of `text`."""
        return len(text) > self.featurizer_.max_length and self.featurizer_.read(text).cut > 0

    @torch.no_grad()
    def inspect(self, text: str) -> Prediction:
        """The label, probabilities, tokens and weights of one text, for `explorer` and `show_prediction`."""
        check_is_fitted(self)
        if not isinstance(text, str):
            raise TypeError(say("text.not_text", kind=type(text).__name__))
        inputs, tokens, owners, unknown, cut = self.featurizer_.read(text)
        batch = inputs[None].to(device_of(self.network_))
        logits, weights = self.network_(batch, torch.tensor([len(inputs)]))
        probabilities = dict(zip(self.classes_.tolist(), logits[0].softmax(dim=0).tolist(), strict=True))
        label = list(probabilities)[self.choose(np.array([list(probabilities.values())]))[0]]
        shares = np.bincount(owners, weights[0].tolist()).tolist()
        return Prediction(tokens, shares, unknown, probabilities, cut, label)

    def attend(self, text: str) -> tuple[list[str], np.ndarray]:
        """The tokens that the model read, and their attention weights."""
        prediction = self.inspect(text)
        _tell_of_cut(int(prediction.cut > 0), 1, self.featurizer_.max_length, stacklevel=3)
        return prediction.tokens, np.array(prediction.weights)

    def _contents(self) -> tuple[Description, Tensors]:
        if self.history_.empty:
            raise ValueError(say("storage.untrained"))
        own = {"settings": self.settings_ | {"device": "cpu"}, "history": self.history_.to_dict("records")}
        return own | self.featurizer_.describe(), self.network_.state_dict()

    def _take(self, description: Description, tensors: Tensors) -> None:
        settings.check_settings(self.settings_, self._kinds)
        self.featurizer_, self.network_ = self._restored(description, tensors)
        self.network_.eval().load_state_dict(tensors, assign=True)
        self.history_ = pd.DataFrame(description["history"], columns=Epoch._fields)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.one_d_array, tags.input_tags.two_d_array = True, True, False
        return tags

    def __sklearn_clone__(self) -> Self:
        clone = super().__sklearn_clone__()
        clone._is_clone = True
        return clone


@contextmanager
def _seeded(seed: int, device: torch.device) -> Iterator[None]:
    """Random numbers from `seed` inside the block. The caller's go on afterwards where they were."""
    on_cpu = device.type == "cpu"
    with torch.random.fork_rng(devices=[] if on_cpu else None, device_type=device.type):
        (torch.default_generator.manual_seed if on_cpu else torch.manual_seed)(int(seed))
        yield


def _tell_of_cut(cut: int, total: int, limit: int, stacklevel: int) -> None:
    if cut:
        warnings.warn(say("fit.cut", cut=cut, total=total, limit=limit), TextCutWarning, stacklevel)
