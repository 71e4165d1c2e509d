"""The server's log: a line of text or of JSON for each record, and never a token."""

import json
import logging
import re
import sys
import time
from datetime import UTC, datetime
from typing import Literal

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from teamcollab.protocol.seats import SESSION_ID

LogFormat = Literal["text", "json"]

_FIELDS = ("host", "session", "robot", "status", "holds", "epoch", "method", "path", "code", "ms")
_TOKEN = re.compile(rf"((?:{SESSION_ID.pattern})_|token=|Bearer )[^\s'\"&]+", re.IGNORECASE)
_log = logging.getLogger("teamcollab.server.http")


class Formatter(logging.Formatter):
    """Libraries and users' controllers log here too, so tokens are taken out at the last step."""

    def __init__(self, log_format: LogFormat, admin_token: str) -> None:
        super().__init__()
        self._log_format = log_format
        self._admin_token = admin_token

    def format(self, record: logging.LogRecord) -> str:
        moment = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message = self._clean(record.getMessage())
        fields = {name: getattr(record, name) for name in _FIELDS if hasattr(record, name)}
        if "path" in fields:
            fields["path"] = self._clean(fields["path"])
        trace = self.formatException(record.exc_info) if record.exc_info else record.exc_text
        trace = trace and self._clean(trace)
        if self._log_format == "text":
            # A line break in a player's text must not pass for a new record.
            line = message if message.isprintable() else repr(message)
            return "\n".join(filter(None, [f"{moment} {record.levelname} {line}", trace]))
        head = {"time": moment, "level": record.levelname.lower(), "logger": record.name}
        tail = {"exception": trace} if trace else {}
        return json.dumps(head | {"message": message} | fields | tail, default=str)

    def _clean(self, text: str) -> str:
        return _TOKEN.sub(r"\1[token]", text.replace(self._admin_token, "[token]"))


def configure(log_format: LogFormat | None, admin_token: str) -> None:
    """By default, a terminal gets text and anything else JSON."""
    handler = logging.StreamHandler()
    chosen: LogFormat = log_format or ("text" if sys.stderr.isatty() else "json")
    handler.setFormatter(Formatter(chosen, admin_token))
    logging.basicConfig(handlers=[handler])
    logging.captureWarnings(True)
    logging.getLogger("teamcollab").setLevel(logging.INFO)


class AccessLog:
    """Logs requests that change something or fail: with no query, header or address."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.monotonic()

        async def logged_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                method, path, code = scope["method"], scope["path"][:200], message["status"]
                if code >= 400 or method not in ("GET", "HEAD"):
                    ms = round((time.monotonic() - started) * 1000, 1)
                    fields = {"method": method, "path": path, "code": code, "ms": ms}
                    _log.info("%s %s %d", method, path, code, extra=fields)
            await send(message)

        await self._app(scope, receive, logged_send)
