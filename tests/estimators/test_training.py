"""The trainer, on a network that is not the estimator's. Each technique has a test that fails without it."""

import copy
import math
import re

import pytest
import torch
from torch import nn
from torch.nn.functional import cross_entropy
from torch.testing import assert_close

from attention_lessons.estimators import progress, training
from attention_lessons.estimators.calibration import best_temperature
from attention_lessons.estimators.training import Examples, Trainer, logits_of, running_average
from tests.estimators.samples import interrupt_at


class FirstVector(nn.Module):
    """Classifies by the first of a row of vectors, and notes what it is given."""

    def __init__(self):
        super().__init__()
        self.layer, self.calls = nn.Linear(3, 2), []

    def forward(self, vectors, lengths):
        self.calls.append((self.training, lengths.tolist()))
        return self.layer(vectors[:, 0]), None


@pytest.fixture
def examples():
    torch.manual_seed(0)
    rows = [torch.randn(1 + row % 8, 3) for row in range(64)]
    return Examples(rows, torch.stack([row[0, 0] > 0 for row in rows]).long())


def test_each_step_is_adam_on_fresh_gradients(examples):
    network = FirstVector()
    twin = copy.deepcopy(network)
    trainer, optimizer = Trainer(network, examples, 0.1, 64), torch.optim.Adam(twin.parameters(), lr=0.1)
    for _ in range(3):
        optimizer.zero_grad()
        loss = cross_entropy(twin.layer(torch.stack([row[0] for row in examples.rows])), examples.targets)
        loss.backward()
        optimizer.step()
        assert trainer.epoch() == pytest.approx(loss.item(), abs=1e-5)
    assert_close(network.state_dict(), twin.state_dict())


def test_an_epoch_is_shuffled_batches_of_similar_length_in_training_mode(examples):
    trainer = Trainer(FirstVector().eval(), examples, 1e-9, 10)
    loss, _ = trainer.epoch(), trainer.epoch()
    modes, batches = zip(*trainer.network.calls, strict=True)
    assert all(modes) and sorted(map(len, batches[:7])) == [4] + [10] * 6
    assert all(max(lengths) - min(lengths) <= 2 for lengths in batches) and batches[:7] != batches[7:]
    assert loss == pytest.approx(
        cross_entropy(logits_of(trainer.network, examples.rows), examples.targets).item(), abs=1e-5
    )


def test_the_average_is_a_mean_at_first_and_then_forgets():
    live = nn.BatchNorm1d(1)
    average, means = running_average(live, memory=2), []
    for value in (4.0, 8.0, 0.0):
        live.weight.detach().fill_(value), live.running_mean.fill_(value + 1)
        average.update_parameters(live)
        means.append(average.module.weight.item())
    assert means == [4, 6, 3] and average.module.running_mean == 1 and not average.module.training


def test_a_memory_of_less_than_one_update_keeps_just_the_last():
    live = nn.Linear(1, 1)
    average = running_average(live, memory=0.3)
    for value in (4.0, 8.0):
        live.weight.detach().fill_(value)
        average.update_parameters(live)
    assert average.module.weight == 8


def test_the_result_is_the_average_of_every_fourth_step(examples, after_each_step):
    network, biases = FirstVector(), []
    after_each_step(lambda _: biases.append(network.layer.bias.detach().clone()))
    trainer = Trainer(network, examples, 0.1, 4)
    outcome = trainer.fit(examples, max_epochs=1, patience=1, progress=False)
    expected = torch.stack(biases[::4]).mean(dim=0)
    assert_close(outcome.network.layer.bias, expected)
    trainer.epoch()
    for bias in biases[16::4]:
        expected = expected.lerp(bias, 1 / 4)  # its memory is one epoch, of four updates
    assert_close(trainer.average.module.layer.bias, expected)


@pytest.mark.parametrize(("boost", "temperature"), [(0.5, 1), (1, 1), (2**0.25, 2**0.25), (4, 4), (50, 8)])
def test_the_temperature_undoes_overconfidence(boost, temperature):
    # Three times in four, the first class is right: a lead of ln 3 says just that.
    logits, targets = boost * torch.tensor([[math.log(3), 0.0]] * 4), torch.tensor([0, 0, 0, 1])
    loss = cross_entropy(logits / temperature, targets).item()
    assert best_temperature(logits, targets, None) == pytest.approx((loss, temperature))


@pytest.mark.parametrize(
    ("losses", "epochs", "best"),
    [([5, 4, 4.5, 3, 3.5, 3.5, 1], 6, 4), ([5, 4.99999, 4.99998, 1], 3, 1), ([7, 6, 5, 4, 3, 2, 1], 7, 7)],
)
def test_training_stops_when_patience_runs_out_and_keeps_the_best(
    examples, monkeypatch, losses, epochs, best
):
    trainer, biases = Trainer(FirstVector(), examples, 0.1, 16), []

    def scripted(*_):
        biases.append(trainer.average.module.layer.bias.detach().clone())
        return losses[len(biases) - 1], len(biases)

    monkeypatch.setattr(training, "best_temperature", scripted)
    outcome = trainer.fit(examples, max_epochs=7, patience=2, progress=False)
    assert [epoch.validation_loss for epoch in outcome.history] == losses[:epochs]
    assert outcome.temperature == best and torch.equal(outcome.network.layer.bias, biases[best - 1])


def test_the_progress_bar_counts_epochs_and_can_be_turned_off(examples, monkeypatch, capsys):
    def shown(wanted):
        Trainer(FirstVector(), examples, 0.1, 16).fit(examples, max_epochs=2, patience=2, progress=wanted)
        return capsys.readouterr().err

    real = progress.tqdm
    monkeypatch.setattr(progress, "tqdm", lambda **options: real(**options, mininterval=0))
    assert shown(True) == ""  # the tests set TQDM_DISABLE
    monkeypatch.delenv("TQDM_DISABLE")
    assert shown(False) == ""
    assert re.search(r"epochs: 100%.* 2/2 .*validation accuracy \d+", shown(True))


def test_the_history_has_each_epochs_number_loss_and_accuracy(examples):
    outcome = Trainer(FirstVector(), examples, 0.1, 8).fit(examples, max_epochs=2, patience=2, progress=False)
    right = (logits_of(outcome.network, examples.rows).argmax(dim=1) == examples.targets).float().mean()
    first, second = outcome.history
    assert (first.epoch, second.epoch, second.validation_accuracy) == (1, 2, right) and right > 0.7
    assert second.train_loss < first.train_loss and not outcome.interrupted


def test_an_interrupt_is_reported_and_divergence_is_an_error(examples, after_each_step):
    with pytest.raises(FloatingPointError, match="Lower learning_rate"):
        Trainer(FirstVector(), examples, math.inf, 8).fit(examples, max_epochs=2, patience=2, progress=False)
    after_each_step(interrupt_at(2))
    outcome = Trainer(FirstVector(), examples, 0.1, 8).fit(examples, max_epochs=2, patience=2, progress=False)
    assert outcome.interrupted and not outcome.history and isinstance(outcome.network, FirstVector)
