"""Typed cells from xlsx, xls and ods files.

Calamine reads the values. It lays each sheet out whole in memory and does not say what is hidden or
unsaved, so the file is surveyed first.
"""

from logitlab_app.tables.workbook.formats import is_workbook
from logitlab_app.tables.workbook.reading import read_workbook

__all__ = ["is_workbook", "read_workbook"]
