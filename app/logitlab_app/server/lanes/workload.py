"""How a handler says that its work is too much for the lane that it is in."""

from contextvars import ContextVar
from typing import Literal

Lane = Literal["light", "brief", "heavy"]

HEAVY = float("inf")
MOST_SECONDS: dict[Lane, float] = {"light": 0.005, "brief": 0.3, "heavy": HEAVY}

current_lane: ContextVar[Lane] = ContextVar("current_lane", default="heavy")


class TooMuch(Exception):
    """The request is started again in the next lane, so nothing may have been changed yet."""


def expect(seconds: float) -> None:
    """Declare a rough time on a laptop, before doing the work."""
    if seconds > MOST_SECONDS[current_lane.get()]:
        raise TooMuch
