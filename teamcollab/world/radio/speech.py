"""Words and their meaning. This is the one place where the world's side parses anything."""

from dataclasses import dataclass
from functools import lru_cache

from teamcollab.cnl import PLAIN, Language, Message, Situation, Understanding
from teamcollab.cnl.situation import Absent
from teamcollab.protocol import Action, RefusalCode, Refused, Rules, Say
from teamcollab.protocol.codecs import language_for
from teamcollab.protocol.words import Words

_UNKNOWN: dict[str, RefusalCode] = {
    "object": "unknown_object",
    "room": "unknown_room",
    "robot": "unknown_robot",
}


@dataclass(frozen=True, slots=True)
class Interpretation:
    """What some words were taken to mean, when they were said. Free text has no messages."""

    messages: tuple[Message, ...]
    english: str
    """The messages in the wording of the day. An English radio sends this, and counts it."""
    absent: tuple[str, int | str] | None = None
    """They have no meaning because they name this, which does not exist: `("object", 99)`."""
    needs_object: bool = False
    """They have no meaning because it is not clear which object they are about."""

    def refusal(self, tick: int, words: Words) -> Refused:
        """For words that have no meaning, on a radio that needs one."""
        if self.absent and (code := _UNKNOWN.get(self.absent[0])):
            sort, name = self.absent
            return Refused(tick, "say", code, words.say(f"refusal.{code}", **{sort: name}))
        key = "needs_object" if self.needs_object else "not_understood"
        return Refused(tick, "say", "not_understood", words.say(f"refusal.{key}"))


@dataclass(frozen=True, slots=True)
class InterpretedSay:
    """A `Say` whose meaning is settled. A replay gives the world these, so it parses nothing."""

    action: Say
    meaning: Interpretation


Input = Action | InterpretedSay
FREE_TEXT = Interpretation((), "")


class Reader:
    """Reads words in one scenario."""

    def __init__(self, rules: Rules) -> None:
        self.language = language_for(rules)
        self.public = Situation(
            centres=tuple(room.centre for room in rules.map.rooms),
            robots=rules.robot_names,
            last_object=rules.last_object,
        )
        """What anyone's words may lean on."""
        self._longest = rules.utterance_characters if rules.chat == "free" else None

    def canonical(self, text: str) -> Interpretation | None:
        """The quick way, for sentences as robots write them. Those mean the same from anyone."""
        if not (meaning := _canonical(text, self.language)):
            return None
        absent = self.public.absent_from(meaning.messages)
        return _without_meaning(absent) if absent else self._if_it_fits(meaning)

    def read(self, text: str, situation: Situation) -> Interpretation:
        if meaning := self.canonical(text):
            return meaning
        found = _understand(self.language, text, situation)
        if not found.messages:
            return _without_meaning(found.absent, found.needs_object)
        english = self.language.encode(found.messages)
        return self._if_it_fits(Interpretation(found.messages, english))

    def suggestions(self, text: str, situation: Situation) -> tuple[tuple[Message, ...], ...]:
        """What words that were refused may have meant."""
        found = _understand(self.language, text, situation)
        return (found.messages,) if found.messages else found.suggestions

    def _if_it_fits(self, meaning: Interpretation) -> Interpretation:
        """Free chat sends words whose meaning is too long for the radio without that meaning."""
        return FREE_TEXT if self._longest and len(meaning.english) > self._longest else meaning


@lru_cache(maxsize=1024)
def _canonical(text: str, language: Language) -> Interpretation | None:
    messages = language.decode_canonical(text)
    return (
        Interpretation(messages, text) if messages and language.encode(messages) == text else None
    )


@lru_cache(maxsize=1024)
def interpret(text: str, language: Language = PLAIN) -> Interpretation:
    """What the words mean by themselves, whoever says them."""
    messages = language.decode(text)
    return Interpretation(messages, language.encode(messages)) if messages else FREE_TEXT


@lru_cache(maxsize=1024)
def _understand(language: Language, text: str, situation: Situation) -> Understanding:
    """Kept, so that a tick does not pay again for what the server read as it came in."""
    return language.understand(text, situation)


def _without_meaning(absent: Absent | None, needs_object: bool = False) -> Interpretation:
    return Interpretation((), "", absent and (absent.sort, absent.name), needs_object)
