"""The controlled language, as the pages ask for it. No grammar lives in a browser."""

import asyncio
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from teamcollab.cnl import PLAIN, Language, Message, kind_of
from teamcollab.server.payloads.sockets import Completion, Draft, Sentence

_MOST_REPLIES = 4
_PREPARER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="language")


def sentence(language: Language, messages: Sequence[Message]) -> Sentence:
    return Sentence(language.encode(messages), tuple(messages))


def understand(language: Language, text: str) -> Sentence | None:
    messages = language.decode(text)
    return sentence(language, messages) if messages else None


def completions(language: Language, draft: Draft) -> tuple[Completion, ...]:
    return tuple(
        Completion(text, complete=text == text.rstrip(" (") and bool(language.decode(text)))
        for text in language.complete(draft.text, object=draft.object)
    )


def timed_suggestions(language: Language, draft: Draft) -> tuple[tuple[Sentence, ...], float]:
    """The nearest sentences, and the milliseconds of processor time that finding them took."""
    started = time.thread_time()
    texts = language.suggest(draft.text, object=draft.object)
    found = tuple(filter(None, (understand(language, text) for text in texts)))
    return found, (time.thread_time() - started) * 1000


def warm_up(language: Language = PLAIN) -> None:
    """Build the grammar's tables now, not in the middle of somebody's session."""
    completions(language, Draft(text=""))
    timed_suggestions(language, Draft(text="helo"))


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
