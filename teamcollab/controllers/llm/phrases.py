"""The sentences that a model may pick, and the shape of its reply."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import product

from pydantic import BaseModel, ValidationError

from teamcollab import cnl
from teamcollab.protocol import Json
from teamcollab.protocol.user_input.settings import explain, quote

SILENCE = "(nothing)"
EVERYONE = "everyone"
_GAPS = {"object": "<object>", "room": "<number>", "count": "<number>", "percent": "<number>"}


@cache
def templates() -> tuple[str, ...]:
    """Those of the language that need no more than an object and one number."""
    return tuple(dict.fromkeys(text for each in cnl.catalogue() for text in _spellings(each)))


def _spellings(template: cnl.Template) -> Iterator[str]:
    def choices(part: str | cnl.Slot) -> list[str]:
        if isinstance(part, str):
            return [part]
        if part.name == "count":
            return ["<number> more robots"]
        return [_GAPS[part.name]] if part.name in _GAPS else [each.text for each in part.options]

    return map("".join, product(*map(choices, template.parts)))


class Nonsense(ValueError):
    """Its text goes back to the model, so it says what to do instead."""


class Choice(BaseModel, defer_build=True):
    reason: str = ""
    skill: str
    say: str | None = None
    to: str | None = None
    object: int | None = None
    number: int | None = None
    words: str | None = None

    @classmethod
    def read(cls, text: str) -> "Choice":
        """Models without structured output wrap their JSON in prose or a code fence."""
        try:
            return cls.model_validate(json.loads(text[text.index("{") : text.rindex("}") + 1]))
        except ValidationError as error:
            raise Nonsense(explain(error)) from None
        except (ValueError, RecursionError):
            raise Nonsense("reply with one JSON object") from None

    def message(self, teammates: Iterable[str]) -> cnl.Message | None:
        if not self.say or self.say == SILENCE:
            return None
        text = self.say
        for gap, value in ("object", self.object), ("number", self.number):
            if f"<{gap}>" in text and value is None:
                raise Nonsense(f"that sentence needs a value for {gap}")
            text = text.replace(f"<{gap}>", str(value))
        if (message := cnl.parse(text[:200])) is None:
            raise Nonsense(f"{quote(text)} is not one of the sentences")
        return replace(message, to=self.to) if self.to and self.to in teammates else message


def schema(skills: Iterable[str], teammates: Iterable[str], *, free_chat: bool) -> Json:
    """In the subset that strict structured output allows: every field is required."""
    fields: Json = {
        # Unbounded, a small model spends all its tokens here and never gets to choose.
        "reason": {"type": "string", "maxLength": 150},
        "skill": {"type": "string", "enum": list(skills)},
        "say": {"type": "string", "enum": [SILENCE, *templates()]},
        "to": {"type": "string", "enum": [EVERYONE, *teammates]},
        "object": {"type": ["integer", "null"]},
        "number": {"type": ["integer", "null"]},
    }
    if free_chat:
        fields["words"] = {"type": ["string", "null"], "maxLength": 200}
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }
