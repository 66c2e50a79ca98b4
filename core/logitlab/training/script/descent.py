"""The loop of gradient descent, in NumPy and in PyTorch."""

from logitlab.messages import gettext
from logitlab.randomness import Stream
from logitlab.training.optimizers import ADAM_DECAY, ADAM_EPSILON, MOMENTUM
from logitlab.training.script.layer import softmax_lines
from logitlab.training.script.writing import Plan, array, indented, listed, noted, sigmoid_lines

# Each optimiser's running sums: their names here, and in PyTorch's state.
_MOMENTS = {
    "sgd": {},
    "momentum": {"velocity": "momentum_buffer"},
    "adam": {"average": "exp_avg", "squares": "exp_avg_sq"},
}
_NUMPY_CHANGES = {
    "momentum": [f"velocity = {MOMENTUM} * velocity + gradient", "change = rate * velocity"],
    "adam": [
        f"average += (1 - {MOMENTUM}) * (gradient - average)",
        f"squares += (1 - {ADAM_DECAY}) * (gradient**2 - squares)",
        f"spread = np.sqrt(squares / (1 - {ADAM_DECAY} ** (step + 1))) + {ADAM_EPSILON}",
        f"change = rate / (1 - {MOMENTUM} ** (step + 1)) * average / spread",
    ],
}
_TORCH_OPTIMIZERS = {
    "sgd": "SGD([w, b], lr=rate)",
    "momentum": f"SGD([w, b], lr=rate, momentum={MOMENTUM})",
    "adam": "Adam([w, b], lr=rate)",
}


def numpy_descent(plan: Plan) -> list[str]:
    train, optimizer, code = plan.problem.train, plan.recipe.optimizer, plan.code
    rows, size = ("[rows]", "batch_size") if _has_batches(plan) else ("", "len(z)")
    is_layer = bool(plan.problem.classes)
    body = [
        *_choosing(plan, "rate"),
        noted(f"x = u{rows} @ {'w.T' if is_layer else 'w'} + b", gettext("logits")),
        f"output = {code.output}",
        noted(f"error = {code.error.format(z=f'z{rows}')}", gettext("gradient by each logit")),
    ]
    if train.is_weighted:
        body.append(f"error *= class_weight{rows}" + "[:, None]" * is_layer)
    errors, summed = ("error.T", "error.sum(axis=0)") if is_layer else ("error", "error.sum()")
    body += [f"gradient_w = {errors} @ u{rows} / {size}", f"gradient_b = {summed} / {size}"]
    if train.l2:
        body.append(noted(f"gradient_w += l2 * w{_share(plan)}", gettext("L2 penalty")))
    if optimizer == "sgd":
        body += ["w -= rate * gradient_w", "b -= rate * gradient_b"]
    else:
        joined, each = ("column_stack([{}])", ":, ") if is_layer else ("append({})", "")
        body.append("gradient = np." + joined.format("gradient_w, gradient_b"))
        body += [*_NUMPY_CHANGES[optimizer], f"w -= change[{each}:-1]", f"b -= change[{each}-1]"]
    return [
        *(sigmoid_lines() if "sigmoid" in code.output else []),
        *(softmax_lines() if "softmax" in code.output else []),
        *_settings(plan),
        *_moments(plan),
        "",
        f"for step in {plan.step_range}:",
        *indented(body),
    ]


def torch_descent(plan: Plan) -> list[str]:
    train = plan.problem.train
    rows, size = ("[rows]", "batch_size") if _has_batches(plan) else ("", "len(z)")
    is_layer = bool(plan.problem.classes)
    body = [
        *_choosing(plan, 'optimizer.param_groups[0]["lr"]'),
        noted(f"x = u{rows} @ {'w.T' if is_layer else 'w'} + b", gettext("logits")),
        f"losses = {plan.code.torch.format(z=f'z{rows}')}",
    ]
    losses = f"(losses * class_weight{rows})" if train.is_weighted else "losses"
    body.append(f"loss = {losses}.sum() / {size}")
    if train.l2:
        squares = "(w**2).sum()" if is_layer else "(w @ w)"
        body.append(noted(f"loss += l2 / 2 * {squares}{_share(plan)}", gettext("L2 penalty")))
    body += ["optimizer.zero_grad()", "loss.backward()", "optimizer.step()"]
    return [
        *_settings(plan),
        *tensor_lines(plan),
        "w = torch.tensor(w, requires_grad=True)",
        "b = torch.tensor(b, dtype=torch.float64, requires_grad=True)",
        f"optimizer = torch.optim.{_TORCH_OPTIMIZERS[plan.recipe.optimizer]}",
        *_torch_state(plan),
        "",
        f"for step in {plan.step_range}:",
        *indented(body),
    ]


def tensor_lines(plan: Plan) -> list[str]:
    weighted = ["class_weight = torch.tensor(class_weight)"] * plan.problem.train.is_weighted
    return ["u, z = torch.tensor(u), torch.tensor(z)", *weighted]


def _has_batches(plan: Plan) -> bool:
    return plan.recipe.steps_per_epoch(plan.problem.train.rows) > 1


def _share(plan: Plan) -> str:
    """An epoch's short last batch gets as much less of the penalty."""
    rows = plan.problem.train.rows
    return " * len(rows) / batch_size" if rows % plan.recipe.batch_rows(rows) else ""


def _later_rates(plan: Plan) -> list[tuple[int, float]]:
    return [pair for pair in plan.rate_changes.items() if plan.start.step < pair[0] < plan.until]


def _settings(plan: Plan) -> list[str]:
    recipe, train, start = plan.recipe, plan.problem.train, plan.start
    earlier = [rate for step, rate in plan.rate_changes.items() if step <= start.step]
    lines = [f"rate = {[recipe.learning_rate, *earlier][-1]!r}"]
    if later := _later_rates(plan):
        lines += listed("new_rates = dict([", later, "])")
        lines[-1] = noted(lines[-1], gettext("from this step on, this rate"))
    steps, total = f"steps = {plan.until}", recipe.total_steps(train.rows)
    whole = gettext("the whole run has {total}").format(total=total)
    lines.append(noted(steps, whole) if plan.until < total else steps)
    if _has_batches(plan):
        per_epoch = recipe.steps_per_epoch(train.rows)
        lines.append(f"batch_size, steps_per_epoch = {recipe.batch_size}, {per_epoch}")
    if train.l2:
        lines.append(f"l2 = {train.l2!r}")
    bias = start.parameters[..., -1]
    lines += array("w", start.parameters[..., :-1])
    return lines + (array("b", bias) if bias.ndim else [f"b = {float(bias)!r}"])


def _moments(plan: Plan) -> list[str]:
    named = zip(_MOMENTS[plan.recipe.optimizer], plan.start.moments, strict=True)
    return [line for name, values in named for line in array(name, values)]


def _torch_state(plan: Plan) -> list[str]:
    """A resumed run's optimiser has a past."""
    names = _MOMENTS[plan.recipe.optimizer]
    if not (names and plan.start.step):
        return []
    part = ":, part" if plan.problem.classes else "part"
    sums = ", ".join(f"{key}=torch.tensor({name}[{part}])" for name, key in names.items())
    return [
        *_moments(plan),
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
    seed = f"[{plan.recipe.seed}, {Stream.BATCHES:d}, epoch]"
    is_new = f"if batch == 0 or step == {first}:" if first else "if batch == 0:"
    return [
        *lines,
        "epoch, batch = divmod(step, steps_per_epoch)",
        noted(is_new, gettext("shuffle the rows for each epoch")),
        *indented([f"order = np.random.default_rng({seed}).permutation(len(z))"]),
        "rows = order[batch * batch_size : (batch + 1) * batch_size]",
    ]
