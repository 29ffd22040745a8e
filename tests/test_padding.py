import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import make_mask, pad_batch, similar_length_batches


@pytest.mark.parametrize(
    ("length", "ids", "lengths"),
    [
        (None, [[5, 6, 7], [8, 1, 1], [0, 1, 1]], [3, 1, 1]),
        (4, [[5, 6, 7, 1], [8, 1, 1, 1], [0, 1, 1, 1]], [3, 1, 1]),
        (2, [[5, 6], [8, 1], [0, 1]], [2, 1, 1]),
    ],
)
def test_pad_batch_pads_cuts_and_fills_an_empty_row(length, ids, lengths):
    rows = [[5, 6, 7], [8], []]
    padded, found = pad_batch(rows, length)
    assert (padded.tolist(), found.tolist()) == (ids, lengths)
    assert padded.dtype == found.dtype == torch.long
    assert rows == [[5, 6, 7], [8], []]


def test_pad_batch_takes_tensors_as_rows():
    assert pad_batch([torch.tensor([5, 6]), torch.tensor([7])])[0].tolist() == [[5, 6], [7, 1]]


def test_pad_batch_names_what_is_wrong():
    with pytest.raises(ValueError, match="at least one sentence"):
        pad_batch([])
    for length in (0, -1):
        with pytest.raises(ValueError, match=f"at least 1, not {length}"):
            pad_batch([[2, 3]], length)


def test_the_mask_is_true_on_real_tokens():
    mask = make_mask(torch.tensor([1, 3, 2]), 3)
    assert mask.dtype == torch.bool
    assert mask.tolist() == [[True, False, False], [True, True, True], [True, True, False]]


def test_batches_are_in_order_of_length():
    assert similar_length_batches([9, 1, 8, 2, 5], 2) == [[1, 3], [4, 2], [0]]


@settings(max_examples=100, derandomize=True, database=None, deadline=None)
@given(st.lists(st.integers(1, 500), max_size=60), st.integers(1, 16), st.booleans())
def test_every_row_is_in_exactly_one_batch(lengths, size, shuffle):
    torch.manual_seed(0)
    batches = similar_length_batches(lengths, size, shuffle)
    assert sorted(row for batch in batches for row in batch) == list(range(len(lengths)))
    assert all(1 <= len(batch) <= size for batch in batches)


@pytest.mark.parametrize("shuffle", [False, True])
def test_one_far_longer_text_does_not_inflate_the_padding(shuffle):
    torch.manual_seed(0)
    lengths = [5_000, *(10 + row % 20 for row in range(500))]
    batches = similar_length_batches(lengths, 32, shuffle)
    assert [0] in batches
    assert sum(len(batch) * max(lengths[row] for row in batch) for batch in batches) < 1.2 * sum(lengths)


def test_shuffling_follows_the_seed_and_changes_batch_mates_and_order():
    lengths = [10 + row % 20 for row in range(200)]
    torch.manual_seed(0)
    first, second = (similar_length_batches(lengths, 8, shuffle=True) for _ in range(2))
    torch.manual_seed(0)
    assert similar_length_batches(lengths, 8, shuffle=True) == first
    assert set(map(frozenset, first)) != set(map(frozenset, second))
    longest = [max(lengths[row] for row in batch) for batch in first]
    assert max(longest[:5]) > min(longest[-5:])
