import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn import metrics

from logitlab.metrics.scores import score
from logitlab.outputs import Sigmoid

# Few distinct logits, so that ties are common.
rows = st.lists(st.tuples(st.integers(-3, 3), st.integers(0, 1)), min_size=2, max_size=40)


@given(rows, st.sampled_from([0.2, 0.5, 0.8]))
def test_scores_match_scikit_learn(rows, threshold):
    logits, labels = np.array(rows, dtype=float).T
    assume(0 < labels.sum() < len(labels))
    ours, p = score(Sigmoid(), logits, labels, threshold), expit(logits)
    precision = metrics.precision_score(labels, p >= threshold, zero_division=np.nan)
    assert ours.precision == (None if np.isnan(precision) else pytest.approx(precision))
    assert ours.recall == pytest.approx(metrics.recall_score(labels, p >= threshold))
    assert ours.f1 == pytest.approx(metrics.f1_score(labels, p >= threshold))
    assert ours.accuracy == pytest.approx(metrics.accuracy_score(labels, p >= threshold))
    assert ours.roc_auc == pytest.approx(metrics.roc_auc_score(labels, p))
    assert ours.cross_entropy == pytest.approx(metrics.log_loss(labels, p))
    assert ours.mse == pytest.approx(metrics.brier_score_loss(labels, p))


def test_undefined_scores_are_none():
    ours = score(Sigmoid(), np.array([-1.0, -2.0]), np.zeros(2), 0.5)
    assert (ours.precision, ours.recall, ours.f1, ours.roc_auc) == (None,) * 4
