"""The functions of `import logitlab`. Each checks what it is given, and then calls the engine."""

import inspect
import json
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal, get_args

from logitlab import activations, checks, losses
from logitlab.alignment import aligned, outcome_names, over_same_outcomes
from logitlab.analysis.coefficients import Coefficients
from logitlab.analysis.validation import FOLD_BOUNDS, FOLDS, CrossValidation, Fold, Validation
from logitlab.arrays import Floats
from logitlab.checks import PROBABILITY
from logitlab.data.encoding import read_products
from logitlab.data.frames import Kinds, Missing, cell_text, labelled, refuse_two_splits
from logitlab.data.table import Labelled
from logitlab.diagnosis.arithmetic import TypeName
from logitlab.diagnosis.batch import (
    IGNORE_INDEX,
    INDEX_BOUNDS,
    Batch,
    Inputs,
    Task,
    dtype_of,
    inputs_of,
    library_of,
)
from logitlab.diagnosis.recipes import Library
from logitlab.diagnosis.report import Diagnosis
from logitlab.explain.script import ScriptLibrary, read_rate_changes, script_of
from logitlab.explain.step import LISTED_BOUNDS, LISTED_ROWS, Step, explain
from logitlab.information.distribution import Distribution, distribution
from logitlab.information.entropy import NATS_PER, Unit
from logitlab.information.summaries import Divergence, Entropy, Huffman
from logitlab.losses import targets
from logitlab.losses.loss import require_pairs
from logitlab.messages import InputError
from logitlab.model.model import Model
from logitlab.model.model_file import not_a_model, read_model
from logitlab.training.fitting import Fit, Training
from logitlab.training.options import Options
from logitlab.training.preparation import Prepared
from logitlab.training.problem import ClassWeight

Values = Any
"""Numbers as lists, a NumPy array, a pandas object or a tensor."""


def sigmoid(logits: Values) -> Floats:
    """The probability for each logit. For 1 − σ(z), call `sigmoid(-z)`: it keeps every digit."""
    return activations.sigmoid(checks.logits(logits, "logits"))


def logit(probabilities: Values) -> Floats:
    """ln(p / (1 − p)) for each probability; infinite at 0 and 1."""
    return activations.logit(checks.numbers(probabilities, "probabilities", within=PROBABILITY))[()]


def _class_logits(logits: Values) -> Floats:
    array = checks.logits(logits, "logits")
    if array.ndim == 0:
        raise checks.refusal("list_type", "logits")
    return array


def _temperature(temperature: float) -> float:
    return checks.number(temperature, "temperature", within={"gt": 0.0})


def softmax(logits: Values, temperature: float = 1.0) -> Floats:
    """Probabilities along the last axis. A logit of −∞ masks its class."""
    return activations.softmax(_class_logits(logits), _temperature(temperature))


def softmax_cross_entropy(
    logits: Values, labels: Values, *, temperature: float = 1.0, label_smoothing: float = 0.0
) -> Floats:
    """Each row's cross-entropy, in nats. Labels are class indices, or rows of probabilities."""
    x, labels = _class_logits(logits), aligned(labels, logits, "labels", columns=True)
    truth = targets.smoothed(
        targets.read_truth(x, checks.numbers(labels, "labels")),
        checks.number(label_smoothing, "label_smoothing", within=PROBABILITY),
    )
    return losses.cross_entropy.of_softmax(x, truth, _temperature(temperature)).values[()]


def _pairs(logits: Values, labels: Values) -> tuple[Floats, Floats]:
    labels = aligned(labels, logits, "labels", columns=True)
    z, y = checks.logits(logits, "logits"), checks.numbers(labels, "labels", within=PROBABILITY)
    require_pairs(z, y)
    return z, y


def cross_entropy(logits: Values, labels: Values) -> Floats:
    """Each example's binary cross-entropy, in nats. Labels lie in [0, 1]."""
    return losses.cross_entropy.values(*_pairs(logits, labels))


def mse(logits: Values, labels: Values) -> Floats:
    """Each example's (σ(z) − y)². Labels lie in [0, 1]."""
    return losses.mse.values(*_pairs(logits, labels))


def _distribution(weights: Values, name: str, normalize: bool) -> Distribution:
    values = checks.flat(checks.numbers(weights, name), name)
    return distribution(values, normalize=checks.flag(normalize, "normalize"), name=name)


def entropy(p: Values, *, unit: Unit = "bits", normalize: bool = False) -> float:
    """`p` must sum to 1, unless `normalize` declares it to be counts."""
    return Entropy.of(
        _distribution(p, "p", normalize), checks.one_of(unit, NATS_PER, "unit")
    ).entropy


def divergence(p: Values, q: Values, *, unit: Unit = "bits", normalize: bool = False) -> Divergence:
    """Cross-entropy, KL both ways and Jensen-Shannon, for the truth `p` and the estimate `q`."""
    p, q = over_same_outcomes(p, q)
    pair = _distribution(p, "p", normalize), _distribution(q, "q", normalize)
    return Divergence.of(*pair, checks.one_of(unit, NATS_PER, "unit"))


def huffman(p: Values, *, symbols: Sequence[str] | None = None, normalize: bool = False) -> Huffman:
    """The shortest prefix code for `p`. Symbols are its labels, or A to Z, then 27, 28, …"""
    if symbols is not None:
        symbols = [checks.text(name, "symbols") for name in checks.items(symbols, "symbols")]
    return Huffman.of(
        _distribution(p, "p", normalize), outcome_names(p) if symbols is None else symbols
    )


def diagnose(
    logits: Values,
    labels: Values,
    *,
    loss: Values = None,
    dtype: TypeName | None = None,
    task: Task | None = None,
    inputs: Inputs | None = None,
    ignore_index: int = IGNORE_INDEX,
    library: Library | None = None,
) -> Diagnosis:
    """Why a loss is NaN, infinite or stuck, with one fix.

    `loss` is what your own code gave for this batch: a number, a tensor, or its printout.
    Left out, `dtype`, `library` and `inputs` are those of the tensor `logits`, and `task` follows
    from the shapes and the labels.
    """
    inputs = inputs or inputs_of(logits)
    batch = Batch.of(
        checks.any_numbers(logits, "logits"),
        checks.any_numbers(aligned(labels, logits, "labels", columns=True), "labels"),
        dtype=checks.one_of(dtype or dtype_of(logits), get_args(TypeName), "dtype"),
        task=task and checks.one_of(task, get_args(Task), "task"),
        inputs=inputs and checks.one_of(inputs, get_args(Inputs), "inputs"),
        ignore_index=checks.whole(ignore_index, "ignore_index", within=INDEX_BOUNDS),
        library=checks.one_of(library or library_of(logits), get_args(Library), "library"),
    )
    return Diagnosis.of(batch, loss)


def fit(
    x: Values,
    y: Values,
    *,
    positive: object = None,
    kinds: Kinds = None,
    missing: Missing = None,
    classes: Values = None,
    products: Sequence[Sequence[int]] = (),
    test_rows: Values = None,
    **options: Any,
) -> Fit:
    """Train a neuron or a softmax layer on the rows of `x`, with the options of `/train`.

    It solves for the optimum, unless an optimiser or a setting of gradient descent is named.
    A DataFrame's columns keep their names, and may hold categories and missing cells. `y` holds
    labels in [0, 1], or classes, of which `positive` names the one that counts as yes. Without it,
    more than two classes train a softmax layer, as do indices into `classes`. Unless
    `test_fraction` or `test_rows` says otherwise, a fifth of the rows is held out for `test`.
    `kinds={"site": "category"}` and `missing={"age": [999]}` declare what columns hold.
    """
    data = labelled(x, y, positive, test_rows, classes, kinds, missing)
    return _training(data, products, options).finish()


def validate(
    x: Values,
    y: Values,
    *,
    folds: int = FOLDS,
    positive: object = None,
    kinds: Kinds = None,
    missing: Missing = None,
    classes: Values = None,
    products: Sequence[Sequence[int]] = (),
    **options: Any,
) -> Validation:
    """The scores of `fit` with their spread, from stratified cross-validation on all rows.

    Filling, encoding, scaling, default rates and `threshold="f1"` are redone without each fold.
    """
    count = checks.whole(folds, "folds", within=FOLD_BOUNDS)
    chosen = Options.read(options)
    data = labelled(x, y, positive, None, classes, kinds, missing)
    validation = CrossValidation(data, chosen, count, read_products(products))
    scored = [Fold.of(validation.training(fold)) for fold in range(count)]
    return Validation.of(scored, validation.row_folds)


def coefficients(
    x: Values | Model,
    y: Values = None,
    *,
    reference: Mapping[str, object] | None = None,
    positive: object = None,
    kinds: Kinds = None,
    missing: Missing = None,
    products: Sequence[Sequence[int]] = (),
    l2: float | Literal["auto"] | None = None,
    l1: float = 0.0,
    class_weight: ClassWeight = None,
    label_smoothing: float = 0.0,
) -> Coefficients:
    """Each column's odds ratio with its 95% interval, from a two-class fit on all rows.

    A category is compared with its column's level in `reference`, or else with the commonest.
    A `Model` in place of `x` and `y` gives its own odds ratios, with no intervals.
    """
    if not isinstance(reference, Mapping | None):
        raise InputError("dict_type", "Give a level for each column, by its name.").at("reference")
    levels = {str(name): cell_text(level) for name, level in (reference or {}).items()}
    given = {"l2": l2, "l1": l1, "class_weight": class_weight, "label_smoothing": label_smoothing}
    options, pairs = Options.read(given), read_products(products)
    if not isinstance(x, Model):
        data = labelled(x, y, positive, None, None, kinds, missing)
        return Coefficients.fitted(data, levels, options, pairs)
    if y is not None or positive is not None or kinds or missing or pairs or any(given.values()):
        raise InputError("ignored_option", "With a model, give only the reference levels.")
    return Coefficients.of_model(x, levels)


def explain_step(
    x: Values,
    y: Values,
    *,
    positive: object = None,
    kinds: Kinds = None,
    missing: Missing = None,
    classes: Values = None,
    products: Sequence[Sequence[int]] = (),
    test_rows: Values = None,
    most_rows: int = LISTED_ROWS,
    show_rows: Sequence[int] = (),
    **options: Any,
) -> Step:
    """The next update of gradient descent, from its start or its `state`, with the working.

    It lists the `most_rows` rows of the batch that pull hardest and any of `show_rows`, and sums
    the rest.
    """
    most = checks.whole(most_rows, "most_rows", within=LISTED_BOUNDS)
    named = [
        checks.whole(row, "show_rows", within=checks.Bounds(ge=0))
        for row in checks.items(show_rows, "show_rows")
    ]
    data = labelled(x, y, positive, test_rows, classes, kinds, missing)
    return explain(_training(data, products, options, stepwise=True).run, most, named)


def training_script(
    x: Values,
    y: Values,
    *,
    library: ScriptLibrary = "numpy",
    rate_changes: Sequence[tuple[int, float]] = (),
    positive: object = None,
    kinds: Kinds = None,
    missing: Missing = None,
    classes: Values = None,
    products: Sequence[Sequence[int]] = (),
    test_rows: Values = None,
    **options: Any,
) -> str:
    """A short Python program that holds these rows, and trains on them step by step.

    It reaches the weights that `fit` does with the same `optimizer`, which is "sgd" if left out.

    Each of `rate_changes` is a step, and the rate that holds once that many steps are done.
    """
    data = labelled(x, y, positive, test_rows, classes, kinds, missing)
    return script_of(
        _training(data, products, options, stepwise=True),
        checks.one_of(library, get_args(ScriptLibrary), "library"),
        read_rate_changes(rate_changes),
    )


def _training(
    data: Labelled,
    products: Sequence[Sequence[int]],
    options: dict[str, Any],
    stepwise: bool = False,
) -> Training:
    chosen = Options.read(options).stepwise() if stepwise else Options.read(options)
    refuse_two_splits(data.is_test is not None, "test_fraction" in options)
    return Training(Prepared.of(data, chosen, read_products(products)), chosen)


def _list_options(function: Any) -> None:
    """Has `help` and a notebook's completion show each option in place of `**options`."""
    signature = inspect.signature(function)
    *own, _ = signature.parameters.values()
    options = inspect.signature(Options).parameters.values()
    keywords = [one.replace(kind=one.KEYWORD_ONLY) for one in options]
    function.__signature__ = signature.replace(parameters=[*own, *keywords])


for _function in (fit, validate, explain_step, training_script):
    _list_options(_function)


def load(path: str | PathLike[str]) -> Model:
    """The model in a file from `Model.save`, the Data page or the API."""
    content = Path(path).read_bytes()
    try:
        document = json.loads(content)
    except ValueError:
        raise not_a_model() from None
    return read_model(document)
