"""The engine's values in a text: {name}, {name.0} of a list, {name%}, and {name:2} for decimals."""

import math
import re
from typing import Any

from logitlab_app.lessons.faults import unknown
from logitlab_app.lessons.solving import value_at

PLACEHOLDER = re.compile(r"\{([A-Za-z_][A-Za-z0-9_]*)((?:\.\d+)*)(%?)(?::(\d))?\}")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def filled(text: str, values: dict[str, Any]) -> str:
    """Where there are no values to name, braces are only braces."""

    def fill(match: re.Match[str]) -> str:
        name, places, percent, decimals = match.groups()
        if name not in values:
            raise ValueError(unknown("value", name, values))
        value = value_at(name + places, values)
        return spelled(value, bool(percent), int(decimals) if decimals else None)

    return PLACEHOLDER.sub(fill, text) if values else text


def spelled(value: Any, as_percent: bool = False, decimals: int | None = None) -> str:
    """Six digits by default, as on the pages."""
    if isinstance(value, list):
        return ", ".join(spelled(part, as_percent, decimals) for part in value)
    if isinstance(value, bool | str) and value not in ("Infinity", "-Infinity"):
        return str(value).lower() if isinstance(value, bool) else value
    number = float(value)
    if math.isinf(number):
        text = "∞" if number > 0 else "-∞"
    elif as_percent:
        text = f"{number:z.{1 if decimals is None else decimals}%}"
    elif decimals is not None:
        text = f"{number:z{',' * (abs(number) >= 10_000)}.{decimals}f}"
    else:
        digits, _, power = f"{number:z.{12 if number.is_integer() else 6}g}".partition("e")
        text = f"{digits}×10{str(int(power)).translate(_SUPERSCRIPTS)}" if power else digits
    return text.replace("-", "−")
