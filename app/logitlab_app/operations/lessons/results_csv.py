"""A class's results for a spreadsheet."""

from collections.abc import Iterator

from logitlab.messages import gettext
from logitlab_app.operations.lessons.results import class_results
from logitlab_app.operations.lessons.results_models import ResultsCsvRequest, ResultsReply
from logitlab_app.operations.payloads import CsvFile
from logitlab_app.readers.writing import csv_bytes, verbatim

_WRONG_ANSWERS = 3
_Row = list[str | int]


def class_results_csv(request: ResultsCsvRequest) -> CsvFile:
    """As `/results`, with a row for each student or for each question.

    Text that a spreadsheet would run or convert gets an apostrophe in front.
    """
    results = class_results(request)
    rows = _student_rows(results) if request.rows == "students" else _question_rows(results)
    cells = ([verbatim(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return CsvFile(csv_bytes(cells), {"X-Files-Left-Out": str(len(results.left_out))})


def _student_rows(results: ResultsReply) -> Iterator[_Row]:
    header: _Row = [gettext("Student"), gettext("Answered"), gettext("Predicted right")]
    for question in results.questions:
        name = f"{question.title} · {question.label}"
        header += [name, f"{name} · {gettext('Predicted right')}"]
    yield [*header, gettext("Files"), gettext("Notes")]
    for student in results.students:
        cells: _Row = [""] * (2 * len(results.questions))
        for first in student.predictions:
            cells[2 * first.question] = first.answer or ""
            cells[2 * first.question + 1] = "" if first.right is None else int(first.right)
        files, notes = ", ".join(student.files), " ".join(note.msg for note in student.notes)
        yield [student.name, student.answered, student.right, *cells, files, notes]


def _question_rows(results: ResultsReply) -> Iterator[_Row]:
    header: _Row = [gettext("Lesson"), gettext("Lesson step"), gettext("Question")]
    header += [gettext("Answered"), gettext("Predicted right"), gettext("Predicted wrong")]
    for number in range(1, _WRONG_ANSWERS + 1):
        header += [
            gettext("Wrong answer {number}").format(number=number),
            gettext("Students with wrong answer {number}").format(number=number),
        ]
    yield header
    for question in results.questions:
        row: _Row = [question.title, question.label, question.question]
        row += [question.answered, question.right, question.wrong]
        for wrong in question.wrong_answers[:_WRONG_ANSWERS]:
            row += [wrong.answer, wrong.count]
        yield row + [""] * (len(header) - len(row))
