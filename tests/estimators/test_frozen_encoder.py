"""The states that a tiny encoder gives, against `transformers` on one text at a time."""

import pytest
import torch
from torch.testing import assert_close

from attention_lessons.estimators.frozen_encoder import FrozenEncoder
from helpers import encoding_once
from tests.estimators.tiny_encoder import write_encoder

TEXTS = ["a", "the very awful plot and the very okay cast", "superb film", "a", "the very awful cast"]


def states(folder, given_up=0, max_length=30):
    encoder = FrozenEncoder(folder, None, "en", max_length)
    encoder.give_up_top(given_up)
    return encoder.encode_all(TEXTS)[0]


def test_each_text_in_a_batch_gets_the_states_that_it_gets_alone(encoder):
    import transformers

    model, tokenizer = (
        kind.from_pretrained(encoder) for kind in (transformers.AutoModel, transformers.AutoTokenizer)
    )
    with torch.no_grad():
        assert_close(states(encoder), [model(**tokenizer(text, return_tensors="pt"))[0][0] for text in TEXTS])


def test_shared_states_never_pass_to_another_encoder_depth_or_length(encoder, tmp_path):
    settings = [(encoder, 0, 3), (encoder, 0, 30), (encoder, 1, 30), (write_encoder(tmp_path, seed=1), 0, 30)]
    with encoding_once():
        shared = [states(*each) for each in settings]
    assert_close(shared, [states(*each) for each in settings])


def test_a_text_is_encoded_once_inside_the_block_and_anew_after_it(encoder):
    with encoding_once():
        first, second = states(encoder), states(encoder)
    assert first[1] is second[1] and states(encoder)[1] is not first[1]


def test_capitals_are_kept_for_an_encoder_that_knows_them(tmp_path):
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "good", "Good", "TV"]
    encoder = FrozenEncoder(write_encoder(tmp_path, words=words), None, "en", 9)
    assert encoder.subwords.cut(["Good good"])[0].ids == [7, 6]


@pytest.mark.parametrize("kind", ["Bert", "Roberta"])
def test_each_window_fits_the_encoders_positions(tmp_path, kind):
    (row,), cut = FrozenEncoder(write_encoder(tmp_path, kind=kind), None, "en", 999).encode_all(["a " * 99])
    assert (len(row), cut) == (99 + 3 * 2, 0)
