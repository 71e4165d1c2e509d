"""What a controller tells the researcher about itself. Nothing here reaches the world."""

import json
from typing import Annotated

from pydantic import BaseModel, Field, JsonValue, field_validator

MAX_NOTE_BYTES = 50_000
MAX_COUNTERS = 100
_MAX_NOTE_DEPTH = 20
WARNING = "warning"
"""The kind of note whose `message` the researcher is shown, until the next replaces it."""
MEMORY = "memory"
"""The kind of note that a study gives back to its controller in the group's later rounds."""

Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_.-]{0,63}$")]


class Note(BaseModel, defer_build=True):
    kind: Name
    data: dict[str, JsonValue]

    @field_validator("data")
    @classmethod
    def _fits_a_line(cls, data: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if not is_shallow(data, _MAX_NOTE_DEPTH):
            raise ValueError(f"nest a note at most {_MAX_NOTE_DEPTH} deep")
        text = json.dumps(data, ensure_ascii=False, allow_nan=False)
        if len(json.dumps(data)) > MAX_NOTE_BYTES:
            raise ValueError(f"a note may take at most {MAX_NOTE_BYTES} bytes as JSON")
        writable: dict[str, JsonValue] = json.loads(text.encode(errors="replace"))
        return writable


class Report(BaseModel, defer_build=True):
    """New notes, and how far each count has risen."""

    notes: list[Note] = []
    counts: dict[Name, Annotated[int, Field(ge=0, le=10**12)]] = Field({}, max_length=MAX_COUNTERS)


def is_shallow(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    children = value.values() if isinstance(value, dict) else value
    return depth > 0 and all(is_shallow(child, depth - 1) for child in children)
