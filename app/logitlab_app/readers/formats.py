"""The first stage: from a file's bytes to typed cells, by its format."""

import re
from collections.abc import Collection
from typing import IO

from logitlab.messages import InputError
from logitlab_app.readers.options import ReadOptions
from logitlab_app.readers.source import Source, unreadable
from logitlab_app.readers.text import read_text
from logitlab_app.readers.workbook import is_workbook, read_workbook

HEAD_BYTES = 64_000
_UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_START = rb"(?:\xef\xbb\xbf)?\s*"
# Each format that is not read: how it begins, and a line of Python that gives its table.
_FOREIGN = {
    "ARFF": (_START + rb"(?:%.*\n\s*)*(?i:@relation)\s", "scipy.io.arff.loadarff(path)[0]"),
    "JSON Lines": (_START + rb"\{\s*\".*\}\s*\n\{", "pandas.read_json(path, lines=True)"),
    "JSON": (_START + rb"(?:\[\s*)?(?:\{\s*\"|\[\s*[-\d\"])", "pandas.read_json(path)"),
    "Parquet": (rb"PAR1\x15", "pandas.read_parquet(path)"),
    "Feather": (rb"ARROW1\0", "pandas.read_feather(path)"),
    "NumPy": (rb"\x93NUMPY", "numpy.load(path)"),
    "SPSS": (rb"\$FL[23]@", "pandas.read_spss(path)"),
    "Stata": (rb"<stata_dta>", "pandas.read_stata(path)"),
    "gzip": (rb"\x1f\x8b\x08", "pandas.read_csv(path, compression='gzip')"),
    "HTML": (_START + rb"(?i:<!doctype html|<html|<table)", "pandas.read_html(path)[0]"),
    "XML": (_START + rb"<\?xml", "pandas.read_xml(path)"),
}


def open_source(file: IO[bytes], options: ReadOptions, known_names: Collection[str]) -> Source:
    head = file.read(HEAD_BYTES)
    file.seek(0)
    if is_workbook(head):
        are_missing = options.strays == "missing"
        return read_workbook(
            file, options.sheet, known_names, unsaved_formulas_are_missing=are_missing
        )
    for name, (beginning, loading) in _FOREIGN.items():
        if re.match(beginning, head):
            raise InputError(
                "unsupported_format",
                "This file is in the {format} format, which is not read here. Save it as CSV, for "
                "example in Python: {code}",
                format=name,
                code=f"pandas.DataFrame({loading}).to_csv('table.csv', index=False)",
            )
    if options.encoding == "auto" and b"\0" in head and not head.startswith(_UTF_16_MARKS):
        raise unreadable()
    return read_text(file, options.encoding)
