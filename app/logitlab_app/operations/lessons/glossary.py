"""The glossary."""

from pydantic import Field

from logitlab_app import i18n
from logitlab_app.glossary import terms_in
from logitlab_app.operations.fields import Output


class GlossaryTerm(Output):
    id: str = Field(description="The same in every language.")
    name: str
    also: list[str] = Field(description="Other words that this entry explains.")
    meaning: str
    lesson: str = Field(description="The id of the lesson that teaches it.")


def glossary() -> list[GlossaryTerm]:
    """Each term that the pages explain, in the language of the request."""
    return [GlossaryTerm(**term) for term in terms_in(i18n.language.get())]
