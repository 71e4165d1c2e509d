"""Refusing a deeply nested request body, before anything recurses into it."""

import re
from itertools import accumulate

from fastapi import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_DEPTH = 32

# The closing quote is optional, so that a match never fails and the scan stays linear.
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def _depth(body: bytes) -> int:
    brackets = _STRING.sub(b"", body).translate(None, _NOT_BRACKETS)
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)


class ShallowBodies:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = bytearray()

        async def checked_receive() -> Message:
            message = await receive()
            body.extend(message.get("body", b""))
            if not message.get("more_body") and _depth(bytes(body)) > MAX_BODY_DEPTH:
                raise HTTPException(422, f"nest the body at most {MAX_BODY_DEPTH} levels deep")
            return message

        await self._app(scope, checked_receive, send)
