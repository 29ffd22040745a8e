"""Each thing that the network does against overfitting happens in training, and only then."""

import pytest
import torch
from torch.testing import assert_close

from attention_lessons.estimators.network import PieceNetwork, SummedEmbedding
from helpers import UNK_ID

IDS, LENGTHS = torch.full((40, 25, 2), 3), torch.full((40,), 25)


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def input_of(layer, network):
    seen = []
    network.get_submodule(layer).register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0]))
    network(IDS, LENGTHS)
    return seen[0]


def network(**techniques):
    return PieceNetwork(torch.ones(5, 8), 16, 2, **techniques)


def test_a_summed_embedding_adds_up_the_pieces():
    embedding, ids = SummedEmbedding(12, 3), torch.randint(12, (2, 5, 4))
    assert_close(embedding(ids), embedding.weight[ids].sum(dim=2))


def test_word_dropout_makes_its_share_of_the_pieces_unknown():
    ids = input_of("embedding", network(word_dropout=0.3))
    assert set(ids.unique().tolist()) == {UNK_ID, 3}
    assert (ids == UNK_ID).float().mean() == pytest.approx(0.3, abs=0.04)


def test_noise_of_its_size_is_added_to_the_vectors():
    vectors = input_of("encoder", network(noise=0.2)).detach()
    assert [vectors.mean(), vectors.std()] == pytest.approx([2, 0.2], abs=0.01)


@pytest.mark.parametrize("layer", ["encoder", "output"])
def test_dropout_zeroes_its_share_of_the_vectors_and_of_the_context(layer):
    assert (input_of(layer, network(dropout=0.4)) == 0).float().mean() == pytest.approx(0.4, abs=0.05)


def test_none_acts_in_evaluation_or_by_default():
    for calm in (network(dropout=0.4, word_dropout=0.3, noise=0.2).eval(), network()):
        assert (input_of("embedding", calm) == 3).all() and (input_of("encoder", calm) == 2).all()


def test_the_embeddings_start_as_given_and_only_frozen_ones_stay():
    assert network().embedding.weight.requires_grad
    for frozen in (True, False):
        model = PieceNetwork(vectors := torch.randn(5, 8), 4, 2, frozen=frozen)
        assert torch.equal(model.embedding.weight, vectors) and model.embedding.weight.requires_grad != frozen


@pytest.mark.parametrize(("training", "calls"), [(True, 0), (False, 1)])
def test_the_grus_step_together_in_training_and_run_as_layers_after(training, calls):
    model, seen = network(cell="gru").train(training), []
    model.encoder.forward_rnn.register_forward_hook(lambda *_: seen.append(1))
    model(IDS, LENGTHS)
    assert len(seen) == calls
