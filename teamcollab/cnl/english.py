"""English text to messages, exactly or forgivingly, and messages to text."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache, partial

from teamcollab.cnl.canonical import CanonicalReader, write_canonical
from teamcollab.cnl.dialect import dialect
from teamcollab.cnl.message import Message
from teamcollab.cnl.parsing.forgiving import read_clauses, read_sentence
from teamcollab.cnl.parsing.grammar import Grammar
from teamcollab.cnl.parsing.tokens import MAX_CHARACTERS
from teamcollab.cnl.vocabulary import Vocabulary

#: Space after a stop, or a line break. A question mark stays with its sentence.
SENTENCE_BREAK = re.compile(r"(?:(?<=[.!?;])\s|(?<!\s)[^\S\r\n]*+[\r\n])\s*+(?![.!?;])")


class Sentences:
    """The part of a `Language` that a radio needs."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        #: The kinds of message that can be said, by name.
        self.kinds = dialect(vocabulary)
        self._render = lru_cache(maxsize=4096)(partial(write_canonical, kinds=self.kinds))
        self._parse = lru_cache(maxsize=4096)(self._read)

    @cached_property
    def reader(self) -> CanonicalReader:
        if self.vocabulary == Vocabulary():
            return CanonicalReader(self.kinds)
        return CanonicalReader(self.kinds, dialect(self.vocabulary, reworded=False))

    @cached_property
    def grammar(self) -> Grammar:
        """Built only once somebody types a sentence that is not canonical."""
        return Grammar(self.kinds, self.vocabulary)

    def render(self, message: Message) -> str:
        """A message's canonical sentence, with no final full stop."""
        return self._render(message)

    def parse(self, text: str) -> Message | None:
        """The message that one sentence means. None if it means nothing, or more than one thing.

        >>> from teamcollab.cnl import parse
        >>> parse("b, box seven ISN'T safe!")
        Claim(object=7, verdict='dangerous', to='B')
        >>> parse("help 2") is None
        True
        """
        return self._parse(text) if len(text) <= MAX_CHARACTERS else None

    def encode(self, messages: Iterable[Message]) -> str:
        """Join messages into one utterance. A question mark takes the place of the full stop."""
        return ". ".join(map(self._render, messages)).replace("?. ", "? ")

    def decode(self, text: str) -> tuple[Message, ...] | None:
        """An utterance's messages, or None unless all of it parses.

        >>> from teamcollab.cnl import decode
        >>> decode("No, I'm busy. Is 7 safe?")
        (No(), Refuse(reason='busy'), AskObject(object=7))
        """
        messages: list[Message] = []
        for sentence in SENTENCE_BREAK.split(text.strip()):
            if len(sentence) > MAX_CHARACTERS:
                return None
            if message := self._parse(sentence):
                messages.append(message)
            elif clauses := read_clauses(self.grammar, self.grammar.lexicon.tokenize(sentence)):
                messages += clauses
            else:
                return None
        return tuple(messages)

    def _read(self, text: str) -> Message | None:
        exact = self.reader.read(text.removesuffix("."))
        return exact or read_sentence(self.grammar, self.grammar.lexicon.tokenize(text))
