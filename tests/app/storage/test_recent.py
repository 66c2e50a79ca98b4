"""The cache of prepared data holds what is in use, and lets go of the rest."""

import weakref

import numpy as np

from logitlab_app.storage.recent import Recent


class Use:
    def __init__(self):
        self.now = 0
        self.recent = Recent(lambda: self.now)

    def at(self, second, key, size=1_000):
        self.now = second
        return weakref.ref(self.recent.get(key, lambda: np.zeros(1), lambda _: size))


def test_data_stays_for_as_long_as_a_race_goes_on_and_then_leaves_memory():
    use = Use()
    racing, finished = use.at(0, "racing"), use.at(0, "finished")
    assert all(use.at(second, "racing")() is racing() for second in range(60))
    assert racing() is not None
    assert finished() is None


def test_a_large_table_outlasts_a_pause_for_thought():
    use = Use()
    large = use.at(0, "large", 250_000_000)
    assert use.at(120, "large")() is large() is not None
