"""The split into training and test rows."""

import numpy as np

from logitlab.arrays import Flags, Floats, Integers
from logitlab.data.table import Labelled
from logitlab.randomness import Stream, generator


def is_positive(labels: Floats) -> Flags:
    """The class of each label. A soft label counts as the nearer class."""
    return labels >= 0.5


def stratified_split(classes: Integers, test_fraction: float, seed: int) -> Flags:
    """Mark the test rows: the same share of each class, and never a class's last row."""
    is_test = np.zeros(len(classes), dtype=bool)
    if test_fraction == 0:
        return is_test
    random = generator(seed, Stream.SPLIT)
    for index in range(int(classes.max()) + 1):
        members = np.flatnonzero(classes == index)
        count = min(round(test_fraction * len(members)), len(members) - 1)
        is_test[random.permutation(members)[: max(count, 0)]] = True
    return is_test


def split_of(data: Labelled, test_fraction: float, seed: int) -> Flags:
    if data.is_test is None:
        return stratified_split(data.class_indices, test_fraction, seed)
    return data.is_test


def deal_folds(classes: Integers, folds: int, seed: int) -> Integers:
    """Deal the shuffled rows out class by class, so that sizes and shares differ by one at most."""
    shuffled = generator(seed, Stream.FOLDS).permutation(len(classes))
    row_folds = np.empty(len(classes), dtype=np.intp)
    row_folds[shuffled[np.argsort(classes[shuffled], kind="stable")]] = (
        np.arange(len(classes)) % folds
    )
    return row_folds
