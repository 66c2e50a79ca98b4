"""What a user may say about a file that could be read in more than one way."""

import codecs
import re
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from logitlab.messages import InputError, quote

# Python's codecs also hold compressors and escape notations, which no table is saved in.
_ENCODING = re.compile(r"ascii|utf-(8|16|32)|cp\d|iso|koi8|mac|euc|shift|big5|gb|johab|tis")

Header = Literal["auto", "yes", "no", "1", "2", "3"]


class ReadOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    header: Header = Field("auto", description="Whether rows name the columns, or how many do.")
    decimal: Literal["auto", "point", "comma"] = "auto"
    strays: Literal["refuse", "missing", "category"] = Field(
        "refuse", description="What to do with a few words in a column of numbers."
    )
    sheet: str | None = Field(
        None, max_length=1000, description="Of a workbook; by default the largest."
    )
    encoding: str = Field(
        "auto", max_length=1000, description="Of a text file, such as `cp1251` or `shift_jis`."
    )

    @field_validator("encoding")
    @classmethod
    def check_encoding(cls, name: str) -> str:
        with suppress(LookupError, ValueError):
            if name == "auto" or _ENCODING.match(codecs.lookup(name).name):
                return name
        raise InputError(
            "unknown_encoding",
            "There is no encoding {name}. Give one such as utf-8, cp949 or cp1251.",
            name=quote(name),
        )
