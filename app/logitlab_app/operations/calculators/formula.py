"""A loss that the user types, and what any loss believes."""

from typing import Annotated

import numpy as np
from pydantic import Field

from logitlab.activations import sigmoid
from logitlab.analysis.minimiser import LOGITS, best_logits
from logitlab.losses.formula import read_formula
from logitlab.losses.formula.remarks import remark_on
from logitlab.losses.formula.writing import as_mathml, as_text
from logitlab_app import limits
from logitlab_app.operations.calculators.loss import LossValues, Pairs
from logitlab_app.operations.fields import (
    AllDefined,
    Input,
    LossChoice,
    Notice,
    Output,
    Probability,
    TypedLoss,
    chosen_loss,
    examples,
)


class FormulaRequest(Pairs, TypedLoss):
    model_config = examples({"formula": "max(0, 1 - m)^2", "logits": [-2, 0.5], "labels": [1, 1]})


class FormulaReply(LossValues):
    derivative: str = Field(description="By z, as it could be typed.")
    formula_mathml: str
    derivative_mathml: str
    remark: Notice | None = Field(
        description="Why it will not train well, if that was found: `undefined`, `flat`, "
        "`unbounded`, `ignores_label` or `backwards`."
    )


def typed_loss(request: FormulaRequest) -> FormulaReply:
    """A loss of your own, with its exact derivative. It is parsed, and never run as code."""
    formula = read_formula(request.formula)
    limits.expect_losses([formula.loss], len(request.logits))
    found = formula.loss.sigmoid.of(np.array(request.logits), np.array(request.labels))
    remark = remark_on(formula.loss.sigmoid)
    return FormulaReply(
        **vars(found),
        derivative=as_text(formula.derivative),
        formula_mathml=as_mathml(formula.tree),
        derivative_mathml=as_mathml(formula.derivative),
        remark=remark and Notice.of(remark),
    )


class MinimiserRequest(Input):
    model_config = examples({"loss": {"formula": "exp(-m)"}, "rates": [0.7, 0.9]})

    loss: LossChoice
    rates: Annotated[list[Probability], Field(min_length=1, max_length=limits.RATES)]


class MinimiserReply(Output):
    probabilities: AllDefined = Field(
        description="σ of the logit with the least expected loss; of equals, the nearest to 0. "
        "0 or 1 if the loss falls all the way out, and null if it is nowhere defined."
    )


def minimiser(request: MinimiserRequest) -> MinimiserReply:
    """What a loss would have the neuron say, for each true rate of yes."""
    loss = chosen_loss(request.loss)
    limits.expect_losses([loss], len(request.rates) * len(LOGITS))
    probabilities = sigmoid(best_logits(loss, np.array(request.rates)))
    return MinimiserReply.model_validate({"probabilities": probabilities})
