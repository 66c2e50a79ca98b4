"""Logits and labels of any number of axes, as the lists or rows that a diagnosis takes."""

from logitlab.diagnosis.layout import Arranged, Numbers, aligned
from logitlab.messages import InputError


def as_rows(logits: Numbers, labels: Numbers) -> Arranged:
    """Batch axes are joined into one, and a single column becomes a list.

    Rows that do not match stay as they are, so that a caller can still lay them out otherwise.
    """
    try:
        logits, labels, axis = aligned(logits, labels)
    except InputError:
        # Joining axes would hide the mismatch.
        if max(logits.ndim, labels.ndim) > 2:
            raise
        return _rows(logits), _rows(labels), None
    return _rows(logits), _rows(labels) if labels.shape == logits.shape else labels.ravel(), axis


def _rows(array: Numbers) -> Numbers:
    is_list = array.ndim < 2 or array.shape[-1] == 1
    return array.ravel() if is_list else array.reshape(-1, array.shape[-1])
