import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from attention_lessons.estimators.batching import padded_batches
from helpers import PAD_ID, similar_length_batches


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


@pytest.mark.parametrize(("length", "batches"), [(36, [[0, 1, 2]]), (37, [[0, 1], [2]])])
def test_a_batch_takes_rows_up_to_twice_its_first_and_sixteen_more(length, batches):
    assert similar_length_batches([10, 20, length], 8) == batches


def test_shuffling_mixes_only_lengths_within_a_fifth_of_each_other():
    torch.manual_seed(0)
    batches = similar_length_batches([100, 110, 133] * 30, 30, shuffle=True)
    assert sorted(sorted({row % 3 for row in batch}) for batch in batches) == [[0, 1], [0, 1], [2]]


def test_padded_batches_come_with_their_rows_and_lengths():
    ((chosen, inputs, lengths),) = padded_batches([torch.tensor([5, 6]), torch.tensor([7])], 2)
    assert (chosen, inputs.tolist(), lengths.tolist()) == ([1, 0], [[7, PAD_ID], [5, 6]], [1, 2])
