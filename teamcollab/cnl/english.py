"""The English codec: messages to text and back."""

import re
from collections.abc import Iterable
from functools import lru_cache

from teamcollab.cnl.canonical import read_canonical, render
from teamcollab.cnl.message import Message
from teamcollab.cnl.parsing.forgiving import read_clauses, read_sentence
from teamcollab.cnl.parsing.tokens import MAX_CHARACTERS, tokenize

#: Space after a stop, or a line break. A question mark stays with its sentence.
SENTENCE_BREAK = re.compile(r"(?:(?<=[.!?;])\s|(?<!\s)[^\S\r\n]*+[\r\n])\s*+(?![.!?;])")


def parse(text: str) -> Message | None:
    """The message that one sentence means. None if it means nothing, or more than one thing.

    >>> parse("b, box seven ISN'T safe!")
    Claim(object=7, verdict='dangerous', to='B')
    >>> parse("help 2") is None
    True
    """
    return _parse(text) if len(text) <= MAX_CHARACTERS else None


@lru_cache(maxsize=4096)
def _parse(text: str) -> Message | None:
    return read_canonical(text.removesuffix(".")) or read_sentence(tokenize(text))


def encode(messages: Iterable[Message]) -> str:
    """Join messages into one utterance. A question mark takes the place of the full stop."""
    return ". ".join(map(render, messages)).replace("?. ", "? ")


def decode(text: str) -> tuple[Message, ...] | None:
    """An utterance's messages, or None unless all of it parses.

    >>> decode("No, I'm busy. Is 7 safe?")
    (No(), Refuse(reason='busy'), AskObject(object=7))
    """
    messages: list[Message] = []
    for sentence in SENTENCE_BREAK.split(text.strip()):
        if len(sentence) > MAX_CHARACTERS:
            return None
        if message := _parse(sentence):
            messages.append(message)
        elif clauses := read_clauses(tokenize(sentence)):
            messages += clauses
        else:
            return None
    return tuple(messages)
