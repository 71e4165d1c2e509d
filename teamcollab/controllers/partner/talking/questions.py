"""The question that this robot has put to a teammate, and what hangs on the answer."""

from collections.abc import Callable
from dataclasses import dataclass

from teamcollab import cnl
from teamcollab.controllers.partner.mind import Mind
from teamcollab.protocol.knowledge import NEVER

_LATE_S = 30
_FIRST_GAP_S = 2

Outcome = Callable[[str | None, bool | None], None]
"""Is given who answered and whether it was yes, or None twice if nobody did in time."""


@dataclass(slots=True)
class _Question:
    to: str | None
    tick: int
    ends: int | None
    outcome: Outcome


class Questions:
    """One at a time, so that a bare "yes" is plain. A late answer still counts."""

    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._last: _Question | None = None
        self._closed_at = NEVER

    @property
    def is_waiting(self) -> bool:
        return self._last is not None and self._last.ends is not None

    @property
    def may_ask(self) -> bool:
        mind = self._mind
        spoke_at = max(self._closed_at, mind.call.tick if mind.call else NEVER)
        return not self.is_waiting and mind.since(spoke_at) > _FIRST_GAP_S

    def can_reach(self, to: str | None, question: cnl.Message) -> bool:
        hearers = self._mind.me.hearers
        return bool(to in hearers if to else hearers) and self._mind.voice.can_say(question)

    def ask(self, to: str | None, said: list[cnl.Message], wait_s: float, outcome: Outcome) -> None:
        mind = self._mind
        mind.voice.say(*said)
        self._last = _Question(to, mind.tick, mind.after(wait_s), outcome)

    def drop(self) -> None:
        """Events have overtaken it."""
        self._last, self._closed_at = None, self._mind.tick

    def pass_time(self) -> None:
        mind, question = self._mind, self._last
        if question and question.ends is not None and mind.tick >= question.ends:
            question.ends, mind.has_news = None, True
            question.outcome(None, None)

    def is_answered_by(self, speaker: str, message: cnl.Message) -> bool:
        mind, question = self._mind, self._last
        if question is None or question.to not in (None, speaker):
            return False
        is_overtaken = mind.call is not None and mind.call.tick > question.tick
        if message.to not in (None, mind.robot) or is_overtaken:
            return False
        if mind.since(question.tick) > _LATE_S and question.ends is None:
            return False
        is_no = isinstance(message, cnl.No | cnl.Refuse) and not getattr(message, "object", None)
        if not (is_no or isinstance(message, cnl.Yes | cnl.OnMyWay)):
            return False
        self.drop()
        mind.has_news = True
        question.outcome(speaker, not is_no)
        return True
