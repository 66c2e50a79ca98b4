"""A survey of an ods file's sheets, in which any row or cell may be repeated."""

import re

from logitlab_app.readers.workbook.survey import COMMENT, TAG_END, Survey, attributes

# Most cells hold one value and no more. A run of them is taken in one step.
_ORDINARY = (
    rb'<table:table-cell(?: table:(?:style-name|formula)="[^<"]*+")*+ office:value-type="[a-z]++"'
    rb'(?: (?:office|calcext):[a-z-]++="[^<"]*+")*+><text:p>[^<]*+</text:p></table:table-cell>'
)
_TAG = re.compile(
    rb"%s|(?P<run>%s)(?:%s)*+" % (COMMENT, _ORDINARY, _ORDINARY)
    + rb"|<table:(?P<name>table|table-column|table-row|(?:covered-)?table-cell)%s" % TAG_END
    + rb"(?:[^<]++|<(?!/?table:|!--))*+"
)
_TEXT = re.compile(rb""">[^<]*+|(?:-value|formula)\s*+=\s*+(?:"[^"]*+"|'[^']*+')""")
_SPACES = re.compile(rb"""text:c\s*+=\s*+["']\+?(\d++)""")


def survey_ods(xml: bytes) -> list[Survey]:
    surveys: list[Survey] = []
    survey, rows, column = Survey(), range(0), 0
    # The tables that cache links to other programs come last, and are not sheets.
    for tag in _TAG.finditer(xml.partition(b"<table:dde-links")[0]):
        try:
            given = attributes(tag)
            hidden = given.get(b"visibility", b"visible") != b"visible"
            repeats = int(given.get(b"number-columns-repeated", 1))
            columns = range(column, column + (tag[0].count(b"<table:") if tag["run"] else repeats))
            if tag["name"] == b"table":
                survey, rows, column = Survey(complete=True), range(0), 0
                surveys.append(survey)
            elif tag["name"] == b"table-column":
                survey.hidden_columns += [columns] * hidden
                column = columns.stop
            elif tag["name"] == b"table-row":
                rows = range(rows.stop, rows.stop + int(given.get(b"number-rows-repeated", 1)))
                survey.hidden_rows += [rows] * hidden
                column = 0
            elif tag["name"] or tag["run"]:
                column, has_value = columns.stop, any(b"value" in name for name in given)
                if not (tag["run"] or has_value or b"formula" in given):
                    continue
                survey.add(len(rows) * len(columns), rows.stop, column)
                if (copies := len(rows) * repeats) > 1:
                    survey.copied_bytes += copies * sum(map(len, _TEXT.findall(tag[0])))
                survey.copied_bytes += copies * sum(map(int, _SPACES.findall(tag[0])))
                if (spanned := int(given.get(b"number-rows-spanned", 1))) > 1:
                    survey.merges.append((range(rows.start, rows.start + spanned), columns))
                # A formula that gives empty text has no value either, but it has a paragraph.
                if not has_value and b"<text:p" not in tag[0]:
                    survey.unsaved.append((rows.start, columns.start))
        except ValueError:
            # One odd tag must not hide the size of the rest.
            survey.complete = False
    return surveys
