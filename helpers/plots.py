"""The figures that several lessons share. Each returns a Figure for the notebook to display."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib import pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, NullFormatter

from .messages import say
from .theme import COLOURS, DARK, INK, PALETTE, WEIGHT_COLOURS

_WIDEST, _TALLEST = 10, 4.6  # inches. A larger figure would have small type on a slide


def _figure(width: float, height: float, columns: int = 1) -> tuple[Figure, Any]:
    figure, axes = plt.subplots(1, columns, figsize=(width, height), sharex=True, sharey=True)
    plt.close(figure)  # or the notebook would show it twice
    return figure, axes


def _array(values: Any) -> np.ndarray:
    return np.array(values.tolist() if hasattr(values, "tolist") else values, dtype=float)


def _cells(axes: Axes, values: np.ndarray, texts: Any, top: float, bar: str = "") -> None:
    """Coloured cells with text in them. NaN marks padding, which is hatched."""
    import seaborn as sns  # as slow to load as PyTorch, and no other figure needs it

    sns.heatmap(
        values,
        ax=axes,
        annot=np.array(texts),
        fmt="",
        annot_kws={"size": 12},
        cmap=WEIGHT_COLOURS,
        vmin=0,
        vmax=top,
        linewidths=2,
        xticklabels=False,
        yticklabels=False,
        cbar=bool(bar),
        cbar_kws={"label": bar},
    )
    for words, value in zip(axes.texts, values[~np.isnan(values)], strict=True):
        words.set_color("white" if value > DARK * top else INK)  # seaborn's white begins on too pale a blue
    for row, column in np.argwhere(np.isnan(values)):
        corner = (column + 0.04, row + 0.06)
        axes.add_patch(Rectangle(corner, 0.92, 0.88, fill=False, hatch="///", color="#c4c4c4", linewidth=0))
        box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        text = texts[row][column]
        axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", size=11, color="#555555", bbox=box)
    axes.tick_params(length=0)


def heat_map(
    token_lists: Sequence[Sequence[str]], weights: Any, rows: Sequence[str], title: str = ""
) -> Figure:
    """One sentence a row, named by `rows`; each cell shows its token and weight. Padding is hatched."""
    time = max(map(len, weights))
    word_width = 0.095 * max(len(token.encode()) for tokens in token_lists for token in tokens)
    stacked = time * (0.7 + word_width) > _WIDEST - 2.4  # too wide to put each weight beside its token
    values = np.full((len(token_lists), time), np.nan)
    texts = [[""] * time for _ in token_lists]
    for row, (tokens, row_weights) in enumerate(zip(token_lists, weights, strict=True)):
        values[row, : len(tokens)] = _array(row_weights)[: len(tokens)]
        gap = "\n" if stacked else "  "
        texts[row][: len(tokens)] = [f"{token}{gap}{values[row, i]:.2f}" for i, token in enumerate(tokens)]
    width, height = (max(0.15 + word_width, 0.7), 0.62) if stacked else (max(0.7 + word_width, 1.15), 0.42)
    figure, axes = _figure(2.4 + time * width, max(2.2, 0.7 + height * len(token_lists)))
    _cells(axes, values, texts, top=1, bar=say("plots.weight"))
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.set_title(title)
    return figure


def matrix(
    values: Any,
    rows: Sequence[str],
    columns: Sequence[str],
    *,
    texts: Sequence[Sequence[str]] | None = None,
    real: Any = None,
    top: float = 1,
    digits: int = 2,
    **labels: str,
) -> Figure:
    """A labelled grid coloured from 0 to `top`, hatched where `real` is False.

    Cells show `texts`, or else their values. `labels` are `title`, `xlabel` and `ylabel`.
    """
    numbers = _array(values)
    texts = texts or [[f"{number:z.{digits}f}" for number in row] for row in numbers]
    if real is not None:
        numbers[_array(real) == 0] = np.nan
    margin = 0.9 + 0.09 * max(map(len, rows))
    width = max(3, 0.6 * len(columns), min(0.95 * len(columns), _WIDEST - margin))
    # A Chinese character is as wide as two letters.
    longest = 0.085 * max(len(line.encode("gbk", "replace")) for name in columns for line in name.split("\n"))
    slant = longest > width / len(columns) + 0.1
    figure, axes = _figure(margin + width, min(1.3 + 0.48 * len(rows) + slant * longest / 2, _TALLEST))
    _cells(axes, numbers, texts, top)
    axes.set_xticks(np.arange(len(columns)) + 0.5, columns)
    if slant:
        plt.setp(axes.get_xticklabels(), rotation=30, ha="right", rotation_mode="anchor")
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.set(**labels)
    return figure


def curves(
    series: Mapping[str, Any], x: Sequence[float] | None = None, log: bool = False, **labels: Any
) -> Figure:
    """A line for each series. A series of several runs [runs, points] shows its median and its range."""
    figure, axes = _figure(8, 3.8)
    for index, (name, values) in enumerate(series.items()):
        runs = np.atleast_2d(_array(values))
        steps = np.arange(1, runs.shape[1] + 1) if x is None else _array(x)
        marker = "os^Dv"[index % 5] if len(steps) <= 30 else ""
        style = ["-", "--", "-.", ":"][index % 4]
        (line,) = axes.plot(steps, np.median(runs, axis=0), style, marker=marker, linewidth=2, label=name)
        if len(runs) > 1:
            axes.fill_between(
                steps, runs.min(0), runs.max(0), color=line.get_color(), alpha=0.15, linewidth=0
            )
    if log:
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter("{x:g}")  # the default is a formula, and formulas are off
        axes.yaxis.set_minor_formatter(NullFormatter())
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.set(**labels)
    axes.grid(axis="y", alpha=0.4)
    if len(series) > 1:
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def spread(groups: Mapping[str, Any], **labels: Any) -> Figure:
    """A row for each group: one dot a value, and a bar at the median."""
    figure, axes = _figure(8, min(1.3 + 0.6 * len(groups), _TALLEST))
    step = np.ptp(labels.get("xlim") or np.concatenate([_array(v) for v in groups.values()])) / 60 or 1
    for row, values in enumerate(groups.values()):
        dots = np.sort(_array(values))
        # Close values stand above one another instead of hiding one another.
        counts = np.unique((dots / step).round(), return_counts=True)[1]
        offsets = np.concatenate([np.arange(n) - (n - 1) / 2 for n in counts])
        offsets *= min(0.12, 0.32 / max(offsets.max(), 1))
        axes.scatter(dots, row + offsets, color=PALETTE[0], alpha=0.65, s=50, linewidth=0, clip_on=False)
        axes.vlines(
            np.median(dots), row - 0.4, row + 0.4, color=PALETTE[1], linewidth=2, clip_on=False, zorder=0
        )
    axes.set_yticks(range(len(groups)), list(groups))
    axes.set(ylim=(len(groups) - 0.5, -0.5), **labels)
    axes.grid(axis="x", alpha=0.4)
    return figure


def bars(shares: Mapping[str, float], **labels: Any) -> Figure:
    """A bar for each share from 0 to 1, with its percentage."""
    figure, axes = _figure(8, min(1.3 + 0.5 * len(shares), _TALLEST))
    percentages = 100 * _array(list(shares.values()))
    axes.bar_label(axes.barh(list(shares), percentages), fmt="{:.1f}", padding=4)
    axes.set(xlim=(0, 100), ylim=(len(shares) - 0.5, -0.5), **labels)
    return figure


def plane(tokens: Sequence[str], panels: Mapping[str, Any], groups: Mapping[str, Sequence[str]]) -> Figure:
    """Two-dimensional vectors [tokens, 2], a panel for each entry. `groups` colours the tokens."""
    figure, all_axes = _figure(4.6 * len(panels), 4.2, len(panels))
    shown = [token for members in groups.values() for token in members]
    for axes, (title, vectors) in zip(np.atleast_1d(all_axes), panels.items(), strict=True):
        points = dict(zip(tokens, _array(vectors), strict=True))
        for (name, members), colour, marker in zip(groups.items(), PALETTE, "o^sD", strict=False):
            axes.scatter(
                *np.transpose([points[token] for token in members]), c=colour, marker=marker, label=name
            )
            for token in members:
                gaps = [points[token] - points[other] for other in shown if other != token]
                x, y = min(gaps, key=np.linalg.norm, default=(1, 0))  # away from the nearest point
                if abs(y) > abs(x):
                    offset, ha, va = (0, 5 * np.sign(y)), "center", "bottom" if y > 0 else "top"
                else:
                    offset, ha, va = (6 * np.sign(x), 0), "left" if x > 0 else "right", "center"
                style = {"color": colour, "ha": ha, "va": va, "textcoords": "offset points"}
                axes.annotate(token, points[token], offset, **style)
        axes.set_title(title)
        axes.margins(0.3, 0.12)
        axes.grid(alpha=0.3)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=len(groups))
    return figure


def arrows(keys: Mapping[str, Any], query: Any, **labels: str) -> Figure:
    """Two-dimensional keys and a query, as arrows from the origin."""
    figure, axes = _figure(4.6, 4.2)
    drawn = [(token, _array(key), COLOURS["keys"], 0.016) for token, key in keys.items()]
    for name, (x, y), colour, width in [
        *drawn,
        (say("plots.query"), _array(query), COLOURS["queries"], 0.02),
    ]:
        axes.quiver(0, 0, x, y, color=colour, angles="xy", scale_units="xy", scale=1, width=width)
        offset = (-25, 9 if y >= 0 and name in keys else -20)  # the query may lie along a key
        axes.annotate(f"{name} ({x:g}, {y:g})", (x, y), offset, textcoords="offset points")
        axes.update_datalim([(x - 0.8, y - 0.6), (x + 1, y + 0.6)])
    axes.autoscale()
    axes.set(aspect="equal", **labels)
    axes.grid(alpha=0.4)
    return figure
