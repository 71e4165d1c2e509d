"""Payloads as the JSON values that Socket.IO sends."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from teamcollab.cnl import PLAIN, Language
from teamcollab.protocol import Event, Heard, Json, to_wire
from teamcollab.server import language

_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def encode(payload: object) -> Json:
    wire: Json = _adapter(type(payload)).dump_python(payload, mode="json", by_alias=True)
    return wire


def encode_text(payload: object) -> str:
    """Straight to JSON, for what is sent too often to be built twice."""
    return _adapter(type(payload)).serializer.to_json(payload, by_alias=True).decode()


def encode_events(
    log: Sequence[Event], after: int, person: str | None, spoken: Language = PLAIN
) -> list[Json]:
    """The events past number `after`. If a `person` is the robot, they get one-click replies."""
    events = []
    for seq, event in enumerate(log[after:], after + 1):
        wire = {"seq": seq, **to_wire(event)}
        if person and isinstance(event, Heard):
            answers = language.replies(spoken, event.messages, event.sender, person)
            wire["replies"] = [encode(answer) for answer in answers]
        events.append(wire)
    return events
