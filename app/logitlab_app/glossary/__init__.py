"""The terms that explain themselves on the pages, from terms.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from logitlab_app.lessons.format import Strict, Text


class Term(Strict):
    id: str
    lesson: str
    name: Text
    also: dict[str, list[str]] = {}
    unless: dict[str, list[str]] = {}
    meaning: Text


@cache
def all_terms() -> list[Term]:
    text = Path(__file__).with_name("terms.toml").read_text(encoding="utf-8")
    return [Term(**term) for term in tomllib.loads(text)["terms"]]


def terms_in(language: str) -> list[dict[str, Any]]:
    return [
        term.model_dump(context=language)
        | {"also": term.also.get(language, []), "unless": term.unless.get(language, [])}
        for term in all_terms()
    ]
