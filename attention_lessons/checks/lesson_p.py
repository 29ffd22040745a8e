"""The project: one program from raw text to a trained model. program.py judges it by what it does."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from . import program
from .exercise import Case, Cases, Stage, piece
from .inputs import pick
from .kept import mine


def train_classifier(
    texts: list[str], labels: list[int], tokenize: Callable, epochs: int
) -> tuple[nn.Module, Callable]:
    token_ids = mine.build_vocab([tokenize(text) for text in texts])

    def prepare(some_texts: list[str]) -> tuple[Tensor, Tensor]:
        id_lists = [mine.encode(tokenize(text), token_ids) for text in some_texts]
        return mine.pad(id_lists, max(len(ids) for ids in id_lists))

    model = mine.BiLSTMAttention(len(token_ids), 32, 32, 2)
    nn.init.normal_(model.embedding.weight, std=0.1)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.005)
    targets = torch.tensor(labels)
    for _ in range(epochs):
        for rows in torch.randperm(len(texts)).split(32):
            optimizer.zero_grad()
            logits, _ = model(*prepare([texts[row] for row in rows]))
            cross_entropy(logits, targets[rows]).backward()
            optimizer.step()
    return model.eval(), prepare


def _run_of(epochs: int, count: int = 192) -> Cases:
    def cases() -> list[Case]:
        labels = [int(row >= count / 2) for row in range(count)]  # sorted, as files often are
        texts = [program.review(label, *pick(range(1, 5), 2)) for label in labels]
        return [(texts, labels, program.split_at_bars, epochs)]

    return cases


piece(
    train_classifier,
    r"helpers\.models\.|attention_lessons\.estimators\.",
    text=Stage(_run_of(0), program.reads_any_text),
    shapes=Stage(_run_of(0), program.has_the_shapes),
    padding=Stage(_run_of(0), program.ignores_padding),
    batch_mates=Stage(_run_of(0), program.ignores_batch_mates),
    gradients=Stage(_run_of(0), program.passes_gradients),
    loop=Stage(_run_of(2), program.trains_in_batches),
    learning=Stage(_run_of(12), program.learns),
)
