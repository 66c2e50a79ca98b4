import numpy as np
import pytest
from scipy import optimize, special, stats

from logitlab_app import limits

WORKED = [2, 1, 0.1]
MASKED = "-Infinity"


def test_softmax_gives_back_the_shape_that_it_was_given(call):
    flat = call("softmax", logits=WORKED, temperature=2)
    assert flat["probabilities"] == pytest.approx([0.501688, 0.304289, 0.194023], abs=1e-6)
    assert flat["ratios"] == pytest.approx(np.exp([0.95, 0.45, 0]))
    rows = call("softmax", logits=[WORKED, [MASKED] * 3], temperature=2)
    assert rows == {key: [values, [None] * 3] for key, values in flat.items()}


@pytest.mark.parametrize("labels", [[0, 3, 1], [[0.5, 0.5, 0, 0], [0, 0, 0, 1], [0.25] * 4]])
def test_losses_match_scipy_and_gradients_match_differences(call, labels):
    logits = np.random.default_rng(0).normal(size=(3, 4)) * 2
    body = {"logits": logits.tolist(), "labels": labels, "temperature": 1.7, "label_smoothing": 0.2}
    p = 0.8 * (np.eye(4)[labels] if np.ndim(labels) == 1 else np.array(labels)) + 0.05
    references = {
        "cross_entropy": lambda x, p: -p @ special.log_softmax(x / 1.7),
        "mse": lambda x, p: ((special.softmax(x / 1.7) - p) ** 2).sum(),
    }
    reply, parts = call("loss/softmax", **body), call("loss/softmax/parts", **body)
    assert reply == {name: parts[name] for name in references}
    for name, loss in references.items():
        values = list(map(loss, logits, p))
        slopes = [optimize.approx_fprime(logits[i], loss, 1e-7, p[i]) for i in range(3)]
        np.testing.assert_allclose(reply[name]["values"], values, rtol=1e-13)
        np.testing.assert_allclose(reply[name]["gradients"], slopes, atol=1e-6)
        assert reply[name]["mean"] == pytest.approx(np.mean(values))
    assert parts["floors"] == pytest.approx(stats.entropy(p, axis=1))
    assert np.log(parts["perplexity"]) == pytest.approx(reply["cross_entropy"]["mean"])


def test_tails_and_masks(call):
    logits = [[40, 0, 0], [0, 0, MASKED], [MASKED, 0, 0], [MASKED] * 3]
    values = call("loss/softmax", logits=logits, labels=[0] * 4)["cross_entropy"]["values"]
    assert values[:2] == pytest.approx([8.496708510583178e-18, np.log(2)], rel=1e-14, abs=0)
    assert values[2:] == ["Infinity", None]


@pytest.mark.parametrize(
    ("logits", "smoothing", "situation"),
    [
        ([MASKED, MASKED], 0, "undefined"),
        ([3, 0, MASKED], 0.1, "certain_and_wrong"),
        ([9, 0, MASKED], 0, "matches"),
        ([np.log(28), 0, 0], 0.1, "matches"),
        ([7, 0, 0], 0.1, "too_sure"),
        ([1, 1, 0], 0, "ahead"),
        ([4, 5, 0], 0, "behind"),
        ([-3, 5, 0], 0, "stalled"),
        ([-1e6, 5, 0], 0, "stalled"),
    ],
)
def test_situations(call, logits, smoothing, situation):
    reply = call("loss/softmax/parts", logits=[logits], labels=[0], label_smoothing=smoothing)
    assert reply["situations"] == [situation]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"logits": [[1, 2], [3]], "labels": [0, 0]}, "logits"),
        ({"logits": [[1, "NaN"]]}, "logits"),
        ({"labels": [3]}, "labels"),
        ({"labels": [0.5]}, "labels"),
        ({"labels": [0, 1]}, "labels"),
        ({"labels": [[0.3, 0.3, 0.3]]}, "labels"),
        ({"temperature": 0}, "temperature"),
        ({"label_smoothing": 1.1}, "label_smoothing"),
    ],
)
def test_refusals_name_their_field(refusal, change, field):
    assert field in refusal("loss/softmax", **{"logits": [WORKED], "labels": [0]} | change)["loc"]


def test_the_limit_counts_the_numbers_of_all_rows(refusal):
    rows = [[0] * (limits.ARRAY_LENGTH // 2)] * 3
    assert refusal("softmax", 413, logits=rows)["type"] == "too_large"
