"""The interactive API reference, under a content policy of its own."""

import base64
import hashlib
import re

from fastapi import APIRouter, Request
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse

from logitlab_app.pages.rendering import CONTENT_POLICY

# Where fastapi-offline serves Swagger UI.
FILES = "static-offline-docs"

router = APIRouter(include_in_schema=False)


@router.get("/docs")
async def reference(request: Request) -> HTMLResponse:
    page = get_swagger_ui_html(
        openapi_url="openapi.json",
        title=f"API · {request.app.title}",
        swagger_js_url=f"{FILES}/swagger-ui-bundle.js",
        swagger_css_url=f"{FILES}/swagger-ui.css",
        swagger_favicon_url=f"{FILES}/favicon.png",
        # By default Swagger UI sends the document's address to an outside validator.
        swagger_ui_parameters={"validatorUrl": None, "tryItOutEnabled": True},
    )
    scripts = re.findall(rb"<script>(.*?)</script>", bytes(page.body), re.DOTALL)
    hashes = (base64.b64encode(hashlib.sha256(script).digest()).decode() for script in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in hashes)
    page.headers["Content-Security-Policy"] = f"{CONTENT_POLICY}; script-src 'self' {allowed}"
    return page
