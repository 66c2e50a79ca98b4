import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import StandardScaler
from sklearn.utils.class_weight import compute_sample_weight

from logitlab.data.split import stratified_split
from logitlab.messages import InputError
from logitlab.training.problem import prepare


@given(st.lists(st.sampled_from([0.0, 1.0]), min_size=1), st.floats(0, 0.99), st.integers(0, 99))
def test_split_takes_the_same_share_of_each_class_and_leaves_one(labels, fraction, seed):
    labels = np.array(labels)
    is_test = stratified_split(labels, fraction, seed)
    assert (is_test == stratified_split(labels, fraction, seed)).all()
    for value in np.unique(labels):
        members = is_test[labels == value]
        assert abs(members.sum() - fraction * len(members)) <= 1
        assert not members.all()


def test_scaling_and_class_weights_are_fitted_on_training_rows():
    random = np.random.default_rng(0)
    columns, labels = random.normal(5, 3, (2, 50)), (random.random(50) < 0.3) * 1.0
    is_test = stratified_split(labels, 0.3, 0)
    columns[:, is_test] += 100
    problem = prepare("ab", columns, labels, is_test, class_weight="balanced")
    scaler = StandardScaler().fit(columns.T[~is_test])
    np.testing.assert_allclose(problem.test.columns[:-1].T, scaler.transform(columns.T[is_test]))
    expected = compute_sample_weight("balanced", labels[~is_test])
    np.testing.assert_allclose(problem.train.row_weights, expected)


@pytest.mark.parametrize("values", [[1, 1e200], [0, 1e-200], [-1.7e308, 1.7e308]])
def test_columns_that_would_overflow_are_refused(values):
    with pytest.raises(InputError, match="Rescale"):
        prepare("a", np.array([values], dtype=float), np.array([0.0, 1.0]), np.zeros(2, bool))
