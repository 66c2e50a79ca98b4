"""What a user may say about a file that could be read in more than one way."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from app.api.fields import Name


class ReadOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    header: Literal["auto", "yes", "no"] = Field(
        "auto", description="Whether a row names the columns."
    )
    decimal: Literal["auto", "point", "comma"] = "auto"
    strays: Literal["refuse", "missing", "category"] = Field(
        "refuse", description="What to do with a few words in a column of numbers."
    )
    sheet: Name | None = Field(None, description="Of an xlsx file; by default the largest.")
