"""The built pages, and the headers that every answer carries."""

from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, PlainTextResponse, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

STATIC = Path(__file__).parents[1] / "static"

_PAGES = {
    "/": "index.html",
    "/play": "play.html",
    "/replay": "replay.html",
    "/study/{name}": "study.html",
}
_POLICY = "; ".join(
    [
        "default-src 'self'",
        "img-src 'self' data: blob:",
        "worker-src 'self' blob:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
)

router = APIRouter(include_in_schema=False)


async def _page(request: Request) -> Response:
    path = STATIC / _PAGES[request.scope["route"].path]
    if not path.is_file():
        return PlainTextResponse("The pages are not built. Run `make install`.", 503)
    return FileResponse(path, headers={"Cache-Control": "no-cache"})


for _path in _PAGES:
    router.add_api_route(_path, _page, methods=["GET", "HEAD"])


class ResponseHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "no-referrer"
                # An asset's name holds a hash of its content.
                is_asset = scope["path"].startswith("/assets/") and message["status"] < 400
                caching = "public, max-age=31536000, immutable" if is_asset else "no-store"
                headers.setdefault("Cache-Control", caching)
            await send(message)

        await self._app(scope, receive, send_with_headers)
