"""An xlsx sheet spelt the way that nearly every program spells it.

Patterns search that spelling several times faster than a parser can walk it. The rare sheet with
prefixes, other quotes or cells without addresses is parsed and written out again.
"""

import io
import re
from html import escape

from logitlab_app.tables.workbook.addresses import address, position
from logitlab_app.tables.workbook.survey import xml_parser

_UNUSUAL = (
    re.compile(rb'<c(?! r="[A-Z]++[0-9]++"(?: s="[0-9]++"|)(?: t="[a-zA-Z]++"|) ?/?>)[\s/>]'),
    re.compile(rb'<row(?! r="[0-9]++")[\s/>]'),
    re.compile(rb":(?:c|row|sheetData)[\s/>]"),
)
_KEPT = {
    "c": ("r", "t"),
    "row": ("r", "hidden"),
    "col": ("min", "max", "hidden"),
    "mergeCell": ("ref",),
    "f": (),
    "v": (),
    "is": (),
}


def plain_xml(xml: bytes) -> bytes:
    return _respelt(xml) if any(pattern.search(xml) for pattern in _UNUSUAL) else xml


def _respelt(xml: bytes) -> bytes:
    out = io.BytesIO()
    row = column = -1
    in_value = False

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, in_value
        name = tag.rpartition(":")[2]
        in_value = name == "v"
        # A row or cell with no address follows the one before it.
        if name == "row":
            row, column = int(attributes.get("r", row + 2)) - 1, -1
            attributes["r"] = str(row + 1)
        elif name == "c":
            cell = position(attributes["r"]) if "r" in attributes else (row, column + 1)
            column = cell[1]
            if cell[0] < 0:
                raise ValueError(cell)
            attributes["r"] = address(*cell)
        if name in _KEPT:
            kept = (f' {k}="{escape(attributes[k])}"' for k in _KEPT[name] if k in attributes)
            out.write(f"<{name}{''.join(kept)}>".encode())

    def text(content: str) -> None:
        if in_value:
            out.write(escape(content).encode())

    def end(tag: str) -> None:
        nonlocal in_value
        in_value = False
        if (name := tag.rpartition(":")[2]) in _KEPT:
            out.write(f"</{name}>".encode())

    parser = xml_parser()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = text
    parser.Parse(xml, True)
    return out.getvalue()
