"""The small library behind the lessons. docs/helpers.md is its reference."""

from .attention import attend
from .baselines import make_baselines
from .checks import check
from .classifier import AttentionClassifier, TextCutWarning
from .corpora import load_reviews, raw_reviews
from .export import export_predictions
from .models import AttentionNetwork, BiGRUAttention, BiLSTMAttention, Encoder
from .padding import make_mask, pad_batch, similar_length_batches
from .plots import arrows, curves, heat_map, matrix, plane, spread
from .prediction import Prediction
from .pretrained import PretrainedUnavailable
from .reading import SkippedRowsWarning, read_labelled
from .theme import setup
from .tokenization import longest_match, normalize, pieces, split_characters, split_spaces, tokenize
from .toy_sets import CHINESE_SET, ENGLISH_SET
from .views import View, chips, note, show_prediction, table
from .vocab import PAD_ID, UNK_ID, Vocab
from .widgets import Live, explorer, live_text

__all__ = [
    "CHINESE_SET",
    "ENGLISH_SET",
    "PAD_ID",
    "UNK_ID",
    "AttentionClassifier",
    "AttentionNetwork",
    "BiGRUAttention",
    "BiLSTMAttention",
    "Encoder",
    "Live",
    "Prediction",
    "PretrainedUnavailable",
    "SkippedRowsWarning",
    "TextCutWarning",
    "View",
    "Vocab",
    "arrows",
    "attend",
    "check",
    "chips",
    "curves",
    "explorer",
    "export_predictions",
    "heat_map",
    "live_text",
    "load_reviews",
    "longest_match",
    "make_baselines",
    "make_mask",
    "matrix",
    "normalize",
    "note",
    "pad_batch",
    "pieces",
    "plane",
    "raw_reviews",
    "read_labelled",
    "setup",
    "show_prediction",
    "similar_length_batches",
    "split_characters",
    "split_spaces",
    "spread",
    "table",
    "tokenize",
]
