"""Messages to their canonical sentences and back, and the grammar of other ways to say them."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache, partial

from teamcollab.cnl.canonical import CanonicalReader, write_canonical
from teamcollab.cnl.dialect import dialect
from teamcollab.cnl.message import Message
from teamcollab.cnl.parsing.forgiving import read_sentence
from teamcollab.cnl.parsing.grammar import Grammar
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
        #: The message whose canonical sentence this is, with or without a full stop.
        self.read_canonical = lru_cache(maxsize=4096)(self._read)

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

    def encode(self, messages: Iterable[Message]) -> str:
        """Join messages into one utterance. A question mark takes the place of the full stop."""
        return ". ".join(map(self._render, messages)).replace("?. ", "? ")

    def decode_canonical(self, text: str) -> tuple[Message, ...] | None:
        """An utterance's messages, if all its sentences are canonical. Programs speak so."""
        sentences = SENTENCE_BREAK.split(text.strip())
        messages = tuple(filter(None, map(self.read_canonical, sentences)))
        return messages if len(messages) == len(sentences) else None

    def parse_strictly(self, text: str) -> Message | None:
        """One sentence's message, if the grammar alone knows the words as they stand."""
        tokens = self.grammar.lexicon.tokenize(text)
        return self.read_canonical(text) or read_sentence(self.grammar, tokens)

    def _read(self, text: str) -> Message | None:
        return self.reader.read(text.removesuffix("."))
