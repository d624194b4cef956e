"""The dashboard's files, the API's reference page, and the headers that keep text from running."""

from html import escape
from pathlib import Path
from typing import Final

from fastapi import APIRouter, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_STATIC: Final = Path(__file__).with_name("static")
_SWAGGER_SLOT: Final = '<div id="swagger-ui">'
_HEADERS: Final = {
    b"x-content-type-options": b"nosniff",
    b"cache-control": b"no-cache",  # or an upgrade would leave browsers with old and new modules
    b"content-security-policy": (
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        b"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'; "
        b"require-trusted-types-for 'script'"
    ),
}

router = APIRouter(include_in_schema=False)
static_files = StaticFiles(directory=_STATIC)


class SafeHeaders:
    """Middleware that gives each response the headers above, unless its route set its own."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = dict(message["headers"])
                added = [header for header in _HEADERS.items() if header[0] not in own]
                message["headers"] = [*message["headers"], *added]
            await send(message)

        await self._app(scope, receive, send_with_headers)


@router.api_route("/", methods=["GET", "HEAD"])
async def dashboard() -> Response:
    return FileResponse(_STATIC / "index.html")


@router.get("/docs")
async def reference(request: Request) -> Response:
    """Swagger UI comes from a CDN. Until it does, or if it cannot, a plain list is in its place."""
    listing = ['<h1>Longball API</h1><p>In full: <a href="openapi.json">openapi.json</a></p><dl>']
    for path, methods in request.app.openapi()["paths"].items():
        route = methods["get"]
        names = [each["name"] for each in route.get("parameters", ()) if each["in"] == "query"]
        query = "?" + "&".join(f"{name}=" for name in names) if names else ""
        listing.append(f"<dt><code>GET {escape(path + query)}</code></dt>")
        listing.append(f"<dd><p>{escape(route.get('description', ''))}</p></dd>")
    swagger = get_swagger_ui_html(
        openapi_url="openapi.json", title="Longball API", swagger_favicon_url="static/icon.svg"
    )
    page = (
        bytes(swagger.body)
        .decode()
        .replace(_SWAGGER_SLOT, "".join([_SWAGGER_SLOT, *listing, "</dl>"]))
    )
    return HTMLResponse(page, headers={"Content-Security-Policy": "frame-ancestors 'self'"})
