import numpy as np
import pytest

PROBLEM = {"dataset": {"id": "iris"}, "l2": 0.1, "class_weight": 2, "seed": 3}
X = {"parameter": 2, "min": -1, "max": 2, "points": 3}
Y = {"parameter": "bias", "min": -8, "max": 1, "points": 2}
AT = {"weights": [0.1, -0.2, 9, 0.4], "bias": 5}


@pytest.mark.parametrize("loss", ["cross_entropy", "mse"])
@pytest.mark.parametrize("standardize", [True, False])
def test_each_cell_is_the_objective_of_train(call, loss, standardize):
    problem = PROBLEM | {"standardize": standardize}
    reply = call("surface", **problem, x=X, y=Y, at=AT)
    for row, column in np.ndindex(2, 3):
        start = {"weights": [0.1, -0.2, reply["x"][column], 0.4], "bias": reply["y"][row]}
        history = call("train", **problem, loss=loss, start=start, epochs=0)["history"]
        assert reply[loss][row][column] == pytest.approx(history["train_loss"][0], rel=1e-12)


def test_scaled_axes_are_in_the_optimisers_units(call):
    best = call("train", **PROBLEM, optimizer="newton")
    weight, bias = best["scaled"]["weights"][2], best["scaled"]["bias"]
    x = X | {"min": weight - 1, "max": weight + 1}
    y = Y | {"min": bias - 1, "max": bias + 1, "points": 3}
    at = {"weights": best["weights"], "bias": best["bias"]}
    grid = np.array(call("surface", **PROBLEM, x=x, y=y, at=at, scaled=True)["cross_entropy"])
    assert grid[1, 1] == grid.min() == pytest.approx(best["history"]["train_loss"][-1])


@pytest.mark.parametrize(
    ("x", "code"),
    [
        (X | {"parameter": 4}, "unknown_parameter"),
        (Y, "same_parameter"),
        (X | {"min": 2}, "empty_range"),
    ],
)
def test_bad_axes_are_refused(refusal, x, code):
    assert refusal("surface", **PROBLEM, x=x, y=Y)["type"] == code
