"""The HTML pages."""

import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from logitlab.losses import LOSSES, Loss
from logitlab.losses.formula import read_formula
from logitlab.messages import gettext, translatable
from logitlab.training.optimizers import OPTIMIZERS
from logitlab_app import i18n, limits
from logitlab_app.glossary import terms_in
from logitlab_app.lessons.course import Course
from logitlab_app.lessons.solving import Solution
from logitlab_app.pages.assets import ROOT, asset_url, imported_by
from logitlab_app.pages.formulas import formula
from logitlab_app.pages.lesson_writer import LessonWriter
from logitlab_app.storage.builtin import BUILTINS

# Plotly needs inline styles, and data and blob images for its exports.
CONTENT_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'"
)
# Any formula will do for the name and title of a typed loss.
SHOWN_LOSSES: list[Loss] = [*LOSSES.values(), read_formula("m").loss]
OLDEST_BROWSERS = json.loads(Path(__file__).with_name("oldest_browsers.json").read_bytes())


@dataclass(frozen=True)
class Page:
    name: str
    path: str
    title: str


@dataclass(frozen=True)
class Site:
    """Pages as plain files, whose engine runs in the browser."""

    engine: str
    """Its version."""
    has_pulsars: bool

    def ending(self, language: str) -> str:
        return ".html" if language == "en" else f".{language}.html"

    def file_of(self, path: str, language: str) -> str:
        return (path or "index") + self.ending(language)

    def replies_of(self, file: str) -> str:
        """For both languages. Kept with the engine that gave them, so that no cache mixes two."""
        return f"engine/{self.engine}/replies/{file.partition('.')[0]}.json"


LEARN = Page("lessons", "lessons", translatable("Learn"))
PLAYGROUND = (
    Page("train", "", translatable("Train")),
    Page("sigmoid", "sigmoid", translatable("Sigmoid")),
    Page("loss", "loss", translatable("Loss")),
    Page("entropy", "entropy", translatable("Entropy")),
    Page("divergence", "divergence", translatable("Cross-entropy")),
    Page("digits", "digits", translatable("Digits")),
    Page("text", "text", translatable("Text")),
)
TOOLS = (
    Page("data", "data", translatable("Data")),
    Page("stability", "stability", translatable("Stability")),
)
PAGES = (LEARN, *PLAYGROUND, *TOOLS)

templates = Environment(
    loader=FileSystemLoader(ROOT / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals.update(
    _=gettext,
    asset=asset_url,
    content_policy=CONTENT_POLICY,
    oldest_browsers=OLDEST_BROWSERS,
    formula=formula,
    learn=LEARN,
    playground=PLAYGROUND,
    tools=TOOLS,
    builtins=BUILTINS,
    limits=limits,
    losses=SHOWN_LOSSES,
    language_names=i18n.LANGUAGE_NAMES,
    glossary=terms_in,
)


def _script_messages(language: str, modules: list[str]) -> dict[str, str]:
    files = {f"static/{name}" for name in modules}
    return {
        entry.msgid: entry.msgstr
        for entry in i18n.catalogue(language)
        if any(file in files for file, _ in entry.occurrences)
    }


def _script_settings(upload_bytes: int) -> dict[str, object]:
    """What static/shared/state/settings.js reads."""
    losses = [
        {
            "name": loss.name,
            "title": gettext(loss.title),
            "isCompared": loss.is_compared,
            "isMistakeDriven": loss.is_mistake_driven,
        }
        for loss in SHOWN_LOSSES
    ]
    optimizers = [
        {
            "name": optimizer.name,
            "title": gettext(optimizer.title),
            "hasRate": optimizer.has_rate,
            "isAdaptive": any(moment.power == 2 for moment in optimizer.moments),
            "suits": [loss.name for loss in SHOWN_LOSSES if optimizer.suits(loss)],
        }
        for optimizer in OPTIMIZERS.values()
    ]
    sizes = {"uploadBytes": upload_bytes, "bodyBytes": limits.BODY_BYTES}
    return {"losses": losses, "optimizers": optimizers, "limits": sizes}


@lru_cache(maxsize=512)
def render(
    shown: Page | Solution,
    language: str,
    is_chosen: bool,
    network_origin: str,
    course: Course | None = None,
    site: Site | None = None,
    base: str = "",
) -> str:
    """A page or a lesson. `base` is the address of the home page, where that is known."""
    i18n.use(language)
    # A language that was chosen, not detected, has to travel with every link.
    query = f"?lang={language}" if is_chosen else ""

    def link_to(path: str) -> str:
        return site.file_of(path, language) if site else path + query

    page = shown if isinstance(shown, Page) else Page("lesson", shown.lesson.path, LEARN.title)
    steps = [] if isinstance(shown, Page) else shown.lesson.steps
    scripts = [f"pages/{page.name}/main.js", *(f"figures/{s.figure}.js" for s in steps if s.figure)]
    modules = imported_by(*scripts, *(["shared/net/offline.js"] if site else []))
    upload_bytes = limits.SITE_UPLOAD_BYTES if site else limits.UPLOAD_BYTES
    return templates.get_template(f"{page.name}.html").render(
        page=page,
        modules=modules,
        course=course,
        solution=shown,
        write=LessonWriter(language, link_to),
        base=base,
        language=language,
        site=site,
        upload_bytes=upload_bytes,
        settings=_script_settings(upload_bytes),
        link_to=link_to,
        network_origin=network_origin,
        messages=_script_messages(language, modules),
    )
