"""What every request passes first: its language, its host and its origin; and last, faults."""

import ipaddress
import logging
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from logitlab import messages
from logitlab_app import i18n
from logitlab_app.operations.refusals import error_answer
from logitlab_app.server.errors import response_of
from logitlab_app.server.faults import Fault
from logitlab_app.server.language import choose_language
from logitlab_app.settings import Settings

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def _host_name(authority: str) -> str:
    try:
        return urlsplit(f"//{authority.strip()}").hostname or ""
    except ValueError:
        return ""


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._is_shared = not is_loopback(settings.host)
        self._names = {*LOOPBACK_NAMES, settings.host.lower()}
        self._names.update(_host_name(name) for name in settings.allowed_hosts.split(","))
        self._names.discard("")
        if self._is_shared:
            machine = socket.gethostname().lower()
            self._names.update((machine, f"{machine}.local"))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        i18n.use(choose_language(connection))
        if refusal := self._refusal(scope["method"], connection.headers):
            return await response_of(error_answer(403, [(("header",), refusal)]))(
                scope, receive, send
            )

        has_begun = False

        async def send_and_note(message: Message) -> None:
            nonlocal has_begun
            has_begun = True
            await send(message)

        try:
            return await self._app(scope, receive, send_and_note)
        except ClientDisconnect:
            return None
        except Exception as error:
            logging.getLogger("logitlab").error("%s", Fault.of(error))
        fault = messages.Message("internal", "The server made a mistake. Its log says where.")
        if has_begun:
            return None
        return await response_of(error_answer(500, [((), fault)]))(scope, receive, send)

    def _refusal(self, method: str, headers: Headers) -> messages.Message | None:
        name = _host_name(headers.get("host", ""))
        # DNS rebinding needs a name, so any address is safe. A container cannot know its host's.
        if name not in self._names and not (self._is_shared and _address(name)):
            return messages.Message(
                "unknown_host",
                "This server does not answer to that host name. Add it to LOGITLAB_ALLOWED_HOSTS.",
            )
        if method not in ("GET", "HEAD") and _is_from_another_site(headers):
            return messages.Message(
                "cross_site", "Another website may not send requests to this server."
            )
        return None


def _is_from_another_site(headers: Headers) -> bool:
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    # Browsers leave that header out over plain HTTP, but still name the origin.
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2] != headers.get("host")
