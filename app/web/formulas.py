"""LaTeX to MathML, with slots that the page fills with live numbers."""

import re
from functools import cache

from latex2mathml.converter import convert
from markupsafe import Markup


@cache
def formula(latex: str, *, block: bool = False) -> Markup:
    r"""`\slot{name}` becomes an element with `data-slot="name"`."""
    marked = re.sub(r"\\slot\{([\w.]+)\}", r"\\text{@\1@}", latex)
    mathml = convert(marked, display="block" if block else "inline")
    return Markup(re.sub(r"<mtext>@([\w.]+)@</mtext>", r'<mn data-slot="\1">…</mn>', mathml))
