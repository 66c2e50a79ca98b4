import pytest

from logitlab_app.glossary import all_terms
from logitlab_app.lessons.course import all_lessons


def test_every_term_leads_to_a_lesson():
    assert {term.lesson for term in all_terms()} <= {lesson.id for lesson in all_lessons()}


@pytest.mark.parametrize(("language", "name"), [("en", "gradient"), ("ko", "기울기")])
def test_the_api_serves_the_glossary_and_no_word_has_two_entries(client, language, name):
    terms = client.get("/api/v1/glossary", headers={"Accept-Language": language}).json()
    assert {term["id"]: term["name"] for term in terms}["gradient"] == name
    words = [word.lower() for term in terms for word in (term["name"], *term["also"])]
    assert len(words) == len(set(words))
