"""Writes the Text page's default texts from lessons' prose: `python -m tools.lesson_texts`.

Links and lessons quote numbers from these files, so they do not follow a lesson that is reworded.
"""

import re
import tomllib
from importlib.resources import files
from pathlib import Path

from logitlab_app.i18n import LANGUAGE_NAMES
from logitlab_app.storage.prose import file_of

TRAINING = ("decision", "odds", "codes", "cross-entropy", "label", "likelihood", "stall", "softmax")
NEW = ("entropy",)


def paragraphs(name: str, language: str) -> list[str]:
    """A sentence with a formula or a computed value is left out whole, so the rest still reads."""
    (file,) = Path(str(files("logitlab_app.lessons"))).glob(f"[0-9][0-9]-{name}.toml")
    steps = tomllib.loads(file.read_text(encoding="utf-8"))["steps"]
    text = "\n".join(step["text"][language] for step in steps if "text" in step)
    text = re.sub(r"\[([^]]*)]\([^)]*\)", r"\1", text).replace("*", "")
    text = re.sub(r"\$\$[^$]+\$\$|\$[^$]+\$", "$", text)
    lines = (re.sub(r"^(-|\d+\.) ", "", line) for line in text.splitlines())
    kept = (
        " ".join(s for s in re.split(r"(?<=[.?!]) ", line) if re.fullmatch(r"[^$#{|`=]+[.?!]", s))
        for line in lines
    )
    return list(filter(None, kept))


if __name__ == "__main__":
    for language in LANGUAGE_NAMES:
        parts = (
            "\n".join(line for name in names for line in paragraphs(name, language))
            for names in (TRAINING, NEW)
        )
        file_of(language).write_text("\n\n".join(parts) + "\n", encoding="utf-8", newline="\n")
