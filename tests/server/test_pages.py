import mimetypes
import re

import httpx
import pytest
from fastapi import FastAPI

from teamcollab.server.http import pages


@pytest.mark.parametrize("path", ["/", "/play", "/replay"])
def test_a_page_is_always_fresh_and_its_scripts_are_compressed_and_cached(server, path):
    page = server.http.get(path)
    assert page.headers["Cache-Control"] == "no-cache"
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy

    scripts = map(server.http.get, re.findall(r'"(/assets/[^"]+\.js)"', page.text))
    script = max(scripts, key=lambda answer: len(answer.content))
    assert script.headers["Content-Encoding"] == "gzip"
    assert "immutable" in script.headers["Cache-Control"]


def test_answers_that_hold_tokens_are_never_cached(server):
    assert server.http.get("/api/sessions").headers["Cache-Control"] == "no-store"


async def test_content_types_do_not_come_from_the_systems_table(monkeypatch):
    mimetypes.init()
    for suffix in (".html", ".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("a.js")[0] == "text/plain"
    app = FastAPI()
    app.include_router(pages.router)
    app.mount("/assets", pages.Assets())
    transport = httpx.ASGITransport(pages.ResponseHeaders(app))
    paths = ["/play", *(f"/assets/{file.name}" for file in (pages.STATIC / "assets").iterdir())]
    async with httpx.AsyncClient(transport=transport, base_url="http://lab") as client:
        assert (await client.get("/assets/gone.js")).headers["Cache-Control"] == "no-store"
        types = [(await client.head(path)).headers["Content-Type"] for path in paths]
    wanted = {"text/html", "text/javascript", "text/css", "image/svg+xml"}
    assert {each.partition(";")[0] for each in types} == wanted
