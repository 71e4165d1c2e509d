"""Words and their meaning. This is the one place where the world's side parses anything."""

from dataclasses import dataclass
from functools import lru_cache

from teamcollab.cnl import PLAIN, Language, Message
from teamcollab.protocol import Action


@dataclass(frozen=True, slots=True)
class Interpretation:
    """What some words were taken to mean, when they were said. Free text has no messages."""

    messages: tuple[Message, ...]
    english: str
    """The messages in the wording of the day. An English radio sends this, and counts it."""


@dataclass(frozen=True, slots=True)
class InterpretedSay:
    """A `Say` whose meaning is settled. A replay gives the world these, so it parses nothing."""

    text: str
    meaning: Interpretation


Input = Action | InterpretedSay
FREE_TEXT = Interpretation((), "")


@lru_cache(maxsize=1024)
def interpret(text: str, language: Language = PLAIN) -> Interpretation:
    messages = language.decode(text)
    return Interpretation(messages, language.encode(messages)) if messages else FREE_TEXT
