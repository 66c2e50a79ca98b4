"""A request on its way to a worker, and its reply on the way back.

Whatever is large or still growing travels as a file, so that the server never holds it whole.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from logitlab.messages import InputError
from logitlab_app import i18n, limits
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
    max_cells: float = math.inf
    """With more work than this, the job is handed back."""

    @property
    def body_file(self) -> Path:
        return self.folder / "body"

    @property
    def reply_file(self) -> Path:
        return self.folder / "reply"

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
class Written:
    """The job's `reply_file` holds this much of a reply. A stream's ends with a whole event."""

    status: int
    headers: dict[str, str]
    size: int


Report = Callable[[Written], object]


def perform(job: Job, storage: Storage, report: Report) -> Answer | None:
    """Gives None if the whole reply is in the job's file."""
    i18n.use(job.language)
    try:
        with ExitStack() as open_files:
            body = _body(job, open_files)
            # A file's work follows from its size, and an upload must not be stored twice.
            limits.allowed_cells.set(job.max_cells if isinstance(body, bytes) else math.inf)
            reply = answer(job.method, job.path, body, job.language, storage, job.headers)
            return _deliver(job, reply, report)
    except UnreadableForm:
        return refusals.error_answer(422, [((), refusals.UNREADABLE_BODY)])
    except (InputError, MemoryError) as error:
        return refusals.refusal(error)
    except limits.LongerWork:
        raise
    except Exception as error:
        raise Fault.of(error) from None


def _body(job: Job, open_files: ExitStack) -> bytes | Form:
    media_type = job.headers.get("content-type", "")
    with job.body_file.open("rb") if job.body is None else BytesIO(job.body) as source:
        if not is_form(media_type):
            return source.read()
        with job.writing():
            return read_form(media_type, source, job.folder, open_files)


def _deliver(job: Job, reply: Answer, report: Report) -> Answer | None:
    headers, pieces = reply.headers, reply.body
    if isinstance(pieces, bytes):
        if len(pieces) <= IN_MEMORY_BYTES:
            return reply
        headers, pieces = headers | {"Content-Length": str(len(pieces))}, iter([pieces])
    with job.writing(), job.reply_file.open("wb") as file:
        for piece in pieces:
            file.write(piece)
            file.flush()
            report(Written(reply.status, headers, file.tell()))
    return None
