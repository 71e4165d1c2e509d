"""The controlled language, as the pages ask for it. No grammar lives in a browser."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from teamcollab.cnl import PLAIN, Language, Message, Situation, kind_of
from teamcollab.protocol import Rules
from teamcollab.protocol.words import Words
from teamcollab.server.payloads.sockets import Completion, Composed, Sentence
from teamcollab.world.radio.speech import FREE_TEXT, Reader

_MOST_REPLIES = 4
_PREPARER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="language")


def sentence(language: Language, messages: Sequence[Message]) -> Sentence:
    return Sentence(language.encode(messages), tuple(messages))


class Composer:
    """Tells a player what the world would make of their words, as far as the scenario allows."""

    def __init__(self, rules: Rules) -> None:
        self.reader = Reader(rules)
        self.language = self.reader.language
        self._nudges = rules.nudges
        self._shows_reading = rules.nudges or rules.chat == "templates"
        self._words = Words(rules.words)

    def compose(self, text: str, situation: Situation) -> Composed:
        if not self._shows_reading:
            return Composed(None, (), ())
        meaning = self.reader.read(text, situation) if text else FREE_TEXT
        can_go_on = self._nudges and not meaning.absent
        completions = _completions(self.language, text, situation) if can_go_on else ()
        if meaning.messages:
            return Composed(Sentence(meaning.english, meaning.messages), completions, ())
        has_cause = meaning.absent or meaning.needs_object
        problem = meaning.refusal(0, self._words).message if has_cause else None
        return Composed(None, completions, self.suggestions(text, situation), problem)

    def suggestions(self, text: str, situation: Situation) -> tuple[Sentence, ...]:
        found = self.reader.suggestions(text, situation) if self._nudges else ()
        return tuple(
            sentence(self.language, messages)
            for messages in found
            if not situation.absent_from(messages)
        )


def _completions(language: Language, text: str, situation: Situation) -> tuple[Completion, ...]:
    found = []
    for each in language.complete(text, object=situation.selected):
        messages = language.decode(each) if each == each.rstrip(" (") else None
        if not situation.absent_from(messages or ()):
            found.append(Completion(each, complete=bool(messages)))
    return tuple(found)


def warm_up(language: Language = PLAIN) -> None:
    """Build the grammar's tables now, not in the middle of somebody's session."""
    _completions(language, "", Situation())
    language.understand("helo wrld")


@lru_cache(maxsize=16)
def prepared(language: Language) -> Future[None]:
    """Warms a scenario's language up once, beside the ticks."""
    return _PREPARER.submit(warm_up, language)


async def until_prepared(language: Language) -> None:
    if language is not PLAIN and not (warming := prepared(language)).done():
        # Shielded, or one page that leaves would cancel it for all.
        await asyncio.shield(asyncio.wrap_future(warming))


@lru_cache(maxsize=1024)
def replies(
    language: Language, messages: tuple[Message, ...], speaker: str, hearer: str
) -> tuple[Sentence, ...]:
    """Answers to what was said to the hearer or to everyone, last sentence first.

    Where some of it asks for something, only that is answered.
    """
    heard = [message for message in reversed(messages) if message.to in (None, hearer)]
    requests = [message for message in heard if kind_of(message).request]
    answers = dict.fromkeys(
        answer for message in requests or heard for answer in language.replies(message, speaker)
    )
    return tuple(sentence(language, [answer]) for answer in answers)[:_MOST_REPLIES]
