"""The start and the end of a script: from the rows to `x` and `y`, and back to their units."""

import numpy as np

from logitlab.data.table import BLANK
from logitlab.explain.script.writing import listed, noted
from logitlab.messages import gettext
from logitlab.training.preparation import Prepared
from logitlab.training.problem import Problem


def data_lines(prepared: Prepared) -> list[str]:
    problem = prepared.problem
    lines = [*_table(prepared), "x, y = table[:, :-1], table[:, -1]"]
    if products := prepared.encoding.products:
        terms = ", ".join(f"x[:, {a}] * x[:, {b}]" for a, b in products)
        lines.append(noted(f"x = np.column_stack([x, {terms}])", gettext("extra features")))
    if problem.test:
        lines += listed("test_rows = [", np.flatnonzero(problem.is_test).tolist(), "]")
        held_out = "x, y = np.delete(x, test_rows, axis=0), np.delete(y, test_rows)"
        lines.append(noted(held_out, gettext("train on the rest")))
    if problem.is_standardized:
        lines.append("mean, deviation = x.mean(axis=0), x.std(axis=0)")
        if problem.constant.any():
            lines.append("constant = x.min(axis=0) == x.max(axis=0)")
            lines.append("mean[constant], deviation[constant] = x[0, constant], 1")
        lines.append(noted("x = (x - mean) / deviation", gettext("standardise")))
    return lines + _label_lines(problem)


def _label_lines(problem: Problem) -> list[str]:
    train, count, lines = problem.train, problem.train.output.classes, []
    if train.is_weighted:
        weights = np.zeros(count)
        weights[train.class_indices] = train.row_weights
        lines.append("# " + gettext("How much each class counts. The mean over the rows is 1."))
        lines += listed("class_weight = np.array([", weights.tolist(), "])[(y + 0.5).astype(int)]")
    if problem.classes:
        lines.append(noted(f"y = np.eye({count})[y.astype(int)]", gettext("one-hot labels")))
    if share := train.output.smoothing:
        smoothed = f"y = (1 - {share!r}) * y + {share!r} / {count}"
        lines.append(noted(smoothed, gettext("label smoothing")))
    return lines


def _table(prepared: Prepared) -> list[str]:
    data, encoding = prepared.data, prepared.encoding
    count = len(encoding.features) - len(encoding.products)
    names = encoding.features[:count]
    lines = ["# " + gettext("Each row holds the inputs, and then the label.")]
    if names != [f"x{number}" for number in range(1, count + 1)]:
        lines += listed("inputs = [", names, "]")
        if not data.classes:
            lines.append(f"label, yes = {data.label_name!r}, {data.positive!r}")
    if data.classes:
        lines += listed("classes = [", data.classes, "]")
    if any(source.categories for source in encoding.inputs):
        lines.append("# " + gettext("Each category has an input of its own, which is 0 or 1."))
    pairs = zip(encoding.inputs, data.columns, strict=True)
    if any(source.fill != BLANK and column.is_missing.any() for source, column in pairs):
        filled = gettext("Missing cells hold the training rows' median or commonest category.")
        lines.append(f"# {filled}")
    rows = np.vstack([encoding.encode(data.columns)[:count], data.labels]).T
    return lines + listed("table = np.array([", (row.tolist() for row in rows), "])")


def result_lines(problem: Problem, *, is_torch: bool) -> list[str]:
    w, b = ("w.detach().numpy()", "b.item()") if is_torch else ("w", "float(b)")
    shift = "float(weights @ mean)"
    if problem.classes:
        b, shift = "b.detach().numpy()" if is_torch else "b", "weights @ mean"
    lines = [f"weights, bias = {w}, {b}"]
    if problem.is_standardized:
        note = gettext("back to the units of the table")
        lines += [noted("weights = weights / deviation", note), f"bias -= {shift}"]
    if problem.classes:
        lines.append("# " + gettext("Only differences between classes matter, so make the sums 0."))
        # Moving the weights would spoil an L1 penalty's zeros.
        both = "weights, bias = weights - weights.mean(axis=0), bias - bias.mean()"
        lines.append("bias = bias - bias.mean()" if problem.train.l1 else both)
    return [*lines, "print(weights, bias)"]
