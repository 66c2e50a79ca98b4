"""Train small PyTorch models, well and badly, and record the batch that each would be asked about.

pip install torch==2.13.0 numpy
python -m tools.record_runs
"""

import json
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

TARGET = Path(__file__).parents[1] / "tests/library/diagnosis/recorded_runs.json"
ROWS, BATCH, FEATURES, CLASSES = 256, 16, 6, 4

torch = import_module("torch")
nn, F = torch.nn, torch.nn.functional
bce, ce = F.binary_cross_entropy_with_logits, F.cross_entropy


@dataclass(frozen=True)
class Run:
    fault: str | None
    """What the loop does wrong, as the type of a right answer. None if it is healthy."""
    task: str
    loss: Callable[[Any, Any], Any]
    last_layer: Any = None
    rate: float = 0.1
    steps: int = 300
    data: Callable[[Any, Any], tuple[Any, Any]] = lambda x, y: (x, y)
    bias: float | None = None
    dtype: Any = torch.float32


def dataset(task: str) -> tuple[Any, Any]:
    x = torch.randn(ROWS, FEATURES)
    scores = x @ torch.randn(FEATURES, CLASSES)
    noisy = scores + 0.5 * torch.randn_like(scores)
    return x, {
        "binary": (noisy[:, :1] > 0).float(),
        "separable": (scores[:, :1] > 0).float(),
        "flat": (noisy[:, 0] > 0).float(),
        "tags": (noisy > 0).float(),
        "classes": noisy.argmax(1),
        "teacher": scores.softmax(1),
    }[task]


def trained(run: Run) -> dict[str, Any]:
    """It stops at the first loss that is not finite, as a person would."""
    torch.manual_seed(0)
    x, y = run.data(*dataset(run.task))
    outputs = CLASSES if run.task in ("tags", "classes", "teacher") else 1
    layers = [nn.Linear(FEATURES, 16), nn.ReLU(), nn.Linear(16, outputs), run.last_layer]
    model = nn.Sequential(*(one for one in layers if one is not None)).to(run.dtype)
    if run.bias is not None:
        nn.init.constant_(model[0].bias, run.bias)
    optimizer = torch.optim.SGD(model.parameters(), run.rate, momentum=0.9)
    for _ in range(run.steps):
        rows = torch.randperm(ROWS)[:BATCH]
        out, labels = model(x[rows].to(run.dtype)), y[rows]
        loss = run.loss(out, labels)
        if not loss.isfinite():
            break
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return {
        "fault": run.fault,
        "dtype": str(run.dtype).removeprefix("torch."),
        "logits": out.tolist(),
        "labels": labels.tolist(),
        "loss": loss.item(),
        "printouts": [
            f"logits {out!r}\nlabels {labels!r}\nloss {loss!r}",
            f"{out!r} {labels!r} {loss!r}",
            f"step {run.steps} loss: {loss.item():.4f}\n{out.detach()!r}\n{labels!r}",
        ],
    }


def by_hand(p: Any, y: Any) -> Any:
    return -(y * p.log() + (1 - y) * (1 - p).log()).mean()


def kl(given: Any, target: Any) -> Any:
    return F.kl_div(given, target, reduction="batchmean")


def softmax_by_hand(x: Any, y: Any) -> Any:
    return F.nll_loss((x.exp() / x.exp().sum(1, keepdim=True)).log(), y)


def unscaled(x: Any, y: Any) -> tuple[Any, Any]:
    return 100 * x, y


def padded(x: Any, y: Any) -> tuple[Any, Any]:
    return x, y.masked_fill(torch.rand(ROWS) < 0.3, -100)


def with_a_gap(x: Any, y: Any) -> tuple[Any, Any]:
    return x.index_fill(0, torch.tensor([7]), torch.nan), y


SIGMOID, SOFTMAX, LOG_SOFTMAX = nn.Sigmoid(), nn.Softmax(1), nn.LogSoftmax(1)
WEIGHTS = torch.tensor([1.0, 2.0, 0.5, 3.0])
RUNS = {
    "binary": Run(None, "binary", bce),
    "binary, first step": Run(None, "binary", bce, steps=1),
    "binary, converged": Run(None, "separable", bce, steps=1500),
    "BCELoss after a sigmoid": Run(None, "binary", F.binary_cross_entropy, SIGMOID, rate=0.01),
    "by hand, gently": Run(None, "binary", lambda x, y: by_hand(x.sigmoid(), y), rate=0.003),
    "squeezed": Run(None, "flat", lambda x, y: bce(x.squeeze(1), y)),
    "tags": Run(None, "tags", bce),
    "classes": Run(None, "classes", ce),
    "classes, first step": Run(None, "classes", ce, steps=1),
    "classes in bfloat16": Run(None, "classes", ce, dtype=torch.bfloat16),
    "padded classes": Run(None, "classes", ce, data=padded),
    "NLLLoss after log_softmax": Run(None, "classes", F.nll_loss, LOG_SOFTMAX),
    "distillation": Run(None, "teacher", lambda x, y: kl(x.log_softmax(1), y)),
    "class weights": Run("loss_unexplained", "classes", lambda x, y: ce(x, y, WEIGHTS)),
    "smoothing": Run("loss_unexplained", "classes", lambda x, y: ce(x, y, label_smoothing=0.1)),
    "sigmoid in the model": Run("sigmoid_twice", "binary", bce, SIGMOID),
    "sigmoid in the loop": Run("sigmoid_twice", "binary", lambda x, y: bce(x.sigmoid(), y)),
    "sigmoid on tags": Run("sigmoid_twice", "tags", bce, SIGMOID),
    "softmax in the model": Run("softmax_twice", "classes", ce, SOFTMAX),
    "softmax in the loop": Run("softmax_twice", "classes", lambda x, y: ce(x.softmax(1), y)),
    "column against list": Run("broadcast_shapes", "flat", by_hand, SIGMOID),
    "MSE, column against list": Run("broadcast_shapes", "flat", F.mse_loss, SIGMOID),
    "NLLLoss on logits": Run("nll_without_log", "classes", F.nll_loss, rate=0.01, steps=40),
    "NLLLoss after softmax": Run("nll_without_log", "classes", F.nll_loss, SOFTMAX),
    "KL of probabilities": Run("kl_misused", "teacher", lambda x, y: kl(x.softmax(1), y)),
    "KL of logits": Run("kl_misused", "teacher", kl, rate=0.01, steps=40),
    "KL reversed": Run("kl_misused", "teacher", lambda x, y: kl(y.log(), x.softmax(1))),
    "KL swapped": Run("kl_misused", "teacher", lambda x, y: kl(y, x.log_softmax(1))),
    # A NaN gradient spoils the weights while the loss is still finite.
    "softmax by hand, unscaled": Run("nan_input", "classes", softmax_by_hand, data=unscaled),
    "KL's default mean": Run("kl_misused", "teacher", F.kl_div, LOG_SOFTMAX),
    "summed": Run("sum_for_mean", "classes", lambda x, y: ce(x, y, reduction="sum"), rate=0.02),
    "logarithms by hand": Run("logit_saturates", "separable", lambda x, y: by_hand(x.sigmoid(), y)),
    "BCELoss, unscaled": Run(
        "probability_saturates", "binary", F.binary_cross_entropy, SIGMOID, steps=2, data=unscaled
    ),
    "softmax by hand": Run("exp_overflows", "classes", softmax_by_hand, dtype=torch.float16),
    "high rate": Run("exploding_logits", "classes", ce, rate=30, steps=20),
    "unscaled inputs": Run("exploding_logits", "binary", bce, steps=10, data=unscaled),
    "dead units": Run("constant_output", "classes", ce, bias=-10),
    "dead units, binary": Run("constant_output", "binary", bce, bias=-10),
    "a missing value": Run("nan_input", "binary", bce, data=with_a_gap),
    "labels of -1": Run("label_range", "binary", bce, steps=10, data=lambda x, y: (x, 2 * y - 1)),
    "all padding": Run("all_ignored", "classes", ce, data=lambda x, y: (x, 0 * y - 100)),
    "softmax across rows": Run("softmax_wrong_axis", "classes", F.nll_loss, nn.LogSoftmax(0)),
}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    lines = [f"{json.dumps(name)}: {json.dumps(trained(run))}" for name, run in RUNS.items()]
    TARGET.write_text("{\n" + ",\n".join(lines) + "\n}\n")
