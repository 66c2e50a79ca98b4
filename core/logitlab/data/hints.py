"""Numbers that may be codes. A hint changes no result: it says what could be declared."""

import json
import re
from dataclasses import replace
from statistics import NormalDist

import numpy as np

from logitlab.activations import sigmoid
from logitlab.arrays import Floats, Integers
from logitlab.data.table import Column, Labelled, number_text
from logitlab.messages import Message, quote

HEAD_ROWS = 200
SAMPLE_ROWS = 10_000
MAX_HINTS = 5

MAX_LEVELS = 12
# By chance, one column in a thousand would pass for categories.
SIGNIFICANT = NormalDist().inv_cdf(0.999)
# A line must miss this much of what the categories explain, and of the label's own entropy.
MISSED_OF_GAIN = 0.4
MISSED_OF_ENTROPY = 0.01
NEWTON_STEPS = 15
MAX_PAIRS = 3

MIN_REPEATS = 3
MAX_CODES = 4
# How many times the range of the other values a gap must be, for any value and for one like 999.
FAR, FAR_FOR_A_CODE = 5, 0.5
FAR_FOR_ONE = 100
_CODE = re.compile(r"-?(9+[6-9]?|88+|77+)")


@np.errstate(over="ignore", invalid="ignore")
def with_hints(data: Labelled) -> Labelled:
    hints = []
    for column in data.columns:
        if column.kind == "number" and not column.is_declared:
            ends = [float(np.fmin.reduce(column.values)), float(np.fmax.reduce(column.values))]
            if codes := _missing_codes(column.values, ends):
                hints.append(_maybe_missing(column, codes))
            elif (row := _lone_extreme(column.values, ends)) is not None:
                hints.append(_maybe_typo(column, row, data))
            elif _fits_as_categories(column.values, data):
                hints.append(_maybe_category(column))
            if len(hints) == MAX_HINTS:
                break
    return replace(data, warnings=(*data.warnings, *hints))


def _maybe_missing(column: Column, codes: list[float]) -> Message:
    values = ", ".join(map(number_text, codes))
    return Message(
        "maybe_missing",
        "In column {name}, {values} stands far from the other values and repeats, yet counts as "
        "an amount. If it means “no answer”, declare it missing: {option}.",
        name=quote(column.name),
        values=values,
        option=f"missing={{{json.dumps(column.name, ensure_ascii=False)}: [{values}]}}",
    )


def _maybe_typo(column: Column, row: int, data: Labelled) -> Message:
    return Message(
        "maybe_missing",
        "In column {name}, {value} in row {row} of the data dwarfs the other values, and can "
        "decide that column's weight alone. If it is a mistake, mend it or declare it missing.",
        name=quote(column.name),
        value=f"{column.values[row]:g}",
        row=int(data.kept[row]) + 1,
    )


def _maybe_category(column: Column) -> Message:
    return Message(
        "maybe_category",
        "Column {name} is read as an amount, but its few values fit far better as categories. If "
        "they are codes, set its kind to category: {option}.",
        name=quote(column.name),
        option=f"kinds={json.dumps({column.name: 'category'}, ensure_ascii=False)}",
    )


def _step(values: Floats) -> int:
    return len(values) // SAMPLE_ROWS + 1


def _missing_codes(values: Floats, ends: list[float]) -> list[float]:
    """Whole numbers at either end that repeat, with a wide gap before the rest."""
    if ends[1] - ends[0] < 3 or not any(end.is_integer() for end in ends):
        return []
    # A sample with both ends added rules most columns out, without sorting them.
    if _step(values) > 1 and not _codes_at_ends(np.append(values[:: _step(values)], ends * 3)):
        return []
    return _codes_at_ends(values)


def _lone_extreme(values: Floats, ends: list[float]) -> int | None:
    """The row of a value that is far more extreme than the whole range of the others."""
    span, head = ends[1] - ends[0], np.sort(values[:HEAD_ROWS])
    # The first rows rule most columns out, even if that value is among them.
    if len(head) < MAX_LEVELS or head[-2] - head[1] > span / FAR_FOR_ONE:
        return None
    for end in ends:
        others = np.delete(values, row := int(np.argmax(values == end)))
        if 0 < np.fmax.reduce(others) - np.fmin.reduce(others) <= span / FAR_FOR_ONE:
            return row
    return None


def _codes_at_ends(values: Floats) -> list[float]:
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    high = _apart(distinct, counts)
    rest = len(distinct) - high
    low = _apart(distinct[:rest][::-1], counts[:rest][::-1])
    return [*distinct[:low].tolist(), *distinct[rest:].tolist()]


def _apart(distinct: Floats, counts: Integers) -> int:
    """How many of the last values are codes. They may be in either order."""
    for count in range(min(MAX_CODES, len(distinct) - 2), 0, -1):
        rest, codes = distinct[:-count], distinct[-count:].tolist()
        if counts[-count:].max() < MIN_REPEATS or not all(code.is_integer() for code in codes):
            continue
        first, last = float(rest[0]), float(rest[-1])
        gap, span = abs(codes[0] - last), abs(last - first)
        if all(_CODE.fullmatch(number_text(code)) for code in codes):
            is_apart = gap >= max(3, FAR_FOR_A_CODE * span)
        else:
            # Doses of 0, 1, 10 and 100 have gaps too, but few values.
            is_apart = count == 1 and len(rest) > MAX_LEVELS and gap >= FAR * span
        # Such as −1 among ages, which is near but has a sign that no other value has.
        is_lone_negative = max(codes) < 0 < last < first and len(rest) > MAX_LEVELS
        if is_apart or (is_lone_negative and count == 1 and np.diff(rest[-3:]).min() > -gap):
            return count
    return 0


def _few_whole_numbers(values: Floats) -> Floats | None:
    levels = np.unique(values[np.isfinite(values)])
    return None if len(levels) > MAX_LEVELS or (levels != np.floor(levels)).any() else levels


def _fits_as_categories(values: Floats, data: Labelled) -> bool:
    if _few_whole_numbers(values[:HEAD_ROWS]) is None:
        return False
    values, labels = values[:: _step(values)], data.labels[:: _step(values)]
    if (levels := _few_whole_numbers(values)) is None or len(levels) < 3:
        return False
    is_present = np.isfinite(values)
    places, labels = np.searchsorted(levels, values[is_present]), labels[is_present]
    if not data.classes:
        yes, no = (np.bincount(places, one).astype(float) for one in (labels, 1 - labels))
        return _is_curved(levels, yes, no)
    # A softmax layer makes the logit of one class against another a line, not against the rest.
    counts = np.zeros((len(data.classes), len(levels)))
    np.add.at(counts, (labels.astype(np.intp), places), 1)
    commonest, *others = counts[np.argsort(-counts.sum(axis=1), kind="stable")]
    return any(_is_curved(levels, commonest, other) for other in others[:MAX_PAIRS])


def _is_curved(levels: Floats, yes: Floats, no: Floats) -> bool:
    """The likelihood-ratio test of one rate for each level against a logit that is a line."""
    is_seen = yes + no > 0
    levels, yes, no = levels[is_seen], yes[is_seen], no[is_seen]
    if len(levels) < 3:
        return False
    rows = yes + no

    def deviance(rates: Floats) -> float:
        rates = np.clip(rates, 1e-12, 1 - 1e-12)
        return float(-2 * (yes @ np.log(rates) + no @ np.log1p(-rates)))

    constant, free = deviance(np.full(len(rows), yes.sum() / rows.sum())), deviance(yes / rows)
    # Wilson and Hilferty's approximation to a quantile of chi-squared.
    freedom = len(levels) - 2
    critical = freedom * (1 - 2 / (9 * freedom) + SIGNIFICANT * (2 / (9 * freedom)) ** 0.5) ** 3
    least = max(critical, MISSED_OF_GAIN * (constant - free), MISSED_OF_ENTROPY * constant)
    if constant - free < least:
        return False
    x = levels / np.abs(levels).max()
    inputs, parameters = np.array([(x - x.mean()) / x.std(), np.ones(len(x))]), np.zeros(2)
    for _ in range(NEWTON_STEPS):
        rates = sigmoid(parameters @ inputs)
        if deviance(rates) - free < least:
            return False
        hessian = (inputs * rows * rates * (1 - rates)) @ inputs.T + 1e-9 * np.eye(2)
        parameters += np.linalg.solve(hessian, inputs @ (yes - rows * rates))
    return True
