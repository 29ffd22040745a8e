"""What the project's program must do, whatever its layers are called. Each function is one stage."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.modules.module import register_module_forward_pre_hook
from torch.optim.optimizer import register_optimizer_step_post_hook, register_optimizer_step_pre_hook
from torch.overrides import TorchFunctionMode

from .compare import difference
from .exercise import Function, Unmet
from .inputs import pick

_PLAIN = ["the", "film", "a plot", "was", "so", "and", "cast", "it"]
_FEELING = [["dull", "poor", "weak"], ["fine", "warm", "fun"]]
_SHORT, _OTHER, _LONG = "the|dull|film", "fun|a plot|it", "it|was|so|fine|and|so|warm|and|the|cast|was|fun"


def split_at_bars(text: str) -> list[str]:
    """No tokenizer but the one that was given cuts these texts rightly."""
    return text.split("|") if text else []


def review(label: int, before: int, after: int) -> str:
    return "|".join([*pick(_PLAIN, before), *pick(_FEELING[label], 1), *pick(_PLAIN, after)])


def _require(holds: Any, promise: str) -> None:
    if not holds:
        raise Unmet(f"train_classifier.{promise}")


def _close(first: Tensor, second: Tensor) -> bool:
    return torch.allclose(first, second, atol=1e-4, rtol=1e-4)


def _is_pair(value: Any) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2


def _made(answer: Function, *case: Any) -> tuple[nn.Module, Function]:
    torch.manual_seed(0)
    made = answer(*case)
    _require(made is not None, "early_return")
    _require(_is_pair(made) and isinstance(made[0], nn.Module) and callable(made[1]), "pair")
    return made[0].eval(), made[1]


def _on_shaken_model(test: Callable[[nn.Module, Function], None]) -> Function:
    """An untrained model barely responds to anything. With larger parameters, every fault shows."""

    def stage(answer: Function, *case: Any) -> Any:
        model, prepare = _made(answer, *case)
        for parameter in model.parameters():
            nn.init.normal_(parameter, std=1.5 / parameter.shape[-1] ** 0.5 if parameter.dim() else 1)
        for table in (layer for layer in model.modules() if isinstance(layer, nn.Embedding)):
            nn.init.normal_(table.weight)
        test(model, prepare)
        return ...

    return stage


@_on_shaken_model
def reads_any_text(_: nn.Module, prepare: Function) -> None:
    batch = prepare([_SHORT, "so|so"])
    _require(_is_pair(batch) and all(map(torch.is_tensor, batch)), "batch")
    ids, lengths = batch
    _require(ids.dim() != 2 or len(ids) == 2, "rows")
    _require(ids.dim() == 2 and lengths.shape == (2,) and not ids.is_floating_point(), "batch")
    _require(lengths.tolist() != [ids.shape[1]] * 2 or ids.shape[1] < 3, "padded_lengths")
    _require(lengths.tolist() == [3, 2], "tokenizer")
    _require(len({*ids[0, :3].tolist(), int(ids[1, 0])}) == 4, "all_unknown")
    _require(prepare(["film"])[0][0, 0] == ids[0, 2], "new_vocabulary")
    _require(prepare(["so"])[0][0, 0] == ids[1, 0], "new_vocabulary")
    unknown, counted = prepare(["the|zebra|film"])
    _require(counted.tolist() == [3], "unknown_dropped")
    _require(unknown[0, 1] not in prepare(_PLAIN + _FEELING[0] + _FEELING[1])[0][:, 0], "unknown_taken")
    _require(unknown[0, 1] != ids[1, -1], "unknown_padded")
    _require(prepare(["", "so"])[1].tolist() == [1, 1], "empty")
    _require(prepare(["|".join(["so"] * 200)])[1].tolist() == [200], "cut")


@_on_shaken_model
def has_the_shapes(model: nn.Module, prepare: Function) -> None:
    for texts in ([_SHORT, _OTHER, _SHORT, _OTHER], [_SHORT], ["so", "zebra"], ["so"]):
        ids, lengths = prepare(texts)
        result = model(ids, lengths)
        _require(_is_pair(result), "two_results")
        logits, weights = result
        _require(logits.shape == (len(texts), 2), "logits")
        _require(weights.dim() == 2 and len(weights) == len(texts), "weights")
        _require(lengths.max() <= weights.shape[1] <= ids.shape[1], "weights")
        _require(_close(weights.sum(dim=1), torch.ones(len(texts))) and weights.min() >= 0, "weights_sum")
        _require(not _close(logits.sum(dim=1), torch.ones(len(texts))), "probabilities")
        _require(_close(logits, model(ids, lengths)[0]), "random")
    readers = [layer for layer in model.modules() if isinstance(layer, nn.RNNBase | nn.RNNCellBase)]
    _require(sum(1 + getattr(layer, "bidirectional", 0) for layer in readers) >= 2, "one_direction")
    _require(not _close(*model(*prepare([_SHORT, "film|dull|the"]))[0]), "order")


@_on_shaken_model
def ignores_padding(model: nn.Module, prepare: Function) -> None:
    ids, lengths = prepare([_SHORT, _LONG])
    logits, weights = model(ids, lengths)
    _require(weights[0, 3:].sum() < 1e-6, "unmasked")
    refilled = ids.clone()
    refilled[0, 3:] = ids[0, 1]  # other rubbish in the same places
    others = [(refilled, lengths), prepare([_SHORT])]
    _require(any(_close(logits[0], model(*batch)[0][0]) for batch in others), "unpacked")


@_on_shaken_model
def ignores_batch_mates(model: nn.Module, prepare: Function) -> None:
    batches = {"mates": [_SHORT, _OTHER, "so|so|so"], "lengths": ["so", _LONG, _SHORT, "was|fun"]}
    for promise, texts in batches.items():
        logits, weights = model(*prepare(texts))
        for row, text in enumerate(texts):
            (its_logits, its_weights), time = model(*prepare([text])), len(split_at_bars(text))
            _require(_close(logits[row], its_logits[0]), promise)
            _require(_close(weights[row, :time], its_weights[0, :time]), promise)


class _Losses(TorchFunctionMode):
    """Under it, cross_entropy refuses probabilities."""

    def __torch_function__(self, function: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        if function is nn.functional.cross_entropy:
            _require(not _close(args[0].sum(dim=-1), torch.tensor(1.0)), "softmax_twice")
        return function(*args, **(kwargs or {}))


class _Results(TorchFunctionMode):
    """Every tensor with a gradient that is computed under it."""

    def __init__(self) -> None:
        self.tensors: list[Tensor] = []

    def __torch_function__(self, function: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = function(*args, **(kwargs or {}))
        self.tensors += [result] if torch.is_tensor(result) and result.requires_grad else []
        return result


@_on_shaken_model
def passes_gradients(model: nn.Module, prepare: Function) -> None:
    batch, parameters = prepare([_SHORT]), list(model.parameters())

    def lead() -> Tensor:
        return model(*batch)[0].diff().sum()

    with _Results() as results:
        logits, weights = model(*batch)
    _require(logits.requires_grad and all(parameter.requires_grad for parameter in parameters), "detached")
    # The weights that are returned may be a copy, in another shape, of those that were used.
    shown = weights[weights > 1e-9].float()
    alike = [t for t in results.tensors if not difference(t[t > 1e-9].float(), shown)]
    used = alike and torch.autograd.grad(logits.diff().sum(), alike, materialize_grads=True)
    _require(any(slope.any() for slope in used), "unused_attention")
    slopes = torch.autograd.grad(lead(), parameters, materialize_grads=True)
    for parameter, slope in zip(parameters, slopes, strict=True):
        nudge = 0.002 * torch.randn_like(parameter)
        with torch.no_grad():
            parameter.add_(nudge)
            above = lead()
            parameter.sub_(2 * nudge)
            moved = (above - lead()) / 2
            parameter.add_(nudge)
        _require((moved - (slope * nudge).sum()).abs() <= 0.1 * 0.002 * slope.norm() + 1e-5, "detached")


@_on_shaken_model
def asks_with_both_states(model: nn.Module, prepare: Function) -> None:
    """A query may be made in any way. But if it is of an LSTM's last results, it is of both final states."""
    finals: list[Tensor] = []

    def cut_off(_layer: nn.Module, _inputs: Any, result: Any) -> Any:
        finals[:] = [final.detach().requires_grad_() for final in result[1]]
        return result[0], tuple(finals)

    readers = [layer for layer in model.modules() if isinstance(layer, nn.LSTM) and layer.bidirectional]
    for reader in readers[-1:]:
        reader.register_forward_hook(cut_off)
        logits, _ = model(*prepare([_SHORT, _LONG]))
        states, memories = torch.autograd.grad(logits.diff().sum(), finals, materialize_grads=True)
        _require(states[-2].any() == states[-1].any(), "half_query")
        _require(states.any() or not memories.any(), "memory_query")


def _with_gradients(optimizer: Any) -> list[Any]:
    return [p for group in optimizer.param_groups for p in group["params"] if p.grad is not None]


def trains_in_batches(answer: Function, texts: list, labels: list, tokenize: Any, epochs: int) -> Any:
    with register_optimizer_step_pre_hook(lambda *_: _require(False, "epochs")):
        untrained, prepare = _made(answer, texts, labels, tokenize, 0)
    optimizers = set()
    batches: list[Any] = []  # the ids that each step learned from
    read: list[Tensor] = []

    def before_step(optimizer: Any, *_: Any) -> None:
        slopes = [parameter.grad for parameter in _with_gradients(optimizer)]
        _require(not any(slope.isnan().any() for slope in slopes), "uncleared" if batches else "nan")
        _require(any(slope.any() for slope in slopes), "no_gradient")
        optimizers.add(optimizer)
        batches.append(read[-1].tolist() if read else None)

    def after_step(optimizer: Any, *_: Any) -> None:
        """Spoil the gradients. The next step shows whether they have been cleared."""
        for parameter in _with_gradients(optimizer):
            parameter.grad = torch.full_like(parameter, torch.nan)

    def before_layer(layer: nn.Module, inputs: Any) -> None:
        read.extend(inputs[:1] if isinstance(layer, nn.Embedding) else [])

    with (
        register_optimizer_step_pre_hook(before_step),
        register_optimizer_step_post_hook(after_step),
        register_module_forward_pre_hook(before_layer),
        _Losses(),
    ):
        model, _ = _made(answer, texts, labels, tokenize, epochs)
    _require(batches, "no_step")
    _require(len(batches) >= epochs * len(texts) / 64, "few_steps")
    _require(len(batches) <= epochs * len(texts) / 8, "many_steps")
    _require(len(optimizers) == 1, "new_optimizer")
    half = len(batches) // 2
    _require(None in batches or batches[:half] != batches[half:], "unshuffled")
    with register_optimizer_step_post_hook(lambda *_: batches.clear()):
        _made(answer, texts[::13], labels[::13], tokenize, 1)
    _require(not batches, "last_batch")
    untrained(*prepare(texts[:9]))[0].diff().sum().backward()
    for before, after in zip(untrained.parameters(), model.parameters(), strict=True):
        is_unused = before.grad is None or before.grad.abs().max() < 1e-7
        _require(is_unused or not torch.equal(before, after), "frozen")
    return ...


def learns(answer: Function, *case: Any) -> Any:
    labels = [0, 1] * 50
    texts = [review(label, *pick(range(1, 5), 2)) for label in labels]
    model, prepare = _made(answer, *case)
    right = (model(*prepare(texts))[0].argmax(dim=1) == torch.tensor(labels)).float().mean()
    _require(right > 0.1, "flipped")
    _require(right >= 0.9, "not_learning")
    return ...
