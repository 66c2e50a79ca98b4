"""Whether one cell of a file is a number or a word, which is how its table is found."""

from logitlab.data.numbers import text_class
from logitlab_app.readers.source import Cell


def is_number(cell: Cell) -> bool:
    return isinstance(cell, float) or text_class(cell) not in ("missing", "stray")


def is_word(cell: Cell) -> bool:
    return not isinstance(cell, float) and text_class(cell) == "stray"
