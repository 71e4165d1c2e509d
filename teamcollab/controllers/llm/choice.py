"""A model's reply: the skill that it chose, and what it wants to say."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from teamcollab.protocol.user_input.settings import explain

SILENCE = "(nothing)"
_MOST_OBJECTS = 200
_OPENING = re.compile(r'\{\s*"')

M = TypeVar("M", bound=BaseModel)


class Nonsense(ValueError):
    """Its text goes back to the model, so it says what to do instead."""


class Sentence(BaseModel, defer_build=True):
    """One from the list, whom it is for, and the values for its gaps."""

    sentence: str | None = None
    to: str | None = None
    object: int | None = None
    number: int | None = None
    robot: str | None = None
    kind: str | None = None
    verb: str | None = None
    room: str | int | None = None


class Choice(BaseModel, defer_build=True, extra="allow"):
    skill: str
    say: Any = None
    words: str | None = None

    @classmethod
    def read(cls, text: str) -> "Choice":
        """Models without structured output put prose, a code fence or a draft around their JSON."""
        if not (objects := list(_objects_in(text))):
            raise Nonsense("reply with one JSON object")
        return _checked(cls, next((o for o in reversed(objects) if "skill" in o), objects[-1]))

    def sentences(self) -> list[Sentence]:
        """A sentence may also stand alone or as bare text, with its values beside `skill`."""
        beside = self.model_extra or {}
        items = self.say if isinstance(self.say, list) else [self.say]
        given = (item if isinstance(item, dict) else {"sentence": item} for item in items)
        sentences = (_checked(Sentence, beside | item) for item in given)
        return [each for each in sentences if each.sentence and each.sentence != SILENCE]


def _objects_in(text: str) -> Iterator[dict[str, Any]]:
    decoder, end = json.JSONDecoder(strict=False), 0
    for opening in islice(_OPENING.finditer(text), _MOST_OBJECTS):
        if opening.start() >= end:
            try:
                found, end = decoder.raw_decode(text, opening.start())
            except (ValueError, RecursionError):
                continue
            yield found


def _checked(model: type[M], data: dict[str, Any]) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Nonsense(explain(error)) from None
