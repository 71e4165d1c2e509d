"""The controlled language in one scenario's words."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from teamcollab.cnl import composer
from teamcollab.cnl.clashes import Clash, clashes
from teamcollab.cnl.completion import completions
from teamcollab.cnl.declaration import Kind
from teamcollab.cnl.english import SENTENCE_BREAK, Sentences
from teamcollab.cnl.message import Message
from teamcollab.cnl.parsing.tokens import MAX_CHARACTERS
from teamcollab.cnl.situation import Situation, Understanding
from teamcollab.cnl.slots import checked
from teamcollab.cnl.vocabulary import Vocabulary

if TYPE_CHECKING:
    from teamcollab.cnl.understanding.utterances import Reader


class Language(Sentences):
    """
    >>> language = Language(Vocabulary(kinds=("rock",), verbs=("clear",), rooms=("kitchen",)))
    >>> language.parse("there's a rock in the kitchen")
    Found(what='rock', room=1)
    >>> language.encode(language.decode("b, remove the rock pls"))
    'B, clear the rock'
    """

    def understand(self, text: str, situation: Situation | None = None) -> Understanding:
        """What a person's words mean, or else what they may have meant.

        >>> PLAIN.understand("um i'll grab this one", Situation(selected=7)).messages
        (Status(activity='collecting', object=7),)
        """
        situation = situation or Situation()
        if len(text) > MAX_CHARACTERS and any(
            len(each) > MAX_CHARACTERS for each in SENTENCE_BREAK.split(text.strip())
        ):
            return Understanding()
        if exact := self.decode_canonical(text):
            return situation.checked(exact)
        return self._reader.understand(text, situation)

    def decode(self, text: str, *, object: int | None = None) -> tuple[Message, ...] | None:
        """An utterance's messages, or None unless all of it is understood.

        >>> PLAIN.decode("No, I'm busy. Is 7 safe?")
        (No(), Refuse(reason='busy'), AskObject(object=7))
        """
        return self.understand(text, _selecting(object)).messages or None

    def parse(self, text: str) -> Message | None:
        """The message that one sentence means. None if it means nothing, or more than one thing.

        >>> PLAIN.parse("b, box seven ISN'T safe!")
        Claim(object=7, verdict='dangerous', to='B')
        >>> PLAIN.parse("help 2") is None
        True
        """
        messages = self.decode(text) if len(text) <= MAX_CHARACTERS else None
        return messages[0] if messages and len(messages) == 1 else None

    def suggest(self, text: str, limit: int = 5, *, object: int | None = None) -> list[str]:
        """The canonical sentences nearest to some text, best first; none if nothing is near.

        `object` is the one that the person has selected, for sentences in which they named none.

        >>> PLAIN.suggest("B, 7 is not dangrous")[0]
        'B, object 7 is benign'
        >>> PLAIN.suggest("this one is safe", object=4)[0]
        'Object 4 is benign'
        """
        found = self.understand(text, _selecting(object))
        texts = map(self.encode, [found.messages] if found.messages else found.suggestions)
        return [each for each in texts if len(each) <= MAX_CHARACTERS][: max(limit, 0)]

    def complete(self, text: str, limit: int = 6, *, object: int | None = None) -> list[str]:
        """Canonical texts to put in place of what has been typed so far, best first.

        Each is a whole sentence, or ends in a space or "(" where the next value is to be typed.
        `object` is the one that the person has selected.

        >>> PLAIN.complete("b, foll")
        ['B, follow me']
        >>> PLAIN.complete("collec")[0], PLAIN.complete("collec", object=7)[0]
        ('Collect object ', 'Collect object 7')
        """
        return completions(self, text, max(limit, 0), object)

    def catalogue(self) -> tuple[composer.Template, ...]:
        """The canonical sentences that a composer offers, by group. A kind may have several."""
        return self._catalogue

    def replies(self, message: Message, speaker: str) -> tuple[Message, ...]:
        """One-click answers to a message, addressed to its speaker and about the same thing.

        >>> PLAIN.encode(PLAIN.replies(PLAIN.parse("need help with 7"), "B"))
        "B, I can help with object 7. B, I can't help with object 7: I am busy. B, please wait"
        """
        return composer.replies(message, speaker, self._offered, self.vocabulary)

    @cached_property
    def problems(self) -> tuple[Clash, ...]:
        """The words that would make a sentence mean two things. A scenario must have none.

        >>> Language(Vocabulary(terms={"dangerous": "benign"})).problems[0].name
        'dangerous'
        """
        return () if self.vocabulary == Vocabulary() else clashes(self.vocabulary)

    @cached_property
    def _reader(self) -> "Reader":
        # Imported here so that programs which only speak the language do not load numpy.
        from teamcollab.cnl.understanding.utterances import Reader

        return Reader(self)

    @cached_property
    def _offered(self) -> dict[str, Kind]:
        """The rest are still understood, so that a packed radio can say why it refuses them."""
        packed = self.vocabulary.packed
        kinds = (each for each in self.kinds.values() if each.forms[0].code or not packed)
        return {each.name: each for each in kinds if each.is_offered}

    @cached_property
    def _catalogue(self) -> tuple[composer.Template, ...]:
        return composer.catalogue(self._offered, self.vocabulary)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy needs none of the tables."""
        return Language, (self.vocabulary,)


def _selecting(object: int | None) -> Situation | None:
    return None if object is None else Situation(selected=checked("object", object))


PLAIN = Language(Vocabulary())
"""The words of `hazards`. The package's functions are its methods."""
