"""Typed cells from xlsx, xls and ods files, as calamine reads them."""

from logitlab_app.readers.workbook.opening import is_workbook
from logitlab_app.readers.workbook.reading import read_workbook

__all__ = ["is_workbook", "read_workbook"]
