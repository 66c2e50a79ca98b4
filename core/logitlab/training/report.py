"""How a run went, in words."""

import math
from dataclasses import dataclass
from itertools import islice

import numpy as np

from logitlab.activations import SATURATION
from logitlab.arrays import MAX_VALUE, Flags, Floats
from logitlab.data.scaling import EXTREME, Bulk
from logitlab.losses import CROSS_ENTROPY, LOSSES
from logitlab.losses.formula.remarks import REACH, falling, never_lets_go, printed
from logitlab.losses.targets import floors
from logitlab.messages import Message, quote
from logitlab.outputs import Output
from logitlab.training.conditions import can_overshoot
from logitlab.training.newton import MAX_STEPS, Newton
from logitlab.training.objective import Objective
from logitlab.training.preparation import Prepared
from logitlab.training.run import Run
from logitlab.training.settings import Status

# A run has ended far from the optimum if other weights save this share of the labels' entropy.
# A fixed amount would be more than a rare class can lose.
FAR = 0.05
# The search for such weights usually ends after two or three of Newton's steps.
MAX_SEARCH_STEPS = 15


@dataclass(frozen=True)
class Verdict:
    status: Status
    message: Message
    warnings: tuple[Message, ...]


# A typed loss may be infinite or undefined anywhere.
@np.errstate(over="ignore", invalid="ignore")
def judge(run: Run, start: Floats, prepared: Prepared) -> Verdict:
    """`start` holds the parameters at step 0, in the optimiser's units."""
    objective = run.problem.train
    warnings = list(run.problem.warnings)
    if run.status in ("converged", "separable"):
        return Verdict(run.status, _ending(run), tuple(warnings))
    logits = objective.logits(run.state.parameters)
    if run.settings.loss.name not in LOSSES and (verdict := _judge_typed(run, start, logits)):
        return verdict
    if run.status == "diverged":
        return Verdict(run.status, _ending(run), tuple(warnings))
    if _has_overshot(run, start, logits):
        overshoot = Message(
            "overshoot",
            "The steps overshoot: cross-entropy is now far above where it began. "
            "Lower the learning rate.",
        )
        if run.status == "finished":
            return Verdict("diverged", overshoot, tuple(warnings))
        warnings.append(overshoot)
    elif run.settings.loss.is_mistake_driven:
        return _judge_by_mistakes(run, logits)
    elif objective.separates(logits):
        if _grows_for_ever(run) and not objective.has_one_class:
            warnings.append(
                Message(
                    "separable",
                    "Every training row is on its own side, so more training only makes the "
                    "weights grow. An L2 penalty would stop them.",
                )
            )
    elif (
        run.optimizer.has_rate
        and np.mean(_confidence(objective.output, logits) > SATURATION) > 0.95
        and (objective.output.answers(logits) != objective.class_indices).any()
    ):
        warnings.append(_saturation(run))
    # Newton's method ends by itself, unless it is cut short or cannot get there.
    is_cut_short = run.state.step >= run.total_steps < MAX_STEPS
    if run.status == "finished" and not run.optimizer.has_rate and not is_cut_short:
        stuck = not_converged(prepared)
        return Verdict("finished", stuck, (*warnings, stuck))
    if run.status == "finished" and (gap := _proven_gap(run, logits)):
        shortfall = _shortfall(run, logits, gap)
        return Verdict("finished", shortfall, (*warnings, shortfall))
    return Verdict(run.status, _ending(run), tuple(warnings))


def _judge_typed(run: Run, start: Floats, logits: Floats) -> Verdict | None:
    """Where the formula is at fault, and advice about the rate would mislead."""
    train, loss, warnings = run.problem.train, run.settings.loss, run.problem.warnings
    losses, errors = train.output.by_row(loss, logits, train.labels)

    def first(rows: Flags) -> dict[str, str]:
        row = rows.argmax()
        return {"z": printed(logits[row]), "y": printed(train.output.targets(train.labels)[row])}

    # Far out, a huge gradient is the result of running away and not its cause.
    is_near = (np.abs(logits) <= REACH) | (run.state.step == 0)
    is_broken = np.isnan(errors) | (is_near & (np.abs(errors) > MAX_VALUE))
    if run.status == "diverged" and is_broken.any():
        stopped = Message(
            "undefined",
            "Training stopped after step {step}: at z = {z} with y = {y}, the loss's gradient is "
            "undefined or too large to compute with. Change the formula or the start.",
            step=run.state.step,
            **first(is_broken),
        )
        return Verdict("diverged", stopped, warnings)
    began = train.value(loss, start, train.logits(start))
    if train.value(loss, run.state.parameters, logits) < began and falling(loss.sigmoid):
        if run.status == "diverged":
            away = Message(
                "unbounded",
                "The weights ran away after step {step}, following a loss that shows no floor.",
                step=run.state.step,
            )
            return Verdict("diverged", away, warnings)
        fault = Message(
            "unbounded", "This loss shows no floor, so a lower loss need not mean a better model."
        )
    elif run.status != "diverged" and not np.isfinite(losses).all():
        fault = Message(
            "undefined",
            "The loss has no finite value at z = {z} with y = {y}, where a training row now is.",
            **first(~np.isfinite(losses)),
        )
    else:
        return None
    return Verdict(run.status, _ending(run), (*warnings, fault))


def _grows_for_ever(run: Run) -> bool:
    """Whether weights that separate the rows would. The hinge's stop at a margin of 1."""
    return not run.problem.train.is_penalised and never_lets_go(run.settings.loss.sigmoid)


def _confidence(output: Output, logits: Floats) -> Floats:
    """How far each row's answer is ahead."""
    return output.margins(logits, output.answers(logits).astype(np.float64))


def _judge_by_mistakes(run: Run, logits: Floats) -> Verdict:
    """Such a rule has no optimum to fall short of, and no sigmoid to saturate."""
    warnings = run.problem.warnings
    if run.status != "finished" or run.total_steps == 0:
        return Verdict(run.status, _ending(run), warnings)
    train = run.problem.train
    by_logit = train.output.errors(run.settings.loss, logits, train.labels)
    errors = np.atleast_2d(by_logit).any(axis=0)
    if not errors.any():
        settled = Message(
            "no_mistakes",
            "Finished at step {step}. Every training row is right, so the rule has nothing "
            "left to correct.",
            step=run.state.step,
        )
        return Verdict("finished", settled, warnings)
    unsettled = Message(
        "unsettled",
        "The rule has not settled. Training rows still wrong: {count}. If no line separates "
        "the classes, it never will.",
        count=int(np.count_nonzero(errors)),
    )
    return Verdict("finished", unsettled, (*warnings, unsettled))


def _proven_gap(run: Run, logits: Floats) -> float | None:
    """How much lower the run's own objective is at other weights, if that is far.

    Newton's method only proposes the weights, so the answer holds for any loss.
    """
    objective, loss = run.problem.train, run.settings.loss
    reached = objective.value(loss, run.state.parameters, logits)
    has_no_optimum = objective.has_one_class or (
        objective.separates(logits) and _grows_for_ever(run)
    )
    far = FAR * _label_entropy(objective)
    if run.total_steps == 0 or reached <= far or has_no_optimum:
        return None
    search = islice(Newton(objective).updates(run.state.parameters, far / 200), MAX_SEARCH_STEPS)
    points = (update.point for update in search)
    gaps = (reached - objective.value(loss, point.parameters, point.logits) for point in points)
    return next((float(gap) for gap in gaps if far < gap < math.inf), None)


def _label_entropy(objective: Objective) -> float:
    """The cross-entropy of a model that knows how common each class is, and nothing else."""
    counts = np.bincount(objective.class_indices, objective.row_weights)
    return float(floors(counts / counts.sum())) or objective.output.chance


def not_converged(prepared: Prepared) -> Message:
    """Names the cell that keeps Newton's method from the optimum, if one stands out."""
    problem = prepared.problem
    inputs = problem.train.columns[:-1]
    distances = Bulk.of(inputs).distances(inputs)
    feature, row = np.unravel_index(distances.argmax(), distances.shape)
    if distances[feature, row] < EXTREME:
        return Message(
            "not_converged",
            "The fit has not reached a clear optimum. Look for columns that all but decide the "
            "label, or that nearly repeat one another.",
        )
    value = (
        inputs[feature, row] * problem.scaling.scales[feature] + problem.scaling.centres[feature]
    )
    return Message(
        "not_converged",
        "The fit could not reach the optimum, because {value} in column {name}, row {row} of the "
        "data, dwarfs the other values. Mend that cell, or declare the value missing.",
        value=f"{value:.6g}",
        name=quote(problem.features[feature]),
        row=int(prepared.data.kept[~problem.is_test][row]) + 1,
    )


def _shortfall(run: Run, logits: Floats, gap: float) -> Message:
    # Two digits, rounded down so that the sentence stays true.
    scale = 10 ** (1 - math.floor(math.log10(gap)))
    at_least = f"{math.floor(scale * gap) / scale:g}"
    if not run.optimizer.has_rate:
        return Message(
            "far_from_optimum",
            "Training ended far from the best fit: the loss could be at least {gap} lower. "
            "Allow more epochs.",
            gap=at_least,
        )
    train = run.problem.train
    if not train.output.errors(run.settings.loss, logits, train.labels).any():
        return Message(
            "far_from_optimum",
            "Training ended far from the best fit: the loss could be at least {gap} lower. "
            "But its gradient is 0 at every training row, so they give the weights no push.",
            gap=at_least,
        )
    if train.l1 or run.settings.loss is not CROSS_ENTROPY:
        return Message(
            "far_from_optimum",
            "Training ended far from the best fit: the loss could be at least {gap} lower. "
            "Try more epochs, another learning rate or another start.",
            gap=at_least,
        )
    if run.problem.is_standardized:
        return Message(
            "far_from_optimum",
            "Training ended far from the best fit: the loss could be at least {gap} lower. "
            "Try more epochs, another learning rate or Newton's method.",
            gap=at_least,
        )
    return Message(
        "far_from_optimum",
        "Training ended far from the best fit: the loss could be at least {gap} lower. "
        "Try more epochs, another learning rate, standardised data or Newton's method.",
        gap=at_least,
    )


def _saturation(run: Run) -> Message:
    if run.problem.is_standardized:
        return Message(
            "saturated",
            "Nearly every output is saturated at 0 or 1, and some are wrong. Start from "
            "smaller weights or lower the learning rate.",
        )
    return Message(
        "saturated",
        "Nearly every output is saturated at 0 or 1, and some are wrong. Start from "
        "smaller weights, lower the learning rate or standardise the data.",
    )


def _has_overshot(run: Run, start: Floats, logits: Floats) -> bool:
    """These gradients are bounded, so too high a rate seldom overflows: it flings weights about."""
    objective, parameters = run.problem.train, run.state.parameters
    if not can_overshoot(run):
        return False
    # MSE is capped at 1, so only cross-entropy can tell how far the weights have flown.
    began = objective.value(CROSS_ENTROPY, start, objective.logits(start))
    growth = objective.value(CROSS_ENTROPY, parameters, logits) / max(
        float(began), objective.output.chance
    )
    return bool(growth > run.settings.loss.max_growth)


def _ending(run: Run) -> Message:
    step = run.state.step
    match run.status:
        case "paused":
            return Message(
                "paused",
                "Paused at step {step} of {total}. Send the same request with its state to go on.",
                step=step,
                total=run.total_steps,
            )
        case "finished":
            return Message("finished", "Finished at step {step}.", step=step)
        case "converged":
            return Message(
                "converged", "Reached the lowest possible loss at step {step}.", step=step
            )
        case "diverged":
            return Message(
                "diverged",
                "The weights ran away after step {step}, so training stopped there. "
                "Lower the learning rate.",
                step=step,
            )
        case "separable" if run.problem.train.has_one_class:
            return Message(
                "separable",
                "With one class there is no best model: a larger bias always lowers the loss. "
                "Stopped at step {step}.",
                step=step,
            )
        case "separable" if run.problem.train.lacks_a_class:
            return Message(
                "separable",
                "A class has no training row, so there is no best model: a lower bias for it "
                "always lowers the loss. Stopped at step {step}.",
                step=step,
            )
        case "separable":
            return Message(
                "separable",
                "The classes are separable, wholly or in part, so larger weights always lower "
                "the loss and no best model exists. Stopped at step {step}. An L2 penalty "
                "gives a finite answer.",
                step=step,
            )
