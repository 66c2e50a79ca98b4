"""Writes what lessons may say of each page. Run `python -m tools.lesson_pages`; it needs node."""

import json
import re
import subprocess
from typing import Any

from logitlab_app.lessons import Course
from logitlab_app.lessons.format import Lesson
from logitlab_app.lessons.vocabulary import FILE
from logitlab_app.pages.assets import ROOT
from logitlab_app.pages.rendering import PAGES, render

SCRIPT = """
const [settings, ...names] = process.argv.slice(1);
globalThis.document = {
  documentElement: { dataset: {} },
  getElementById: (id) => ({ textContent: id === "settings" ? settings : "{}" }),
};
const { toJson } = await import("./static/shared/ui/numbers.js");
const { LINK_VERSION } = await import("./static/shared/state/schema.js");
const pages = {};
for (const name of names) {
  const { TABLE, PRESETS } = await import(`./static/pages/${name}/state.js`);
  const column = (pick) =>
    Object.fromEntries(Object.entries(TABLE).map(([k, row]) => [k, pick(row)]));
  pages[name] = {
    link_version: LINK_VERSION,
    examples: Object.fromEntries(PRESETS.map(({ id, state }) => [id, state])),
    defaults: column(([initial]) => initial),
    rules: column(([, check]) => check.rule ?? null),
  };
}
console.log(toJson(pages));
"""


def describe_pages() -> dict[str, Any]:
    pages = [
        page for page in PAGES if (ROOT / "static" / "pages" / page.name / "state.js").exists()
    ]
    # The real lessons cannot be read without the file that is being made.
    steps = [{"question": "?", "answer": 0}]
    course = Course(
        [Lesson.model_validate({"id": "a", "title": "A", "about": "A", "steps": steps})], []
    )
    markup = {page.name: render(page, "en", False, "", course=course) for page in pages}
    settings = re.findall(r'id="settings">(.*?)</script>', markup["train"], re.DOTALL)[0]
    command = ["node", "--input-type=module", "-e", SCRIPT, settings, *markup]
    scripts = json.loads(subprocess.check_output(command, cwd=ROOT))
    return {
        page.name: {
            "path": page.path,
            "controls": sorted(set(re.findall(r'data-control="([^"]+)"', markup[page.name]))),
            **scripts[page.name],
        }
        for page in pages
    }


if __name__ == "__main__":
    FILE.write_text(json.dumps(describe_pages(), indent=1) + "\n", encoding="utf-8")
