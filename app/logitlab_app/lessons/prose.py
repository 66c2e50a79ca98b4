"""A step's text, from Markdown with formulas and images. HTML in it stays text."""

import base64
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from logitlab_app.lessons.placeholders import filled
from logitlab_app.lessons.typesetting import FORMULA, formula

MAX_IMAGE_BYTES = 2_000_000
_IMAGE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp"}
_IMAGE_TYPES[".svg"] = "svg+xml"


def prose(text: str, values: dict[str, Any], folder: Path, link_to: Callable[[str], str]) -> Markup:
    """`link_to` gives the address of a page or a lesson from its path."""
    tokens = _MARKDOWN.parse(text)
    for token in (child for block in tokens for child in block.children or ()):
        if token.type == "image":
            token.attrs["src"] = _embedded(folder, unquote(str(token.attrs["src"])))
        elif own := re.fullmatch(r"(?:\./|(\w[\w-]*))(#.*)?", str(token.attrs.get("href", ""))):
            token.attrs["href"] = f"./{link_to(own[1] or '')}{own[2] or ''}"
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, values))


def _embedded(folder: Path, name: str) -> str:
    """An image goes into the page itself, so it works on a site and without a connection."""
    path = (folder / name).resolve()
    if not (path.is_relative_to(folder.resolve()) and path.is_file()):
        raise ValueError(f"the image {name!r} is not in the lesson's folder")
    if path.suffix.lower() not in _IMAGE_TYPES:
        raise ValueError(f"the image {name!r} is not one of {', '.join(_IMAGE_TYPES)}")
    if path.stat().st_size > MAX_IMAGE_BYTES:
        raise ValueError(f"the image {name!r} is larger than {MAX_IMAGE_BYTES:,} bytes")
    content = base64.b64encode(path.read_bytes()).decode()
    return f"data:image/{_IMAGE_TYPES[path.suffix.lower()]};base64,{content}"


def _read_formula(state: StateInline, is_silent: bool) -> bool:
    match = FORMULA.match(state.src, state.pos, state.posMax)
    if not match or match[1]:
        return False
    if not is_silent:
        token = state.push("formula", "math", 0)
        token.content, token.block = match[2] or match[3], bool(match[2])
    state.pos = match.end()
    return True


def _write_formula(_: Any, tokens: Sequence[Token], at: int, __: Any, values: Any) -> str:
    math = formula(tokens[at].content, values, tokens[at].block)
    return f'<span class="display">{math}</span>' if tokens[at].block else str(math)


def _write_text(_: Any, tokens: Sequence[Token], at: int, __: Any, values: Any) -> str:
    return str(escape(filled(tokens[at].content, values)))


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.inline.ruler.before("escape", "formula", _read_formula)
_MARKDOWN.add_render_rule("formula", _write_formula)
_MARKDOWN.add_render_rule("text", _write_text)
