import numpy as np
import pandas as pd

from helpers import CountingClassifier, label_texts


class Given(CountingClassifier):
    """A model whose texts are their own probabilities of "b"."""

    classes_, boosts_ = np.array(["a", "b"]), np.ones(2)

    def __init__(self):
        self.settings_ = {}

    def predict_proba(self, texts):
        return np.array([[1 - float(text), float(text)] for text in texts])


def test_each_text_gets_its_own_answer_and_only_those_below_the_threshold_are_doubtful():
    answers = label_texts(Given(), pd.Series(["0.75", " ", "0.26", "0.123456"], index=[9, 3, 5, 1]), 0.75)
    assert answers.label.to_dict() == {9: "b", 3: None, 5: "a", 1: "a"}
    assert answers.probability.dropna().tolist() == [0.75, 0.74, 0.8765]
    assert answers.doubtful.tolist() == [False, True, True, False]
