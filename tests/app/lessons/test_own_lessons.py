import json
import re
import shutil

import pytest
from scipy.special import softmax

from logitlab_app.command import main
from logitlab_app.lessons.course import all_lessons
from logitlab_app.lessons.format import Step
from logitlab_app.lessons.typesetting import typeset
from logitlab_app.lessons.vocabulary import FILE
from logitlab_app.pages.course import open_course
from logitlab_app.pages.rendering import render
from logitlab_app.storage import Storage
from tests.app.lessons.example import EXAMPLE, NUMBERS
from tools.lesson_pages import describe_pages


@pytest.fixture
def load(tmp_path):
    def course_with(content):
        (tmp_path / "a.toml").write_bytes(content.encode() if isinstance(content, str) else content)
        return open_course(tmp_path, Storage(tmp_path / "data"))

    return course_with


def test_the_list_of_pages_matches_the_scripts(do_without):
    if not shutil.which("node"):
        do_without("node is not installed")
    assert json.loads(FILE.read_bytes()) == describe_pages(), "Run python -m tools.lesson_pages"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_guides_example_loads_as_windows_saves_it(load, encoding):
    course = load(EXAMPLE.replace("\n", "\r\n").encode(encoding))
    assert course.faults == []
    (lesson,) = course.own
    assert lesson.title["ko"] == "Week 1: the sigmoid"
    task = lesson.steps[2]
    assert (task.page, task.state, task.goal) == ("sigmoid", {"logit": 3}, {"logit": 0})


def page_of(course):
    assert course.faults == []
    return render(course.solution(course.own[0]), "en", False, "", course)


def test_the_engine_fills_in_facts_and_marks_each_round_of_practice(load):
    course = load(f'id = "a"\ntitle = "A"\nabout = "B"\n{NUMBERS}')
    assert "entropy of 1.5 bits" in page_of(course)
    assert "The first gets 0.88, which is 88%." in page_of(course)
    (rounds,) = course.solution(course.own[0]).rounds
    assert rounds[0].numbers == {"first": 2, "second": 0}
    assert len({str(one.numbers) for one in rounds}) == len(rounds) == 6
    for one in rounds:
        assert one.answers == pytest.approx(softmax(list(one.numbers.values())))


def test_markdown_is_typeset_and_its_html_and_scripts_stay_text(load, tmp_path):
    (tmp_path / "동전 1.png").write_bytes(b"coin")
    text = "**a** $x_1 * y_1$ <img src=x> [b](javascript:c) [d](loss#v=3) ![e](<동전 1.png>)"
    page = page_of(load(EXAMPLE.replace("Drag the dot along it.", text)))
    assert "<strong>a</strong> <math><mrow><msub>" in page
    assert "&lt;img src=x&gt; [b](javascript:c)" in page
    assert '<a href="./loss#v=3">d</a> <img src="data:image/png;base64,Y29pbg==" alt="e"' in page


@pytest.mark.parametrize("name", ["2주차", "Week 1", "a/../b", "CON", "x" * 300])
def test_any_id_has_an_address_of_its_own(make_client, tmp_path, name):
    (tmp_path / "a.toml").write_text(EXAMPLE.replace("week-1", name), encoding="utf-8")
    client = make_client(lessons_dir=tmp_path)
    path = re.search(r'href="\./(lesson_\w{12})"', client.get("/lessons").text)[1]
    assert '<meta property="og:title" content="Week 1: the sigmoid">' in client.get(f"/{path}").text
    assert client.get("/lesson-absent").status_code == 404


def test_no_site_is_built_without_the_lecturers_lessons(tmp_path, monkeypatch):
    (tmp_path / "a.toml").write_text("id =")
    for folder, cause in ((tmp_path, "a.toml: not valid"), (tmp_path / "absent", "cannot open")):
        monkeypatch.setenv("LOGITLAB_LESSONS_DIR", str(folder))
        with pytest.raises(SystemExit, match=cause):
            main(["site", str(tmp_path / "public")])
    assert not (tmp_path / "public").exists()


def test_a_goal_past_the_end_of_the_race_is_named(load):
    step = '[[steps]]\npage = "train"\nquestion = "?"\nanswer = 1\ntask = "Play."\ngoal.step = '
    assert load(EXAMPLE + step + "600").faults == []
    (fault,) = load(EXAMPLE + step + "900").faults
    assert (fault.step, "cannot be finished" in fault.cause) == (4, True)


def test_files_are_ordered_by_the_numbers_in_their_names(tmp_path):
    for name in ("week-10", "week-2", "week-1"):
        (tmp_path / f"{name}.toml").write_text(EXAMPLE.replace("week-1", name), encoding="utf-8")
    lessons = open_course(tmp_path, Storage(tmp_path / "data")).own
    assert [one.id for one in lessons] == ["week-1", "week-2", "week-10"]


def test_single_brackets_around_steps_are_named(load):
    (fault,) = load('id = "a"\ntitle = "A"\nabout = "B"\n[steps]\nquestion = "C"').faults
    assert "[[steps]]" in fault.cause


def test_the_built_in_lessons_pass_as_a_lecturers_own(tmp_path):
    for path in FILE.parent.glob("*.toml"):
        (tmp_path / path.name).write_bytes(path.read_bytes().replace(b'id = "', b'id = "my-', 1))
    course = open_course(tmp_path, Storage(tmp_path / "data"))
    assert course.faults == []
    assert len(course.lessons) == 2 * len(all_lessons())


@pytest.mark.parametrize(
    ("old", "new", "step", "cause"),
    [
        ('"week-1"', '"odds"', None, "already the id of a built-in lesson"),
        ("title =", "title.fr =", None, "unknown language 'fr'"),
        ('"Three cases in four."', r'"$\sigma$"', None, "single quotes"),
        ('"Three cases in four."', r'"$\frac{3}{4}$"', 2, "lost a backslash"),
        (r"\frac{1}", r"\frak{1}{", 1, "cannot typeset"),
        (r"\frac", r"\fraction", 1, r"unknown command \fraction"),
        (", right = true", "", 1, "mark one choice"),
        ('"Only 0 and 1"', "7", 1, "choices.3.text: write a text in quotes"),
        ("answer = 0.75", "", 2, "needs an answer"),
        ("answer = 0.75", "anser = 0.75", 2, "Did you mean 'answer'?"),
        ("/sigmoid#", "/sigmod#", 3, "unknown page 'sigmod'"),
        ("logit=3", "logti=3", 3, "unknown key 'logti'"),
        ("logit=3", "view=curvy", 3, "view needs one of"),
        ("logit=3", "logits=%5B1,", 3, "cut short"),
        ("logit=3", "logit=0", 3, "nothing to do"),
        ('control = "logit"', 'control = "dial"', 3, "unknown control 'dial'"),
        ('control = "logit"', 'hide = ["dial"]', 3, "hide: unknown control"),
        ('control = "logit"', 'example = "flat"', 3, "unknown example 'flat'"),
        ('control = "logit"', 'choices = [{ text = "a", above = 1 }]', 3, "0 choices are right"),
        ('path = "sigmoid"', 'path = "uploads"', 3, "unknown path"),
        ("logits = [0]", "logits = []", 3, "the engine refuses body.logits"),
        ("logits = [0]", "logits = 2020-01-01", 3, "check.body.logits"),
        ("probabilities.0", "probabilities.1", 3, "nothing at"),
        ("= {answer}$.", "$ {anser}", 3, "unknown value 'anser'"),
        ('figure = "sigmoid"', 'figure = "sigmod"', 1, "Did you mean 'sigmoid'?"),
        ('controls = ["logit"]', 'cover = ["dial"]', 1, "cover: unknown part"),
        ("Drag the dot along it.", "![a](../a.png)", 1, "not in the lesson's folder"),
        ("Drag the dot along it.", "![a](https://example.org/a.png)", 1, "not in the lesson's"),
        ("Drag the dot along it.", "![a](a.toml)", 1, "is not one of .png"),
        ("answer = 0.75", "answer = [0.75, 0.25]", 2, "Name each in fields"),
        ("answer = 0.75", "answer = 0.75\nvary.odds = [3]", 2, "vary needs a check"),
    ],
)
def test_a_fault_is_given_with_its_step_and_cause(load, old, new, step, cause):
    course = load(EXAMPLE.replace(old, new))
    assert course.lessons == all_lessons()
    assert (course.faults[0].file, course.faults[0].step) == ("a.toml", step)
    assert cause in course.faults[0].cause


def test_no_value_in_any_place_breaks_the_course(load):
    for line in re.finditer(r"^[\w.]+ = (.*)$", EXAMPLE, re.MULTILINE):
        for value in ("[]", "{}", "[{}]", "inf", "true", '""', '"//["', "{ a = [1] }"):
            course = load(EXAMPLE[: line.start(1)] + value + EXAMPLE[line.end(1) :])
            assert len(course.lessons) + len(course.left_out) == len(all_lessons()) + 1
            for lesson in course.own:
                render(course.solution(lesson), "en", False, "", course)


def test_a_goal_link_may_return_to_a_default_on_a_site():
    step = Step(
        question="?",
        answer=1,
        task="Go back.",
        state="https://example.org/lab/index.ko.html?hide=rate,more#v=2&data=xor&step=5",
        goal="https://example.org/lab/#v=2&data=xor",
    )
    assert (step.page, step.hide, step.goal) == ("", ["rate", "more"], {"step": 0})


def test_only_formulas_are_typeset_and_they_carry_no_links_or_styles():
    assert typeset("<b>$5 and $10</b>", {}) == "&lt;b&gt;$5 and $10&lt;/b&gt;"
    assert typeset(r"\$x\$", {}) == "$x$"
    markup = typeset(r"$\href{/a}{x} \style{top:0}{y} \text{<b>} {p%}$", {"p": 0.25})
    assert "<mtext>&lt;b&gt;</mtext>" in markup
    assert "<mn>25.0%</mn>" in markup
    assert not re.search("href|top:0", markup)


def test_a_broken_lesson_is_left_out_and_named(make_client, tmp_path, capsys):
    (tmp_path / "good.toml").write_text(EXAMPLE.replace("title =", "title.en ="))
    (tmp_path / "twin.toml").write_text(EXAMPLE)
    (tmp_path / "a&b.toml").write_bytes('id = "한"'.encode("cp949"))
    (tmp_path / "._good.toml").write_bytes(b"\0\5")
    client = make_client(lessons_dir=tmp_path)
    assert "twin.toml: id: 'week-1' is already the id of good.toml" in capsys.readouterr().err
    for language in ("en", "ko"):
        page = client.get(f"/lessons?lang={language}").text
        assert "<h3>Week 1: the sigmoid</h3>" in page
        assert ": a&amp;b.toml, twin.toml." in page
    assert make_client(lessons_dir=tmp_path / "absent").get("/lessons").status_code == 200


def test_the_command_fails_only_on_a_fault(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("LOGITLAB_DATA_DIR", str(tmp_path / "data"))
    with pytest.raises(SystemExit, match="holds no lesson"):
        main(["lessons", "check", str(tmp_path)])
    (tmp_path / "a.toml").write_text(EXAMPLE)
    for named in (tmp_path, tmp_path / "a.toml"):
        main(["lessons", "check", str(named)])
        assert capsys.readouterr().out == "Lessons ready: 1. Left out: 0.\n"
    (tmp_path / "a.toml").write_text(EXAMPLE.replace('l = "logit"', 'l = "logti"'))
    monkeypatch.setenv("LOGITLAB_LESSONS_DIR", str(tmp_path))
    with pytest.raises(SystemExit, match=r"^1$"):
        main(["lessons", "check"])
    assert "a.toml, step 3: unknown control 'logti'" in capsys.readouterr().out
