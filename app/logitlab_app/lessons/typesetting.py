"""Formulas between dollar signs, as trees from which the page builds MathML.

The converter's own markup is not used: it passes on the author's tags, links and styles.
"""

import html
import re
from collections.abc import Collection, Iterator
from typing import Any
from xml.etree.ElementTree import Element

from logitlab_app.lessons.files import BACKSLASH_HINT
from logitlab_app.lessons.format import Lesson, one_line

MAX_FORMULA_LENGTH = 1000
PLACEHOLDER = re.compile(r"\{([A-Za-z_][A-Za-z0-9_]*)(%?)\}")
# No space just inside the signs and no digit after them, so that "$5 and $10" stays text.
_FORMULA = re.compile(r"\\(\$)|\$\$([^$]+)\$\$|\$(?! )([^$]+)(?<![\s\\])\$(?!\d)")
# What TOML makes of \beta, \frac, \theta, \rho and \nabla between double quotes.
_SWALLOWED = re.compile(r"[\b\f]|[\t\r][a-z]|\n(abla|eq?|u)\b")
_SLOT = re.compile(r"(?<!\\text)(?<!\\mathrm)" + PLACEHOLDER.pattern)
_LAYOUT = re.compile(
    r"accent(under)?|column\w+|row\w+|displaystyle|fence|form|largeop|linethickness|[lr]space"
    r"|mathvariant|m(in|ax)size|movablelimits|notation|scriptlevel|separator|stretchy|width"
)

Part = str | list[Any]
"""Plain text, or a tag, its attributes and then its children."""


def texts_of(lesson: Lesson) -> Iterator[tuple[int | None, str, Collection[str]]]:
    """Each text in each language, with its step and the names of the values that it may use."""
    for texts in (lesson.title, lesson.about, lesson.data.note if lesson.data else {}):
        yield from ((None, text, ()) for text in texts.values())
    for number, step in enumerate(lesson.steps, 1):
        for texts in (step.question, step.task or {}, *(choice.text for choice in step.choices)):
            yield from ((number, text, ()) for text in texts.values())
        names = step.check.read if step.check else {}
        yield from ((number, text, names) for text in (step.reason or {}).values())


def typeset_texts(lesson: Lesson) -> dict[str, list[Part]]:
    """The parts of each text that is not plain."""
    return {
        one_line(text): parts_of(text, names) for _, text, names in texts_of(lesson) if "$" in text
    }


def parts_of(text: str, names: Collection[str]) -> list[Part]:
    parts: list[Part] = []
    end = 0
    for match in _FORMULA.finditer(text):
        parts += [text[end : match.start()], match[1] or _formula(match[2] or match[3], names)]
        end = match.end()
    return [*parts, text[end:]]


def _formula(latex: str, names: Collection[str]) -> Part:
    if len(latex) > MAX_FORMULA_LENGTH:
        raise ValueError(f"a formula is longer than {MAX_FORMULA_LENGTH:,} characters")
    if _SWALLOWED.search(latex):
        raise ValueError(f"a formula has lost a backslash. {BACKSLASH_HINT}")
    if "\\newcommand" in latex or "\\def" in latex:
        raise ValueError("a formula cannot define commands")
    slotted = _SLOT.sub(
        lambda match: (
            rf"{{\text{{@{match[1]}{'!' * len(match[2])}@}}}}" if match[1] in names else match[0]
        ),
        one_line(latex),
    )
    # Imported late: a site's engine loads this package for the glossary, and typesets nothing.
    from latex2mathml.converter import convert_to_element

    try:
        if len(re.findall(r"(?<!\\)\{", latex)) != len(re.findall(r"(?<!\\)\}", latex)):
            raise ValueError
        math = convert_to_element(slotted)
    except Exception:  # The converter's errors share no other base.
        raise ValueError(f"cannot typeset ${latex}$. Check its braces and arguments") from None
    return _tree(math)


def _tree(element: Element) -> Part:
    text = html.unescape(element.text or "")
    if re.fullmatch(r"\\[A-Za-z]+", text):
        raise ValueError(f"a formula has the unknown command {text}")
    if slot := re.fullmatch(r"@(\w+)(!?)@", text):
        return ["mn", {}, f"{{{slot[1]}{'%' * len(slot[2])}}}"]
    attributes = {name: value for name, value in element.items() if _LAYOUT.fullmatch(name)}
    if element.tag == "mi" and text in ("ln", "log", "exp"):
        attributes["class"] = "name"
    return [element.tag, attributes, *([text] if text else []), *map(_tree, element)]
