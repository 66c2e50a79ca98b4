"""Reads a step's state and goal from links that were copied from a page."""

import json
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from logitlab_app.lessons.vocabulary import PageWords, page_named

# These pages once opened on these examples, and steps that name none were written for them.
FORMER_DEFAULTS = {"entropy": "uneven", "divergence": "overconfident"}


def with_links_read(given: dict[str, Any]) -> dict[str, Any]:
    step = dict(given)
    if "page" in step:
        step["page"] = page_named(step["page"]).path
    if isinstance(step.get("state"), str):
        page, query, step["state"] = _read(step, "state")
        step.setdefault("example", query.get("example", ""))
        step.setdefault("hide", [name for name in query.get("hide", "").split(",") if name])
    if isinstance(step.get("goal"), str):
        page, query, values = _read(step, "goal")
        start = whole_state(page, step.get("example"), step.get("state"))
        end = whole_state(page, query.get("example"), values)
        step["goal"] = {key: value for key, value in end.items() if value != start.get(key)}
        if not step["goal"]:
            raise ValueError("goal: the link is the same as the state, so there is nothing to do")
    return step


def example_of(page: PageWords, named: object) -> str:
    return str(named or FORMER_DEFAULTS.get(page.path, ""))


def whole_state(page: PageWords, example: object, values: object) -> dict[str, Any]:
    """Links leave defaults out."""
    own = values if isinstance(values, dict) else {}
    return page.defaults | page.examples.get(example_of(page, example), {}) | own


def _read(step: dict[str, Any], key: str) -> tuple[PageWords, dict[str, str], dict[str, Any]]:
    """Also sets the step's page, if it has none."""
    try:
        link = urlsplit(step[key].strip())
        # A site's pages are files, such as loss.html.
        name = link.path.rpartition("/")[2].partition(".")[0]
        page = page_named("" if name == "index" else name)
        if step.setdefault("page", page.path) != page.path:
            raise ValueError("the link is to another page than the step's")
        query = dict(parse_qsl(link.query))
        if page.path in FORMER_DEFAULTS and ("v", page.link_version) in parse_qsl(link.fragment):
            query.setdefault("example", "weather")
        return page, query, _values(page, link.fragment)
    except ValueError as error:
        raise ValueError(f"{key}: {error}") from None


def _values(page: PageWords, fragment: str) -> dict[str, Any]:
    written = dict(parse_qsl(fragment, keep_blank_values=True))
    # Version 2 has the same keys.
    if written and written.pop("v", None) not in ("2", page.link_version):
        raise ValueError("the link is of another version. Open it, and copy it again")
    try:
        return {
            key: text if isinstance(page.defaults.get(key, ""), str) else json.loads(text)
            for key, text in written.items()
        }
    except ValueError:
        raise ValueError("the link is damaged or cut short. Copy it again") from None
