"""The third stage: the library's reader of columns, set up for a file."""

import numpy as np
from pydantic import TypeAdapter

from logitlab.arrays import Floats
from logitlab.data import columns
from logitlab_app.readers.layout import Grid
from logitlab_app.readers.options import ReadOptions

_FLOATS = TypeAdapter(list[float])


def _parse_json(line: bytes) -> Floats:
    """Twice as fast as NumPy's reader."""
    numbers = _FLOATS.validate_json(b"[%b]" % line)
    return np.fromiter(numbers, np.float64, len(numbers))


class ColumnReader(columns.ColumnReader):
    def __init__(self, grid: Grid, options: ReadOptions) -> None:
        super().__init__(
            grid.columns,
            grid.lines,
            separator=grid.separator,
            marks=() if options.decimal == "auto" else (options.decimal,),
            strays=options.strays,
            parse=_parse_json,
        )
