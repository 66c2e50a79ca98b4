"""Two pandas objects are paired by their labels, as pandas pairs them, and never by position."""

from typing import Any

from logitlab.messages import InputError


def _is_pandas(value: object) -> bool:
    return hasattr(value, "reindex")


def _mismatch(name: str) -> InputError:
    return InputError(
        "index_mismatch",
        "These pandas objects have different labels, or repeated ones in another order, so they "
        "cannot be paired. Give both the same index, or pass .to_numpy() to pair by position.",
    ).at(name)


def aligned(values: Any, reference: Any, name: str, *, columns: bool = False) -> Any:
    """`values` in the order of `reference`'s rows, and if asked, of its columns too."""
    if not (_is_pandas(values) and _is_pandas(reference)):
        return values
    pairs = list(zip(values.axes, reference.axes, strict=False))
    for axis, (own, wanted) in enumerate(pairs if columns else pairs[:1]):
        # A lone column needs no pairing, and unequal lengths have a plainer message of their own.
        if own.equals(wanted) or len(own) != len(wanted) or (axis and len(own) == 1):
            continue
        if not (own.is_unique and wanted.is_unique and own.isin(wanted).all()):
            raise _mismatch(name)
        values = values.take(own.get_indexer(wanted), axis=axis)
    return values


def over_same_outcomes(p: Any, q: Any) -> tuple[Any, Any]:
    """In P's order. `value_counts` leaves out what never occurred, so an absent label is a 0."""
    if not (_is_pandas(p) and _is_pandas(q)) or p.index.equals(q.index):
        return p, q
    is_shared = q.index.isin(p.index)
    if not (p.index.is_unique and q.index.is_unique and is_shared.any()):
        raise _mismatch("q")
    outcomes = p.index.append(q.index[~is_shared])
    return p.reindex(outcomes, fill_value=0), q.reindex(outcomes, fill_value=0)


def outcome_names(p: Any) -> list[str] | None:
    """Its labels, unless they only number the rows."""
    if not _is_pandas(p) or type(p.index).__name__ == "RangeIndex":
        return None
    return [str(label) for label in p.index]
