"""The loop of gradient descent, in NumPy and in PyTorch."""

import re

from logitlab.explain.script.writing import Plan, array, indented, listed, noted
from logitlab.messages import gettext
from logitlab.randomness import Stream
from logitlab.training.descent import Moment
from logitlab.training.optimizers.optimizer import FirstOrder

TORCH_RATE = 'optimizer.param_groups[0]["lr"]'


def descent_loop(plan: Plan, optimizer: FirstOrder) -> list[str]:
    rows, size = ("[rows]", "batch_size") if _has_batches(plan) else ("", "len(y)")
    setup, step = (_torch if plan.is_torch else _numpy)(plan, optimizer, rows, size)
    margin = noted(f"m = (2 * y{rows} - 1) * z", gettext("margins"))
    body = [
        *_choosing(plan, TORCH_RATE if plan.is_torch else "rate"),
        noted(f"z = x{rows} @ w{plan.dialect.transposed} + b", gettext("logits")),
        *[margin]
        * bool(re.search(r"\bm\b", plan.form.torch if plan.is_torch else plan.form.numpy)),
        *step,
        *_shrinking(plan, optimizer),
    ]
    return [*_settings(plan), *setup, "", f"for step in {plan.step_range}:", *indented(body)]


def _numpy(plan: Plan, optimizer: FirstOrder, rows: str, size: str) -> tuple[list[str], list[str]]:
    dialect, error = plan.dialect, plan.form.numpy.format(y=f"y{rows}")
    output = dialect.threshold if plan.settings.loss.is_mistake_driven else dialect.activation
    step = [f"output = {output}"] * ("output" in error)
    line = noted(f"error = {error}", gettext("gradient by each logit"))
    # A term that is then multiplied by 0 may be undefined.
    step += ['with np.errstate(all="ignore"):', *indented([line])] if "times(" in error else [line]
    if plan.objective.is_weighted:
        step.append(f"error *= class_weight{rows}{dialect.per_class}")
    step.append(f"gradient_w = error{dialect.transposed} @ x{rows} / {size}")
    step.append(f"gradient_b = error.sum(axis=0) / {size}")
    if plan.objective.l2:
        step.append(noted(f"gradient_w += l2 * w{_share(plan)}", gettext("L2 penalty")))
    if not optimizer.moments:
        for name in "wb":
            step.append(f"{name} -= rate * {optimizer.numpy.format(gradient=f'gradient_{name}')}")
        return [], step
    joined = "column_stack([{}])" if dialect.each_row else "append({})"
    step.append("gradient = np." + joined.format("gradient_w, gradient_b"))
    corrected = {}
    for moment in optimizer.moments:
        name, decay = moment.name, moment.decay
        gained = f"(1 - {decay}) * " * moment.is_mean + "gradient"
        gained += f"**{moment.power}" * (moment.power != 1)
        step.append(f"{name} = {decay} * {name} + {gained}")
        corrected[name] = _corrected(name, moment)
    step.append(f"change = rate * {optimizer.numpy.format(gradient='gradient', **corrected)}")
    step += [f"w -= change[{dialect.each_row}:-1]", f"b -= change[{dialect.each_row}-1]"]
    return _moments(plan, optimizer), step


def _torch(plan: Plan, optimizer: FirstOrder, rows: str, size: str) -> tuple[list[str], list[str]]:
    losses = f"(losses * class_weight{rows})" if plan.objective.is_weighted else "losses"
    step = [f"losses = {plan.form.torch.format(y=f'y{rows}')}", f"loss = {losses}.sum() / {size}"]
    if plan.objective.l2:
        step.append(noted(f"loss += l2 / 2 * (w**2).sum(){_share(plan)}", gettext("L2 penalty")))
    setup = [
        *plan.tensor_lines(),
        "w = torch.tensor(w, requires_grad=True)",
        "b = torch.tensor(b, dtype=torch.float64, requires_grad=True)",
        f"optimizer = torch.optim.{optimizer.torch}",
        *_torch_state(plan, optimizer),
    ]
    return setup, [*step, "optimizer.zero_grad()", "loss.backward()", "optimizer.step()"]


def _corrected(value: str, moment: Moment) -> str:
    return value + f" / (1 - {moment.decay} ** (step + 1))" * moment.is_mean


def _shrinking(plan: Plan, optimizer: FirstOrder) -> list[str]:
    if not plan.objective.l1:
        return []
    names = {
        one.name: _corrected(
            f'optimizer.state[w]["{one.torch_name}"]'
            if plan.is_torch
            else f"{one.name}[{plan.dialect.each_row}:-1]",
            one,
        )
        for one in optimizer.moments
    }
    amount = optimizer.numpy.format(**names | optimizer.steady("l1", "{} / (1 - {})"))
    rate = TORCH_RATE if plan.is_torch and _later_rates(plan) else "rate"
    note = gettext("L1 penalty: towards 0, but not past it")
    shrink = f"shrink = {rate} * {amount}{_share(plan)}"
    if not plan.is_torch:
        return [shrink, noted("w -= np.clip(w, -shrink, shrink)", note)]
    lines = [shrink.replace("np.", "torch."), noted("w -= w.clamp(-shrink, shrink)", note)]
    return ["with torch.no_grad():", *indented(lines)]


def _has_batches(plan: Plan) -> bool:
    return plan.settings.steps_per_epoch(plan.objective.rows) > 1


def _share(plan: Plan) -> str:
    """An epoch's short last batch gets as much less of the penalty."""
    rows = plan.objective.rows
    return " * len(rows) / batch_size" if rows % plan.settings.batch_rows(rows) else ""


def _later_rates(plan: Plan) -> list[tuple[int, float]]:
    return [pair for pair in plan.rate_changes.items() if plan.start.step < pair[0] < plan.until]


def _settings(plan: Plan) -> list[str]:
    settings, train, start = plan.settings, plan.objective, plan.start
    earlier = [rate for step, rate in plan.rate_changes.items() if step <= start.step]
    lines = [f"rate = {[settings.learning_rate, *earlier][-1]!r}"]
    if later := _later_rates(plan):
        lines += listed("new_rates = dict([", later, "])")
        lines[-1] = noted(lines[-1], gettext("from this step on, this rate"))
    steps, total = f"steps = {plan.until}", settings.total_steps(train.rows)
    whole = gettext("the whole run has {total}").format(total=total)
    lines.append(noted(steps, whole) if plan.until < total else steps)
    if _has_batches(plan):
        per_epoch = settings.steps_per_epoch(train.rows)
        lines.append(f"batch_size, steps_per_epoch = {settings.batch_size}, {per_epoch}")
    if train.l2:
        lines.append(f"l2 = {train.l2!r}")
    if train.l1:
        lines.append(f"l1 = {train.l1!r}")
    bias = start.parameters[..., -1]
    lines += array("w", start.parameters[..., :-1])
    return lines + (array("b", bias) if bias.ndim else [f"b = {float(bias)!r}"])


def _moments(plan: Plan, optimizer: FirstOrder) -> list[str]:
    pairs = zip(optimizer.moments, plan.start.moments, strict=True)
    return [line for moment, values in pairs for line in array(moment.name, values)]


def _torch_state(plan: Plan, optimizer: FirstOrder) -> list[str]:
    """A resumed run's optimiser has a past."""
    if not (optimizer.moments and plan.start.step):
        return []
    part = f"{plan.dialect.each_row}part"
    sums = ", ".join(f"{m.torch_name}=torch.tensor({m.name}[{part}])" for m in optimizer.moments)
    return [
        *_moments(plan, optimizer),
        "for parameter, part in (w, slice(-1)), (b, -1):",
        *indented([f"optimizer.state[parameter] = dict(step=torch.tensor({plan.start.step}.0),"]),
        *indented(indented([f"{sums})"])),
    ]


def _choosing(plan: Plan, rate: str) -> list[str]:
    """The lines that choose a step's rate and rows."""
    lines = ["if step in new_rates:", *indented([f"{rate} = new_rates[step]"])]
    if not _later_rates(plan):
        lines = []
    if not _has_batches(plan):
        return lines
    first = plan.start.step
    seed = f"[{plan.settings.seed}, {Stream.BATCHES:d}, epoch]"
    is_new = f"if batch == 0 or step == {first}:" if first else "if batch == 0:"
    return [
        *lines,
        "epoch, batch = divmod(step, steps_per_epoch)",
        noted(is_new, gettext("shuffle the rows for each epoch")),
        *indented([f"order = np.random.default_rng({seed}).permutation(len(y))"]),
        "rows = order[batch * batch_size : (batch + 1) * batch_size]",
    ]
