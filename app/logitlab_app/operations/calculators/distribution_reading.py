"""A distribution from pasted text."""

from pydantic import Field

from logitlab_app import limits
from logitlab_app.operations.fields import Input, Output, examples
from logitlab_app.readers.pasted.distributions import read_distributions


class DistributionText(Input):
    model_config = examples({"text": "rain: 1/4\nsun: 75%"})

    text: str = Field(max_length=limits.DISTRIBUTION_CHARACTERS)
    max_columns: int = Field(1, ge=1, le=2, description="2 if the text may hold both P and Q.")


class PastedColumn(Output):
    names: list[str] | None
    values: list[str] = Field(description="As they were written, such as `1/4` or `75%`.")


class PastedColumns(Output):
    columns: list[PastedColumn]


def read(request: DistributionText) -> PastedColumns:
    """Values, with their names if there are any, from a list, a table or a printed array."""
    columns = read_distributions(request.text, request.max_columns)
    return PastedColumns.model_validate({"columns": columns})
