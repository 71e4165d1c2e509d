"""Serving under a path, such as `/teams`, which a proxy may strip or pass on."""

import re
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import quote

OWN_NAMES = frozenset(
    {
        *("api", "assets", "healthz", "metrics", "openapi.json", "pictures", "play", "replay"),
        *("report", "study", "socket.io", "staff.io", "study.io"),
    }
)
"""What the server's own paths start with."""

_SCOPE_KEY = "teamcollab.prefix"
# Browsers, proxies and shells all leave these characters as they are.
_PLAIN_NAME = re.compile(r"(?!\.\.?$)[A-Za-z0-9._~-]+")


def check_prefix(public_url: str) -> None:
    path = urlsplit(public_url).path
    names = path.split("/")[1:]
    if not all(map(_PLAIN_NAME.fullmatch, names)):
        raise InputError(
            "--public-url: write its path like /teams or /lab/teams, with names made of "
            f"A to Z, a to z, digits and - . _ ~ (got {quote(path)})"
        )
    # With the prefix /study, a request for /study/play could mean either of two pages.
    if names and names[0].lower() in OWN_NAMES:
        raise InputError(
            f"--public-url: its path cannot start with /{names[0]}, which the server uses itself; "
            f"choose another, such as /teams or /lab/{names[0]}"
        )


def prefix_of(scope: Scope) -> str:
    """What a path starts with when a browser is given it. Empty for a server at the root."""
    prefix: str = scope.get(_SCOPE_KEY, "")
    return prefix


class UnderPrefix:
    """Answers alike with and without the path of `base_url`, so no route knows of it.

    ASGI's `root_path` would not do: Engine.IO ignores it, and it suits one kind of proxy only.
    """

    def __init__(self, app: ASGIApp, base_url: str) -> None:
        self._app = app
        self._prefix = urlsplit(base_url).path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._prefix:
            await self._app(scope, receive, send)
            return

        async def send_within_prefix(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] == 307:
                # The router drops a closing slash so. It names the host that the proxy asked.
                headers = MutableHeaders(scope=message)
                target = urlsplit(headers["Location"])._replace(scheme="", netloc="")
                headers["Location"] = self._prefix + target.geturl()
            await send(message)

        inner = {**scope, "path": self._own_path(scope["path"]), _SCOPE_KEY: self._prefix}
        await self._app(inner, receive, send_within_prefix)

    def _own_path(self, path: str) -> str:
        if f"{path}/".startswith(f"{self._prefix}/"):
            path = path.removeprefix(self._prefix)
        # A proxy that puts "/" in the place of "/teams" asks for "//play".
        return "/" + path.lstrip("/")
