"""Arrays from NumPy's .npy and .npz files. Sizes are checked first, and nothing is unpickled."""

import math
import tokenize
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import IO

import numpy as np
from numpy.lib import format as npy

from logitlab.diagnosis.layout import Numbers
from logitlab.messages import InputError, quote, quote_some
from logitlab_app import limits
from logitlab_app.readers.pasted.arrays import no_numbers, role

# What NumPy and zipfile raise for a damaged, encrypted or oddly compressed file.
_DAMAGE = (
    ValueError, EOFError, OSError, RuntimeError, SyntaxError, TypeError,
    tokenize.TokenError, zipfile.BadZipFile, zlib.error,
)  # fmt: skip


def read_arrays(source: IO[bytes], field: str, roles: tuple[str, ...]) -> list[Numbers]:
    """The array for each of `roles` in turn, as far as the file has them, in the file's type."""
    try:
        is_archive = source.read(2) == b"PK"
        source.seek(0)
        if not is_archive:
            return [_array(source)]
        with zipfile.ZipFile(source) as archive:
            return [_member(archive, name) for name in _chosen(archive.namelist(), roles)]
    except InputError as error:
        raise error.at(field) from None
    except _DAMAGE:
        raise _not_an_array().at(field) from None


def read_loss(source: IO[bytes]) -> float | None:
    """The one number that an archive holds under the name of a loss."""
    try:
        with zipfile.ZipFile(source) as archive:
            names = [one for one in archive.namelist() if role(PurePosixPath(one).stem) == "loss"]
            return float(_member(archive, names[0]).item()) if len(names) == 1 else None
    except (InputError, *_DAMAGE):
        return None


def _not_an_array() -> InputError:
    return InputError(
        "not_an_array",
        "This is not a whole .npy or .npz file. Save the array with np.save; for a PyTorch "
        "tensor, save z.detach().cpu().numpy().",
    )


def _chosen(members: list[str], roles: tuple[str, ...]) -> list[str]:
    """By name, or else in the order of saving."""
    if not members or not all(member.endswith(".npy") for member in members):
        raise _not_an_array()
    names = {member: PurePosixPath(member).stem for member in members}
    members = [member for member in members if role(names[member]) != "loss"] or members
    named = [[member for member in members if role(names[member]) == wanted] for wanted in roles]
    if all(len(matches) == 1 for matches in named):
        return [matches[0] for matches in named]
    if len(members) > len(roles):
        raise InputError(
            "several_arrays",
            "This file holds {names}. Save two arrays, as in np.savez(path, logits=z, labels=y).",
            names=quote_some(names.values()),
        )
    is_swapped = members[0] in named[-1] or members[-1] in named[0]
    return members[::-1] if is_swapped else members


def _member(archive: zipfile.ZipFile, name: str) -> Numbers:
    # Other methods unpack a whole block at once, however large, and NumPy writes none of them.
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _not_an_array()
    with archive.open(name) as member:
        return _array(member)


def _array(source: IO[bytes]) -> Numbers:
    # Later versions are only for records with many fields, or with names outside Latin-1.
    if npy.read_magic(source) != (1, 0):
        raise _not_an_array()
    shape, is_fortran, dtype = npy.read_array_header_1_0(source)
    is_bfloat16 = dtype == np.dtype("V2")
    if is_bfloat16 or not np.can_cast(dtype, np.float64):
        raise InputError(
            "not_numbers",
            "This array holds {type}, not plain numbers. Convert it to float32 before saving it.",
            type=quote("bfloat16" if is_bfloat16 else dtype.name),
        )
    size = math.prod(shape)
    if min(shape, default=1) < 1:
        raise no_numbers()
    too_many = InputError("too_large", "There are {amount} numbers, and the limit is {limit}.")
    limits.require_within(size, limits.SAVED_NUMBERS, too_many)
    values = np.frombuffer(source.read(size * dtype.itemsize), dtype)
    native = values.astype(dtype.newbyteorder("="), copy=False)
    return native.reshape(shape, order="F" if is_fortran else "C")
