import math

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from torch.testing import assert_close

from helpers import AttentionNetwork, BiGRUAttention, BiLSTMAttention, Encoder, attend, make_mask, pad_batch
from helpers.models import SummedEmbedding

QUICK = settings(max_examples=30, derandomize=True, database=None, deadline=None)
VOCAB_SIZE = 12
IDS = st.integers(0, VOCAB_SIZE - 1)
SENTENCES = st.lists(IDS, min_size=1, max_size=8)
LAYERS = {"lstm": nn.LSTM, "gru": nn.GRU}


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def test_attend_matches_a_calculation_on_paper():
    # The scores are ln 1, ln 2 and ln 5, so the weights are 1, 2 and 5 parts in 8.
    query = torch.tensor([[math.log(2), math.log(5)]])
    states = torch.tensor([[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]])
    context, weights = attend(query, states, torch.tensor([[True, True, True]]))
    assert_close(weights, torch.tensor([[1, 2, 5]]) / 8)
    assert_close(context, torch.tensor([[2, 5]]) / 8)
    context, weights = attend(query, states, torch.tensor([[True, True, False]]))
    assert_close(weights, torch.tensor([[1, 2, 0]]) / 3)
    assert_close(context, torch.tensor([[2, 0]]) / 3)


def test_attend_matches_a_plain_loop():
    query, states, lengths = torch.randn(3, 4), torch.randn(3, 5, 4), [5, 1, 3]
    context, weights = attend(query, states, make_mask(torch.tensor(lengths), 5))
    for row, length in enumerate(lengths):
        powers = [math.exp(query[row] @ state) for state in states[row, :length]]
        shares = [power / sum(powers) for power in powers]
        assert weights[row, :length].tolist() == pytest.approx(shares, abs=1e-6)
        assert not weights[row, length:].any()
        assert_close(context[row], sum(share * states[row, step] for step, share in enumerate(shares)))


def test_padding_gets_no_weight_however_low_the_real_scores():
    states = torch.tensor([[[-1e12], [-2e12], [1e12]]])
    assert attend(torch.ones(1, 1), states, torch.tensor([[True, True, False]]))[1].tolist() == [[1, 0, 0]]


def test_a_wholly_masked_row_is_an_error_not_nan():
    with pytest.raises(ValueError, match="no real token"):
        attend(torch.ones(2, 1), torch.ones(2, 3, 1), make_mask(torch.tensor([2, 0]), 3))


def packed(layer, vectors, lengths):
    outputs, final = layer(pack_padded_sequence(vectors, lengths, batch_first=True, enforce_sorted=False))
    states, _ = pad_packed_sequence(outputs, batch_first=True, total_length=vectors.shape[1])
    final = final[0] if isinstance(layer, nn.LSTM) else final
    return states, torch.cat([final[0], final[1]], dim=1)


def pytorch_twin(encoder, cell):
    layer = LAYERS[cell](3, 4, batch_first=True, bidirectional=True)
    layer.load_state_dict(dict(zip(layer.state_dict(), encoder.parameters(), strict=True)))
    return layer


@pytest.mark.parametrize("cell", LAYERS)
@QUICK
@given(lengths=st.lists(st.integers(1, 7), min_size=1, max_size=5), extra=st.integers(0, 3))
def test_encoder_has_the_outputs_and_gradients_of_the_packed_layer(cell, lengths, extra):
    torch.manual_seed(0)
    encoder = Encoder(3, 4, cell)
    layer = pytorch_twin(encoder, cell)
    vectors = torch.randn(len(lengths), max(lengths) + extra, 3, requires_grad=True)
    ours, theirs = encoder(vectors, torch.tensor(lengths)), packed(layer, vectors, lengths)
    assert_close(ours, theirs)
    upstream = [torch.randn_like(output) for output in ours]
    assert_close(
        torch.autograd.grad(ours, [vectors, *encoder.parameters()], upstream),
        torch.autograd.grad(theirs, [vectors, *layer.parameters()], upstream),
    )


@pytest.mark.parametrize("cell", LAYERS)
def test_one_seed_gives_encoder_and_pytorchs_layer_the_same_weights(cell):
    encoder = Encoder(3, 4, cell)
    torch.manual_seed(0)
    assert_close(list(encoder.parameters()), list(LAYERS[cell](3, 4, bidirectional=True).parameters()))


@pytest.mark.parametrize(("kind", "cell"), [(BiLSTMAttention, "lstm"), (BiGRUAttention, "gru")])
def test_each_model_is_its_recipe(kind, cell):
    model, ids = kind(VOCAB_SIZE, 3, 4, 2), torch.tensor([4, 2, 9, 3])
    states, query = packed(pytorch_twin(model.encoder, cell), model.embedding(ids)[None], [4])
    weights = (query @ states[0].T).softmax(dim=1)
    found = model(ids) if kind is BiGRUAttention else model(ids[None], torch.tensor([4]))
    assert_close(found, (model.output(weights @ states[0]), weights))


@pytest.fixture(scope="module", params=["recipe", *LAYERS])
def batched(request):
    torch.manual_seed(0)
    if request.param == "recipe":
        return BiLSTMAttention(VOCAB_SIZE, 3, 4, 3)
    return AttentionNetwork(VOCAB_SIZE, 3, 4, 3, request.param, dropout=0.5).eval()


@QUICK
@given(sentence=SENTENCES, padding=st.lists(IDS, min_size=1, max_size=20))
def test_neither_the_amount_nor_the_content_of_padding_matters(batched, sentence, padding):
    lengths = torch.tensor([len(sentence)])
    logits, weights = batched(torch.tensor([sentence + padding]), lengths)
    assert_close((logits, weights[:, : len(sentence)]), batched(torch.tensor([sentence]), lengths))
    assert not weights[:, len(sentence) :].any()


@QUICK
@given(sentences=st.lists(SENTENCES, min_size=2, max_size=5))
def test_batch_mates_do_not_matter(batched, sentences):
    logits, weights = batched(*pad_batch(sentences))
    for row, sentence in enumerate(sentences):
        assert_close((logits[[row]], weights[[row], : len(sentence)]), batched(*pad_batch([sentence])))


def test_dropout_acts_only_in_training():
    model, batch = AttentionNetwork(VOCAB_SIZE, 3, 4, 2, dropout=0.5), pad_batch([[2, 3, 4], [5]])
    assert not torch.equal(model(*batch)[0], model(*batch)[0])
    model.eval()
    assert torch.equal(model(*batch)[0], model(*batch)[0])


def test_a_summed_embedding_adds_up_the_pieces():
    embedding, ids = SummedEmbedding(VOCAB_SIZE, 3), torch.randint(VOCAB_SIZE, (2, 5, 4))
    assert_close(embedding(ids), embedding.weight[ids].sum(dim=2))


@pytest.mark.parametrize("lengths", [[3], [3, 0], [3, 4], [[3], [2]]])
def test_wrong_lengths_are_explained(lengths):
    with pytest.raises(ValueError, match=r"Expected 2 lengths.*from 1 to 3"):
        BiLSTMAttention(VOCAB_SIZE, 3, 4, 2)(torch.full((2, 3), 2), torch.tensor(lengths))


@pytest.mark.parametrize("shape", [(1, 3), (0,)])
def test_the_gru_model_takes_exactly_one_sentence(shape):
    with pytest.raises(ValueError, match="reads one sentence"):
        BiGRUAttention(VOCAB_SIZE, 3, 4, 2)(torch.full(shape, 2))


def test_an_unknown_cell_is_explained():
    with pytest.raises(ValueError, match=r"'rnn'.*\"lstm\" or \"gru\""):
        Encoder(3, 4, "rnn")
