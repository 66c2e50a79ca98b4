"""A survey of an xlsx file's sheets."""

import posixpath
import re
from collections.abc import Callable
from functools import cache, lru_cache, reduce

from logitlab_app.readers.source import unreadable
from logitlab_app.readers.workbook.survey import COMMENT, TAG_END, Survey, attributes

_PREFIX = rb"(?:[\w.-]++:)?+"
# Most cells are blank or hold a value, and are spelt one way. A run of them is taken in one step.
_ORDINARY = (
    rb'(?: s="\d++"|)(?: t="\w++"|)(?:>(?:<v>[^<]++</v>|<is><t>[^<]*+</t></is>'
    rb"|<f[^<>]*+>(?:[^<]*+</f>|)<v>(?!0<)[^<]++</v>|)</c>| ?/>)"
)
_RUN = rb'<c r="[A-Z]++(?P<row>\d++)"%s(?:<c r="[A-Z]++(?P=row)"%s)*+' % (_ORDINARY, _ORDINARY)
_OTHER = rb"<%s(?P<name>c|row|col)%s" % (_PREFIX, TAG_END)
_CONTENT = rb"(?P<content>(?:[^<]++|<(?!/?%s(?:c|row|col|sheetData)[\s/>]))*+)" % _PREFIX
_TAG = re.compile(b"|".join([COMMENT, _RUN, _OTHER + _CONTENT]))
_FILLED = re.compile(rb'<c r="([A-Z]++)[^>/]*+><[^/]')
# A cell of type "s" holds the number of a shared text.
_SHARED = re.compile(rb"""s(?<=["']s)["'][^<]{0,99}+<%sv>(\d++)""" % _PREFIX)
_VALUE = re.compile(rb"<%s(?:v(?:\s[^<>/]*+)?>([^<]*+)|v\s*+/>|(is)[\s/>])" % _PREFIX)
_FORMULA = re.compile(rb"<%sf[\s/>]" % _PREFIX)
_RESULT = re.compile(rb"(?:f>|/>)\s*+<%sv>(?!0?<)" % _PREFIX)
_TRUE = (b"1", b"true")


def survey_xlsx(read: Callable[[str], bytes]) -> list[Survey]:
    def target(link: dict[bytes, bytes], folder: str) -> str:
        path = posixpath.join(folder, link[b"Target"].decode().lower().replace("\\", "/"))
        return posixpath.normpath(path).lstrip("/")

    links = _elements(b"Relationship", read("_rels/.rels"))
    path = next((target(one, "") for one in links if one[b"Type"].endswith(b"/officeDocument")), "")
    book, (folder, name) = read(path), posixpath.split(path)
    links = _elements(b"Relationship", read(posixpath.join(folder, f"_rels/{name}.rels")))
    paths = {link[b"Id"]: target(link, folder) for link in links}
    texts = read(posixpath.join(folder, "sharedstrings.xml"))
    sizes = [len(text) for text in re.split(rb"<%ssi[\s/>]" % _PREFIX, texts)[1:]]
    uncalculated = any(tag.get(b"fullCalcOnLoad") in _TRUE for tag in _elements(b"calcPr", book))
    survey = cache(lambda path: _survey(read(path), sizes, uncalculated))
    return [survey(paths.get(sheet.get(b"id", b""), "")) for sheet in _elements(b"sheet", book)]


def _elements(name: bytes, xml: bytes) -> list[dict[bytes, bytes]]:
    return list(map(attributes, re.finditer(b"<" + _PREFIX + name + TAG_END, xml)))


def _survey(xml: bytes, text_sizes: list[int], uncalculated: bool) -> Survey:
    if b"\0" in xml[:4]:  # Calamine would take a sheet in UTF-16 for an empty one.
        raise unreadable()
    # XlsxWriter saves 0 for every formula, and asks for them all to be calculated on opening.
    zero_is_unsaved = uncalculated and not _RESULT.search(xml)
    survey, row, column = Survey(complete=bool(xml)), 0, 0
    uses = (int(use[1][-20:]) for use in _SHARED.finditer(xml))
    survey.copied_bytes = sum(text_sizes[use] for use in uses if use < len(text_sizes))
    for tag in _TAG.finditer(xml):
        try:
            given = attributes(tag)
            if tag["row"]:
                if filled := _FILLED.findall(tag[0]):
                    survey.add(len(filled), int(tag["row"]), max(map(_number, filled)))
                column = _number(tag[0].rpartition(b'<c r="')[2].partition(tag["row"])[0])
            elif tag["name"] == b"col" and given.get(b"hidden") in _TRUE:
                survey.hidden_columns.append(range(int(given[b"min"]) - 1, int(given[b"max"])))
            elif tag["name"] == b"row":
                # A row or cell with no address follows the one before it.
                row, column = int(given.get(b"r", row + 1)), 0
                survey.hidden_rows += [range(row - 1, row)] * (given.get(b"hidden") in _TRUE)
            elif tag["name"] == b"c":
                letters = (address := given.get(b"r", b"")).rstrip(b"0123456789")
                line, column = int(address[len(letters) :] or row), _number(letters) or column + 1
                found = _VALUE.search(tag["content"])
                value = (found[1] or found[2] or b"") if found else None
                # An empty value is the empty text if the cell's type is text.
                is_saved = value or (found and given.get(b"t") == b"str")
                is_formula = _FORMULA.search(tag["content"])
                if is_saved or is_formula:
                    survey.add(1, line, column)
                if is_formula and (not is_saved or (value == b"0" and zero_is_unsaved)):
                    survey.unsaved.append((line - 1, column - 1))
        except (KeyError, ValueError):
            # One odd tag must not hide the size of the rest.
            survey.complete = False
    return survey


@lru_cache(16_384)
def _number(letters: bytes) -> int:
    """Of a column, from A = 1. No column that calamine reads has more than seven letters."""
    return reduce(lambda number, letter: 26 * number + letter - 64, letters[:8].upper(), 0)
