"""Each step from an encoder's states to the logits."""

import pytest
import torch
from torch.testing import assert_close

from attention_lessons.estimators.frozen_encoder import FrozenEncoder
from attention_lessons.estimators.pooling import PoolingNetwork


@pytest.fixture
def rows():
    torch.manual_seed(0)
    return [torch.randn(3 + row % 4, 4) for row in range(20)]


def network_for(rows):
    network = PoolingNetwork(4, 4, (1, 1), dropout=0.5)
    network.measure(rows)
    network.output.weight.detach().copy_(torch.eye(4))  # so the logits are what the last layer is given
    return network


def each_alone(network, rows):
    return torch.cat([network(row[None], torch.tensor([len(row)]))[0] for row in rows]).detach()


def test_it_starts_as_the_plain_mean_of_the_subwords_without_marks_or_padding():
    states = torch.arange(12.0).reshape(1, 6, 2)
    network = PoolingNetwork(2, 3, (1, 1), dropout=0)
    context, weights = network.pool(states, torch.tensor([4]))
    assert weights.tolist() == [[0, 0.5, 0.5, 0, 0, 0]] and context.tolist() == [[3, 4]]
    assert not network(states, torch.tensor([4]))[0].any()


def test_the_last_layer_gets_features_of_mean_0_and_spread_1(rows):
    rows = [row * torch.tensor([1, 2, 3, 4]) + 50 for row in rows]
    given = each_alone(network_for(rows), rows)
    assert_close(given.mean(dim=0), torch.zeros(4), atol=1e-4, rtol=0)
    assert_close(given.std(dim=0, correction=0), torch.ones(4))


def test_a_feature_that_hardly_varies_is_not_blown_up(rows):
    rows = [row * torch.tensor([1, 1, 1, 0.01]) for row in rows]
    assert each_alone(network_for(rows), rows)[:, 3].std() < 0.2


def test_the_query_scores_the_states_in_units_of_their_spread(rows):
    network, states = network_for(rows), rows[3][None]
    network.query.detach().copy_(torch.tensor([0.1, 0, 0, 0]))
    scores = 12 * 0.1 * states[0, 1:-1, 0] / network.spread[0] / 4**0.5
    assert_close(network(states, torch.tensor([6]))[1][0, 1:-1], scores.softmax(dim=0))


def test_dropout_acts_in_training_only(rows):
    network = network_for(rows)
    assert each_alone(network, rows).all() and not each_alone(network.train(), rows).all()


def test_tuned_layers_ignore_padding_and_learn_at_a_tenth_of_the_rate(encoder):
    frozen = FrozenEncoder(encoder, None, "en", 20)
    network = PoolingNetwork(32, 2, (1, 1), 0, frozen.give_up_top(1)).eval()
    states = frozen.read("the awful film").inputs[None]
    padded, length = torch.cat([states, 9 * states.flip(2)], dim=1), torch.tensor([states.shape[1]])
    assert_close(network.pool(padded, length)[0], network.pool(states, length)[0])
    own, top = network.parameter_groups(1.0)
    assert "lr" not in own and top["lr"] == 0.1 and len(top["params"]) == len(list(network.top.parameters()))
