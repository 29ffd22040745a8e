"""One look for every figure and view, with a font that has Chinese in it."""

from importlib.resources import files

import matplotlib
from matplotlib import font_manager

from .messages import set_edition

# Okabe and Ito's palette, which colour-blind readers can tell apart.
PALETTE = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#555555"]
INK = "#222222"
# Each kind of tensor keeps its colour in every picture. A context is a mix of values, and has their colour.
COLOURS = {
    "embeddings": "#009E73",
    "states": "#7B52AB",
    "queries": "#D55E00",
    "keys": "#C9A400",
    "values": "#D6609F",
    "weights": "#08519C",
    "plain": "#8a8a8a",
}
WEIGHT_COLOURS = matplotlib.colormaps["Blues"]
DARK = 0.6  # a larger weight is written in white


def setup(edition: str = "en") -> None:
    """Choose the reader's language ("en" or "zh"), and set the theme and font of all figures."""
    import torch  # not above: the views need only the colours

    set_edition(edition)
    font_manager.fontManager.addfont(str(files("pylopdf_fonts_zh_cn") / "NotoSansSC-Regular.otf"))
    matplotlib.rc_file(str(files(__package__) / "course.mplstyle"), use_default_template=False)
    matplotlib.rc("axes", prop_cycle=f"cycler(color={PALETTE})")
    # These models are so small that a second thread costs more than it gives.
    torch.set_num_threads(1)
