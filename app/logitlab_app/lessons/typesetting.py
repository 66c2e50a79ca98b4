"""A text as HTML: formulas between dollar signs become MathML, and all else stays text.

The converter's own markup is not used: it passes on the author's tags, links and styles.
"""

import html
import re
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from logitlab_app.lessons.files import BACKSLASH_HINT
from logitlab_app.lessons.format import one_line
from logitlab_app.lessons.placeholders import PLACEHOLDER, filled

MAX_FORMULA_LENGTH = 1000
# No space just inside the signs and no digit after them, so that "$5 and $10" stays text.
FORMULA = re.compile(r"\\(\$)|\$\$([^$]+)\$\$|\$(?! )([^$]+)(?<![\s\\])\$(?!\d)")
# What TOML makes of \beta, \frac, \theta, \rho and \nabla between double quotes.
_SWALLOWED = re.compile(r"[\b\f]|[\t\r][a-z]|\n(abla|eq?|u)\b")
_SLOT = re.compile(r"(?<!\\text)(?<!\\mathrm)" + PLACEHOLDER.pattern)
_LAYOUT = re.compile(
    r"accent(under)?|column\w+|row\w+|displaystyle|fence|form|largeop|linethickness|[lr]space"
    r"|mathvariant|m(in|ax)size|movablelimits|notation|scriptlevel|separator|stretchy|width"
)
# Browsers leave out what TeX does by itself: spaced names and a script prime.
_CLASSES = {"ln": "name", "log": "name", "exp": "name", "′": "prime"}


def typeset(text: str, values: dict[str, Any]) -> Markup:
    parts, end = [], 0
    for match in FORMULA.finditer(text):
        parts += [filled(text[end : match.start()], values)]
        parts += [match[1] or formula(match[2] or match[3], values)]
        end = match.end()
    return Markup("").join([*parts, filled(text[end:], values)])


def formula(latex: str, values: dict[str, Any], is_display: bool = False) -> Markup:
    if len(latex) > MAX_FORMULA_LENGTH:
        raise ValueError(f"a formula is longer than {MAX_FORMULA_LENGTH:,} characters")
    if _SWALLOWED.search(latex):
        raise ValueError(f"a formula has lost a backslash. {BACKSLASH_HINT}")
    if "\\newcommand" in latex or "\\def" in latex:
        raise ValueError("a formula cannot define commands")
    numbers: dict[str, str] = {}

    def slot(match: re.Match[str]) -> str:
        if match[1] not in values:
            return match[0]
        numbers[key := f"@{len(numbers)}@"] = filled(match[0], values)
        return rf"{{\text{{{key}}}}}"

    slotted = _SLOT.sub(slot, one_line(latex))
    try:
        if len(re.findall(r"(?<!\\)\{", latex)) != len(re.findall(r"(?<!\\)\}", latex)):
            raise ValueError
        math = convert_to_element(slotted)
    except Exception:  # The converter's errors share no other base.
        raise ValueError(f"cannot typeset ${latex}$. Check its braces and arguments") from None
    if is_display:
        math.set("displaystyle", "true")
    return _markup(math, numbers)


def _markup(element: Element, numbers: dict[str, str], follows_sign: bool = False) -> Markup:
    text, tag = html.unescape(element.text or ""), element.tag
    if re.fullmatch(r"\\[A-Za-z]+", text):
        raise ValueError(f"a formula has the unknown command {text}")
    if text in numbers:
        text, tag = numbers[text], "mn"
    attributes = {name: value for name, value in element.items() if _LAYOUT.fullmatch(name)}
    # The space around log₂ goes outside its subscript.
    name = html.unescape(element[0].text or "") if tag == "msub" else text
    if tag in ("mi", "mo", "msub") and name in _CLASSES and (tag != "mo" or name == "′"):
        attributes["class"] = _CLASSES[name]
    if text == "−" and follows_sign:
        attributes["form"] = "prefix"
    written = Markup("").join(Markup(' {}="{}"').format(*pair) for pair in attributes.items())
    inner, before = escape(text), ""
    for child in element:
        inner += _markup(child, numbers, follows_sign=before in ("=", "(", "|", ",", "≈"))
        before = html.unescape(child.text or "")
    return Markup("<{0}{1}>{2}</{0}>").format(tag, written, inner)
