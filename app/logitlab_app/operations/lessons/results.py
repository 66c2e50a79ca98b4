"""A class's first predictions, by student and by question."""

from bisect import bisect
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from logitlab.messages import InputError, Message, gettext
from logitlab_app import i18n, limits
from logitlab_app.operations.fields import Notice
from logitlab_app.operations.lessons.results_file import SavedResults, SavedStep, read_results
from logitlab_app.operations.lessons.results_models import (
    FirstPrediction,
    LeftOut,
    PresentLesson,
    QuestionResults,
    ResultsReply,
    ResultsRequest,
    StudentResults,
    WrongAnswer,
)

_Question = tuple[str, str]
"""A lesson's id and a step's edition, so a question that is moved is still the same one."""
_Key = tuple[str, str, int]
"""Those, and the number of the step, since a lesson may ask one question several times."""


@dataclass
class _File:
    name: str
    results: SavedResults
    steps: dict[_Key, SavedStep] = field(default_factory=dict)


@dataclass
class _Student:
    name: str
    browser: str
    files: list[str] = field(default_factory=list)
    steps: dict[_Key, SavedStep] = field(default_factory=dict)


@dataclass
class _Wording:
    title: str
    step: int
    question: str
    choices: dict[int, str]
    is_changed: bool = False

    def of(self, saved: SavedStep) -> str | None:
        return saved.answer if saved.choice is None else self.choices.get(saved.choice)


def class_results(request: ResultsRequest) -> ResultsReply:
    """Summarise the files that students saved on the Lessons page. Nothing is stored.

    A student can edit their file, so this is for feedback and is no proof for a grade.
    """
    files, left_out = [], []
    for file in request.files:
        try:
            files.append(_File(file.name, read_results(file.text)))
        except InputError as error:
            left_out.append(LeftOut(file=file.name, type=error.code, msg=str(error)))
    files.sort(key=lambda file: file.results.saved)
    _match_steps(files, request.lessons)
    students = _students(files)
    wordings = _wordings(files, request.lessons)
    too_many = InputError(
        "too_large", "These files hold {amount} different questions, and the limit is {limit}."
    )
    limits.require_within(len(wordings), limits.RESULT_QUESTIONS, too_many.at("files"))
    answers = (wordings[key].of(step) for one in students for key, step in one.steps.items())
    limits.require_repeatable(filter(None, answers), "files")
    return ResultsReply(
        students=_by_student(students, wordings),
        questions=_by_question(students, wordings),
        left_out=left_out,
    )


def _match_steps(files: list[_File], lessons: list[PresentLesson]) -> None:
    """Fills in each file's `steps`, by the step of today's lesson that each one answers."""
    answered = [_by_edition(file.results) for file in files]
    # Without the lesson, the file that has a question most often tells where it is asked.
    numbers: dict[_Question, list[int]] = {}
    for questions in answered:
        for question, steps in questions.items():
            if len(steps) > len(numbers.get(question, [])):
                numbers[question] = sorted(steps)
    present = defaultdict(list)
    for lesson in {lesson.id: lesson for lesson in lessons}.values():
        for number, step in enumerate(lesson.steps, 1):
            present[lesson.id, step.edition].append(number)
    numbers |= present
    for file, questions in zip(files, answered, strict=True):
        for question, steps in questions.items():
            moves = _moves(sorted(steps), numbers[question])
            file.steps |= {(*question, moves.get(old, old)): one for old, one in steps.items()}


def _by_edition(results: SavedResults) -> dict[_Question, dict[int, SavedStep]]:
    found: dict[_Question, dict[int, SavedStep]] = defaultdict(dict)
    for lesson in results.lessons:
        for step in lesson.steps:
            found[lesson.id, step.edition].setdefault(step.step, step)
    return found


def _moves(then: list[int], now: list[int]) -> dict[int, int]:
    """Where the steps that asked one question have gone. static/pages/lessons/progress.js agrees.

    If there are as many, they keep their order. Otherwise each stays, or takes the nearest.
    """
    if len(then) == len(now):
        return dict(zip(then, now, strict=True))
    moves, free = {}, sorted(set(now) - set(then))
    for old in sorted(set(then) - set(now))[: len(free)]:
        after = bisect(free, old)
        moves[old] = min(free[max(0, after - 1) : after + 1], key=lambda new: abs(new - old))
        free.remove(moves[old])
    return moves


def _students(files: list[_File]) -> list[_Student]:
    """The earliest file's prediction stands. A later one can only finish its step."""
    found: dict[tuple[str, str], _Student] = {}
    for file in files:
        name, browser = file.results.name, file.results.browser
        student = found.setdefault((name.casefold(), browser), _Student(name, browser))
        student.files.append(file.name)
        for key, step in file.steps.items():
            first = student.steps.setdefault(key, step)
            if first.right is None and first.meaning == step.meaning:
                first.right = step.right
    return [found[who] for who in sorted(found)]


def _wordings(files: list[_File], lessons: list[PresentLesson]) -> dict[_Key, _Wording]:
    """The answered questions in order, in the reader's language wherever that is to be had."""
    present = {
        (lesson.id, step.edition, number): _Wording(
            lesson.title, number, step.question, dict(enumerate(step.choices))
        )
        for lesson in lessons
        for number, step in enumerate(lesson.steps, 1)
    }
    titles = {lesson.id: lesson.title for lesson in lessons}
    known = set(titles)
    found: dict[_Key, _Wording] = {}
    for file in sorted(files, key=lambda file: file.results.language != i18n.language.get()):
        for saved in file.results.lessons:
            titles.setdefault(saved.id, saved.title)
        for key, step in file.steps.items():
            lesson, _, number = key
            own = _Wording(titles[lesson], number, step.question, {}, lesson in known)
            wording = found.setdefault(key, present.get(key, own))
            if step.choice is not None and step.answer is not None:
                wording.choices.setdefault(step.choice, step.answer)
    places = {lesson: place for place, lesson in enumerate(titles)}
    order = sorted(found, key=lambda key: (places[key[0]], found[key].step, found[key].is_changed))
    return {key: found[key] for key in order}


def _by_student(students: list[_Student], wordings: dict[_Key, _Wording]) -> list[StudentResults]:
    places = {key: place for place, key in enumerate(wordings)}
    names = Counter(student.name.casefold() for student in students)
    browsers = Counter(student.browser for student in students)
    return [
        StudentResults(
            name=student.name,
            files=student.files,
            notes=_notes(student, names[student.name.casefold()], browsers[student.browser]),
            answered=len(counted := _counted(student, wordings)),
            right=sum(step.right is True for step in counted),
            predictions=[
                FirstPrediction(
                    question=places[key], answer=wordings[key].of(step), right=step.right
                )
                for key, step in sorted(student.steps.items(), key=lambda item: places[item[0]])
            ],
        )
        for student in students
    ]


def _counted(student: _Student, wordings: dict[_Key, _Wording]) -> list[SavedStep]:
    """A step that was changed and asked again counts once, as it is today."""
    today = {(key[0], key[2]) for key in student.steps if not wordings[key].is_changed}
    return [
        step
        for key, step in student.steps.items()
        if not (wordings[key].is_changed and (key[0], key[2]) in today)
    ]


def _notes(student: _Student, with_name: int, with_browser: int) -> list[Notice]:
    notes = {
        Message(
            "several_files",
            "{count} files, counted once. The earliest predictions stand.",
            count=len(student.files),
        ): len(student.files),
        Message(
            "same_name", "This name also came from another browser, and is counted apart."
        ): with_name,
        Message("same_browser", "Another name was saved from the same browser."): with_browser,
    }
    return [Notice.of(note) for note, count in notes.items() if count > 1]


def _by_question(students: list[_Student], wordings: dict[_Key, _Wording]) -> list[QuestionResults]:
    answers = defaultdict(list)
    for student in students:
        for key, step in student.steps.items():
            answers[key].append(step)
    return [
        QuestionResults(
            lesson=key[0],
            title=wording.title,
            step=wording.step,
            label=(
                gettext("Step {number}, another version")
                if wording.is_changed
                else gettext("Step {number}")
            ).format(number=wording.step),
            question=wording.question,
            changed=wording.is_changed,
            answered=len(answers[key]),
            right=sum(step.right is True for step in answers[key]),
            wrong=sum(step.right is False for step in answers[key]),
            wrong_answers=_wrong_answers(answers[key], wording),
        )
        for key, wording in wordings.items()
    ]


def _wrong_answers(steps: list[SavedStep], wording: _Wording) -> list[WrongAnswer]:
    """Each goes by its commonest spelling."""
    spellings: dict[object, Counter[str]] = defaultdict(Counter)
    for step in steps:
        if step.right is False and (answer := wording.of(step)) is not None:
            spellings[step.meaning][answer] += 1
    found = [
        WrongAnswer(answer=counts.most_common(1)[0][0], count=counts.total())
        for counts in spellings.values()
    ]
    return sorted(found, key=lambda wrong: (-wrong.count, wrong.answer))
