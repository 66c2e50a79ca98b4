"""The server's own mistakes, in a form that is safe to log."""

import traceback


class Fault(Exception):
    @classmethod
    def of(cls, error: Exception) -> "Fault":
        """An exception's own text may quote a user's data, so only its kind and place are kept."""
        if isinstance(error, Fault):
            return error
        place = "".join(traceback.format_tb(error.__traceback__))
        return cls(f"{type(error).__name__} in\n{place}")
