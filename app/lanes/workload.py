"""How a handler says that its work is too heavy for the process that answers everyone."""

from contextvars import ContextVar

LIGHT_SECONDS = 0.25
HEAVY = float("inf")

is_light_lane: ContextVar[bool] = ContextVar("is_light_lane", default=False)


class TooHeavy(Exception):
    """The request is started again in a worker, so nothing may have been changed yet."""


def expect(seconds: float) -> None:
    """Declare a rough time on a laptop, before doing the work."""
    if seconds > LIGHT_SECONDS and is_light_lane.get():
        raise TooHeavy
