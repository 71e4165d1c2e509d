"""The controlled language in one scenario's words."""

from functools import cached_property
from typing import Any

from teamcollab.cnl import composer
from teamcollab.cnl.clashes import Clash, clashes
from teamcollab.cnl.completion import completions
from teamcollab.cnl.declaration import Kind
from teamcollab.cnl.english import Sentences
from teamcollab.cnl.message import Message
from teamcollab.cnl.nearest import suggestions
from teamcollab.cnl.situation import Situation, Understanding
from teamcollab.cnl.vocabulary import Vocabulary


class Language(Sentences):
    """
    >>> language = Language(Vocabulary(kinds=("rock",), verbs=("clear",), rooms=("kitchen",)))
    >>> language.parse("there's a rock in the kitchen")
    Found(what='rock', room=1)
    >>> language.encode(language.decode("b, remove the rock pls"))
    'B, clear the rock'
    """

    def understand(self, text: str, situation: Situation | None = None) -> Understanding:
        """What a person's words mean, or else what they may have meant."""
        situation = situation or Situation()
        if messages := self.decode(text):
            absent = situation.absent_from(messages)
            return Understanding(absent=absent) if absent else Understanding(messages)
        near = (self.decode(each) for each in self.suggest(text, object=situation.selected))
        return Understanding(suggestions=tuple(filter(None, near)))

    def suggest(self, text: str, limit: int = 5, *, object: int | None = None) -> list[str]:
        """The canonical sentences nearest to some text, best first; none if nothing is near.

        `object` is the one that the person has selected, for sentences in which they named none.

        >>> PLAIN.suggest("B, 7 is not dangrous")[0]
        'B, object 7 is benign'
        >>> PLAIN.suggest("this one is safe", object=4)[0]
        'Object 4 is benign'
        """
        return suggestions(self, text, object)[: max(limit, 0)]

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
    def _offered(self) -> dict[str, Kind]:
        """The rest are still understood, so that a packed radio can say why it refuses them."""
        packed = self.vocabulary.packed
        return {name: kind for name, kind in self.kinds.items() if kind.forms[0].code or not packed}

    @cached_property
    def _catalogue(self) -> tuple[composer.Template, ...]:
        return composer.catalogue(self._offered, self.vocabulary)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy needs none of the tables."""
        return Language, (self.vocabulary,)


PLAIN = Language(Vocabulary())
"""The words of `hazards`. The package's functions are its methods."""
