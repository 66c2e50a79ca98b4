"""The usual mistakes in writing a loss, and which of them give the caller's number."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from logitlab.activations import logit, sigmoid
from logitlab.arrays import Floats
from logitlab.diagnosis.batch import Batch
from logitlab.diagnosis.diagnosis import Case
from logitlab.diagnosis.findings import Finding
from logitlab.diagnosis.fixes import Fix
from logitlab.diagnosis.layout import ROUGH_SUM
from logitlab.diagnosis.libraries import KERAS_EPSILON
from logitlab.diagnosis.printed import TORCH_DECIMALS, ReportedLoss, rounding_error
from logitlab.losses import cross_entropy
from logitlab.losses.targets import is_distribution
from logitlab.messages import Message, translatable

MISTAKES = {
    "sigmoid_twice": translatable(
        "A sigmoid applied twice gives {value}. A loss that takes logits applies its own."
    ),
    "softmax_twice": translatable(
        "A softmax applied twice gives {value}. A loss that takes logits applies its own."
    ),
    "sigmoid_before_softmax": translatable(
        "A sigmoid before the loss's own softmax gives {value}. The loss takes the logits."
    ),
    "one_output_as_classes": translatable(
        "A multi-class loss on one output gives {value}: it takes the rows for classes. Use a "
        "binary loss."
    ),
    "swapped_arguments": translatable(
        "The labels in place of the logits give {value}. PyTorch takes the logits first, and "
        "Keras the labels."
    ),
    "softmax_wrong_axis": translatable(
        "A softmax over the rows, and not over the classes, gives {value}. Check its axis."
    ),
    "broadcast_shapes": translatable(
        "Shape N × 1 against shape N gives {value}: every output is compared with every label. "
        "Give both the same shape."
    ),
    "nll_without_log": translatable(
        "nll_loss without a logarithm gives {value}. It takes log_softmax, and neither logits "
        "nor probabilities."
    ),
    "kl_misused": translatable(
        "kl_div with the wrong inputs, order or reduction gives {value}. It takes the model's "
        'log_softmax, then the target\'s probabilities, and reduction="batchmean". '
        "Cross-entropy has the same gradient."
    ),
    "sum_for_mean": translatable(
        "A sum in place of the mean gives {value}. Unless you meant it, that multiplies the "
        "learning rate by the number of terms."
    ),
    "stuck_at_clamp": translatable(
        "Clipping the probabilities at 1e-7, as Keras does, gives {value}. The clipped rows "
        "give no gradient. Pass the logits to the loss."
    ),
}

Losses = Iterator[tuple[str, float]]
"""What each way of writing the loss gives, under its mistake's name or `RIGHT`."""
RIGHT, CLAMP = "right", "stuck_at_clamp"


def _binary_losses(given: Floats, z: Floats, batch: Batch) -> Losses:
    x, p = (logit(given), given) if batch.are_probabilities else (given, sigmoid(given))
    mean = cross_entropy.values(x, z).mean()
    yield RIGHT, mean
    yield "sigmoid_twice", cross_entropy.values(p, z).mean()
    yield "swapped_arguments", float(np.mean(np.logaddexp(0, z) - z * given))
    if batch.logits.ndim == 1:
        yield "one_output_as_classes", -np.sum(z * _log_softmax(given))
        # The mean over all N × N pairs needs only the labels' mean and variance.
        yield "broadcast_shapes", cross_entropy.values(x, np.full_like(z, z.mean())).mean()
        for output in (p, given):
            yield "broadcast_shapes", np.mean((output - z.mean()) ** 2) + z.var()
    for terms in (z.size, z.size / len(batch.logits)):
        yield "sum_for_mean", mean * terms
    if not batch.are_probabilities:
        clipped = batch.kind.rounded(p.clip(KERAS_EPSILON, 1 - KERAS_EPSILON))
        yield CLAMP, cross_entropy.values(logit(clipped), z).mean()


def _class_losses(given: Floats, z: Floats, batch: Batch) -> Losses:
    def expected(values: Floats, weights: Floats = z) -> float:
        return float(np.sum(weights * values, where=weights != 0) / len(z))

    log_q = np.log(given) if batch.are_probabilities else _log_softmax(given)
    q = np.exp(log_q)
    mean = -expected(log_q)
    yield RIGHT, mean
    # A softmax's output sums to 1 along one axis, and a sigmoid's need not.
    is_sigmoid = batch.are_probabilities and not any(
        is_distribution(one, ROUGH_SUM).all() for one in (batch.logits, batch.logits.T)
    )
    yield "sigmoid_before_softmax" if is_sigmoid else "softmax_twice", -expected(_log_softmax(q))
    yield "sum_for_mean", mean * len(z)
    if not batch.are_probabilities:
        yield CLAMP, -expected(np.log(q.clip(KERAS_EPSILON, 1 - KERAS_EPSILON)))
        yield "softmax_wrong_axis", -expected(_log_softmax(given.T).T)
        yield "sigmoid_before_softmax", -expected(_log_softmax(sigmoid(given)))
    # What log_softmax gave is just what nll_loss and kl_div take.
    without_log = [q] if is_distribution(np.exp(batch.logits), ROUGH_SUM).all() else [q, given]
    if ((z == 0) | (z == 1)).all():
        yield from (("nll_without_log", -expected(output)) for output in without_log)
    if batch.has_indices:
        return
    yield "swapped_arguments", -expected(_log_softmax(z), given)

    def kl_div(first: Floats, target: Floats) -> float:
        return expected(np.log(target) - first, target)

    divergence, classes = kl_div(log_q, z), z.shape[1]
    yield RIGHT, divergence
    yield "sum_for_mean", divergence * len(z)
    yield "kl_misused", divergence / classes
    for pair in (*((output, z) for output in without_log), (np.log(z), q), (z, q)):
        wrong = kl_div(*pair)
        yield from (("kl_misused", wrong * scale) for scale in (1, 1 / classes, len(z)))


def _log_softmax(x: Floats) -> Floats:
    gaps = x - x.max(axis=-1, keepdims=True)
    return np.asarray(gaps - np.log(np.exp(gaps).sum(axis=-1, keepdims=True)))


def _roundings(batch: Batch, x: Floats, z: Floats) -> Iterator[tuple[Floats, Floats]]:
    """The batch, and the ends of what it may have been before it was printed."""
    yield x, z
    if np.any(error := rounding_error(batch.logits, min_decimals=2)):
        error = np.broadcast_to(error, batch.logits.shape)[~batch.is_ignored].reshape(x.shape)
        for direction in (np.where(z > z.mean(), 1, -1), np.where(x > np.median(x), 1, -1)):
            for moved in (x + error * direction, x - error * direction):
                yield moved.clip(0, 1) if batch.are_probabilities else moved, z
    if (z % 1).any() and np.any(error := rounding_error(batch.labels, TORCH_DECIMALS)):
        error = np.broadcast_to(error, batch.labels.shape).reshape(z.shape)
        yield from ((x, (z + sign * error).clip(1e-12, 1)) for sign in (1, -1))


@dataclass(frozen=True)
class Comparison:
    """The caller's loss against each way of writing it."""

    loss: ReportedLoss
    slack: float
    """How far from it the same formula may land, through rounding alone."""
    matches: dict[str, float]
    """The ways that give it, with their values."""

    @classmethod
    def of(cls, batch: Batch, case: Case, loss: ReportedLoss) -> "Comparison":
        losses = _class_losses if batch.task == "multiclass" else _binary_losses
        rows = ~batch.is_ignored if batch.has_indices else slice(None)
        x, z = case.logits[rows], case.labels[rows]
        if not (np.isfinite(loss.value) and x.size):
            return cls(loss, 0.0, {})
        # Libraries add up 16-bit numbers in float32, and may compute a float64 batch's loss in it.
        slack = loss.error + max(batch.kind.epsilon, 1e-6) * (0.25 + 2 * abs(loss.value))
        tables = [list(losses(*pair, batch)) for pair in _roundings(batch, x, z)]
        truths = [value for name, value in tables[0] if name == RIGHT]
        matches: dict[str, float] = {}
        for way in zip(*tables, strict=True):
            (name, value), ends = way[0], [end for _, end in way]
            # What changes nothing on this batch, as a sum of one term, is no mistake.
            if name != RIGHT and np.isclose(value, truths, 1e-9, 0).any():
                continue
            if np.fmin.reduce(ends) - slack <= loss.value <= np.fmax.reduce(ends) + slack:
                matches.setdefault(name, value)
        if "softmax_wrong_axis" in matches:
            # Its output looks like logits to nll_loss, but a logarithm was taken.
            matches.pop("nll_without_log", None)
        # A probability printed as 0 or 1 leaves a loss unbounded, and so fits almost any number.
        bounded = {name: value for name, value in matches.items() if np.isfinite(value)}
        return cls(loss, slack, bounded or {RIGHT: np.inf} if RIGHT in matches else bounded)

    @property
    def is_right(self) -> bool:
        return RIGHT in self.matches

    def is_given_by(self, mean: float) -> bool:
        """Whether a formula ends in NaN or in ∞ depends on details of how it is written."""
        if not np.isfinite(self.loss.value):
            return not np.isfinite(mean)
        return abs(mean - self.loss.value) <= self.slack + 1e-4

    def mistakes(self, batch: Batch) -> Iterator[Finding]:
        """Those that give the number. They prove nothing if the right formula gives it too."""
        for name in filter(self.matches.__contains__, MISTAKES):
            message = Message(name, MISTAKES[name], value=self.loss.written(self.matches[name]))
            has_activation = name.startswith(("sigmoid", "softmax"))
            yield Finding(message, Fix("use_logits") if has_activation else Fix.of_formula(batch))
