"""Fields that hold one list of numbers, or rows of them."""

from typing import Any

from pydantic import TypeAdapter, WrapValidator

from logitlab.messages import InputError
from logitlab_app import limits


def flat_or_rows(flat: Any, rows: Any, too_large: str) -> WrapValidator:
    """The first item decides, so that a refusal is about one form and not about both.

    `too_large` is the translatable refusal of rows that hold more than {most} numbers.
    """
    read_flat, read_rows = (TypeAdapter(form, config={"strict": True}) for form in (flat, rows))

    def validate(given: object, _: object) -> object:
        if not (isinstance(given, list) and given and isinstance(given[0], list)):
            return read_flat.validate_python(given)
        if sum(len(row) for row in given if isinstance(row, list)) > limits.ARRAY_LENGTH:
            raise InputError("too_large", too_large, most=f"{limits.ARRAY_LENGTH:,}")
        return read_rows.validate_python(given)

    return WrapValidator(validate)
