import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logitlab.messages import InputError
from logitlab_app.readers.array_files import read_arrays

LOGITS, LABELS = np.arange(6, dtype="float16").reshape(2, 3), np.array([2, 0])


def saved(save, *arrays, **named):
    file = io.BytesIO()
    save(file, *arrays, **named)
    return file.getvalue()


def read(content):
    return read_arrays(io.BytesIO(content), "file", ("logits", "labels"))


@pytest.mark.parametrize("array", [LOGITS, LOGITS.T, LABELS > 0])
def test_an_array_keeps_its_shape_and_type(array):
    np.testing.assert_array_equal(*read(saved(np.save, array)), array, strict=True)


@pytest.mark.parametrize(
    "content",
    [
        saved(np.savez, LOGITS, LABELS),
        saved(np.savez, target=LABELS, a=LOGITS),
        saved(np.savez_compressed, step=3, y_true=LABELS, y_pred=LOGITS),
    ],
    ids=["in order", "one name", "among others"],
)
def test_an_archive_gives_logits_then_labels(content):
    assert [array.tolist() for array in read(content)] == [LOGITS.tolist(), LABELS.tolist()]


REFUSED = {
    "not_numbers": saved(np.save, np.array([{}])),
    "not_an_array": saved(np.save, LOGITS)[:-2],
    "no_numbers": saved(np.save, np.ones((0, 3))),
    "several_arrays": saved(np.savez, LOGITS, LABELS, LABELS),
    "too_large": saved(
        np.lib.format.write_array_header_1_0,
        {"descr": "<f4", "fortran_order": False, "shape": (10**6, 10**6)},
    ),
}


@pytest.mark.parametrize("code", REFUSED)
def test_an_unusable_file_says_why(code):
    with pytest.raises(InputError) as refusal:
        read(REFUSED[code])
    assert (refusal.value.code, refusal.value.location) == (code, ("file",))


@given(st.data())
def test_a_damaged_archive_is_refused_or_unharmed(data):
    content = bytearray(saved(np.savez_compressed, logits=LOGITS, labels=LABELS))
    content[data.draw(st.integers(0, len(content) - 1))] ^= 0xFF
    try:
        logits = read(content)[0]
    except InputError:
        return
    assert logits.tolist() == LOGITS.tolist()
