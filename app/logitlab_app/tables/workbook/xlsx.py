"""A survey of an xlsx file's sheets."""

import re
from collections import Counter
from collections.abc import Iterator
from string import ascii_uppercase, digits
from zipfile import ZipFile

from logitlab_app.tables.source import unreadable
from logitlab_app.tables.workbook.addresses import column_index, position
from logitlab_app.tables.workbook.plain_xml import plain_xml
from logitlab_app.tables.workbook.survey import Survey, require_small, xml_parser

_BLOCK_BYTES = 1_000_000
_TRUE = ("1", "true")
_FILLED = re.compile(rb'<c r="([^"]++)"[^>/]*+>(?:<v>[^<]|(?!\s*+(?:<v ?/>|<v></v>|)</c>))')
_SHARED_TEXT = re.compile(rb"<(?:\w++:)?si[\s/>]")
_SHARED_COUNT = re.compile(rb"""uniqueCount\s*=\s*["']\+?(\d+)""")
_SHARED_USE = re.compile(rb' t="s" ?>(?:\s*+<v>([0-9]{1,9})</v>\s*+</c>|)')
_ANY_HIDDEN = re.compile(rb"""hidden=["'][1t]""")
_HIDDEN_ROW = re.compile(rb"""<row r="(\d++)"[^<>]*?\shidden=["'](?:1|true)""")
_COLUMN = re.compile(rb"<col\s[^<>]*+")
_ATTRIBUTE = re.compile(r"""\s(\w++)=["'](\w*+)""")
_MERGE = re.compile(rb"""<mergeCell\s++ref=["']([A-Z]++\d++):([A-Z]++\d++)""")
_ANY_FORMULA = re.compile(rb"<f[\s/>]")
_FORMULA = rb"<f\b[^<>]*+>(?:[^<]*+</f>)?\s*+"
# An empty value is the empty text if the cell's type is text.
_UNSAVED = re.compile(
    rb'<c r="(\w++)"(?: s="\d++")?+(?: t="str" ?>\s*+%s|(?! t="str")[^<>]*+>\s*+%s'
    rb"(?:<v ?/>|<v></v>|))\s*+</c>" % (_FORMULA, _FORMULA)
)
_ZERO = re.compile(rb'<c r="(\w++)"[^<>]*+>\s*+%s<v>0</v>' % _FORMULA)
_RESULT = re.compile(rb"%s<v>(?!0?</v>)" % _FORMULA)

_Elements = list[tuple[str, dict[str, str]]]


def survey_xlsx(archive: ZipFile, unpacked: int) -> list[Survey]:
    book = _elements(archive.read("xl/workbook.xml"))
    links = _elements(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link["Id"]: link["Target"] for tag, link in links if tag == "Relationship"}
    paths = [_path(targets[sheet["id"]]) for tag, sheet in book if tag == "sheet"]
    if len(distinct := set(paths)) < len(paths):
        raise unreadable()
    uncalculated = any(settings.get("fullCalcOnLoad") in _TRUE for _, settings in book)
    text_sizes = _text_sizes(archive)
    # Every member that could be a sheet is bounded, wherever calamine takes the links to lead.
    surveys = {}
    for name in archive.namelist():
        xml = archive.read(name)
        if name.lower() in distinct and b"\0" in xml[:4]:  # The patterns cannot see into UTF-16.
            raise unreadable()
        if b"<sheetData" in xml or b":sheetData" in xml:
            surveys[name.lower()] = _survey(plain_xml(xml), text_sizes, uncalculated)
    require_small(list(surveys.values()), unpacked)
    return [surveys.get(path, Survey()) for path in paths]


def _elements(xml: bytes) -> _Elements:
    """Each element's name and attributes, without their prefixes."""
    found: _Elements = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        plain = {name.rpartition(":")[2]: value for name, value in attributes.items()}
        found.append((tag.rpartition(":")[2], plain))

    parser = xml_parser()
    parser.StartElementHandler = start
    parser.Parse(xml, True)
    return found


def _path(target: str) -> str:
    return (target.lstrip("/") if target.startswith(("/", "xl/")) else f"xl/{target}").lower()


def _text_sizes(archive: ZipFile) -> list[int]:
    xml = b"".join(archive.read(n) for n in archive.namelist() if "sharedstrings" in n.lower())
    # Calamine reserves room for as many texts as the file claims to have.
    if any(int(count) > max(len(xml), 1_000_000) for count in _SHARED_COUNT.findall(xml)):
        raise unreadable()
    return [len(text) for text in _SHARED_TEXT.split(xml)[1:]]


def _survey(xml: bytes, text_sizes: list[int], uncalculated: bool) -> Survey:
    survey = Survey()
    uses: Counter[bytes] = Counter()
    for block in _blocks(xml):
        _add_extent(survey, _FILLED.findall(block))
        uses.update(_SHARED_USE.findall(block))
    longest = max(text_sizes, default=0)
    for index, count in uses.items():
        known = index and int(index) < len(text_sizes)
        survey.copied_bytes += count * (text_sizes[int(index)] if known else longest)
    if _ANY_HIDDEN.search(xml):
        survey.hidden_rows = [range(n - 1, n) for n in map(int, _HIDDEN_ROW.findall(xml))]
        columns = (dict(_ATTRIBUTE.findall(tag.decode())) for tag in _COLUMN.findall(xml))
        survey.hidden_columns = [
            range(int(c["min"]) - 1, int(c["max"])) for c in columns if c.get("hidden") in _TRUE
        ]
    for first, last in _MERGE.findall(xml, max(xml.rfind(b"</sheetData>"), 0)):
        (top, left), (bottom, _) = position(first.decode()), position(last.decode())
        survey.merges.append((range(top, bottom + 1), range(left, left + 1)))
    if _ANY_FORMULA.search(xml):
        cells = _UNSAVED.findall(xml)
        # XlsxWriter saves 0 for every formula, and asks for them all to be calculated on opening.
        if uncalculated and not _RESULT.search(xml):
            cells += _ZERO.findall(xml)
        survey.unsaved = [position(cell.decode()) for cell in cells]
    return survey


def _blocks(xml: bytes) -> Iterator[bytes]:
    """Whole cells, few enough at a time for their addresses to take little memory."""
    start = 0
    while (end := xml.find(b"<c ", start + _BLOCK_BYTES)) > 0:
        yield xml[start:end]
        start = end
    yield xml[start:]


def _add_extent(survey: Survey, addresses: list[bytes]) -> None:
    joined = b" ".join(addresses)
    letters = set(joined.translate(None, digits.encode()).split())
    numbers = set(joined.translate(None, ascii_uppercase.encode()).split())
    if 0 in (rows := set(map(int, numbers))):
        raise unreadable()
    survey.width = max([survey.width, *(column_index(name.decode()) + 1 for name in letters)])
    survey.height = max([survey.height, *rows])
    survey.filled += len(addresses)
