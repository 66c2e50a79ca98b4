"""Running the recipes that suit a batch, and putting the causes found in order."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from logitlab.stability.batch import Batch
from logitlab.stability.causes import binary_causes
from logitlab.stability.class_causes import class_causes
from logitlab.stability.class_recipes import CLASS_RECIPES, ClassRecipe, class_case, run_classes
from logitlab.stability.diagnosis import Case, Outcome, run
from logitlab.stability.findings import Finding, clamp_causes, input_causes, rounding_causes
from logitlab.stability.fixes import Fix
from logitlab.stability.recipes import RECIPES, Recipe, supports

AnyRecipe = Recipe | ClassRecipe


@dataclass(frozen=True)
class Examination:
    case: Case
    recipes: Mapping[str, AnyRecipe]
    outcomes: Mapping[str, Outcome]
    """A recipe has none if its library lacks the type."""
    findings: list[Finding]
    """The root cause is first."""

    @classmethod
    def of(cls, batch: Batch) -> "Examination":
        recipes: dict[str, AnyRecipe]
        if batch.task == "multiclass":
            recipes = {name: one for name, one in CLASS_RECIPES.items() if _suits(one, batch)}
            case, find = class_case(batch), class_causes
            outcomes = {name: run_classes(name, batch, case) for name in recipes}
        else:
            recipes = {name: one for name, one in RECIPES.items() if _suits(one, batch)}
            pairs = batch.logits.ravel(), batch.labels.ravel()
            case, find = Case.of(*pairs, batch.kind, batch.are_probabilities), binary_causes
            names = [name for name in RECIPES if name in recipes and supports(name, batch.kind)]
            outcomes = {name: run(name, case) for name in names}
        with np.errstate(all="ignore"):
            findings = [*input_causes(batch, case), *find(batch, case, outcomes)]
        findings += _clamps(batch, recipes, outcomes)
        findings = findings or list(_rounding(batch, recipes, outcomes))
        root = next((finding for finding in findings if finding.blames_input), None)
        return cls(case, recipes, outcomes, sorted(findings, key=lambda one: one is not root))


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
    for outcome in own if own and batch.task != "multiclass" else [*own, outcomes["naive"]]:
        failing |= (outcome.fails | outcome.gradient_fails).reshape(failing.shape)
    return rounding_causes(batch, failing, Fix.of_formula(batch))
