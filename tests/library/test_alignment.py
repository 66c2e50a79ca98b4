import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy

import logitlab

RANDOM = np.random.default_rng(0)
X = pd.DataFrame({"hours": RANDOM.normal(size=60)}, index=RANDOM.permutation(60) + 100)
Y = (X["hours"] + RANDOM.logistic(size=60) > 0).astype(int)
SORTED = X.sort_values("hours")


@pytest.mark.parametrize(
    "result",
    [
        lambda x, y: logitlab.fit(x, y).weights.tolist(),
        lambda x, y: logitlab.validate(x["hours"], y).mean,
        lambda x, y: logitlab.coefficients(x, y.to_frame()).terms,
        lambda x, y: logitlab.evaluate(y, logits=x["hours"]).scores,
        lambda x, y: logitlab.cross_entropy(x["hours"], y).tolist(),
        lambda x, y: logitlab.mse(x, y.to_frame()).tolist(),
        lambda x, y: logitlab.softmax_cross_entropy(x.assign(other=0), y).tolist(),
        lambda x, y: logitlab.diagnose(x["hours"], y).exact.mean,
    ],
)
def test_rows_are_paired_by_their_labels(result):
    assert result(SORTED, Y) == result(SORTED.copy(), Y[SORTED.index])
    for other in (Y.reset_index(drop=True), Y.set_axis([*Y.index[1:], Y.index[1]])):
        with pytest.raises(logitlab.InputError) as refusal:
            result(SORTED, other)
        assert refusal.value.code == "index_mismatch"


def test_columns_are_paired_by_their_names():
    logits, truth = pd.DataFrame({"a": [2], "b": [0]}), pd.DataFrame({"b": [0], "a": [1]})
    assert logitlab.softmax_cross_entropy(logits, truth) == pytest.approx(np.log1p(np.exp(-2)))


def test_counts_are_paired_by_their_outcomes():
    p, q = (pd.Series(list(text)).value_counts() for text in ("aaab", "abbbc"))
    found = logitlab.divergence(p, q, normalize=True)
    assert found.kl == pytest.approx(entropy([3, 1, 0], [1, 3, 1], base=2))
    assert found.reverse_kl == np.inf
    assert logitlab.huffman(q, normalize=True).symbols == ["b", "a", "c"]
    with pytest.raises(logitlab.InputError):
        logitlab.divergence(p, p.reset_index(drop=True), normalize=True)
