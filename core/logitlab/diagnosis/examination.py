"""Running the recipes that suit a batch, and putting the causes found in order."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from logitlab.activations import logit
from logitlab.diagnosis.batch import Batch
from logitlab.diagnosis.causes import binary_causes
from logitlab.diagnosis.class_causes import class_causes
from logitlab.diagnosis.class_recipes import CLASS_RECIPES, ClassRecipe, class_case, run_classes
from logitlab.diagnosis.diagnosis import Case, Outcome, run
from logitlab.diagnosis.findings import (
    HUGE_LOGIT,
    Finding,
    clamp_causes,
    input_causes,
    model_causes,
    rounding_causes,
)
from logitlab.diagnosis.fixes import Fix
from logitlab.diagnosis.layout import ROUGH_SUM
from logitlab.diagnosis.mistakes import CLAMP, MISTAKES, RIGHT, Comparison
from logitlab.diagnosis.printed import ReportedLoss
from logitlab.diagnosis.recipes import RECIPES, Recipe, supports
from logitlab.losses.targets import is_distribution
from logitlab.messages import Message

AnyRecipe = Recipe | ClassRecipe

# Causes that hold only if the caller's loss is written in a certain way.
FORMULA_FAULTS = {
    "logit_saturates", "probability_saturates", "exp_overflows", "log_after_softmax",
    "zero_times_mask", "stuck_at_clamp", "precision_lost",
}  # fmt: skip
# Guesses, which the caller's loss makes needless.
HINTS = {"probabilities_as_logits", "softmax_twice", "stuck_at_ln2", "stuck_at_chance"}


@dataclass(frozen=True)
class Examination:
    case: Case
    recipes: Mapping[str, AnyRecipe]
    outcomes: Mapping[str, Outcome]
    """A recipe has none if its library lacks the type."""
    findings: list[Finding]
    """The root cause is first."""
    comparison: Comparison | None

    @classmethod
    def of(cls, batch: Batch, loss: ReportedLoss | None = None) -> "Examination":
        recipes: dict[str, AnyRecipe]
        case = _case(batch)
        if batch.task == "multiclass":
            recipes = {name: one for name, one in CLASS_RECIPES.items() if _suits(one, batch)}
            outcomes = {name: run_classes(name, batch, case) for name in recipes}
        else:
            recipes = {name: one for name, one in RECIPES.items() if _suits(one, batch)}
            names = [name for name in RECIPES if name in recipes and supports(name, batch.kind)]
            outcomes = {name: run(name, case) for name in names}
        with np.errstate(all="ignore"):
            if loss is None:
                return cls(
                    case, recipes, outcomes, _suspected(batch, case, recipes, outcomes), None
                )
            comparison = Comparison.of(batch, case, loss)
            findings = _confirmed(batch, case, recipes, outcomes, comparison)
            if batch.are_probabilities and "sigmoid_before_softmax" in comparison.matches:
                # The true loss is that of the logits before the sigmoid.
                case = _case(replace(batch, logits=logit(batch.logits), are_probabilities=False))
        return cls(case, recipes, outcomes, findings, comparison)


def as_the_loss_shows(batch: Batch, loss: ReportedLoss) -> Batch:
    """Values in [0, 1] that nobody called logits are probabilities, unless the loss says no."""
    x = batch.logits
    if batch.are_inputs_known or not ((x >= 0) & (x <= 1)).all():
        return batch
    other = replace(batch, are_probabilities=True)
    if batch.task == "multiclass" and is_distribution(x, ROUGH_SUM).all():
        return other
    with np.errstate(all="ignore"):
        as_logits, as_probabilities = (Comparison.of(b, _case(b), loss) for b in (batch, other))
    # The loss of such logits is also that of a sigmoid applied twice, so the values must tell.
    # An untrained model's logits stay near 0, and a trained one's leave [0, 1].
    is_telling = (x.min() < 0.05 and x.max() > 0.95) or (x.size >= 8 and x.max() > 0.5)
    if batch.task == "multiclass":
        return (
            other if is_telling and "sigmoid_before_softmax" in as_probabilities.matches else batch
        )
    return other if is_telling or not as_logits.matches else batch


def _case(batch: Batch) -> Case:
    if batch.task == "multiclass":
        return class_case(batch)
    return Case.of(batch.logits.ravel(), batch.labels.ravel(), batch.kind, batch.are_probabilities)


def _suspected(
    batch: Batch, case: Case, recipes: Mapping[str, AnyRecipe], outcomes: Mapping[str, Outcome]
) -> list[Finding]:
    """All that is wrong with the batch, or would be if one of `outcomes` were the caller's."""
    find = class_causes if batch.task == "multiclass" else binary_causes
    findings = [
        *input_causes(batch, case),
        *model_causes(batch, case),
        *find(batch, case, outcomes),
        *_clamps(batch, recipes, outcomes),
    ]
    findings = findings or list(_rounding(batch, recipes, outcomes))
    root = next((finding for finding in findings if finding.blames_input), None)
    return sorted(findings, key=lambda one: one is not root)


def _confirmed(
    batch: Batch,
    case: Case,
    recipes: Mapping[str, AnyRecipe],
    outcomes: Mapping[str, Outcome],
    comparison: Comparison,
) -> list[Finding]:
    """A formula is blamed only if it gives the caller's number, and the right one does not."""
    is_right = np.isfinite(comparison.matches.get(RIGHT, np.nan))
    culprits = {
        name: one
        for name, one in outcomes.items()
        if not is_right and one.fails.any() and comparison.is_given_by(batch.mean(one.values))
    }
    mistakes = [] if comparison.is_right else list(comparison.mistakes(batch))
    named = {one.message.code for one in mistakes}
    # A recipe that applies the softmax twice is already among the mistakes.
    culprits = {} if named - {CLAMP} else culprits
    suspects = _suspected(batch, case, recipes, culprits)
    findings = mistakes + [
        one
        for one in suspects
        if one.message.code not in HINTS | named
        and (culprits or one.message.code not in FORMULA_FAULTS)
    ]
    if culprits and not findings:
        findings = list(_rounding(batch, recipes, culprits))
    if culprits and np.abs(case.logits).max() < HUGE_LOGIT:
        # A sound formula would have survived these logits.
        findings.sort(key=lambda one: one.message.code == "exploding_logits")
    has_soft_labels = batch.task == "multiclass" and (case.labels % 1).any()
    if not findings and has_soft_labels and np.isnan(comparison.loss.value):
        # kl_div takes the logarithm of its target, which is NaN if that is one already.
        message = Message("kl_misused", MISTAKES["kl_misused"], value="NaN")
        return [Finding(message, Fix.of_formula(batch))]
    if not (comparison.matches or any(one.fix for one in findings)):
        message = Message(
            "loss_unexplained",
            "No known mistake gives your number. It may hold what cannot be seen here: class "
            "weights, label smoothing, a penalty or other extra terms, another kind of loss, or "
            "the mean of several batches. Check too that these logits are from the same step.",
        )
        findings.append(Finding(message, None))
    return findings


def _suits(recipe: AnyRecipe, batch: Batch) -> bool:
    return not batch.are_probabilities or recipe.from_probabilities is not None


def _clamps(
    batch: Batch, recipes: Mapping[str, AnyRecipe], outcomes: Mapping[str, Outcome]
) -> Iterator[Finding]:
    # A clamp is not what is wrong with a row whose label is out of range.
    is_judged = batch.task == "multiclass" or ((batch.labels >= 0) & (batch.labels <= 1)).ravel()
    clamped = {
        recipes[name].title: (rows.reshape(batch.loss_places), float(outcome.values[rows][0]))
        for name, outcome in outcomes.items()
        # NumPy is the default, and so may stand for any library.
        if batch.library in ("numpy", recipes[name].library)
        and (rows := outcome.is_clamped & is_judged).any()
    }
    return clamp_causes(clamped, Fix.of_formula(batch))


def _rounding(
    batch: Batch, recipes: Mapping[str, AnyRecipe], outcomes: Mapping[str, Outcome]
) -> Iterator[Finding]:
    """For a failure that no usual cause explains. Anyone may have written the plain formula."""
    failing = np.zeros(batch.loss_places, dtype=bool)
    own = [one for name, one in outcomes.items() if recipes[name].library == batch.library]
    plain = list(outcomes.values())[:1]
    for outcome in own if own and batch.task != "multiclass" else [*own, *plain]:
        failing |= (outcome.fails | outcome.gradient_fails).reshape(failing.shape)
    return rounding_causes(batch, failing, Fix.of_formula(batch))
