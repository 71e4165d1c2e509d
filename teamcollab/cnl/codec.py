"""What a codec is: an utterance on the air one way, and a list of messages the other."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from teamcollab.cnl.language import PLAIN, Language
from teamcollab.cnl.message import Message


class CodecError(ValueError):
    """A message has no code, or some text is no utterance. The text is fit to show a player."""


class Codec(ABC):
    """The world encodes what a robot says and decodes it for the hearers. Both must be pure."""

    @abstractmethod
    def encode(self, messages: Sequence[Message]) -> str:
        """The characters on the air. Raises CodecError."""

    @abstractmethod
    def decode(self, air: str) -> tuple[Message, ...]:
        """The messages. Raises CodecError."""

    def size(self, message: Message) -> int:
        """The most that a message adds to an utterance. Raises CodecError."""
        return len(self.encode([message]))


class English(Codec):
    def __init__(self, language: Language = PLAIN) -> None:
        self.language = language

    def encode(self, messages: Sequence[Message]) -> str:
        return self.language.encode(messages)

    def decode(self, air: str) -> tuple[Message, ...]:
        if messages := self.language.decode(air):
            return messages
        raise CodecError("That is not a sentence robots know.")

    def size(self, message: Message) -> int:
        return len(self.language.render(message)) + len(". ")
