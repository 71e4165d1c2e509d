"""The built pages, and the headers that every answer carries."""

from collections.abc import Sequence
from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, PlainTextResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from teamcollab.server.prefix import prefix_of

STATIC = Path(__file__).parents[1] / "static"

_PAGES = {
    "/": "index.html",
    "/play": "play.html",
    "/replay": "replay.html",
    "/study/{name}": "study.html",
    "/study/{name}/wizard": "wizard.html",
}
# The system's own table is not asked: some Windows machines call a script `text/plain`.
_CONTENT_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}

router = APIRouter(include_in_schema=False)


def policy(picture_hosts: Sequence[str] = ()) -> str:
    """A page runs, and fetches, only what this server gives it."""
    pictures = " ".join(["'self' data: blob:", *picture_hosts])
    rules = [
        "default-src 'self'",
        f"img-src {pictures}",
        f"media-src {pictures}",
        "worker-src 'self' blob:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
    return "; ".join(rules)


async def page(request: Request) -> Response:
    path = STATIC / _PAGES[request.scope["route"].path]
    if not path.is_file():
        return PlainTextResponse("The pages are not built. Run `make install`.", 503)
    # Built as relative links, which would miss from /study/NAME, and from /teams with no slash.
    html = path.read_text("utf-8").replace('"./assets/', f'"{prefix_of(request.scope)}/assets/')
    return HTMLResponse(html, headers={"Cache-Control": "no-cache"})


for _path in _PAGES:
    router.add_api_route(_path, page, methods=["GET", "HEAD"])


class Assets(StaticFiles):
    """The pages' scripts, styles and pictures. Each one's name holds a hash of its content."""

    def __init__(self) -> None:
        super().__init__(directory=STATIC / "assets", check_dir=False)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if content_type := _CONTENT_TYPES.get(Path(path).suffix):
            response.headers["Content-Type"] = content_type
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response


class ResponseHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("Content-Security-Policy", policy())
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "no-referrer"
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        await self._app(scope, receive, send_with_headers)
