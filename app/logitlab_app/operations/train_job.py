"""From a request to a run of the engine, and from its outcome to a reply."""

import hashlib
from dataclasses import replace

import numpy as np

from logitlab.activations import sigmoid
from logitlab.data.split import is_positive
from logitlab.evaluation.curves import best_f1_threshold
from logitlab.evaluation.metrics import score
from logitlab.messages import InputError
from logitlab.training.defaults import LEAST_EPOCHS, default_recipe
from logitlab.training.objective import Objective
from logitlab.training.problem import is_bounded
from logitlab.training.recipe import Recipe, State
from logitlab.training.report import judge
from logitlab.training.run import Run, Snapshot, first_state, most_records, random_start
from logitlab_app import limits
from logitlab_app.operations.data_sources import Prepared
from logitlab_app.operations.fields import Notice, Parameters
from logitlab_app.operations.model_file import ModelFile
from logitlab_app.operations.train_models import (
    History,
    ResumeState,
    Scores,
    TrainReply,
    TrainRequest,
)

# A run of the default length leaves the rest of the limit to its scoring.
MOST_DEFAULT_CELLS = limits.TRAINING_CELLS * 4 // 5


class TrainJob:
    """Checks everything on creation, so that a stream is refused before it starts."""

    def __init__(self, request: TrainRequest, prepared: Prepared) -> None:
        self._request = request
        self._prepared = prepared
        problem = prepared.problem
        recipe = _recipe(request, problem.train)
        # The rate and the length may change between calls; nothing else may.
        fixed = (recipe.loss, recipe.optimizer, recipe.batch_rows(problem.train.rows), recipe.seed)
        self._fingerprint = hashlib.sha256(problem.digest + repr(fixed).encode()).hexdigest()[:32]
        if request.start:
            self._start = problem.scale_parameters(request.start.vector(), "start")
        else:
            self._start = random_start(problem, request.start_deviation or 0, request.seed)
        state = first_state(recipe, self._start)
        self.run = Run(
            problem,
            recipe,
            self._resumed(request.state, state) if request.state else state,
            steps=request.steps,
            record_every=request.record_every,
            threshold=0.5 if request.threshold == "f1" else request.threshold,
        )
        _require_affordable(self.run)

    def _resumed(self, saved: ResumeState, fresh: State) -> State:
        if saved.fingerprint != self._fingerprint:
            raise InputError(
                "state_mismatch",
                "This state belongs to other data or options. Only the learning rate, the "
                "threshold and the length may change in mid-run; leave it out to start again.",
            ).at("state")
        parameters, (count, width) = saved.scaled.vector(), fresh.moments.shape
        if (
            len(parameters) == width
            and is_bounded(parameters)
            and len(saved.moments) == len(saved.bias_moments) == count
            and all(len(moment) == width - 1 for moment in saved.moments)
        ):
            by_weight = np.reshape(saved.moments, (count, width - 1))
            return State(saved.step, parameters, np.column_stack([by_weight, saved.bias_moments]))
        raise InputError(
            "state_damaged", "This state has been altered. Send it back exactly as it came."
        ).at("state")

    def reply(self, history: list[Snapshot]) -> TrainReply:
        problem, recipe, state = self._prepared.problem, self.run.recipe, self.run.state
        verdict = judge(self.run, self._start)
        parameters = problem.scaling.to_original(state.parameters)
        threshold = self._request.threshold
        if threshold == "f1":
            probabilities = sigmoid(problem.train.logits(state.parameters))
            threshold = best_f1_threshold(probabilities, is_positive(problem.train.labels))
        warnings = (*self._prepared.data.warnings, *verdict.warnings)

        def scores(part: Objective) -> Scores:
            logits = part.logits(state.parameters)
            return Scores.model_validate(score(logits, part.labels, threshold))

        return TrainReply(
            status=verdict.status,
            message=str(verdict.message),
            warnings=[Notice.of(warning) for warning in warnings],
            features=list(problem.features),
            weights=parameters[:-1].tolist(),
            bias=parameters[-1],
            scaled=Parameters.of(state.parameters),
            learning_rate=None if recipe.optimizer == "newton" else recipe.learning_rate,
            total_steps=self.run.total_steps,
            history=History(
                **{
                    name: [getattr(point, name) for point in history]
                    for name in History.model_fields
                }
            ),
            model=ModelFile.of(self._prepared, parameters, threshold),
            train=scores(problem.train),
            test=scores(problem.test) if problem.test else None,
            state=ResumeState(
                step=state.step,
                scaled=Parameters.of(state.parameters),
                moments=state.moments[:, :-1].tolist(),
                bias_moments=state.moments[:, -1].tolist(),
                fingerprint=self._fingerprint,
            ),
        )


def _recipe(request: TrainRequest, objective: Objective) -> Recipe:
    usual = default_recipe(
        objective, request.loss, request.optimizer, request.batch_size, request.seed
    )
    rows, features = objective.rows, len(objective.columns) - 1
    epoch_cells = usual.steps_per_epoch(rows) * usual.step_cells(rows, features)
    epochs = min(usual.epochs, MOST_DEFAULT_CELLS // epoch_cells)
    if request.record_every:
        # The extra steps for a low rate must not overfill the history that was asked for.
        recordable = most_records(features) * request.record_every // usual.steps_per_epoch(rows)
        epochs = min(epochs, max(LEAST_EPOCHS, recordable))
    return replace(
        usual,
        learning_rate=request.learning_rate or usual.learning_rate,
        epochs=epochs if request.epochs is None else request.epochs,
    )


def _require_affordable(run: Run) -> None:
    too_much = InputError(
        "too_large",
        "This call would work through {amount} cells (about epochs × rows × features), and the "
        "limit is {limit}. Use fewer epochs, or train in pieces with steps and state.",
    )
    work = run.steps * run.step_cells + run.records * run.scoring_cells
    limits.require_within(work, limits.TRAINING_CELLS, too_much.at("epochs"))
    too_long = InputError(
        "too_large",
        "The history would have {amount} points, and the limit is {limit}. Raise record_every.",
    )
    limits.require_within(run.records, run.most_records, too_long.at("record_every"))
