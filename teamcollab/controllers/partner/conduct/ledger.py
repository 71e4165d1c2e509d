"""Recording each act once, whichever of a seat's controllers did it."""

from typing import get_args

from teamcollab import cnl
from teamcollab.controllers.base import Controller
from teamcollab.protocol import Acted, Said
from teamcollab.protocol.acts import ACT, Act, ActName, Manner

_CAUSE = "mistake_cause"
_OFFERS = (cnl.SenseRoom, cnl.SenseObject, cnl.AskReading, cnl.Collect, cnl.Do, cnl.Fetch)
_CHECK_INS = (cnl.CheckIn, cnl.AskPermission, cnl.AskFinish, cnl.ProposeEnd)


class Ledger:
    """An act is owed once the log shows that it was done, and is noted at the end of the turn.

    A controller that inherits a log so owes only what its predecessor had no time to note.
    """

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._owed: list[Act] = []

    def owe(
        self,
        act: ActName,
        to: str | None,
        number: int | None = None,
        room: int | None = None,
        how: tuple[Manner, ...] = (),
    ) -> None:
        self._owed.append(Act(act=act, object=number, room=room, to=to, how=how))

    @property
    def earlier_cause(self) -> cnl.MistakeCause | None:
        """That of a mistake which it made in an earlier round with this group."""
        kept = self._controller.round.notes.get(_CAUSE) if self._controller.round else None
        return next((each for each in get_args(cnl.MistakeCause) if each == kept), None)

    def keep_cause(self, cause: cnl.MistakeCause) -> None:
        if self._controller.round:
            self._controller.remember(**{_CAUSE: cause})

    def strike(self, noted: Acted) -> None:
        self._owed = [each for each in self._owed if each.act != noted.act]

    def forget(self, *names: ActName) -> None:
        self._owed = [each for each in self._owed if each.act not in names]

    def owe_for_talk(self, said: Said) -> None:
        """Offers of work, check-ins and take-overs need no script, so they are read off."""
        for message in said.messages:
            if not (message.to in said.heard_by if message.to else said.heard_by):
                continue
            act: ActName
            if isinstance(message, _OFFERS):
                act = "offer"
            elif isinstance(message, _CHECK_INS):
                act = "check_in"
            elif isinstance(message, cnl.TakeOver):
                act = "take_over"
            else:
                continue
            self.owe(act, message.to, *subject_of(message))

    def settle(self) -> None:
        for act in self._owed:
            self._controller.note(ACT, **act.model_dump(exclude_defaults=True))
        self._owed.clear()


def subject_of(message: cnl.Message) -> tuple[int | None, int | None]:
    """Its object and its room."""
    return getattr(message, "object", None), getattr(message, "room", None)
