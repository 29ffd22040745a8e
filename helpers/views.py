"""Small HTML views. Styles are inline, since a notebook that is not trusted loses style sheets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from matplotlib.colors import to_hex

from .messages import say
from .prediction import Prediction
from .theme import DARK, WEIGHT_COLOURS

_CHIP = "display:inline-block;margin:2px;padding:3px 8px;border-radius:5px;text-align:center;line-height:1.35"


@dataclass(frozen=True)
class View:
    """HTML that a notebook displays. `+` stacks two views."""

    html: str

    def __add__(self, other: "View") -> "View":
        return View(self.html + other.html)

    def __repr__(self) -> str:
        return "<View>"

    def _repr_html_(self) -> str:
        return self.html


def _html(value: Any) -> str:
    # A lone "$" in an element of its own cannot open a formula for MathJax.
    return value.html if isinstance(value, View) else escape(str(value)).replace("$", "<span>$</span>")


def note(text: str, colour: str = "#888888") -> View:
    """Plain text with a coloured bar beside it."""
    lines = "white-space:pre-wrap;" if "\n" in str(text) else ""
    style = f"{lines}margin:6px 0;padding:3px 10px;border-left:4px solid {colour}"
    return View(f'<div style="{style}">{_html(text)}</div>')


def table(header: Sequence[Any], rows: Iterable[Sequence[Any]]) -> View:
    """A table whose cells are views, or anything else shown as plain text."""

    def line(tag: str, cells: Sequence[Any]) -> str:
        style = "text-align:left;padding:3px 12px;line-height:1.5"
        return "<tr>" + "".join(f'<{tag} style="{style}">{_html(cell)}</{tag}>' for cell in cells) + "</tr>\n"

    body = "".join(line("td", row) for row in rows)
    return View(
        f'<table style="font-size:14px"><thead>{line("th", header)}</thead><tbody>{body}</tbody></table>'
    )


def chips(
    tokens: Sequence[str],
    weights: Sequence[float] | None = None,
    unknown: Sequence[bool] | None = None,
    below: Sequence[Any] | None = None,
) -> View:
    """Tokens in boxes, coloured by `weights` from 0 to 1. Under each stands its weight, or else `below`.

    A long text shares its weight among many tokens, so there ten times an even share is already darkest.
    """
    boxes, darkest = [], min(1, 10 / max(len(tokens), 1))
    for index, token in enumerate(tokens):
        weight = 0.0 if weights is None else float(weights[index])
        is_unknown = unknown is not None and unknown[index]
        small = [] if weights is None else [f"{weight:.2f}"]
        small += [] if below is None else [below[index]]
        small += [say("views.unknown")] if is_unknown else []
        style = (
            f"{_CHIP};background-color:{to_hex(WEIGHT_COLOURS(weight / darkest))};"
            f"color:{'#ffffff' if weight > DARK * darkest else '#111111'};"
            f"border:{'2px dashed #D55E00' if is_unknown else '1px solid #b8c4d0'}"
        )
        caption = f"<br><small>{_html(' '.join(map(str, small)))}</small>" if small else ""
        boxes.append(f'<span style="{style};font-size:15px">{_html(token)}{caption}</span>')
    return View(f"<div>{''.join(boxes)}</div>")


def show_prediction(prediction: Prediction) -> View:
    """The label and its probability, then every token with its weight."""
    chance = "> 99.9%" if prediction.probability > 0.999 else f"{prediction.probability:.1%}"
    label = say(f"views.{prediction.label}") if prediction.label in ("good", "bad") else prediction.label
    headline = say("views.prediction", label=label, probability=chance)
    view = View(f'<div style="font-size:16px;margin:4px 2px"><b>{_html(headline)}</b></div>')
    view += chips(prediction.tokens, prediction.weights, prediction.unknown)
    if all(prediction.unknown):
        view += note(say("views.all_unknown"), "#D55E00")
    if prediction.cut:
        view += note(say("views.cut", read=len(prediction.tokens), cut=prediction.cut), "#D55E00")
    return view
