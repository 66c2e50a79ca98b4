"""A survey of an ods file's sheets, in which any row or cell may be repeated."""

import re
from zipfile import ZipFile

from logitlab_app.tables.source import unreadable
from logitlab_app.tables.workbook.survey import (
    Survey,
    password_protected,
    require_small,
    xml_parser,
)

_CELL = b"<table:table-cell"
# Most cells hold one value and no more. They are only counted, which is many times faster.
_ORDINARY = (
    rb'table-cell(?: table:(?:style-name|formula)="[^"]*+")*+ office:value-type="[a-z]++"'
    rb'(?: (?:office|calcext):[a-z-]++="[^"]*+")*+/?>'
)
_TAG = re.compile(
    rb"<table:(?!%s)(table|table-column|table-row|(?:covered-)?table-cell)(?=[\s/>])"
    rb"""((?:[^"'>]++|"[^"]*+"|'[^']*+')*+)>""" % _ORDINARY
)
_ATTRIBUTE = re.compile(rb"""([^\s=]++)\s*=\s*("[^"]*+"|'[^']*+')""")
_ROW_END = re.compile(rb"</table:table-row\s*>")
_CELL_END = re.compile(rb"</table:(?:covered-)?table-cell\s*>")
_TABLE_END = re.compile(rb"</table:table\s*>")
_NOT_MARKUP = re.compile(rb"<(?:!--.*?--|!\[CDATA\[.*?]]|\?.*?\?)>", re.DOTALL)
_SPACES = re.compile(rb"""text:c\s*=\s*["']([^"']*+)""")
_CONTENT = re.compile(rb"office:(?:[a-z]+-)?value|table:formula")


def survey_ods(archive: ZipFile, unpacked: int) -> list[Survey]:
    manifest = archive.read("META-INF/manifest.xml")
    if b"encryption-data" in manifest:
        raise password_protected()
    xml = archive.read("content.xml")
    # Calamine can wait for ever for a missing end tag, and the patterns here rely on sound XML.
    xml_parser().Parse(xml, True)
    if b"<!" in xml or xml.find(b"<?", 1) > 0:
        xml = _NOT_MARKUP.sub(lambda found: b" " * len(found[0]), xml)
    surveys, at = [], 0
    while tag := _TAG.search(xml, at):
        at = tag.end()
        if tag[1] == b"table":
            start, at = at, _end(xml, tag, _TABLE_END)
            survey = _survey(xml, start, at)
            # A table that caches a link to another program has no name, and is not a sheet.
            if b"table:name" in _attributes(tag):
                surveys.append(survey)
    require_small(surveys, unpacked + _spaces(xml, 0, len(xml)))
    return surveys


def _survey(xml: bytes, at: int, end: int) -> Survey:
    survey = Survey()
    row = column = 0
    while tag := _TAG.search(xml, at, end):
        attributes = _attributes(tag)
        hidden = attributes.get(b"table:visibility", b"visible") != b"visible"
        if tag[1] == b"table-column":
            columns = range(column, column + _count(attributes, b"columns-repeated"))
            survey.hidden_columns += [columns] * hidden
            column, at = columns.stop, tag.end()
        elif tag[1] == b"table-row":
            rows = range(row, row + _count(attributes, b"rows-repeated"))
            survey.hidden_rows += [rows] * hidden
            row, at = rows.stop, _end(xml, tag, _ROW_END)
            _add_row(survey, rows, xml[tag.end() : at])
        else:
            raise unreadable()
    return survey


def _add_row(survey: Survey, rows: range, xml: bytes) -> None:
    at = column = width = filled = copied = 0
    for tag in _TAG.finditer(xml):
        if not tag[1].endswith(b"cell") or tag.start() < at:
            raise unreadable()
        if ordinary := xml.count(_CELL, at, tag.start()):
            width = column = column + ordinary
            filled += ordinary
        attributes = _attributes(tag)
        columns = range(column, column + _count(attributes, b"columns-repeated"))
        column, at = columns.stop, _end(xml, tag, _CELL_END)
        if not _CONTENT.search(tag[2]):
            continue
        width = column
        filled += len(columns)
        copied += (len(columns) - 1) * (at - tag.start() + _spaces(xml, tag.start(), at))
        if (spanned := _count(attributes, b"rows-spanned")) > 1:
            survey.merges.append((range(rows.start, rows.start + spanned), columns))
        # A formula that gives empty text has no value either, but it has a paragraph.
        if b"office:" not in tag[2] and xml.find(b"<text:p", tag.end(), at) < 0:
            survey.unsaved.append((rows.start, columns.start))
    if ordinary := xml.count(_CELL, at):
        width = column + ordinary
        filled += ordinary
    if filled:
        survey.height, survey.width = rows.stop, max(survey.width, width)
        survey.filled += filled * len(rows)
        survey.copied_bytes += copied * len(rows)
        if len(rows) > 1:
            survey.copied_bytes += (len(rows) - 1) * (len(xml) + _spaces(xml, 0, len(xml)))


def _end(xml: bytes, tag: re.Match[bytes], end_tag: re.Pattern[bytes]) -> int:
    if tag[2].endswith(b"/"):
        return tag.end()
    if found := end_tag.search(xml, tag.end()):
        return found.end()
    raise unreadable()


def _attributes(tag: re.Match[bytes]) -> dict[bytes, bytes]:
    return {name: value[1:-1] for name, value in _ATTRIBUTE.findall(tag[2].rstrip(b"/").rstrip())}


def _count(attributes: dict[bytes, bytes], name: bytes) -> int:
    count = int(attributes.get(b"table:number-" + name, 1))
    if count < 1:
        raise unreadable()
    return count


def _spaces(xml: bytes, start: int, end: int) -> int:
    """A run of spaces is stored as its length."""
    return sum(abs(int(count)) for count in _SPACES.findall(xml, start, end))
