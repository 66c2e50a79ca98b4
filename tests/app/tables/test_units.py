"""Numbers with their unit in every cell."""

import numpy as np
import pytest

from tests.app.tables.test_tables import read


def column_of(cells, **options):
    rows = (f"{at % 7};{cell};{'yes' if at % 2 else 'no'}" for at, cell in enumerate(cells))
    table = read("\n".join(["a;b;label", *rows]), **options)
    return table.columns[1], {note.code: note.values for note in table.notes}


@pytest.mark.parametrize("rows", [6, 300])
@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize(
    "form",
    ["{} kg", "{}cm", "{}세", "{} °C", "{} km/h", "{} m²", "{}\u00a0EUR", "CHF {}", "R$ {}", "₹{}"],
)
def test_a_unit_changes_no_number(form, mark, rows):
    values = np.random.default_rng(0).normal(20, 30, rows).round(2)
    cells = [form.format(f"{value:.2f}".replace(".", mark)) for value in values]
    column, notes = column_of([*cells, "", "NA", cells[0]])
    np.testing.assert_array_equal(column.values, [*values, np.nan, np.nan, values[0]])
    assert list(notes) == ["unit_dropped"]


@pytest.mark.parametrize(
    "cells",
    [
        [f"{n}학년" for n in range(1, 7)] * 9,
        [f"{n}월" for n in range(1, 13)] * 3,
        ["36 months", "60 months"] * 20,
        [f"INV {n}" for n in range(1000, 1040)],
        [f"{n}{seat}" for n in range(1, 30) for seat in "ABCDEF"],
        [f"{n} Jan" for n in range(1, 32)],
        [f"{n} Main Street" for n in range(40)],
    ],
    ids=lambda cells: cells[0],
)
def test_names_with_a_number_in_them_stay_words(cells):
    column, notes = column_of(cells)
    assert set(column.levels) == set(cells)
    assert not notes


def test_two_units_are_never_mixed():
    cells = [f"{n} kg" for n in range(50, 80)] + ["110 lb"]
    column, notes = column_of(cells)
    assert column.kind != "number"
    assert (notes["mixed_units"]["row"], notes["mixed_units"]["text"]) == (32, "“110 lb”")
    column, _ = column_of(cells, strays="missing")
    np.testing.assert_array_equal(column.values, [*range(50, 80), np.nan])


def test_a_factor_beside_bare_numbers_is_not_dropped():
    column, notes = column_of([f"{n}k" for n in range(1, 30)] + ["900"])
    assert column.kind != "number"
    assert list(notes) == ["mixed_column"]


def test_they_can_be_kept_as_categories():
    cells = [f"{n}반" for n in range(1, 16)] * 4
    assert set(column_of(cells, strays="category")[0].levels) == set(cells)
