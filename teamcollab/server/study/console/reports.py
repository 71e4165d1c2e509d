"""Reports that the console has made. A new tab cannot send the admin token, so each has a key."""

import asyncio
import secrets

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, PlainTextResponse

_PATH = "/report"
_KEPT_S = 3600
_MOST_KEPT = 10
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"

router = APIRouter(include_in_schema=False)
_pages: dict[str, bytes] = {}


def shelve(page: bytes) -> str:
    """Returns its address. The key is in the query, which is never logged."""
    if len(_pages) >= _MOST_KEPT:
        del _pages[next(iter(_pages))]
    key = secrets.token_urlsafe(24)
    _pages[key] = page
    asyncio.get_running_loop().call_later(_KEPT_S, _pages.pop, key, None)
    return f"{_PATH}?key={key}"


@router.get(_PATH)
async def report(key: str = "") -> Response:
    if key not in _pages:
        return PlainTextResponse("This report has expired. Press Report in the console again.", 404)
    return HTMLResponse(_pages[key], headers={"Content-Security-Policy": _POLICY})
