"""What is learnt of a sheet before its values are read. Rows and columns count from 0."""

from dataclasses import dataclass, field
from xml.parsers import expat

from logitlab.messages import InputError
from logitlab_app import limits
from logitlab_app.tables.source import unreadable


@dataclass
class Survey:
    height: int = 0
    width: int = 0
    """From A1 to the furthest cells that hold values."""
    filled: int = 0
    """How many cells hold values."""
    copied_bytes: int = 0
    """Text that the file stores once and the reader copies into many cells."""
    merges: list[tuple[range, range]] = field(default_factory=list)
    """Rows that share their first row's value, and the columns in which they do."""
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    unsaved: list[tuple[int, int]] = field(default_factory=list)
    """The row and column of each formula with no saved value."""


def require_unpacked_within(size: int) -> None:
    refusal = InputError(
        "too_large",
        "This file unpacks to {amount} bytes, and the limit is {limit}. Save it as CSV.",
    )
    limits.require_within(size, limits.UNPACKED_BYTES, refusal)


def require_small(surveys: list[Survey], unpacked: int) -> None:
    refusal = InputError(
        "too_large",
        "The sheets span {amount} cells, and the limit is {limit}. Delete far-off cells, or "
        "save as CSV.",
    )
    limits.require_within(sum(s.height * s.width for s in surveys), limits.TABLE_CELLS, refusal)
    require_unpacked_within(unpacked + sum(survey.copied_bytes for survey in surveys))


def password_protected() -> InputError:
    return InputError(
        "unreadable_file",
        "This file is protected by a password. Save a copy without one, as xlsx or CSV.",
    )


def xml_parser() -> expat.XMLParserType:
    """No workbook has a DOCTYPE, whose entities could expand to any size."""

    def refuse(*_: object) -> None:
        raise unreadable()

    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler = refuse
    return parser
