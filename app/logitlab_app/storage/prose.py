"""The Text page's default texts, which tools/lesson_texts.py writes."""

from functools import cache
from pathlib import Path


def file_of(language: str) -> Path:
    return Path(__file__).with_name(f"prose.{language}.txt")


@cache
def lesson_prose(language: str) -> tuple[str, str]:
    """A text to train on, and a new one from another lesson."""
    train, new = file_of(language).read_text(encoding="utf-8").strip().split("\n\n")
    return train.replace("\n", " "), new.replace("\n", " ")
