"""Typed losses for the tests, written so that Python can also read them."""

from random import Random

WELL_KNOWN = {
    "textbook": "-y * log(p) - (1 - y) * log(1 - p)",
    "focal": "sigmoid(-m) ** 2 * log(1 + exp(-m))",
    "exponential": "exp(-m / 4)",
    "absolute": "abs(p - y)",
    "squared": "(1 - m) ** 2 / 8",
    "corner": "max(0, -m) + min(0.1, z ** 2)",
    "root": "sqrt(max(0, 1 - m)) ** 3",
    "flat": "step(-m) + y",
    "constant": "3",
}
# Undefined somewhere, with no floor, or beyond the range of floats.
NASTY = [
    *("log(m)", "-log(m + 1)", "sqrt(m)", "sqrt(1 - m)", "1 / z", "z ** z", "log(-1 - z ** 2)"),
    *("-m", "-m ** 3 - m", "-exp(m)", "exp(-m)", "exp(exp(exp(-m)))", "exp(999 * z) - exp(m)"),
    *("1e308 * m", "-1e308 * (m + 1)", "1e200 * (1 - m) ** 2", "1e-320 * m"),
    *("1 / y", "y / (y - y)"),
]
_LEAVES = ["z", "y", "p", "m", "(1 - p)", "(p - y)", "log(p)", "log(1 - p)", "2", "0.3", "e"]
# Each is defined everywhere, so that every generated formula can train.
_SHAPES = [
    *("({} + {})", "({} - {})", "({} * {})", "(-{})", "({} / (1 + {} ** 2))", "({}) ** 2"),
    *("max({}, {})", "min({}, {})", "abs({})", "tanh({})", "sigmoid({})", "softplus({})"),
    *("exp(-abs({}))", "log(1 + exp({}))", "log(2 + {} ** 2)", "sqrt(1 + {} ** 2)"),
    *("(1 / (1 + exp({})))", "(1 + sigmoid({})) ** tanh({})", "2 ** tanh({})"),
]


def generated(random: Random, depth: int = 3) -> str:
    if depth == 0 or random.random() < 0.15:
        return random.choice(_LEAVES)
    shape = random.choice(_SHAPES)
    return shape.format(*(f"({generated(random, depth - 1)})" for _ in range(shape.count("{}"))))
