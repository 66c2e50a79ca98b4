"""A request on its way to a worker, and its reply on the way back.

Whatever is large or still growing travels as a file, so that the server never holds it whole.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from logitlab.messages import InputError
from logitlab_app import i18n
from logitlab_app.operations import refusals
from logitlab_app.operations.answering import answer
from logitlab_app.operations.payloads import Answer, Form
from logitlab_app.server.faults import Fault
from logitlab_app.server.forms import UnreadableForm, is_form, read_form
from logitlab_app.storage import Storage

IN_MEMORY_BYTES = 200_000


@dataclass(eq=False)
class Job:
    method: str
    path: str
    headers: dict[str, str]
    language: str
    body: bytes | None
    """None if it is in `body_file`."""
    folder: Path
    """Made by whoever first needs it, and removed by the server."""

    @property
    def body_file(self) -> Path:
        return self.folder / "body"

    @property
    def reply_file(self) -> Path:
        return self.folder / "reply"

    @property
    def long_mark(self) -> Path:
        """The worker makes this file once the job has proved to be long."""
        return self.folder / "long"

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            self.folder.mkdir(mode=0o700, exist_ok=True)
            yield
        except OSError:
            raise InputError(
                "store_full",
                "The server has no room in its temporary folder. Try again later, or tell whoever "
                "runs the server.",
            ) from None


@dataclass(frozen=True)
class Outcome:
    status: int
    headers: dict[str, str]
    body: bytes | None
    """None if it is in the job's `reply_file`."""


def perform(job: Job, storage: Storage) -> Outcome:
    i18n.use(job.language)
    try:
        with ExitStack() as open_files:
            body = _body(job, open_files)
            reply = answer(job.method, job.path, body, job.language, storage, job.headers)
            return _outcome(job, reply)
    except UnreadableForm:
        return _outcome(job, refusals.error_answer(422, [((), refusals.UNREADABLE_BODY)]))
    except (InputError, MemoryError) as error:
        return _outcome(job, refusals.refusal(error))
    except Exception as error:
        raise Fault.of(error) from None


def _body(job: Job, open_files: ExitStack) -> bytes | Form:
    media_type = job.headers.get("content-type", "")
    with job.body_file.open("rb") if job.body is None else BytesIO(job.body) as source:
        if not is_form(media_type):
            return source.read()
        with job.writing():
            return read_form(media_type, source, job.folder, open_files)


def _outcome(job: Job, reply: Answer) -> Outcome:
    headers, pieces = reply.headers, reply.body
    if isinstance(pieces, bytes):
        if len(pieces) <= IN_MEMORY_BYTES:
            return Outcome(reply.status, headers, pieces)
        headers, pieces = headers | {"Content-Length": str(len(pieces))}, iter([pieces])
    with job.writing(), job.reply_file.open("wb") as file:
        for piece in pieces:
            file.write(piece)
            file.flush()
    return Outcome(reply.status, headers, None)
