"""The estimator keeps scikit-learn's conventions."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import is_classifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import parametrize_with_checks

from helpers import AttentionClassifier
from tests.estimators.samples import LABELS, TEXTS, learner, planted, tiny


class OnNumbers(AttentionClassifier):
    """scikit-learn's checks make tables of numbers. This spells each row out as a text."""

    def fit(self, X, y):
        return super().fit(self.spelled(X), y)

    def predict_proba(self, X, texts=None):
        return super().predict_proba(self.spelled(X))

    def spelled(self, X):
        rows = np.asarray(X, dtype=float)
        return [" ".join(f"f{i}v{round(2 * value)}" for i, value in enumerate(row)) for row in rows]

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.one_d_array, tags.input_tags.string = True, False, False
        tags.no_validation = True  # of the numbers
        return tags


NOT_FOR_TEXT = {
    f"check_estimator_sparse_{kind}": "Texts are never sparse." for kind in ("tag", "array", "matrix")
}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:The texts are copies")
@parametrize_with_checks(
    [OnNumbers(**tiny(max_epochs=3, batch_size=16).get_params())],
    expected_failed_checks=lambda _: NOT_FOR_TEXT,
)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


def test_the_tags_say_that_it_classifies_a_column_of_strings():
    tags = get_tags(tiny())
    assert is_classifier(tiny()) and tags.input_tags.string and not tags.input_tags.two_d_array


def test_arguments_go_by_either_name_but_not_by_both():
    new, old = tiny().fit(X=TEXTS, y=LABELS), tiny().fit(texts=TEXTS, labels=LABELS)
    assert_array_equal(new.predict_proba(X=TEXTS), old.predict_proba(texts=TEXTS))
    assert_array_equal(new.predict(X=TEXTS), old.predict(texts=TEXTS))
    with pytest.raises(TypeError, match="Give the texts once"):
        tiny().fit(TEXTS, LABELS, texts=TEXTS)


@pytest.mark.slow
def test_cross_val_score():
    scores = cross_val_score(learner(), *planted(120), cv=2, scoring="roc_auc", error_score="raise")
    assert scores.min() > 0.95


@pytest.mark.slow
def test_grid_search_finds_the_rate_that_learns():
    grid = {"learning_rate": np.array([1e-9, 0.03]), "batch_size": np.array([8])}
    search = GridSearchCV(learner(max_epochs=4), grid, cv=2, error_score="raise").fit(*planted(120))
    assert search.best_params_["learning_rate"] == 0.03
    assert search.score(TEXTS, LABELS) > 0.95
