"""The class that the name of a column of scores spells out. Nothing is matched by place."""

import re
from collections.abc import Collection, Mapping, Sequence

from logitlab.data.label_words import NO, YES
from logitlab.data.table import match_key

LOGITS = frozenset({"logit", "logits", "margin", "logodds", "로짓"})
PROBABILITIES = frozenset({"prob", "probs", "proba", "probability", "probabilities", "확률"})
PREDICTED = frozenset(
    {"pred", "preds", "predict", "predicted", "prediction", "predictions", "예측"}
)
# These also name ordinary features.
VAGUE = frozenset(
    {"score", "scores", "p", "output", "outputs", "confidence", "yhat", "hat", "점수"}
)
SCORES = LOGITS | PROBABILITIES | PREDICTED | VAGUE

_WORD = "|".join(sorted(SCORES | {"y", "class"}))
_AFFIX = re.compile(rf"^\.?(?:(?:{_WORD})(?:[_ .:]+|(?=[\d(])))+|[_ .](?:{_WORD})$", re.IGNORECASE)


def stem(name: str) -> str:
    """`p_cat`, `P(cat)` and `cat_prob` all have the stem `cat`."""
    rest = _AFFIX.sub("", name)
    return (rest[1:-1] if rest[:1] + rest[-1:] == "()" else rest) or name


def _key(name: str) -> str:
    key = re.sub(r"(?<=\d)\.0$", "", match_key(name))
    return {"false": "0", "true": "1"}.get(key, key)


def find_class(name: str, classes: Collection[str]) -> str | None:
    alike = [one for one in classes if _key(one) == _key(name)]
    return name if name in classes else alike[0] if len(alike) == 1 else None


def plain_yes(classes: Collection[str]) -> str | None:
    """The yes of 0 and 1, −1 and 1, or no and yes, even if only one of the two is there."""
    yes = [name for name in classes if _key(name) in YES]
    no = [name for name in classes if _key(name) in NO | {"-1"}]
    if len(yes) > 1 or len(no) > 1 or len(yes + no) < len(classes):
        return None
    return yes[0] if yes else next((f"≠ {name}" for name in no), None)


def match_classes(
    columns: Sequence[str], classes: Collection[str], declared: Mapping[str, str]
) -> dict[str, str | None]:
    """Each column's class, or None where it has to be asked for."""
    found = {
        name: find_class(declared[name], classes) or declared[name]
        if name in declared
        else find_class(name, classes) or find_class(stem(name), classes)
        for name in columns
    }
    if not set(found.values()) >= set(classes):
        # Columns numbered 0, 1, 2 share two numbers with the labels 1, 2, 3 by chance alone.
        by_chance = [name for name in columns if len(columns) > 1 and stem(name).isdecimal()]
        return found | dict.fromkeys(set(by_chance) - declared.keys())
    # Every label has its column, so the others are classes that these rows lack.
    return {name: one or stem(name) for name, one in found.items()}
