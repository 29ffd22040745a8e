"""Training speed against the textbook loop, and how time and memory grow."""

from functools import partial

import numpy as np
import psutil
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from attention_lessons.estimators.training import Examples, Trainer
from helpers import PAD_ID, AttentionClassifier, load_reviews

from .accuracy import Rows
from .measuring import in_fresh_process, in_turn, with_peak


class PackedEncoder(nn.Module):
    """`helpers.Encoder` as the textbook writes it. tests/test_models.py shows that the two are equal."""

    def __init__(self, input_dim: int, hidden_dim: int, cell: str) -> None:
        super().__init__()
        self.rnn = {"lstm": nn.LSTM, "gru": nn.GRU}[cell](input_dim, hidden_dim, bidirectional=True)

    def forward(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        packed = pack_padded_sequence(vectors, lengths, batch_first=True, enforce_sorted=False)
        states, final = self.rnn(packed)
        final = final[0] if isinstance(final, tuple) else final
        return pad_packed_sequence(states, batch_first=True)[0], torch.cat([final[0], final[1]], dim=1)


def textbook_epoch(network: nn.Module, optimizer: torch.optim.Optimizer, train: Examples) -> None:
    for chosen in torch.randperm(len(train.rows)).split(32):
        rows = [train.rows[index] for index in chosen.tolist()]
        ids = pad_sequence(rows, batch_first=True, padding_value=PAD_ID)
        optimizer.zero_grad()
        logits, _ = network(ids, torch.tensor([len(row) for row in rows]))
        cross_entropy(logits, train.targets[chosen]).backward()
        optimizer.step()


def against_textbook() -> Rows:
    yield ["corpus", "cell", "textbook, s an epoch", "ours", "times as fast"]
    for language in ("zh", "en"):
        frame = load_reviews(language).train
        for cell in ("lstm", "gru"):
            model = AttentionClassifier(language, cell)
            (featurizer, ours), (_, textbook) = (model._untrained(list(frame.text), 2) for _ in range(2))
            textbook.encoder = PackedEncoder(model.embedding_dim, model.hidden_dim, cell)  # type: ignore[assignment]
            targets = torch.tensor((frame.label == "good").tolist()).long()
            train = Examples(featurizer.encode_all(list(frame.text))[0], targets)
            optimizer = torch.optim.Adam(textbook.parameters(), 0.003)
            slow_epoch = partial(textbook_epoch, textbook, optimizer, train)
            slow, fast = in_turn(slow_epoch, Trainer(ours, train, 0.003, 32).epoch)
            yield [language, cell, f"{slow:.1f}", f"{fast:.1f}", f"{slow / fast:.1f}"]


def invented(lengths: list[int]) -> tuple[list[str], list[int]]:
    """Texts of words with Zipf's frequencies. One word in each gives away its label, of four."""
    random, texts = np.random.default_rng(0), []
    labels = random.integers(4, size=len(lengths)).tolist()
    for length, label in zip(lengths, labels, strict=True):
        words = [f"{number % 50_000}w" for number in random.zipf(1.2, length)]
        words[random.integers(length)] = f"{label}key{random.integers(20)}"
        texts.append(" ".join(words))
    return texts, labels


def cost(lengths: list[int], **settings: int) -> tuple[float, float, int, float]:
    """Seconds for `fit`, the megabytes that it adds, its epochs, and its best validation accuracy."""
    torch.set_num_threads(1)
    model = AttentionClassifier("en", max_length=max(lengths), progress=False).set_params(**settings)
    AttentionClassifier("en", max_epochs=1, progress=False).fit(*invented([5] * 40))  # loads the libraries
    data = invented(lengths)
    before = psutil.Process().memory_info().rss / 1e6
    taken, peak = with_peak(lambda: model.fit(*data))
    return taken, peak - before, len(model.history_), model.history_.validation_accuracy.max()


def scaling() -> Rows:
    yield ["texts", "seconds", "times the first", "added MB", "times the first"]
    cases = {
        "3,000 of 20 tokens": [20] * 3000,
        "30,000 of 20": [20] * 30_000,
        "3,000 of 200": [200] * 3000,
        "3,000 of 20, and one of 5,000": [20] * 3000 + [5000],
    }
    first, *_ = costs = [in_fresh_process(cost, each, max_epochs=1, batch_size=32) for each in cases.values()]
    for name, (taken, memory, _, _) in zip(cases, costs, strict=True):
        yield [name, f"{taken:.1f}", f"{taken / first[0]:.1f}", f"{memory:.0f}", f"{memory / first[1]:.1f}"]


def large_set() -> Rows:
    yield ["texts", "seconds", "added MB", "epochs", "validation accuracy"]
    taken, memory, epochs, accuracy = in_fresh_process(cost, [20] * 100_000)
    yield ["100,000 of 20 tokens", f"{taken:.0f}", f"{memory:.0f}", epochs, f"{accuracy:.1%}"]
