"""Prints the OpenAPI document as the scripts see the API. `npm run types` makes types from it."""

import json
from typing import Any

from logitlab_app.server.application import create_app


def _as_number(schema: dict[str, Any]) -> dict[str, Any]:
    """The scripts turn "Infinity" and "NaN" into numbers as they read, and back as they send."""
    names = schema.get("enum")
    is_non_finite = names and all(name in ("Infinity", "-Infinity", "NaN") for name in names)
    return {"type": "number"} if is_non_finite else schema


if __name__ == "__main__":
    document = json.dumps(create_app(use_workers=False).openapi())
    print(json.dumps(json.loads(document, object_hook=_as_number)))
