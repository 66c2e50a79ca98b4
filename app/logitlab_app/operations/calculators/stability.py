"""The textbook forms, really computed in a chosen float type."""

from typing import Literal

import numpy as np
from pydantic import Field

from logitlab.activations import sigmoid
from logitlab.arrays import Floats
from logitlab.diagnosis.arithmetic import FloatType, Trace, TypeName, Verdict
from logitlab.diagnosis.breaking_points import Break, breaking_points
from logitlab.diagnosis.diagnosis import Case
from logitlab.diagnosis.explanations import explain
from logitlab.diagnosis.formulas import FORMS, SIGMOIDS
from logitlab.losses import cross_entropy
from logitlab_app.operations.fields import (
    Extended,
    Input,
    Notice,
    Output,
    Probability,
    Real,
    examples,
)

REACH = 100_000
CURVE_POINTS = 601


class FormsRequest(Input):
    model_config = examples({"label": 0, "dtype": "float16"})

    function: Literal["cross_entropy", "sigmoid"] = "cross_entropy"
    label: Probability = Field(0, description="Of the cross-entropy.")
    dtype: TypeName = "float32"


def _compute(
    request: FormsRequest, logits: Floats
) -> tuple[Case, Floats, dict[str, tuple[Trace, Floats]]]:
    """The inputs as cast, the true values, and each form's steps and results."""
    kind = FloatType.named(request.dtype)
    case = Case.of(logits, np.full_like(logits, request.label), kind)
    z, y = kind.cast(case.logits), kind.cast(case.labels)
    is_sigmoid = request.function == "sigmoid"
    traces: dict[str, Trace] = {name: Trace(kind) for name in (SIGMOIDS if is_sigmoid else FORMS)}
    # A logit that is too large for the type has gone wrong before any formula starts.
    overflows = np.isinf(z) & np.isfinite(logits)
    held = np.where(overflows, logits, case.logits)
    for trace in traces.values() if overflows.any() else ():
        trace.record("z", z, overflow=overflows)
    with np.errstate(all="ignore"):
        if is_sigmoid:
            results = [form(traces[name], z) for name, form in SIGMOIDS.items()]
        else:
            results = [form(traces[name], z, y)[0] for name, form in FORMS.items()]
    found = {
        name: (trace, result.astype(np.float64) + 0.0)
        for (name, trace), result in zip(traces.items(), results, strict=True)
    }
    return case, sigmoid(held) if is_sigmoid else cross_entropy.values(held, case.labels), found


class TraceRequest(FormsRequest):
    model_config = examples({"logit": 17, "label": 0, "dtype": "float32"})

    logit: Extended


class Operation(Output):
    operation: str
    value: Real
    fault: Notice | None


class FormTrace(Output):
    steps: list[Operation]
    value: Real
    digits: float = Field(description="Correct significant digits.")
    fails: bool = Field(description="By the rule of `/diagnose`.")
    verdict: Verdict


class TraceReply(Output):
    logit: Real = Field(description="As the type holds it.")
    label: float
    exact: Real
    most_digits: float
    forms: dict[str, FormTrace]


def trace_forms(request: TraceRequest) -> TraceReply:
    """`naive`, `simplified` and `stable`; for the sigmoid `naive`, `mirror` and `stable`."""
    case, truths, found = _compute(request, np.array([request.logit]))
    kind = case.kind

    def described(trace: Trace, results: Floats) -> FormTrace:
        steps = [
            Operation(
                operation=step.operation,
                value=float(step.values[0]) + 0.0,
                fault=Notice(type=f, msg=explain(f, kind)) if (f := step.fault_at(0)) else None,
            )
            for step in trace.steps
        ]
        digits, fails = kind.correct_digits(results, truths), kind.fails(results, truths)
        return FormTrace(
            steps=steps,
            value=results[0],
            digits=digits[0],
            fails=bool(fails[0]),
            verdict=kind.verdict(results[0], truths[0]),
        )

    return TraceReply(
        logit=case.logits[0],
        label=case.labels[0],
        exact=truths[0],
        most_digits=kind.digits,
        forms={name: described(*form) for name, form in found.items()},
    )


class DigitsReply(Output):
    logits: list[float] = Field(description="From −100,000 to 100,000, closer together near 0.")
    digits: dict[str, list[float]] = Field(description="Correct digits of each form.")
    most_digits: float
    breaking_points: dict[Break, float] = Field(
        description="The least z, in steps of 0.01, where σ(z) rounds to 1 and where e^z overflows."
    )


def correct_digits(request: FormsRequest) -> DigitsReply:
    kind = FloatType.named(request.dtype)
    points = breaking_points(kind)
    edges = np.outer([-1, 1], [size - gap for size in points.values() for gap in (0, 0.01)])
    spread = np.sinh(np.linspace(-1, 1, CURVE_POINTS) * np.arcsinh(REACH))
    logits = np.union1d(spread, edges)
    _, truths, found = _compute(request, logits)
    return DigitsReply(
        logits=logits.tolist(),
        digits={
            name: kind.correct_digits(results, truths).round(2).tolist()
            for name, (_, results) in found.items()
        },
        most_digits=kind.digits,
        breaking_points=points,
    )
