import re

import pytest

from logitlab_app import i18n
from logitlab_app.pages.rendering import PAGES
from tools.catalogue import source_texts

HANGUL = re.compile("[가-힣]")
SAME_IN_KOREAN = {"XOR", "MSE", "SGD", "Adam"}


def placeholders(text):
    return set(re.findall(r"\{\w+\}", text))


def test_every_text_is_translated():
    """After changing a text, run `python -m tools.catalogue` and fill in ko.po."""
    entries = {entry.msgid: entry for entry in i18n.catalogue("ko")}
    # The files decide which translations the pages' scripts are sent.
    assert {
        text: {file for file, _ in e.occurrences} for text, e in entries.items()
    } == source_texts()
    for text, entry in entries.items():
        assert HANGUL.search(entry.msgstr) or text in SAME_IN_KOREAN, text
        assert placeholders(entry.msgstr) == placeholders(text), text


@pytest.mark.parametrize(
    ("query", "accepted", "language"),
    [
        ("", "ko-KR,ko;q=0.9,en;q=0.8", "ko"),
        ("", "de,en;q=0.7,ko;q=0.3", "en"),
        ("", "fr", "en"),
        ("?lang=en", "ko", "en"),
        ("?lang=ko", "en", "ko"),
    ],
)
def test_the_language_follows_the_browser_unless_it_is_chosen(client, query, accepted, language):
    for page in PAGES:
        markup = client.get(f"/{page.path}{query}", headers={"accept-language": accepted}).text
        assert f'<html lang="{language}">' in markup


def test_errors_are_translated(client):
    reply = client.post("/api/v1/entropy?lang=ko", json={"p": [0.3, 0.3]})
    assert HANGUL.search(reply.json()["detail"][0]["msg"])
