"""From prepared data and options to a run, and from the run to its result."""

import hashlib
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NoReturn

import numpy as np

from logitlab import plots
from logitlab.activations import sigmoid
from logitlab.arrays import Floats, Integers, is_bounded
from logitlab.data.split import is_positive
from logitlab.messages import InputError, Message
from logitlab.metrics import given_scores
from logitlab.metrics.curves import best_f1_threshold
from logitlab.metrics.scores import Scores, score
from logitlab.model.model import ClassLabel, Label, Model
from logitlab.model.parameters import Parameters
from logitlab.results import Block, ListByClass, Notice, Readable, Table
from logitlab.training.defaults import settings_for
from logitlab.training.history import History
from logitlab.training.optimizers import NEWTON, OPTIMIZERS
from logitlab.training.optimizers.momentum import with_momentum
from logitlab.training.options import Options, SavedState
from logitlab.training.preparation import Prepared
from logitlab.training.report import judge
from logitlab.training.run import Run, first_state, random_start
from logitlab.training.settings import State, Status


@dataclass(frozen=True)
class HeldOut:
    """All that judging needs of the test rows, so that a fit need not keep the table."""

    logits: Floats
    labels: Floats
    rows: Integers
    """Their places in the caller's data."""


@dataclass(frozen=True, repr=False)
class Fit(Readable):
    """The outcome of training. Its fields are those of the reply of `/train`."""

    status: Status
    message: str
    warnings: list[Notice]
    features: list[str]
    classes: list[str] | None
    """Set for a softmax layer, whose biases sum to 0 over them. So do its weights, without `l1`."""
    weights: ListByClass
    """In the units of the caller's columns. With many classes, [class][feature]."""
    bias: float | Floats
    scaled: Parameters
    """In the units that the optimiser steps in."""
    optimizer: str
    """The one used."""
    l2: float
    """The penalty used."""
    learning_rate: float | None
    """The one used. None for Newton's method."""
    total_steps: int
    history: History
    model: Model
    train: Scores
    test: Scores | None
    state: SavedState
    _held_out: HeldOut | None = field(repr=False)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            hint = f". Use fit.model.{name}" if name[0] != "_" and hasattr(Model, name) else ""
            raise AttributeError(f"'Fit' object has no attribute {name!r}{hint}")

    def evaluate(self) -> given_scores.Judgement | given_scores.ClassJudgement:
        """What `logitlab.evaluate` says of the test rows, at the model's threshold."""
        if (test := self._held_out) is None:
            raise InputError(
                "no_test_rows", "This fit has no test rows. Fit again with a test_fraction above 0."
            )
        found = given_scores.judge(
            test.logits, "logits", test.labels, self.model.classes, self.model.threshold
        )
        worst = [replace(row, index=int(test.rows[row.index])) for row in found.worst]
        # Its warnings are about scores that were exported wrongly, which these cannot be.
        return replace(found, worst=worst, warnings=[])  # type: ignore[arg-type]

    def plot(self) -> plots.Figure:
        """The loss and the accuracy at each recorded step."""
        return plots.figure(plots.learning_curves(self.history, self.test is not None))

    def _blocks(self) -> Iterator[Block]:
        parts = {"train": self.train} | ({"test": self.test} if self.test else {})
        scores = [
            [name, *(vars(part)[name] for part in parts.values())] for name in vars(self.train)
        ]
        yield self.message
        yield from (warning.msg for warning in self.warnings if warning.msg != self.message)
        yield from ("", *self.model._blocks(), "", Table(["", *parts], scores))


class Training:
    """Checks everything on creation, so that a caller can weigh `run` before any step is taken."""

    def __init__(self, prepared: Prepared, options: Options) -> None:
        self.prepared = prepared
        self.options = options
        problem = prepared.problem
        if problem.classes and options.threshold != Options.threshold:
            raise InputError(
                "ignored_option",
                "With many classes the likeliest is the answer. Leave threshold out.",
            ).at("threshold")
        optimizer = OPTIMIZERS[options.optimizer] if options.optimizer else NEWTON
        # Only another factor is in the fingerprint, which paused runs have stored.
        factor = () if options.momentum == Options.momentum else (options.momentum,)
        if factor:
            optimizer = with_momentum(options.momentum)
        settings = settings_for(problem.train, optimizer, options)
        # A loss with no form for this output is refused here.
        problem.train.output.form(settings.loss)
        # The rate and the length may change between calls; nothing else may.
        fixed = options.loss, optimizer.name, settings.batch_rows(problem.train.rows), options.seed
        # A solved fit has nowhere to go on to, which spares it hashing the data.
        digest = b"" if settings.solves else problem.digest
        self._fingerprint = hashlib.sha256(digest + repr(fixed + factor).encode()).hexdigest()[:32]
        if options.start:
            self._start = problem.scale_parameters(options.start.vector(), "start")
        else:
            self._start = random_start(problem, options.start_deviation or 0, options.seed)
        state = first_state(optimizer, self._start)
        self.run = Run(
            problem,
            optimizer,
            settings,
            self._resumed(options.state, state) if options.state else state,
            steps=options.steps,
            record_every=options.record_every,
        )

    def _resumed(self, saved: SavedState, fresh: State) -> State:
        if saved.fingerprint != self._fingerprint:
            raise InputError(
                "state_mismatch",
                "This state belongs to other data or options. Only the learning rate, the "
                "threshold and the length may change in mid-run; leave it out to start again.",
            ).at("state")
        parameters, shape = saved.scaled.vector(), fresh.parameters.shape
        if (
            parameters.shape == shape
            and is_bounded(parameters)
            and len(saved.moments) == len(saved.bias_moments) == len(fresh.moments)
            and all(moment.shape == parameters[..., :-1].shape for moment in saved.moments)
            and all(np.shape(moment) == shape[:-1] for moment in saved.bias_moments)
        ):
            pairs = zip(saved.moments, saved.bias_moments, strict=True)
            moments = np.reshape([Parameters(*pair).vector() for pair in pairs], (-1, *shape))
            return State(saved.step, parameters, moments)
        raise InputError(
            "state_damaged", "This state has been altered. Send it back exactly as it came."
        ).at("state")

    def history(self, states: Sequence[State]) -> History:
        # The best threshold for F1 is known only at the end.
        threshold = Options.threshold if self.options.threshold == "f1" else self.options.threshold
        return History.of(self.run, states, float(threshold))

    def result(self, states: Sequence[State]) -> Fit:
        """`states` are all that `run` has yielded."""
        data, problem = self.prepared.data, self.prepared.problem
        state = self.run.state
        verdict = judge(self.run, self._start, self.prepared)
        model = self._model(state.parameters)
        logits = problem.train.logits(state.parameters).T
        test = None
        if part := problem.test:
            test = HeldOut(part.logits(state.parameters).T, part.labels, data.kept[problem.is_test])
        scaled = Parameters.of(state.parameters)
        moments = list(state.moments[..., :-1]), state.moments[..., -1].tolist()
        return Fit(
            status=verdict.status,
            message=str(verdict.message),
            warnings=[Notice.of(warning) for warning in (*data.warnings, *verdict.warnings)],
            features=model.features,
            classes=model.classes if data.classes else None,
            weights=model.weights,
            bias=model.bias,
            scaled=scaled,
            optimizer=self.run.optimizer.name,
            l2=problem.train.l2,
            learning_rate=self.run.settings.learning_rate,
            total_steps=self.run.total_steps,
            history=self.history(states),
            model=model,
            train=score(model.output, logits, problem.train.labels, model.threshold),
            test=score(model.output, test.logits, test.labels, model.threshold) if test else None,
            state=SavedState(state.step, scaled, *moments, self._fingerprint),
            _held_out=test,
        )

    def _model(self, scaled: Floats) -> Model:
        data, problem, encoding = self.prepared.data, self.prepared.problem, self.prepared.encoding
        parameters, threshold = problem.scaling.to_original(scaled), self.options.threshold
        if data.classes:
            classes = ClassLabel(data.label_name, data.classes)
            return Model(
                encoding,
                problem.train.centred(parameters),
                None,
                classes,
                problem.logit_shift,
                data.label_missing,
            )
        if threshold == "f1":
            probabilities = sigmoid(problem.train.logits(scaled))
            threshold = best_f1_threshold(probabilities, is_positive(problem.train.labels))
        label = Label(data.label_name, data.negative, data.positive)
        return Model(
            encoding, parameters, threshold, label, problem.logit_shift, data.label_missing
        )

    def finish(self, *, with_history: bool = True) -> Fit:
        states = list(self.run if with_history else deque(self.run, maxlen=1))
        is_free = self.run.settings.solves and self.options.l2 is None and not self.options.l1
        if not is_free or self.run.status != "separable" or self.run.problem.train.has_one_class:
            return self.result(states)
        prepared = self.prepared.with_best_penalty(self.options.seed)
        l2 = prepared.problem.train.l2
        fit = Training(prepared, replace(self.options, l2=l2)).finish(with_history=with_history)
        separable = Message(
            "separable",
            "The classes are separable, wholly or in part, as when a category has rows of one "
            "class only. Without a penalty no best model exists, so this fit has an L2 penalty of "
            "{l2}, chosen by cross-validation on the training rows.",
            l2=f"{l2:g}",
        )
        return replace(fit, warnings=[*fit.warnings, Notice.of(separable)])
