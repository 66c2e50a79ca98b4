"""Numbers with a unit in every cell."""

import pytest

from tests.app.readers.test_tables import read

FORMS = (
    *("{} kg", "{}cm", "{}세", "만 {}세", "3,{}00만원", "-{},5 °C", "{} km/h", "{}㎡", "${}K"),
    *("{}.5 l/100km", "{}\u00a0EUR", "{}.500,- €", "CHF {}", "Fr. {}'200.50", "CHF {}.–", "₹{}"),
)


def column_of(cells):
    rows = (f"{at % 7};{cell};{'yes' if at % 2 else 'no'}" for at, cell in enumerate(cells))
    table = read("\n".join(["a;b;label", *rows]))
    return table.columns[1], {note.code: note.values for note in table.notes}


@pytest.mark.parametrize(("values", "repeats"), [(6, 1), (30, 4), (900, 1)])
@pytest.mark.parametrize("form", FORMS)
def test_a_note_says_why_they_are_not_numbers(form, values, repeats):
    cells = [form.format(value) for value in range(1, values + 1)] * repeats
    column, notes = column_of(["", *cells, "NA"])
    assert column.kind != "number"
    assert notes["unit_column"]["text"].strip("“”") in column.levels


def test_the_note_survives_odd_cells():
    cells = ["1 year", *(f"{n} years" for n in range(2, 21)), "unknown", "7"] * 3
    assert "years" in column_of(cells)[1]["unit_column"]["text"]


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
def test_names_with_a_number_in_them_get_no_note(cells):
    column, notes = column_of(cells)
    assert set(column.levels) == set(cells)
    assert not notes
