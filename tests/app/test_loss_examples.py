"""Each claim of Train's examples of losses, over several seeds, in the page's own runs."""

import shutil

import numpy as np
import pytest

from tests.app.test_verdicts import exchanges

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")

SEEDS = range(6)


@pytest.fixture
def races(client, call):
    """For each seed, the last headline and then each racer's reply, with the last rows' pulls."""

    def run(example, **changes):
        chosen = [{"example": example, "seed": seed, **changes} for seed in SEEDS]
        found, racers = [], []
        for path, body, reply in exchanges(client, call, chosen):
            if path == "said":
                found.append((body["words"][-1][1], *racers))
                racers = []
            elif path == "train":
                step = call("train/explain", **body, state=reply["state"], most_rows=2000)
                racers.append(reply | {"pulls": np.array([row["pull"] for row in step["rows"]])})
        assert len(found) == len(SEEDS)
        return found

    return run


def test_a_bounded_loss_beats_cross_entropy_on_held_out_rows(races):
    for headline, entropy, bounded in races("wrong-labels"):
        assert bounded["test"]["accuracy"] > entropy["test"]["accuracy"]
        assert headline == "Your loss wins."


def test_outliers_cost_cross_entropy_little_until_there_is_noise(races):
    for _, entropy, mse in races("outliers"):
        assert abs(mse["train"]["accuracy"] - entropy["train"]["accuracy"]) < 0.06
    noisy = races("outliers", noise=0.45)
    assert noisy[0][0] == "MSE wins."
    assert all(mse["train"]["accuracy"] > other["train"]["accuracy"] for _, other, mse in noisy)


def test_focal_loss_finds_more_rare_rows_by_its_weight_and_not_its_focus(races):
    def held_out(runs, score):
        return np.array([[racer["test"][score] for racer in racers] for _, *racers in runs]).T

    weighted = races("focal")
    assert "guess" not in weighted[0][0]
    entropy, focal = held_out(weighted, "recall")
    assert (focal >= entropy).all()
    assert focal.mean() > entropy.mean() + 0.1
    entropy, focal = held_out(weighted, "precision")
    assert focal.mean() < entropy.mean()

    plain = races("focal", formula="sigmoid(-m)^2 * log(1 + e^-m)")
    entropy, focal = held_out(plain, "accuracy")
    assert focal == pytest.approx(entropy, abs=0.02)
    for _, entropy, focal in plain:
        assert np.hypot(*focal["weights"]) < 0.6 * np.hypot(*entropy["weights"])


def test_few_rows_hold_the_hinge_and_all_pull_on_cross_entropy(races):
    for _, entropy, hinge in races("margin"):
        assert np.count_nonzero(hinge["pulls"]) <= 5
        assert entropy["pulls"].all()
        assert hinge["test"]["accuracy"] == 1


def test_l1_zeroes_just_the_useless_weights_and_l2_none(races):
    for (_, sparse), (_, dense) in zip(races("sparse"), races("sparse", l1=0, l2=0.1), strict=True):
        assert [weight == 0 for weight in sparse["weights"]] == [False, False, True, True, True]
        assert 0 < min(map(abs, dense["weights"][2:])) <= max(map(abs, dense["weights"][2:])) < 0.2
        assert sparse["test"]["accuracy"] > dense["test"]["accuracy"] - 0.05
