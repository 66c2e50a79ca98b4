"""CSV that a spreadsheet opens safely."""

import codecs
import csv
import io
import re
from collections.abc import Iterable

from logitlab_app.readers.numbers import is_number

# Signs alone, such as the dash for a missing cell, are no formula.
_FORMULA = re.compile(r"[\t\r]|\s*(?:[=@]|[-+][-+\s]*+[^-+\s])")
# A spreadsheet shows a longer one with an exponent.
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}")
_WORD = re.compile(r"[^\W\d_]+")
_PART_OF_VALUE = re.compile(
    r"[etap]|[ap]m|[년월일시분초]|오전|오후|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?"
    r"|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?",
    re.IGNORECASE,
)


def inert(text: str) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if _FORMULA.match(text) and not is_number(text) else text


def verbatim(text: str) -> str:
    """Inert, and not converted either: 1/2 would become a date, and 007 the number 7."""
    if _WHOLE_NUMBER.fullmatch(text):
        return text
    is_value = any(map(str.isdigit, text)) and all(
        map(_PART_OF_VALUE.fullmatch, _WORD.findall(text))
    )
    is_changed = is_value or text.strip().lower() in ("true", "false") or _FORMULA.match(text)
    return f"'{text}" if is_changed else text


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    content = io.BytesIO()
    # Excel takes a file for UTF-8 only if it has the mark.
    content.write(codecs.BOM_UTF8)
    with io.TextIOWrapper(content, "utf-8", newline="") as text:
        csv.writer(text).writerows(rows)
        text.flush()
        return content.getvalue()
