"""Which language a request asks for."""

from starlette.requests import HTTPConnection

from logitlab_app.i18n import LANGUAGE_NAMES


def choose_language(connection: HTTPConnection) -> str:
    """`?lang=`, or else the best match for Accept-Language."""
    if connection.scope["query_string"] and connection.query_params.get("lang") in LANGUAGE_NAMES:
        return connection.query_params["lang"]
    best, best_quality = "en", 0.0
    for choice in connection.headers.get("accept-language", "").lower().split(","):
        tag, _, weight = choice.replace(" ", "").partition(";q=")
        try:
            quality = float(weight or 1)
        except ValueError:
            continue
        if (primary := tag.partition("-")[0]) in LANGUAGE_NAMES and quality > best_quality:
            best, best_quality = primary, quality
    return best
