"""One encoder, and the attention classifiers that are thin layers on it."""

import torch
from torch import Tensor, nn

from ._catalogue import say
from ._gru import run_together
from .attention import attend
from .padding import make_mask

_CELLS = {"lstm": nn.LSTM, "gru": nn.GRU}


class Encoder(nn.Module):
    """A bidirectional LSTM or GRU that padding cannot reach.

    It gives the numbers of PyTorch's bidirectional layer on packed input, and has the same
    parameters in the same order. Packing is slow on a CPU, so it runs two one-way layers instead,
    the second on rows reversed within their length: both meet the padding last.
    """

    def __init__(self, input_dim: int, hidden_dim: int, cell: str = "lstm") -> None:
        super().__init__()
        if cell not in _CELLS:
            raise ValueError(say("model.cell", cell=cell))
        self.forward_rnn = _CELLS[cell](input_dim, hidden_dim, batch_first=True)
        self.backward_rnn = _CELLS[cell](input_dim, hidden_dim, batch_first=True)

    def forward(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Return states [batch, time, 2 * hidden], zero on padding, and final states [batch, 2 * hidden]."""
        batch, time, _ = vectors.shape
        if lengths.shape != (batch,) or lengths.min() < 1 or lengths.max() > time:
            raise ValueError(say("model.lengths", batch=batch, time=time))
        mask = make_mask(lengths, time)
        steps = torch.arange(time, device=vectors.device)
        mirrored = torch.where(mask, lengths[:, None] - 1 - steps, steps)  # [batch, time]

        def reverse(rows: Tensor) -> Tensor:
            return rows.gather(1, mirrored[:, :, None].expand_as(rows))

        if isinstance(self.forward_rnn, nn.GRU) and vectors.is_cpu:  # PyTorch has no fused GRU there
            both = torch.stack([vectors, reverse(vectors)])
            forward, backward = run_together(self.forward_rnn, self.backward_rnn, both)
        else:
            forward, backward = self.forward_rnn(vectors)[0], self.backward_rnn(reverse(vectors))[0]
        backward = reverse(backward)
        final = torch.cat([forward[torch.arange(batch), lengths - 1], backward[:, 0]], dim=1)
        return torch.cat([forward, backward], dim=2) * mask[:, :, None], final


class AttentionNetwork(nn.Module):
    """Embed, encode, attend with the final states as the query, classify."""

    def __init__(
        self,
        vocab_size: int,
        embedding_dim: int,
        hidden_dim: int,
        num_classes: int,
        cell: str = "lstm",
        dropout: float = 0.0,
    ) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocab_size, embedding_dim)
        self.encoder = Encoder(embedding_dim, hidden_dim, cell)
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(2 * hidden_dim, num_classes)

    def from_vectors(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Everything after the embedding lookup, for gradients with respect to the vectors."""
        lengths = lengths.to(vectors.device)
        states, query = self.encoder(self.dropout(vectors), lengths)
        context, weights = attend(query, states, make_mask(lengths, states.shape[1]))
        return self.output(self.dropout(context)), weights

    def forward(self, ids: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """ids [batch, time], lengths [batch] -> logits [batch, classes], weights [batch, time]."""
        return self.from_vectors(self.embedding(ids), lengths)


class BiLSTMAttention(AttentionNetwork):
    """The model of lesson 04: a padded batch in, logits and weights out."""

    def __init__(self, vocab_size: int, embedding_dim: int, hidden_dim: int, num_classes: int) -> None:
        super().__init__(vocab_size, embedding_dim, hidden_dim, num_classes, cell="lstm")


class BiGRUAttention(AttentionNetwork):
    """The model of lesson 05: one sentence at a time, so no padding."""

    def __init__(self, vocab_size: int, embedding_dim: int, hidden_dim: int, num_classes: int) -> None:
        super().__init__(vocab_size, embedding_dim, hidden_dim, num_classes, cell="gru")

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor]:  # type: ignore[override]
        """ids [time] -> logits [1, classes], weights [1, time]."""
        if ids.dim() != 1 or len(ids) == 0:
            raise ValueError(say("model.one_sentence", shape=list(ids.shape)))
        return super().forward(ids[None], torch.tensor([len(ids)]))


class SummedEmbedding(nn.Embedding):
    """A token's vector is the sum of its pieces': ids [batch, time, pieces] -> [batch, time, features]."""

    def forward(self, ids: Tensor) -> Tensor:
        summed = nn.functional.embedding_bag(ids.flatten(0, 1), self.weight, mode="sum")
        return summed.unflatten(0, ids.shape[:2])
