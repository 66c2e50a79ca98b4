"""The maths font with only what a site can show, which is a tenth of the whole."""

import html
from pathlib import Path

from fontTools import subset

# Formulas that are typeset from what a user types: ASCII, Greek, operators, and the italic forms.
_ALWAYS = subset.parse_unicodes("20-7E,391-3C9,210E,2200-222F,1D434-1D467,1D6E2-1D71B")


def trim_font(font: Path, folder: Path) -> None:
    """Keep the characters of the pages and scripts in `folder`."""
    sources = [*folder.glob("*.html"), *folder.glob("static/**/*.js")]
    text = "".join(
        path.read_text(encoding="utf-8") for path in sources if "vendor" not in path.parts[-2:]
    )
    options = subset.Options(hinting=False, layout_features=["*"], name_IDs=["*"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=_ALWAYS, text="".join(set(html.unescape(text))))
    with subset.load_font(font, options, lazy=False) as trimmed:
        subsetter.subset(trimmed)
        trimmed.save(font)
