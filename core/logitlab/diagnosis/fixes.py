"""Lines of Python that mend a loss, in each library's own words.

tools/record_fixes.py runs every one on real tensors. After a change here, record them again.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from logitlab.diagnosis.batch import Batch
from logitlab.diagnosis.recipes import Library
from logitlab.messages import gettext, translatable

# Masks are −∞, or a number from −10,000 down, which bfloat16 rounds to −9,984.
MASKED = -9900
Words = Literal["torch", "keras", "numpy"]


class Lines(NamedTuple):
    """Templates, for the logits {x} and the labels {z}."""

    torch: str
    keras: str
    numpy: str


LOSSES = {
    "binary": Lines(
        "torch.nn.BCEWithLogitsLoss()({x}, {z}.to({x}).view_as({x}))",
        "keras.losses.BinaryCrossentropy(from_logits=True)(tf.reshape({z}, tf.shape({x})), {x})",
        "np.mean((1 - {z}.ravel()) * np.logaddexp(0, {x}.ravel())"
        " + {z}.ravel() * np.logaddexp(0, -{x}.ravel()))",
    ),
    "indices": Lines(
        "torch.nn.CrossEntropyLoss()({x}, {z}.long())",
        "keras.losses.SparseCategoricalCrossentropy(from_logits=True)({z}, {x})",
        "-scipy.special.log_softmax({x}, axis=-1)[np.arange(len({z})), {z}.astype(int)].mean()",
    ),
    "some_indices": Lines(
        'torch.nn.CrossEntropyLoss(ignore_index={ignored}, reduction="sum")'
        "({x}.float(), {z}.long()) / ({z} != {ignored}).sum().clamp(min=1)",
        "keras.losses.SparseCategoricalCrossentropy(from_logits=True, ignore_class={ignored})"
        "({z}, {x})",
        "-scipy.special.log_softmax({x}, axis=-1)"
        "[{z} != {ignored}, {z}[{z} != {ignored}].astype(int)]"
        ".sum(dtype=float) / max(np.sum({z} != {ignored}), 1)",
    ),
    "rows": Lines(
        "torch.nn.CrossEntropyLoss()({x}, {z}.to({x}))",
        "keras.losses.CategoricalCrossentropy(from_logits=True)({z}, {x})",
        "-np.sum({z} * scipy.special.log_softmax({x}, axis=-1), axis=-1).mean()",
    ),
    "masked_rows": Lines(
        "-({z} * {x}.log_softmax(-1).masked_fill({z} == 0, 0)).sum(-1).mean()",
        "-tf.reduce_mean(tf.reduce_sum("
        "tf.math.multiply_no_nan(tf.nn.log_softmax({x}), tf.cast({z}, {x}.dtype)), -1))",
        "-np.sum({z} * np.where({z} == 0, 0, scipy.special.log_softmax({x}, axis=-1)), -1).mean()",
    ),
}


def _everywhere(line: str) -> Lines:
    return Lines(line, line, line)


def _check(condition: str, keras: str) -> Lines:
    """An assert statement cannot read a tensor inside a compiled Keras step."""
    line = f"assert ({condition}).all()"
    return Lines(line, f"tf.debugging.Assert(tf.reduce_all({keras}), [{{z}}])", line)


def _keeping(torch: str, keras: str, numpy: str) -> Lines:
    rest = "\n{x}, {z} = {x}[keep], {z}[keep]"
    return Lines(*(f"keep = {rows}{rest}" for rows in (torch, keras, numpy)))


MENDS = {
    "check_finite": Lines(
        "assert {x}.isfinite().all() and {z}.isfinite().all()",
        'tf.debugging.assert_all_finite({x}, "{x}")\n'
        'tf.debugging.assert_all_finite(tf.cast({z}, "float32"), "{z}")',
        "assert np.isfinite({x}).all() and np.isfinite({z}).all()",
    ),
    "check_below_infinity": Lines(
        "assert ({x} < torch.inf).all() and {z}.isfinite().all()",
        'tf.debugging.Assert(tf.reduce_all({x} < float("inf")), [{x}])\n'
        'tf.debugging.assert_all_finite(tf.cast({z}, "float32"), "{z}")',
        "assert ({x} < np.inf).all() and np.isfinite({z}).all()",
    ),
    "check_labels": _check("({z} >= 0) & ({z} <= 1)", "({z} >= 0) & ({z} <= 1)"),
    "check_indices": _check(
        "({z} >= 0) & ({z} < {value}) & ({z} % 1 == 0) | ({z} == {ignored})",
        "({z} >= 0) & ({z} < {value}) & ({z} % 1 == 0) | ({z} == {ignored})",
    ),
    "check_sums": _check(
        "({z} >= 0).all(-1) & (abs({z}.sum(-1) - 1) <= 0.01)",
        "tf.reduce_all({z} >= 0, -1)"
        ' & (abs(tf.reduce_sum(tf.cast({z}, "float32"), -1) - 1) <= 0.01)',
    ),
    "widen": Lines(
        "with torch.autocast(features.device.type, enabled=False):\n"
        "    {x} = last_layer.to(torch.{value})(features.to(torch.{value}))",
        'last_layer.dtype_policy = "{value}"\n{x} = last_layer(features)',
        "{x} = features.astype(np.{value}) @ weights + bias",
    ),
    "map_labels": Lines(
        "{z} = ({z} == {value}).float()",
        '{z} = tf.cast({z} == {value}, "float32")',
        "{z} = ({z} == {value}).astype(float)",
    ),
    "count_from_zero": _everywhere("{z} = {z} - 1"),
    "drop_masked_rows": _keeping(
        "{x}.amax(-1) > -torch.inf",
        'tf.reduce_max({x}, -1) > -float("inf")',
        "{x}.max(-1) > -np.inf",
    ),
    "drop_masked_targets": _keeping(
        "{x}[torch.arange(len({z})), {z}.long().clamp(0, {last})] > {masked}",
        'tf.gather({x}, tf.clip_by_value(tf.cast({z}, "int32"), 0, {last}), batch_dims=1)'
        " > {masked}",
        "{x}[np.arange(len({z})), {z}.astype(int).clip(0, {last})] > {masked}",
    ),
    "unmask_labels": Lines(
        "{z} = torch.nn.functional.normalize({z}.float() * ({x} > {masked}), p=1, dim=-1)",
        '{z} = tf.where({x} > {masked}, tf.cast({z}, "float32"), 0)\n'
        "{z} = tf.math.divide_no_nan({z}, tf.reduce_sum({z}, -1, keepdims=True))",
        "{z} = {z} * ({x} > {masked})\n"
        "{z} = {z} / np.maximum({z}.sum(-1, keepdims=True, dtype=float), 1e-12)",
    ),
}
_AS_ROWS = Lines(
    "{x}, {z} = {x}.reshape(-1, {classes}), {z}.reshape({label_shape})",
    "{x}, {z} = tf.reshape({x}, [-1, {classes}]), tf.reshape({z}, [{label_shape}])",
    "{x}, {z} = {x}.reshape(-1, {classes}), {z}.reshape({label_shape})",
)
_MOVED = Lines(
    "{0} = {0}.movedim({{axis}}, -1)",
    "{0} = keras.ops.moveaxis({0}, {{axis}}, -1)",
    "{0} = np.moveaxis({0}, {{axis}}, -1)",
)
_USE_LOGITS = translatable("Remove the model's last sigmoid or softmax, so that it gives logits.")


def words_of(library: Library) -> Words:
    """scikit-learn has no loss that takes logits."""
    return "numpy" if library == "sklearn" else library


def _making_rows(batch: Batch) -> list[Lines]:
    if batch.task != "multiclass" or batch.class_axis is None:
        return []
    with_classes = ["{x}"] if batch.has_indices else ["{x}", "{z}"]
    moves = [Lines(*(line.format(name) for line in _MOVED)) for name in with_classes]
    return [_AS_ROWS] if batch.class_axis == -1 else [*moves, _AS_ROWS]


@dataclass(frozen=True)
class Fix:
    """The safe loss, after the lines in `MENDS` that `mend` names.

    `use_logits` only adds a comment, and `ignore` has the loss leave out the index `value`.
    """

    mend: str | None = None
    value: int | str | None = None

    @classmethod
    def of_formula(cls, batch: Batch) -> "Fix":
        return cls("use_logits" if batch.are_probabilities else None)

    def code(self, batch: Batch, library: Library) -> str:
        """Statements that leave the mean in `loss`, from `logits` and `labels`."""
        *mends, loss = self._lines(batch, library, "logits", "labels")
        return "\n".join([*mends, f"loss = {loss}"])

    def line(self, batch: Batch, library: Library) -> str:
        """For x and z. It ends in the loss as an expression, unless it is a check."""
        *mends, loss = self._lines(batch, library, "x", "z")
        return "\n".join(mends if (self.mend or "").startswith("check") else [*mends, loss])

    def _lines(self, batch: Batch, library: Library, x: str, z: str) -> list[str]:
        mends, rows = [MENDS[self.mend]] if self.mend in MENDS else [], _making_rows(batch)
        steps = mends + rows if self.mend == "widen" else rows + mends
        if self.mend == "use_logits":
            steps.insert(0, _everywhere(f"# {gettext(_USE_LOGITS)}"))
        classes = batch.logits.shape[-1]
        values = {
            "value": self.value,
            "ignored": self.value if self.mend == "ignore" else batch.ignore_index,
            "axis": batch.class_axis,
            "classes": classes,
            "last": classes - 1,
            "label_shape": "-1" if batch.has_indices else f"-1, {classes}",
            "masked": MASKED,
        }
        templates = [*steps, LOSSES[self._loss(batch)]]
        return [getattr(one, words_of(library)).format(x=x, z=z, **values) for one in templates]

    def _loss(self, batch: Batch) -> str:
        if batch.task != "multiclass":
            return "binary"
        if not batch.has_indices:
            is_masked = np.isneginf(batch.kind.rounded(batch.logits.min(keepdims=True))).any()
            return "masked_rows" if is_masked else "rows"
        leaves_out = self.mend in ("ignore", "drop_masked_rows", "drop_masked_targets")
        return "some_indices" if leaves_out or batch.is_ignored.any() else "indices"
