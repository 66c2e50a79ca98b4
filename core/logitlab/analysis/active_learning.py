"""Active learning: the model chooses which row is labelled next, and is fitted again each time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from logitlab.arrays import Floats
from logitlab.data.table import Labelled
from logitlab.messages import InputError, quote, quote_some
from logitlab.outputs import Output
from logitlab.randomness import Stream, generator
from logitlab.training.newton import Newton
from logitlab.training.objective import Objective

Rule = Literal["random", "entropy", "margin"]
# Each fit starts from the last one, and is then this near in a few steps.
ENOUGH_DECREMENT = 1e-4


@dataclass(frozen=True)
class Question:
    """A row whose label was asked for, and what the model made of it just before."""

    row: int
    label: int
    probabilities: list[float]
    entropy: float
    margin: float
    """The likeliest class's probability minus the next one's."""


@dataclass(frozen=True)
class Enquiry:
    first_rows: list[int]
    """One of each class, labelled before any question. Every rule has the same."""
    questions: list[Question]
    accuracy: list[float]
    """On the test rows: at first, and after each answer."""


def enquire(pool: Objective, test: Objective, rule: Rule, questions: int, seed: int) -> Enquiry:
    """`pool` needs an L2 penalty, since a few rows are always separable."""
    shuffled = generator(seed, Stream.SAMPLE, 1).permutation(pool.rows)
    firsts = np.unique(pool.class_indices[shuffled], return_index=True)[1]
    labelled, waiting = shuffled[firsts].tolist(), np.delete(shuffled, firsts)
    if questions > len(waiting):
        raise InputError(
            "too_few_rows",
            "Only {count} rows are left to ask about. Ask fewer questions.",
            count=len(waiting),
        ).at("questions")
    enquiry = Enquiry(labelled.copy(), [], [])
    parameters = np.zeros(pool.shape)
    while True:
        parameters = _fit(pool.take(np.array(labelled)), parameters)
        answers = test.output.answers(test.logits(parameters))
        enquiry.accuracy.append(float(np.mean(answers == test.class_indices)))
        if len(enquiry.questions) == questions:
            return enquiry
        # The rows are shuffled, so chance takes the next one.
        candidates = waiting[:1] if rule == "random" else waiting
        q = _by_class(pool.output, pool.logits(parameters)[..., candidates])
        entropies = 0 - np.sum(q * np.log(np.where(q > 0, q, 1)), axis=0)
        second, first = np.sort(q, axis=0)[-2:]
        margins = first - second
        at = entropies.argmax() if rule == "entropy" else margins.argmin()
        row = int(waiting[at])
        label = int(pool.class_indices[row])
        enquiry.questions.append(
            Question(row, label, q[:, at].tolist(), entropies[at], margins[at])
        )
        labelled.append(row)
        waiting = np.delete(waiting, at)


def _fit(labelled: Objective, start: Floats) -> Floats:
    """The best weights are a sum of multiples of the rows, so few rows leave few to be found."""
    span, inputs = np.linalg.qr(labelled.columns[:-1])
    newton = Newton(replace(labelled, columns=np.vstack([inputs, labelled.columns[-1]])))
    fit = newton.near_optimum(_turned(start, span), ENOUGH_DECREMENT)
    return _turned(fit, span.T)


def _turned(parameters: Floats, axes: Floats) -> Floats:
    """The weights along other axes, with the same bias."""
    return np.concatenate([parameters[..., :-1] @ axes, parameters[..., -1:]], axis=-1)


def _by_class(output: Output, logits: Floats) -> Floats:
    """Probabilities as [class][row]. A sigmoid's no has the logit −z."""
    return output.probabilities(logits if output.shape else np.stack([-logits, logits]))


def only_classes(data: Labelled, names: Sequence[str]) -> Labelled:
    """The rows of these classes, numbered in this order. Two of them need only a sigmoid."""
    known = data.classes or (data.negative, data.positive)
    places = np.full(len(known), -1.0)
    for place, name in enumerate(names):
        if name not in known or name in names[:place]:
            raise InputError(
                "unknown_class",
                "{name} is not a class, or is named twice. Choose from {names}.",
                name=quote(name),
                names=quote_some(known),
            ).at("among", place)
        places[known.index(name)] = place
    labels = places[data.class_indices]
    rows = np.flatnonzero(labels >= 0)
    is_test = None if data.is_test is None else data.is_test[rows]
    if not len(rows) or (is_test is not None and is_test.all()):
        raise InputError("too_few_rows", "These classes have no training row.").at("among")
    return replace(
        data,
        columns=tuple(column.take(rows) for column in data.columns),
        labels=labels[rows],
        kept=data.kept[rows],
        is_test=is_test,
        negative=names[0],
        positive=names[1],
        classes=tuple(names) if len(names) > 2 else None,
    )
