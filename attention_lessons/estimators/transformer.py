"""A pretrained Transformer encoder under the lessons' attention, as a scikit-learn estimator."""

import copy
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import ClassVar, Self

import torch
from torch import Tensor, nn

from helpers.messages import say

from . import settings, storage
from .base import MAX_LENGTH, TextClassifier
from .frozen_encoder import FrozenEncoder, has_bfloat16
from .hub import DEFAULTS
from .model_folder import PretrainedUnavailable
from .pooling import PoolingNetwork
from .storage import Description, Tensors

_LEAST_WIDTH = 128  # of an encoder that gains from half precision


@dataclass(eq=False, repr=False)
class TransformerClassifier(TextClassifier):
    """Classify texts with a pretrained encoder, one learned query and a linear layer.

    Parameters
    ----------
    language : {"zh", "en", "mixed"}, default=None
        The language of the texts. None finds it from those that `fit` is given.
    pretrained : str or Path, default=None
        An encoder's name on Hugging Face, or its folder. None means the language's default, which is
        downloaded once: google-bert/bert-base-chinese (412 MB), intfloat/e5-small-v2 (134 MB) or
        sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 (480 MB).
    seed : int, default=0
        On one CPU set-up, the same seed gives the same model. The caller's random state is left alone.
    fine_tune : int, default=0
        How many of the encoder's top layers are trained too. The others stay frozen.
    max_length : int, default=10000
        How many subwords of each text are read, in windows that the encoder can take. The rest is cut.
    bfloat16 : bool, default=None
        Encode many texts in half precision. None means yes where the processor is faster so.
    dropout : float, default=0.5
        Dropout on the context.
    learning_rate : float, default=0.0005
        Adam's learning rate. Layers that are fine-tuned get a tenth of it.
    batch_size : int, default=None
        None takes the number of training rows // 180, kept between 8 and 128.
    max_epochs : int, default=40
        The most passes over the training rows.
    patience : int, default=None
        Stop after this many epochs without a lower validation loss. None means 3, after a longer start
        on few rows.
    device : str, default="cpu"
        A PyTorch device.
    progress : bool, default=True
        Show progress bars.
    """

    _name_in_files = "TransformerClassifier"
    _folds = 4  # its training is cheap
    _kinds: ClassVar[Mapping[str, settings.Kind]] = {
        **TextClassifier._kinds,
        "pretrained": settings.SOURCE,
        "fine_tune": settings.WHOLE,
        "dropout": settings.SHARE,
        "bfloat16": settings.SWITCH,
    }

    language: str | None = None
    pretrained: str | Path | None = None
    seed: int = 0
    _: KW_ONLY
    fine_tune: int = 0
    max_length: int = MAX_LENGTH
    bfloat16: bool | None = None
    dropout: float = 0.5
    learning_rate: float = 0.0005
    batch_size: int | None = None
    max_epochs: int = 40
    patience: int | None = None
    device: str = "cpu"
    progress: bool = True

    @classmethod
    def load(cls, path: str | Path, pretrained: str | Path | None = None) -> Self:
        """Read a saved model, onto the CPU. `pretrained` says where its encoder is, if that has moved."""
        description, tensors = storage.read(path)
        if pretrained is not None and "encoder" in description:
            description["encoder"] |= {"moved_to": pretrained}
        return cls._from_file(Path(path).name, description, tensors)

    def _untrained(self, texts: list[str], classes: int) -> tuple[FrozenEncoder, PoolingNetwork]:
        encoder = self._encoder(DEFAULTS[str(self.language)] if self.pretrained is None else self.pretrained)
        network = self._network(encoder, classes)
        encoder.model.to(self.device)
        encoder.for_many.to(self.device)
        return encoder, network

    def _restored(self, description: Description, tensors: Tensors) -> tuple[FrozenEncoder, PoolingNetwork]:
        saved = description["encoder"]
        source = saved.get("moved_to", saved["source"])
        revision = None if "moved_to" in saved else saved["revision"]
        try:
            encoder = self._encoder(source, revision)
        except PretrainedUnavailable:
            if revision is None:
                raise
            encoder = self._encoder(source)  # a mirror may hold only the latest; the fingerprint decides
        if encoder.fingerprint != saved["fingerprint"]:
            trained = "@".join(filter(None, [saved["source"], saved["revision"]]))
            raise PretrainedUnavailable(say("pretrained.different", trained=trained, source=source))
        # A file that does not give its limit is of a model that read one window at most.
        encoder.max_length = saved.get("max_length", min(encoder.max_length, encoder.window))
        return encoder, self._network(encoder, len(description["classes"]))

    def _encoder(self, source: str | Path, revision: str | None = None) -> FrozenEncoder:
        return FrozenEncoder(source, revision, str(self.language), int(self.max_length))

    def _network(self, encoder: FrozenEncoder, classes: int) -> PoolingNetwork:
        marks = len(encoder.subwords.before), len(encoder.subwords.after)
        top = encoder.give_up_top(int(self.fine_tune))
        may_gain = self.device == "cpu" and encoder.width >= _LEAST_WIDTH
        if may_gain and has_bfloat16() if self.bfloat16 is None else self.bfloat16:
            encoder.for_many = copy.deepcopy(encoder.model).to(torch.bfloat16)
        return PoolingNetwork(encoder.width, classes, marks, self.dropout, top, encoder.window + sum(marks))

    def is_cut(self, text: str) -> bool:
        return len(self.featurizer_.subwords.cut([text])[0].ids) > self.featurizer_.max_length

    def _prepare(self, network: nn.Module, rows: list[Tensor]) -> None:
        assert isinstance(network, PoolingNetwork)
        network.measure(rows)

    def _for_few_rows(self, network: nn.Module, rows: int) -> int:
        return round((10_000 / rows) ** 0.5) if self.patience is None else 1  # 10 for 100 rows

    def _patience(self) -> int:
        return self.patience or 3
