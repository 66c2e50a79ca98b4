"""A diagnosis of saved arrays, which have every digit and may be far larger than a paste."""

from pydantic import ConfigDict, Field

from logitlab import checks
from logitlab.diagnosis.arithmetic import TypeName
from logitlab.diagnosis.batch import dtype_of
from logitlab.diagnosis.layout import Numbers, aligned
from logitlab.messages import InputError
from logitlab_app.operations.diagnosis.diagnose import (
    DiagnoseOptions,
    DiagnoseReply,
    diagnose_arrays,
)
from logitlab_app.operations.fields import undeclared
from logitlab_app.operations.payloads import File, SentFile
from logitlab_app.readers.array_files import read_arrays, read_loss
from logitlab_app.readers.pasted.reading import read_array


class DiagnoseForm(DiagnoseOptions):
    # A form's numbers arrive as text.
    model_config = ConfigDict(strict=False)

    file: SentFile = Field(description="A .npy of logits, or a .npz of logits and labels.")
    dtype: TypeName = Field("float32", json_schema_extra=undeclared)
    labels: SentFile | str | None = Field(None, description="A .npy file, or pasted text.")


def diagnose_file(form: DiagnoseForm) -> DiagnoseReply:
    """As `/diagnose`, without the lists of values and gradients. Nothing is unpickled or stored.

    Unless `dtype` is given, it is the type of the saved logits. A .npz may hold `loss` too.
    """
    logits, *saved_labels = read_arrays(form.file.content, "file", ("logits", "labels"))
    if "dtype" not in form.model_fields_set:
        form = form.model_copy(update={"dtype": dtype_of(logits)})
    if form.loss in (None, ""):
        form = form.model_copy(update={"loss": read_loss(form.file.content)})
    logits, labels, axis = aligned(logits, _labels(form.labels, saved_labels))
    reply = diagnose_arrays(checks.any_numbers(logits), checks.any_numbers(labels), form, axis)
    reply.exact.values = reply.exact.gradients = None
    for recipe in reply.recipes.values():
        recipe.values = recipe.gradients = None
    return reply


def _labels(given: File | str | None, saved: list[Numbers]) -> Numbers:
    if isinstance(given, File):
        return read_arrays(given.content, "labels", ("labels",))[0]
    if given and given.strip():
        return read_array(given, "labels").values
    if not saved:
        raise InputError(
            "labels_needed",
            "This file holds no labels. Paste them, open a .npy file of them, or save both with "
            "np.savez(path, logits=z, labels=y).",
        ).at("labels")
    return saved[0]
