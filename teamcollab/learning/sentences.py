"""Sentences of the controlled language with a blank for an object, to say and to listen for."""

from teamcollab import cnl
from teamcollab.cnl.declaration import values_of
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import quote

BLANK = "{object}"
_SAMPLE_OBJECT = 7


class Sentence:
    """
    >>> asking = Sentence("I need help to carry object {object}")
    >>> asking.text(3)
    'I need help to carry object 3'
    >>> asking.matches(cnl.parse("need 1 more for box 3"))
    True
    """

    def __init__(self, template: str) -> None:
        self.template = template
        self.has_blank = BLANK in template
        sample = self.text(_SAMPLE_OBJECT)
        message = cnl.parse(sample)
        if message is None:
            nearest = cnl.suggest(sample, 1)
            hint = f"; did you mean {nearest[0]!r}?" if nearest else ""
            if self.has_blank:
                hint = hint.replace(str(_SAMPLE_OBJECT), BLANK)
            raise InputError(f"{quote(template)} is not one sentence that robots know{hint}")
        self.kind = type(message)
        self._fixed = values_of(message)
        self._fixed.pop("to", None)
        if self.has_blank and self._fixed.pop("object", None) is None:
            raise InputError(f"in {quote(template)}, {BLANK} must stand for an object's number")

    def text(self, number: int) -> str:
        return self.template.replace(BLANK, str(number))

    def matches(self, message: cnl.Message) -> bool:
        """Whether a message says at least this, of any object and in any wording."""
        if type(message) is not self.kind:
            return False
        return not self._fixed or self._fixed.items() <= values_of(message).items()
