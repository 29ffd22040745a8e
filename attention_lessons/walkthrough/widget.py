"""Step through a trained model. The view itself is browser/walkthrough.js."""

from collections.abc import Sequence
from typing import Any

import anywidget
import traitlets
from torch import nn

from helpers.messages import say, section
from helpers.views import chips, note
from helpers.vocab import Vocab
from helpers.widgets import MAX_CHARACTERS

from .portable import portable
from .scripts import FOLDER, joined

_MASK = "scores = scores.masked_fill(~mask, -torch.inf)"
# The lines of lessons 03 to 05 that make each stage.
_LSTM_STEP = (
    "new_memory = f.sigmoid() * memory + i.sigmoid() * g.tanh()\nnew_state = o.sigmoid() * new_memory.tanh()"
)
_GRU_STEP = "g = (x_g + r * h_g).tanh()\nreturn z * h + (1 - z) * g"
CODE = {
    "lstm": {
        "tokens": "tokens = helpers.longest_match(text, vocab)",
        "ids": "pad_batch([vocab.encode(tokens)])",
        "vectors": "vectors = self.embedding(ids)",
        "forward": _LSTM_STEP,
        "backward": _LSTM_STEP,
        "query": "query = torch.cat([final[0], final[1]], dim=1)",
        "scores": 'scores = torch.einsum("bd,btd->bt", query, states)',
        "masked scores": _MASK,
        "weights": "weights = scores.softmax(dim=1)",
        "context": 'context = torch.einsum("bt,btd->bd", weights, states)',
        "logits": "return self.output(context), weights",
        "probabilities": "chances = first_logits.softmax(dim=1)",
    },
    "gru": {
        "tokens": 'tokens = tokenize(text, "en")',
        "ids": "torch.tensor(vocab.encode(tokens))",
        "vectors": "self.embedding(ids)",
        "forward": _GRU_STEP,
        "backward": _GRU_STEP,
        "query": "query = torch.cat([final[0], final[1]])[None]",
        "scores": "query @ states.T",
        "masked scores": _MASK,
        "weights": "weights = (query @ states.T).softmax(dim=1)",
        "context": "context = weights @ states",
        "logits": "return self.output(context), weights",
        "probabilities": "probabilities = logits.softmax(dim=1)[0]",
    },
}


def browser_settings(model: dict[str, Any], presets: Sequence[str]) -> dict[str, Any]:
    """All that the browser's views take, in the reader's edition."""
    words = section("views") | section("widgets") | section("walk") | {"limit": str(MAX_CHARACTERS)}
    return {"model": model, "presets": list(presets), "words": words, "code": CODE[model["cell"]]}


class Walkthrough(anywidget.AnyWidget):
    """One sentence going through `model`, a stage at a time: a model of lesson 04 or 05, as it is now."""

    _esm = joined(FOLDER / "widget.js")
    _css = (FOLDER / "walkthrough.css").read_text(encoding="utf-8")
    settings = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        model: nn.Module,
        vocab: Vocab,
        label_names: Sequence[str],
        language: str,
        presets: Sequence[str],
    ) -> None:
        super().__init__(settings=browser_settings(portable(model, vocab, label_names, language), presets))

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        stages = [say(f"walk.{stage}") for stage in CODE["lstm"] if " " not in stage]
        snapshot = chips(stages) + note(say("widgets.snapshot"))
        return data | {"text/plain": "<Live>", "text/html": snapshot.html}, metadata
