"""Bring each translation file up to date with the source: python -m tools.catalogue"""

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from logitlab_app import i18n
from logitlab_app.pages.assets import ROOT

READERS = [
    ("app/**.py", "python"),
    ("core/**.py", "python"),
    ("templates/**.html", "jinja2"),
    ("static/**.js", "javascript"),
]
OPTIONS: dict[str, dict[str, object]] = {
    "static/**.js": {"parse_template_string": True},
    "templates/**.html": {"silent": "false"},
}
# For each function, which argument is the text.
MARKERS = dict.fromkeys(("_", "t", "gettext", "translatable"), (1,)) | dict.fromkeys(
    ("Message", "InputError", "explained"), (2,)
)


def source_texts() -> dict[str, set[str]]:
    """Each text that people read, with the files that use it."""
    texts: dict[str, set[str]] = {}
    for file, _, text, *_ in extract_from_dir(ROOT, READERS, OPTIONS, MARKERS):
        texts.setdefault(str(text), set()).add(file.replace("\\", "/"))
    return texts


def update(language: str) -> None:
    """New texts get an empty translation, and unused ones go."""
    old, new = i18n.translations(language), Catalog(language, project="logitlab", fuzzy=False)
    for text, files in source_texts().items():
        new.add(text, old.get(text, ""), [(file, 0) for file in sorted(files)]).flags.clear()
    with (i18n.LOCALE_DIR / f"{language}.po").open("wb") as file:
        file.write(b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n')
        write_po(file, new, width=100, omit_header=True, include_lineno=False, sort_by_file=True)


if __name__ == "__main__":
    for code in i18n.LANGUAGE_NAMES.keys() - {"en"}:
        update(code)
