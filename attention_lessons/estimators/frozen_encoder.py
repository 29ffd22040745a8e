"""TransformerClassifier's featurizer: a pretrained encoder that turns each subword into a state."""

import copy
import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from helpers.messages import say
from helpers.padding import make_mask

from .featurizer import Reading
from .hub import fetch_model, quiet
from .model_folder import PretrainedUnavailable, suit_to_table
from .subwords import Subwords, whole_words

_BATCH = 512  # subwords; on a CPU, a larger batch is slower
_memory: ContextVar[dict[tuple, Tensor] | None] = ContextVar("memory", default=None)


@contextmanager
def encoding_once() -> Iterator[None]:
    """Inside the block, Transformers share the states of texts that they have met, as in cross-validation."""
    token = _memory.set({})
    try:
        yield
    finally:
        _memory.reset(token)


def _load(folder: Path) -> tuple[Any, Any]:
    """The tokenizer and the encoder, from data files alone."""
    from transformers import AutoConfig, AutoModel, AutoTokenizer
    from transformers.utils import logging

    safe: dict[str, Any] = {"trust_remote_code": False, "local_files_only": True}
    weights: dict[str, Any] = safe | {"use_safetensors": True}
    bars = logging.set_tqdm_hook(lambda make, args, options: make(*args, **options | {"disable": True}))
    try:
        with quiet("transformers"), torch.random.fork_rng(devices=[]):
            config = AutoConfig.from_pretrained(folder, **safe)
            config._attn_implementation = None  # a file could name one that is code on the hub
            model, report = AutoModel.from_pretrained(
                folder, config=config, dtype=torch.float32, output_loading_info=True, **weights
            )
            tokenizer = AutoTokenizer.from_pretrained(folder, **safe)
    finally:
        logging.set_tqdm_hook(bars)
    if getattr(model, "pooler", None) is not None:
        model.pooler = None  # unused, and random where the file has none
    if missing := sorted(name for name in report["missing_keys"] if not name.startswith("pooler.")):
        raise ValueError(say("pretrained.incomplete", name=missing[0]))
    return tokenizer, model.eval().requires_grad_(False)


def _fingerprint(tokenizer: Any, model: nn.Module) -> str:
    """Of the vocabulary and the weights, but not of their names, which change with the library."""
    tensors = sorted(hashlib.sha256(p.contiguous().numpy().data).hexdigest() for p in model.parameters())
    return hashlib.sha256(json.dumps([tensors, sorted(tokenizer.get_vocab().items())]).encode()).hexdigest()


def has_bfloat16() -> bool:
    """Whether the processor has instructions for it. PyTorch can imitate them, but slowly."""
    return hasattr(torch.cpu, "get_capabilities") and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class _Embedded(nn.Module):
    """Stands in for the embeddings of a model that is given states."""

    def forward(self, *args: Any, **options: Any) -> Tensor:
        return next(v for v in (*args, *options.values()) if isinstance(v, Tensor) and v.is_floating_point())


class FrozenEncoder:
    def __init__(self, source: str | Path, revision: str | None, language: str, max_length: int) -> None:
        folder = fetch_model(source, revision)
        self.source, self.revision = str(source), folder.name or None
        if Path(source).expanduser().is_dir():
            self.source, self.revision = str(folder.resolve()), None
        self.language, self.layers_given_up = language, 0
        try:
            tokenizer, self.model = _load(folder)
            self.for_many = self.model  # or a copy in half precision; one text is always read in full
            suit_to_table(tokenizer.backend_tokenizer, len(self.model.get_input_embeddings().weight), source)
            self.subwords, self.fingerprint = Subwords(tokenizer), _fingerprint(tokenizer, self.model)
            # Some models keep two positions for padding, and two go to [CLS] and [SEP].
            self.window = min(getattr(self.model.config, "max_position_embeddings", 512), 512) - 4
            self.max_length = max_length
            self.width = self.read("a").inputs.shape[1]
        except PretrainedUnavailable:
            raise
        except Exception as error:  # each kind of file and of model fails in its own way
            cause = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"
            raise PretrainedUnavailable(say("pretrained.unusable", source=source, cause=cause)) from error

    def give_up_top(self, count: int) -> nn.Module | None:
        """Stop `count` layers early from now on. Returns those layers, as a model that takes states."""
        if not count:
            return None
        depth, whole = self.model.config.num_hidden_layers, self.read("a b").inputs
        if count > depth:
            raise ValueError(say("pretrained.depth", source=self.source, depth=depth, count=count))
        try:
            stacks = (found for found in self.model.named_modules() if isinstance(found[1], nn.ModuleList))
            name, layers = next(found for found in stacks if len(found[1]) == depth)
            swaps = {id(layers): layers[depth - count :], id(self.model.embeddings): _Embedded()}
            top = copy.deepcopy(self.model, swaps)
            self.model.set_submodule(name, layers[: depth - count])
            states = top(inputs_embeds=self.read("a b").inputs[None]).last_hidden_state[0]
            torch.testing.assert_close(states, whole, atol=1e-3, rtol=1e-3)
        except Exception as error:  # an architecture that is not a plain stack of layers
            raise ValueError(say("pretrained.no_stack", source=self.source)) from error
        top.get_submodule(name).requires_grad_(True)
        self.layers_given_up = count
        return top

    def _windows(self, items: list[int]) -> list[list[int]]:
        items = items[: self.max_length]
        return [items[start : start + self.window] for start in range(0, len(items) or 1, self.window)]

    @torch.no_grad()
    def _states(self, model: Any, id_lists: list[list[int]]) -> list[Tensor]:
        """A text is read a window at a time, each between its own marks, and their states are joined."""
        windows = [[tuple(self.subwords.framed(part)) for part in self._windows(ids)] for ids in id_lists]
        different = list(dict.fromkeys(window for parts in windows for window in parts))
        rows = list(map(torch.tensor, different))
        waiting = sorted(range(len(rows)), key=lambda row: -len(rows[row]))
        states: dict[tuple[int, ...], Tensor] = {}
        while waiting:
            size = max(_BATCH // len(rows[waiting[0]]), 1)
            chosen, waiting = waiting[:size], waiting[size:]
            ids = pad_sequence([rows[row] for row in chosen], batch_first=True).to(model.device)
            mask = make_mask(torch.tensor([len(rows[row]) for row in chosen]), ids.shape[1]).to(ids.device)
            batch = model(input_ids=ids, attention_mask=mask.long()).last_hidden_state.float().cpu()
            states |= {different[row]: got[: len(rows[row])] for row, got in zip(chosen, batch, strict=True)}
        return [torch.cat([states[window] for window in parts]) for parts in windows]

    def encode_all(self, texts: list[str]) -> tuple[list[Tensor], int]:
        """States [time, features], with those of [CLS] and [SEP] at the ends."""
        id_lists = [cut.ids for cut in self.subwords.cut(texts)]
        cut, memory = sum(len(ids) > self.max_length for ids in id_lists), _memory.get()
        if memory is None:
            return self._states(self.for_many, id_lists), cut
        reader = self.fingerprint, self.layers_given_up, self.for_many.dtype
        keys = [(*reader, *ids[: self.max_length]) for ids in id_lists]
        new = {key: ids for key, ids in zip(keys, id_lists, strict=True) if key not in memory}
        memory |= zip(new, self._states(self.for_many, list(new.values())), strict=True)
        return [memory[key] for key in keys], cut

    def read(self, text: str) -> Reading:
        (cut,) = self.subwords.cut([text])
        (states,) = self._states(self.model, [cut.ids])
        words, owners = whole_words(cut, self.language)
        if not words:
            return Reading(states, ["<unk>"], [0] * len(states), [True], 0)
        owners = owners[: self.max_length]
        known = {owner for at, owner in enumerate(owners) if cut.ids[at] != self.subwords.unknown}
        read = range(owners[-1] + 1)
        marks = [0] * len(self.subwords.before), [0] * len(self.subwords.after)  # they get no weight
        steps = [owner for part in self._windows(owners) for owner in marks[0] + part + marks[1]]
        unread = max(len(words) - len(read), len(cut.ids) > self.max_length)
        return Reading(states, words[: len(read)], steps, [i not in known for i in read], unread)

    def describe(self) -> dict[str, Any]:
        names = ("source", "revision", "fingerprint", "max_length")
        return {"encoder": {name: getattr(self, name) for name in names}}
