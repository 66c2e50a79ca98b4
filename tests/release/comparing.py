"""Comparing today's answers with those that tools/record_release.py recorded."""

import json
import math
import shutil

from tools.release.observing import RECORDED

# Other processors and BLAS libraries round the last bits otherwise.
RELATIVE_TOLERANCE = 1e-9
# Such as a gradient at an optimum, which is nothing but rounding.
ROUNDING_OF_ZERO = 1e-14


def recorded(name):
    return json.loads((RECORDED / f"{name}.json").read_bytes())


def both(name):
    """The entries of 0.1.0 and of 0.2.0. The later ones' names begin with their version."""
    later = recorded(f"0.2.0/{name}")
    return recorded(name) | {f"0.2.0: {key}": entry for key, entry in later.items()}


def with_old_uploads(folder):
    for uploads in RECORDED.rglob("uploads"):
        shutil.copytree(uploads, folder / "uploads", dirs_exist_ok=True)
    return folder


def differences(old, new, ignored=(), place=""):
    """Where `new` does not say what `old` said. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in [key for key in old if key not in ignored]:
            yield from differences(old[key], new.get(key, "(absent)"), ignored, f"{place}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, ignored, f"{place}[{at}]")
    elif not is_same(old, new):
        yield f"{place}: {old!r} became {new!r}"


def is_same(old, new):
    if isinstance(old, float) and isinstance(new, int | float):
        return math.isclose(old, new, rel_tol=RELATIVE_TOLERANCE, abs_tol=ROUNDING_OF_ZERO)
    return old == new
