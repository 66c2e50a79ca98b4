"""Logits and labels from pasted text."""

from typing import Annotated

from pydantic import Field

from logitlab.stability.arithmetic import TypeName
from logitlab_app import limits
from logitlab_app.operations.fields import Input, Output, Real, examples
from logitlab_app.tables.pasted import read_pasted

Pasted = Annotated[str, Field(max_length=limits.PASTED_CHARACTERS)]


class ReadRequest(Input):
    model_config = examples({"logits": "tensor([17., -2.], dtype=torch.float16)", "labels": "0 1"})

    logits: Pasted
    labels: Pasted = Field("", description="Empty if `logits` holds both, as two columns.")


class ReadReply(Output):
    logits: list[Real]
    labels: list[Real]
    dtype: TypeName | None = Field(description="The type that the logits' printout names.")


def read(request: ReadRequest) -> ReadReply:
    """Numbers from columns, a list, or a printed array or tensor, ready for `/diagnose`."""
    return ReadReply.model_validate(read_pasted(request.logits, request.labels))
