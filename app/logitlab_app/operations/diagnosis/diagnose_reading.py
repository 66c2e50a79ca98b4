"""Logits and labels from pasted text."""

from typing import Annotated, Literal

from pydantic import Field

from logitlab.diagnosis.arithmetic import TypeName
from logitlab.diagnosis.batch import Inputs
from logitlab.diagnosis.recipes import Library
from logitlab_app import limits
from logitlab_app.operations.fields import Input, Output, Real, examples
from logitlab_app.readers.pasted.reading import read_pasted

Pasted = Annotated[str, Field(max_length=limits.PASTED_CHARACTERS)]


class ReadRequest(Input):
    model_config = examples({"logits": "tensor([17., -2.], dtype=torch.float16)", "labels": "0 1"})

    logits: Pasted
    labels: Pasted = Field("", description="Empty if `logits` holds both, as columns or arrays.")


class ReadReply(Output):
    logits: list[Real] | list[list[Real]]
    labels: list[Real] | list[list[Real]]
    loss: str | None = Field(description="The last loss in the paste, with its printed digits.")
    class_axis: Literal[-1, 0, 1] | None = Field(
        description="In the pasted logits; null if they were rows."
    )
    dtype: TypeName | None = Field(description="The type that the logits' printout means.")
    inputs: Inputs | None = Field(description="What the logits are, if `grad_fn` or a name tells.")
    library: Library | None = Field(description="The library whose printout or code this is.")


def read(request: ReadRequest) -> ReadReply:
    """Numbers from columns, a list, or a printed array or tensor, ready for `/diagnose`."""
    pasted = read_pasted(request.logits, request.labels)
    rows = {"logits": pasted.logits.tolist(), "labels": pasted.labels.tolist()}
    return ReadReply.model_validate(vars(pasted) | rows)
