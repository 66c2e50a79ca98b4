"""One neuron's mathematics, exact to the last digits, on NumPy alone.

Notation: x is a logit, z a label in [0, 1], u an input, P the truth and Q the estimate.
"""

from importlib import import_module
from types import ModuleType

from logitlab.data.by_class import distributions
from logitlab.evaluation.coefficients import Coefficients
from logitlab.evaluation.given_scores import evaluate
from logitlab.information.summaries import Divergence, Huffman
from logitlab.messages import InputError
from logitlab.models.model import Model
from logitlab.public import (
    coefficients,
    cross_entropy,
    diagnose,
    divergence,
    entropy,
    explain_step,
    fit,
    huffman,
    load,
    logit,
    mse,
    sigmoid,
    softmax,
    softmax_cross_entropy,
    training_script,
    validate,
)
from logitlab.stability.report import Diagnosis
from logitlab.training.explanation import Step
from logitlab.training.fitting import Fit
from logitlab.training.validation import Validation

__all__ = [
    "Coefficients",
    "Diagnosis",
    "Divergence",
    "Fit",
    "Huffman",
    "InputError",
    "Model",
    "Step",
    "Validation",
    "coefficients",
    "cross_entropy",
    "diagnose",
    "distributions",
    "divergence",
    "entropy",
    "evaluate",
    "explain_step",
    "fit",
    "huffman",
    "load",
    "logit",
    "mse",
    "sigmoid",
    "softmax",
    "softmax_cross_entropy",
    "training_script",
    "validate",
]


def __getattr__(name: str) -> ModuleType:
    """`logitlab.sklearn` loads scikit-learn, so it waits for its first use."""
    if name == "sklearn":
        return import_module("logitlab.sklearn")
    raise AttributeError(f"module 'logitlab' has no attribute {name!r}")
