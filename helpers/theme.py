"""One look for every figure and view, with a font that has Chinese in it."""

from importlib.resources import files

import seaborn as sns
import torch
from matplotlib import font_manager

from ._catalogue import set_edition

# Okabe and Ito's palette, which colour-blind readers can tell apart.
PALETTE = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#555555"]
WEIGHT_COLOURS = sns.color_palette("Blues", as_cmap=True)


def setup(edition: str = "en") -> None:
    """Choose the reader's language ("en" or "zh"), and set the theme and font of all figures."""
    set_edition(edition)
    font_manager.fontManager.addfont(str(files("pylopdf_fonts_zh_cn") / "NotoSansSC-Regular.otf"))
    sns.set_theme(
        style="ticks",
        palette=PALETTE,
        font_scale=1.1,
        rc={
            "font.family": ["Noto Sans SC", "DejaVu Sans"],  # the Chinese font must come first
            "text.parse_math": False,  # a learner's "$x$" stays text
            "axes.spines.top": False,
            "axes.spines.right": False,
            "figure.constrained_layout.use": True,
            "figure.dpi": 90,
            "legend.frameon": False,
        },
    )
    # These models are so small that a second thread costs more than it gives.
    torch.set_num_threads(1)
