"""Writes what lessons may say of pages and figures: `python -m tools.lesson_pages`, with node."""

import json
import re
import subprocess
from typing import Any

from logitlab_app.lessons.vocabulary import FILE
from logitlab_app.pages.assets import ROOT
from logitlab_app.pages.rendering import PAGES, render

SCRIPT = """
const [settings, ...names] = process.argv.slice(1);
globalThis.addEventListener = () => {};
globalThis.document = {
  documentElement: { dataset: {} },
  getElementById: (id) => ({ textContent: id === "settings" ? settings : "{}" }),
};
const { toJson } = await import("./static/shared/ui/numbers.js");
const { LINK_VERSION } = await import("./static/shared/state/schema.js");
const { NAMES, loadFigure } = await import("./static/figures/index.js");
function describe(table) {
  const column = (pick) =>
    Object.fromEntries(Object.entries(table).map(([k, row]) => [k, pick(row)]));
  return {
    defaults: column(([initial]) => initial),
    rules: column(([, check]) => check.rule ?? null),
  };
}
const [pages, figures] = [{}, {}];
for (const name of names) {
  const { TABLE, PRESETS } = await import(`./static/pages/${name}/state.js`);
  const examples = Object.fromEntries(PRESETS.map(({ id, state }) => [id, state]));
  pages[name] = { link_version: LINK_VERSION, examples, ...describe(TABLE) };
}
for (const name of NAMES) {
  const { table, page, controls, parts } = await loadFigure(name);
  figures[name] = { path: page.path, controls: Object.keys(controls), parts, ...describe(table) };
}
console.log(toJson({ pages, figures }));
"""


def describe_pages() -> dict[str, Any]:
    pages = [
        page for page in PAGES if (ROOT / "static" / "pages" / page.name / "state.js").exists()
    ]
    markup = {page.name: render(page, "en", False, "") for page in pages}
    settings = re.findall(r'id="settings">(.*?)</script>', markup["train"], re.DOTALL)[0]
    command = ["node", "--input-type=module", "-e", SCRIPT, settings, *markup]
    scripts = json.loads(subprocess.check_output(command, cwd=ROOT))
    figures = scripts["figures"]

    def controls(html: str) -> list[str]:
        placed = re.findall(r'data-figure="([^"]+)"', html)
        parts = (part for name in placed for part in figures[name]["parts"])
        return sorted({*re.findall(r'data-control="([^"]+)"', html), *parts})

    described = {
        page.name: {
            "path": page.path,
            "controls": controls(markup[page.name]),
            **scripts["pages"][page.name],
        }
        for page in pages
    }
    return {"pages": described, "figures": figures}


if __name__ == "__main__":
    FILE.write_text(json.dumps(describe_pages(), indent=1) + "\n", encoding="utf-8")
