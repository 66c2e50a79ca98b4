"""LaTeX to MathML, with slots that the page fills with live numbers."""

import re
from functools import cache

from latex2mathml.converter import convert
from markupsafe import Markup

_TOUCH_UPS = (
    (r"<mtext>@([\w.]+)@</mtext>", r'<mn data-slot="\1">…</mn>'),
    (r"<math ", r'<math displaystyle="true" '),
    # Browsers leave out what TeX does by itself: tight signs, spaced names and a script prime.
    (r"((?:&#x0003D;|&#x00028;|&#x0007C;)</mo>)<mo>(&#x02212;)", r'\1<mo form="prefix">\2'),
    (r"<mi>(ln|log)</mi>", r'<mi class="name">\1</mi>'),
    (r"<mi>(&#x02032;)", r'<mi class="prime">\1'),
)


@cache
def formula(latex: str) -> Markup:
    r"""`\slot{name}` becomes an element with `data-slot="name"`."""
    mathml = convert(re.sub(r"\\slot\{([\w.]+)\}", r"\\text{@\1@}", latex))
    for pattern, replacement in _TOUCH_UPS:
        mathml = re.sub(pattern, replacement, mathml)
    return Markup(mathml)
