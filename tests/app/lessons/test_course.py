"""The built-in course: its numbers are the engine's, and nothing is used before it is taught."""

import json
import re

import pytest

from logitlab_app.glossary import all_terms
from logitlab_app.lessons.course import all_lessons
from logitlab_app.lessons.files import lesson_files
from logitlab_app.lessons.placeholders import PLACEHOLDER
from logitlab_app.lessons.trial import try_lesson
from logitlab_app.lessons.vocabulary import FILE
from logitlab_app.pages.course import open_course
from logitlab_app.pages.rendering import render
from logitlab_app.storage import Storage
from tools.public_data import PULSAR_FILE

LESSONS = {lesson.id: lesson for lesson in all_lessons()}
each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
each_language = pytest.mark.parametrize("language", ["en", "ko"])
NUMBER = re.compile(r"(?<![\w.])(\d+\.\d+|\d+(?=\\?%))(\\?%)?", re.ASCII)
# A link's address, and a slip that is quoted.
NOT_OURS = re.compile(r"\]\([^)]*\)|^> \*\*.*“.*”", re.MULTILINE)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    pulsars = PULSAR_FILE if PULSAR_FILE.exists() else None
    return open_course(None, Storage(tmp_path_factory.mktemp("data"), pulsars))


def texts_of(step, with_choices=True):
    own = [step.text, step.caption, step.question, step.hint, step.task, step.reason, *step.fields]
    own += [choice.reply for choice in step.choices]
    own += [choice.text for choice in step.choices if with_choices]
    return [texts for texts in own if texts]


@each_lesson
def test_it_has_no_fault(course, lesson):
    assert try_lesson(lesson, course.engine) == []


@each_lesson
@each_language
def test_its_page_is_whole(course, lesson, language):
    page = render(course.solution(lesson), language, False, "", course)
    article = re.sub(r"<[^>]*>", "", page[page.index("<article") : page.index("</article>")])
    assert not re.findall(r".{0,20}(?:\*\*|\$|\\[a-z]+|\{\w+[%:\d]*\}).{0,20}", article)
    paths = {one.path for one in all_lessons()} | {"lessons"}
    assert set(re.findall(r'href="\./(lesson[\w-]*)', page)) <= paths


@each_lesson
def test_it_is_in_both_languages(lesson):
    prose = [texts for step in lesson.steps for texts in texts_of(step, with_choices=False)]
    for texts in (lesson.title, lesson.about, lesson.part, *prose):
        has_words = re.search(r"[a-z]{4}", re.sub(r"\$[^$]+\$", "", texts["en"]))
        assert re.search("[가-힣]", texts["ko"]) or not has_words, texts["en"]


@each_lesson
def test_the_engine_finds_right_the_one_choice_that_gets_no_reply(course, lesson):
    for step, rounds in zip(lesson.steps, course.solution(lesson).rounds, strict=True):
        if step.choices and not step.vary:
            unanswered = [at for at, choice in enumerate(step.choices) if not choice.reply]
            assert unanswered == [rounds[0].right], step.question["en"]


@each_lesson
def test_every_decimal_and_percentage_is_the_engines_or_was_given_to_it(course, lesson):
    solution = course.solution(lesson)
    values = [solution.facts, *(rounds[0].values for rounds in solution.rounds if rounds)]
    checks = [*lesson.facts, *(step.check for step in lesson.steps if step.check)]
    given = [[step.state, step.goal, step.tolerance] for step in lesson.steps]
    source = json.dumps([values, given, [check.body for check in checks]])
    known = {float(number) for number in re.findall(r"\d+\.?\d*(?:e-?\d+)?", source)}
    known |= {1 - number for number in known if number < 1} | {0, 0.5, 1}

    def is_known(written, is_percent):
        # Half of its last digit.
        slack = 0.500001 * 10 ** -len(written.partition(".")[2])
        return any(abs(float(written) - one * (100 if is_percent else 1)) <= slack for one in known)

    unchecked = {
        written + percent
        for step in lesson.steps
        for texts in texts_of(step, with_choices=False)
        for text in texts.values()
        for written, percent in NUMBER.findall(NOT_OURS.sub("", text))
        if not is_known(written, percent)
    }
    assert not unchecked


def first_use(term, lesson, language):
    words = "|".join(map(re.escape, [term.name[language], *term.also.get(language, [])]))
    ending = r"s?(?![a-z])" if language == "en" else r"(?![a-z])"
    longer = [one.name[language] for one in all_terms() if one is not term]
    longer = [name for name in longer if re.search(words, name, re.IGNORECASE)]
    for texts in (texts for step in lesson.steps for texts in texts_of(step)):
        # A link points ahead, and does not use what it names.
        text = re.sub(r"\[[^\]]*\]\([^)]*\)|\\[a-z]+", "", PLACEHOLDER.sub("", texts[language]))
        text = " ".join(text.lower().split())
        for phrase in (*term.unless.get(language, []), *longer):
            text = text.replace(phrase.lower(), "")
        if found := re.search(rf".{{0,25}}(?<![a-z가-힣])({words}){ending}.{{0,25}}", text, re.I):
            return found[0]
    return None


# The opening article teaches all that it uses.
@pytest.mark.parametrize("name", [name for name in LESSONS if name != "explained"])
@each_language
def test_no_term_is_used_before_the_lesson_that_teaches_it(name, language):
    later = list(LESSONS)[list(LESSONS).index(name) + 1 :]
    early = {
        term.id: use
        for term in all_terms()
        if term.lesson in later and (use := first_use(term, LESSONS[name], language))
    }
    assert not early


@pytest.mark.parametrize("term", all_terms(), ids=lambda term: f"{term.lesson}-{term.id}")
def test_a_term_is_met_in_the_lesson_that_it_leads_to(term):
    assert first_use(term, LESSONS[term.lesson], "en")
    assert first_use(term, LESSONS[term.lesson], "ko")


@each_lesson
def test_a_question_that_stays_keeps_its_edition(lesson):
    released = json.loads(FILE.with_name("released.json").read_bytes()).get(lesson.id, [])
    kept = [step.same_as for step in lesson.steps if step.same_as]
    assert set(kept) <= set(released)
    assert len(kept) == len(set(kept))


def test_the_files_are_named_after_their_lessons():
    assert [path.stem[3:] for path in lesson_files(FILE.parent)] == list(LESSONS)
