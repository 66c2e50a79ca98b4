"""What calamine does not tell: what is hidden or unsaved, and how much memory a sheet will take."""

import re
from dataclasses import dataclass, field

from logitlab.messages import InputError

# XML is searched with patterns, which are faster than a parser and as lenient as calamine.
TAG_END = rb"""(?=[\s/>])(?P<attributes>(?:[^<>"']++|"[^<"]*+"|'[^<']*+')*+)>"""
COMMENT = rb"<!--(?s:.*?)(?:-->|\Z)"
_ATTRIBUTE = re.compile(rb"""\s(?:[\w.-]++:)?([\w-]++)\s*+=\s*+("[^"]*+"|'[^']*+')""")


@dataclass
class Survey:
    """Of one sheet. Rows and columns count from 0."""

    complete: bool = False
    height: int = 0
    width: int = 0
    filled: int = 0
    copied_bytes: int = 0  # Text that is stored once, and that calamine copies into many cells.
    merges: list[tuple[range, range]] = field(default_factory=list)  # Rows, and filled columns.
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    unsaved: list[tuple[int, int]] = field(default_factory=list)

    def add(self, cells: int, height: int, width: int) -> None:
        self.filled += cells
        self.height, self.width = max(self.height, height), max(self.width, width)


def attributes(tag: re.Match[bytes]) -> dict[bytes, bytes]:
    return {name: value[1:-1] for name, value in _ATTRIBUTE.findall(tag["attributes"] or b"")}


def password_protected() -> InputError:
    return InputError(
        "unreadable_file",
        "This file is protected by a password. Save a copy without one, as xlsx or CSV.",
    )
