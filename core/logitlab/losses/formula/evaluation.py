"""Computing a tree, as a list of NumPy calls in which each part occurs once."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from logitlab.activations import sigmoid, sigmoid_minus
from logitlab.arrays import Floats
from logitlab.losses.formula.tree import Apply, Tree

# Long arrays are taken in blocks, so that the parts' values stay in cache and take little memory.
BLOCK_CELLS = 16_384

_CALLS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "neg": np.negative,
    "exp": np.exp,
    "log": np.log,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "max": np.maximum,
    "min": np.minimum,
    "tanh": np.tanh,
    "sign": np.sign,
    "step": lambda u: np.heaviside(u, 0.5),
    "sigmoid": sigmoid,
    "softplus": lambda u: np.maximum(u, 0) + np.log1p(np.exp(-np.abs(u))),
    "miss": sigmoid_minus,
}
# 0 × anything is 0, so that a label of 0 or 1 switches a term off whatever is in it.
_CAREFUL_CALLS = _CALLS | {"*": lambda a, b: np.where((a == 0) | (b == 0), 0.0, a * b)}


class Program:
    """A function of (z, y), from a tree with no p or m."""

    def __init__(self, tree: Tree) -> None:
        # The places of the values: z, y, and then a number or a call for each distinct part.
        self._places: dict[float | str | tuple[str, tuple[int, ...]], int] = {"z": 0, "y": 1}
        self._result = self._place(tree)
        self._steps = list(self._places)[2:]

    def __len__(self) -> int:
        return len(self._steps)

    def _place(self, tree: Tree) -> int:
        if isinstance(tree, Apply):
            call = tree.name, tuple(map(self._place, tree.args))
            return self._places.setdefault(call, len(self._places))
        return self._places.setdefault(math.e if tree == "e" else tree, len(self._places))

    def __call__(self, z: Floats, y: Floats) -> Floats:
        results = np.empty(np.broadcast(z, y).shape)
        with np.errstate(all="ignore"):
            if results.size <= BLOCK_CELLS:
                results[...] = self._block(z, y)
                return results
            logits, labels = (np.broadcast_to(one, results.shape).ravel() for one in (z, y))
            for start in range(0, results.size, BLOCK_CELLS):
                block = slice(start, start + BLOCK_CELLS)
                results.ravel()[block] = self._block(logits[block], labels[block])
        return results

    def _block(self, z: Floats, y: Floats) -> Floats:
        # The plain product is quicker, and differs only where it gives NaN.
        for calls in (_CALLS, _CAREFUL_CALLS):
            values: list[Any] = [z, y]
            for step in self._steps:
                if isinstance(step, tuple):
                    values.append(calls[step[0]](*[values[place] for place in step[1]]))
                else:
                    values.append(step)
            if not np.isnan(values[self._result]).any():
                break
        # Adding 0 turns −0 into 0.
        result: Floats = values[self._result] + 0.0
        return result


def constant(tree: Tree) -> float:
    """The value of a tree with no variable."""
    return float(Program(tree)(np.zeros(()), np.zeros(())))
