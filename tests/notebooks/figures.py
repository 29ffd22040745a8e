"""Say how a figure differs from the one that was recorded."""

import numpy as np

from tools.figures.describe import Panel

_ROUGHLY = 0.2  # of a panel's range: how far a trained series may lie from its record, on average


def _numbers(written: str) -> np.ndarray:
    return np.array(written.split(), dtype=float)


def _stretched(values: np.ndarray) -> np.ndarray:
    """A hundred points along a series, since another run may stop at another epoch."""
    values = values[~np.isnan(values)]
    return np.interp(np.linspace(0, 1, 100), np.linspace(0, 1, len(values)), values)


def _agrees(name: str, drawn: Panel, recorded: Panel, exactly: bool) -> bool:
    now, then = _numbers(drawn["numbers"][name]), _numbers(recorded["numbers"][name])
    if exactly:
        return now.shape == then.shape and np.allclose(now, then, rtol=2e-3, atol=1e-5, equal_nan=True)
    scale = name.split()[-1]
    if scale == "steps":
        return True
    alike = np.concatenate(
        [_numbers(text) for key, text in recorded["numbers"].items() if key.endswith(scale)]
    )
    reach = max(np.nanmax(alike) - np.nanmin(alike), np.nanmax(np.abs(alike)))
    return bool(np.abs(_stretched(now) - _stretched(then)).mean() <= _ROUGHLY * reach)


def differences(drawn: list[Panel], recorded: list[Panel], exactly: bool) -> list[str]:
    if [list(panel["numbers"]) for panel in drawn] != [list(panel["numbers"]) for panel in recorded]:
        return ["other things are drawn than those recorded"]
    found = []
    for now, then in zip(drawn, recorded, strict=True):
        if now["words"] != then["words"]:
            found.append(f"the words are {now['words']!r}, not {then['words']!r}")
        for name in now["numbers"]:
            if not _agrees(name, now, then, exactly):
                found.append(f"{name} is {now['numbers'][name][:200]}, not {then['numbers'][name][:200]}")
    return found
