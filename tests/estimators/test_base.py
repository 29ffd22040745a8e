"""A second kind of model needs only its own featurizer and network."""

import pytest
import torch
from numpy.testing import assert_array_equal
from torch import nn

from attention_lessons.estimators.featurizer import Reading
from helpers import AttentionClassifier, TextClassifier, attend, make_mask
from tests.estimators.samples import LABELS, TEXTS


class FirstLetters:
    max_length = 9

    def read(self, text):
        tokens = text.split()
        inputs = torch.eye(26)[[ord(token[0]) % 26 for token in tokens]]
        return Reading(inputs, tokens, owners=list(range(len(tokens))), unknown=[False] * len(tokens), cut=0)

    def encode_all(self, texts):
        return [self.read(text).inputs for text in texts], 0

    def describe(self):
        return {}


class Pooled(nn.Module):
    def __init__(self, classes):
        super().__init__()
        self.query, self.output = nn.Parameter(torch.zeros(26)), nn.Linear(26, classes)

    def forward(self, vectors, lengths):
        context, weights = attend(
            self.query.expand(len(vectors), -1), vectors, make_mask(lengths, vectors.shape[1])
        )
        return self.output(context), weights


class LetterClassifier(TextClassifier):
    _name_in_files = "LetterClassifier"

    def __init__(
        self,
        language="en",
        seed=0,
        max_length=9,
        learning_rate=0.1,
        batch_size=None,
        max_epochs=9,
        patience=9,
        device="cpu",
        progress=False,
    ):
        vars(self).update({name: value for name, value in locals().items() if name != "self"})

    def _untrained(self, texts, classes):
        return FirstLetters(), Pooled(classes)

    def _restored(self, description, tensors):
        return self._untrained([], len(description["classes"]))

    def _patience(self):
        return self.patience


def test_it_shares_the_checks_the_trainer_and_the_storage(tmp_path):
    with pytest.raises(ValueError, match="max_epochs must be"):
        LetterClassifier(max_epochs=0).fit(TEXTS, LABELS)
    model = LetterClassifier().fit(TEXTS, LABELS)
    assert model.score(TEXTS, LABELS) > 0.95 and model.attend("the superb")[1].argmax() == 1
    model.save(tmp_path / "letters")
    assert_array_equal(
        LetterClassifier.load(tmp_path / "letters").predict_proba(TEXTS), model.predict_proba(TEXTS)
    )
    with pytest.raises(ValueError, match=r"Open it with LetterClassifier\.load"):
        AttentionClassifier.load(tmp_path / "letters")
