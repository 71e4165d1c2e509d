"""Sentences of the controlled language with a blank for an object, to say and to listen for."""

from functools import lru_cache

from teamcollab import cnl
from teamcollab.cnl.declaration import values_of
from teamcollab.protocol import InputError, Rules
from teamcollab.protocol.codecs import language_for
from teamcollab.protocol.scenario import CARRY
from teamcollab.protocol.user_input.settings import quote

BLANK = "{object}"
MAX_SENTENCES = 40
USUAL = (
    "I need help to carry object {object}",
    "I can help with object {object}",
    "Follow me",
    "You can go now",
)
"""In a scenario that has kinds, these stand for its `usual_sentences`."""
_SAMPLE_OBJECT = 7


class Sentence:
    """
    >>> asking = Sentence("I need help to carry object {object}")
    >>> asking.text(3)
    'I need help to carry object 3'
    >>> asking.matches(cnl.parse("need 1 more for box 3"))
    True
    """

    def __init__(self, template: str, language: cnl.Language = cnl.PLAIN) -> None:
        self.template = template
        self.has_blank = BLANK in template
        sample = self.text(_SAMPLE_OBJECT)
        # Never a guess, so that a saved policy means the same under a later model of words.
        message = language.parse_strictly(sample)
        if message is None:
            nearest = language.suggest(sample, 1)
            hint = f"; did you mean {nearest[0]!r}?" if nearest else ""
            if self.has_blank:
                hint = hint.replace(str(_SAMPLE_OBJECT), BLANK)
            raise InputError(f"{quote(template)} is not one sentence that robots know{hint}")
        self.kind = type(message)
        self._fixed = values_of(message)
        self._fixed.pop("to", None)
        self.verb: str | None = self._fixed.get("verb")
        if self.has_blank and self._fixed.pop("object", None) is None:
            raise InputError(f"in {quote(template)}, {BLANK} must stand for an object's number")

    def text(self, number: int) -> str:
        return self.template.replace(BLANK, str(number))

    def matches(self, message: cnl.Message) -> bool:
        """Whether a message says at least this, of any object and in any wording."""
        if type(message) is not self.kind:
            return False
        return not self._fixed or self._fixed.items() <= values_of(message).items()


@lru_cache(maxsize=256)
def sentence_in(language: cnl.Language, template: str) -> Sentence:
    return Sentence(template, language)


def usual_sentences(rules: Rules, *, has_own_objects: bool) -> tuple[str, ...]:
    """Asking for help with each verb, and for someone else where a verb is not for everyone."""
    efforts = [pair for kind in rules.kinds.values() for pair in kind.efforts.items()]
    verbs = sorted({verb for verb, _ in efforts} | ({CARRY} if has_own_objects else set()))
    limited = sorted({verb for verb, effort in efforts if effort.by})
    number = _SAMPLE_OBJECT
    asking: list[cnl.Message] = [
        *(cnl.NeedHelp(number) if v == CARRY else cnl.NeedHelpTo(v, number) for v in verbs),
        *(cnl.NeedSomeone(verb, number) for verb in limited),
    ]
    others: list[cnl.Message] = [cnl.OfferHelp(number), cnl.FollowMe(), cnl.Release()]
    language = language_for(rules)
    return tuple(
        language.render(message).replace(str(number), BLANK)
        for message in [*asking[: MAX_SENTENCES - len(others)], *others]
        if message.kind in language.kinds
    )
