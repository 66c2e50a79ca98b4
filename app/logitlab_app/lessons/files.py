"""Finds and reads lessons' files."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from logitlab_app.lessons.faults import Broken, Problem, unknown
from logitlab_app.lessons.format import Check, Choice, Data, Lesson, Step, Strict

MAX_BYTES = 1_000_000
BACKSLASH_HINT = "Put a text with backslashes in single quotes"
_TABLES: dict[object, type[Strict]] = {
    "steps": Step,
    "choices": Choice,
    "check": Check,
    "facts": Check,
    "data": Data,
}


def lesson_files(folder: Path) -> list[Path]:
    """Notepad adds .txt unseen, and other editors leave hidden copies beside a file."""
    paths = (
        path
        for path in ([folder] if folder.is_file() else folder.iterdir())
        if path.name.lower().endswith((".toml", ".toml.txt")) and path.name[0] not in ".~"
    )
    # Numbers are padded, so that week-2 comes before week-10.
    return sorted(paths, key=lambda path: re.sub(r"\d+", lambda run: run[0].zfill(20), path.name))


def read_lesson(path: Path) -> Lesson:
    try:
        return Lesson.model_validate(_table(path), context=path.parent)
    except ValidationError as error:
        raise Broken(list(dict.fromkeys(map(_problem, error.errors())))) from None


def _table(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise Broken([(None, f"the file is larger than {MAX_BYTES:,} bytes")])
        is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return tomllib.loads(content.decode("utf-16" if is_wide else "utf-8-sig"))
    except OSError as error:
        cause = f"cannot read the file: {error.strerror}"
    except UnicodeDecodeError:
        cause = "the file is not in UTF-8. Save it again with that encoding"
    except (ValueError, RecursionError) as error:
        is_escape = "'\\'" in str(error) or "hex value" in str(error)
        cause = f"not valid TOML: {error}" + f". {BACKSLASH_HINT}" * is_escape
    raise Broken([(None, cause)])


def _problem(error: ErrorDetails) -> Problem:
    place, step = list(error["loc"]), None
    cause = error["msg"].removeprefix("Value error, ")
    if error["type"] == "extra_forbidden":
        key = str(place.pop())
        table = next((_TABLES[part] for part in reversed(place) if part in _TABLES), Lesson)
        cause = unknown("key", key, table.model_fields)
    elif error["type"] == "missing":
        cause = f"{place.pop()} is missing"
    elif error["type"] == "list_type" and place == ["steps"]:
        cause = "begin each step with [[steps]], in double brackets"
    elif error["type"] == "string_pattern_mismatch":
        cause = "must not be empty" + ", or hold quotes or backslashes" * (place == ["id"])
    match place:
        case ["steps", int(index), *rest]:
            step, place = index + 1, rest
    keys = ".".join(str(part + 1 if isinstance(part, int) else part) for part in place)
    return step, f"{keys}: {cause}" if keys else cause
