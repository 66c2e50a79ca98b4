"""One neuron's mathematics, exact to the last digits, on NumPy alone.

Notation: x is an input, z a logit, y a label in [0, 1], P the truth and Q the estimate.
"""

from importlib import import_module
from types import ModuleType

from logitlab.analysis.coefficients import Coefficients
from logitlab.analysis.validation import Validation
from logitlab.data.by_class import distributions
from logitlab.diagnosis.report import Diagnosis
from logitlab.explain.step import Step
from logitlab.information.summaries import Divergence, Huffman
from logitlab.messages import InputError
from logitlab.metrics.given_scores import evaluate
from logitlab.model.model import Model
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
from logitlab.training.fitting import Fit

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
