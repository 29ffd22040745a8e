"""The small library behind the lessons. docs/helpers.md is its reference."""

from .attention import attend
from .baselines import make_baselines
from .checks import check
from .corpora import load_reviews, raw_reviews
from .models import AttentionNetwork, BiGRUAttention, BiLSTMAttention, Encoder
from .padding import make_mask, pad_batch, similar_length_batches
from .plots import arrows, curves, heat_map, matrix, plane, spread
from .prediction import Prediction
from .theme import setup
from .tokenization import longest_match, normalize, split_characters, split_spaces, tokenize
from .toy_sets import CHINESE_SET, ENGLISH_SET
from .views import View, chips, note, show_prediction, table
from .vocab import PAD_ID, UNK_ID, Vocab
from .widgets import Live, explorer, live_text
from .classifier import AttentionClassifier, TextCutWarning
from .pretrained import PretrainedUnavailable
from .tokenization import pieces
