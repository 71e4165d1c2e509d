"""Adding grounds to the partner's lines, or taking them out, to suit its level."""

from dataclasses import replace
from typing import Literal

from teamcollab import cnl
from teamcollab.controllers.partner.conduct.explaining.grounds import Grounds
from teamcollab.controllers.partner.conduct.ledger import Ledger, subject_of
from teamcollab.controllers.partner.conduct.pace.keyboard import Line
from teamcollab.controllers.skills.radio.repeats import Repeats
from teamcollab.protocol import Event, Heard, Said, State, to_ticks
from teamcollab.protocol.knowledge import NEVER

Level = Literal["nothing", "reason", "confidence", "evidence"]

_REASONS = (cnl.Explain, cnl.Reason)
_REPORTS = (cnl.Found, cnl.Blocked, cnl.Claim)
_ASKING_FOR_FIGURES = (cnl.AskObject, cnl.AskCertainty, cnl.AskFindings, cnl.AskRemaining)
_FACTS = ("unknown_object", "unknown_room", "collected", "no_helpers")
"""Refusals that are news, and no excuse."""
_ANSWERING_S = 10
_REMEMBERED_S = 45


class Explainer:
    def __init__(self, robot: str, witness: str | None, level: Level, grounds: Grounds) -> None:
        self._robot, self._witness, self._level, self._grounds = robot, witness, level, grounds
        self._why: tuple[str, int | None, int] | None = None
        """Who has asked why, about which object, and when."""
        self._asked_at = NEVER
        self._tick = 0
        self._hearers: tuple[str, ...] = ()
        self._repeats = Repeats()
        self._given: dict[tuple[object, ...], int] = {}
        """When grounds were last given, by anyone, so that they are not given over and over."""

    def see(self, event: Event) -> None:
        if not isinstance(event, Heard):
            return
        self._grounds.hear(event)
        subject: tuple[int | None, int | None] = None, None
        for message in event.messages:
            if isinstance(message, _REASONS):
                self._given[*subject, _plain(message)] = event.tick
            elif any(subject_of(message)):
                subject = subject_of(message)
            if message.to not in (None, self._robot):
                continue
            if isinstance(message, cnl.AskWhy):
                self._why = event.sender, message.object, event.tick
            elif isinstance(message, _ASKING_FOR_FIGURES):
                self._asked_at = event.tick

    def reword(self, line: Line, state: State) -> Line:
        self._tick, self._hearers = state.tick, state.me.hearers
        if all(cnl.kind_of(each).routine for each in line):
            return line
        is_answer = self._is_recent(self._why and self._why[2]) and any(
            isinstance(each, cnl.Explain | cnl.Reason | cnl.Status | cnl.WillDo) for each in line
        )
        if self._level in ("nothing", "reason") and not self._is_recent(self._asked_at):
            line = tuple(each for each in line if not isinstance(each, cnl.Belief)) or line
        if is_answer and self._why:
            (asker, number, _), self._why = self._why, None
            return self._answer(line, asker, number)
        return self._bare(line) if self._level == "nothing" else self._with_grounds(line)

    def _is_recent(self, tick: int | None) -> bool:
        return tick is not None and self._tick - tick < to_ticks(_ANSWERING_S)

    def _bare(self, line: Line) -> Line:
        return tuple(
            replace(each, reason="unspecified")
            if isinstance(each, cnl.Refuse)
            and each.to == self._witness
            and each.reason not in _FACTS
            else each
            for each in line
            if not isinstance(each, _REASONS)
        )

    def _answer(self, line: Line, asker: str, number: int | None) -> Line:
        if self._level == "nothing":
            withheld = cnl.Reason("withheld")
            is_said = self._is_recent(self._given.get((None, None, withheld)))
            return self._bare(line) if is_said else (*self._bare(line), replace(withheld, to=asker))
        self._given, self._repeats = {}, Repeats()
        is_about_it = any(subject_of(each)[0] == number for each in line)
        if number and not is_about_it and (reason := self._grounds.about(number)):
            return replace(reason, to=asker), *self._support(number, ())
        return self._with_grounds(line)

    def _with_grounds(self, line: Line) -> Line:
        """The first sentence that has a reason gets it, and the first object its support."""
        has_reason = any(isinstance(each, _REASONS) for each in line)
        reasons = [None if has_reason else self._grounds.reason(each) for each in line]
        place = next((index for index, reason in enumerate(reasons) if reason), None)
        added = list(filter(None, reasons))[:1]
        if place is None:
            places = (index for index, each in enumerate(line) if _rests_on_a_belief(each))
            if (place := next(places, None)) is None:
                return line
        number, room = subject_of(line[place])
        if added and not self._is_new(None if number else room, added[0], number):
            added = []
        if added and not self._may_repeat(added[0]):
            added = [
                cnl.Explain(m.reason, number)
                for m in added
                if isinstance(m, cnl.Explain) and number
            ]
        if number and self._is_new(None, None, number):
            added += self._support(number, line)
        return *line[: place + 1], *added, *line[place + 1 :]

    def _may_repeat(self, reason: cnl.Message) -> bool:
        return self._repeats.admit(reason, self._hearers, self._tick) == [reason]

    def _is_new(self, room: int | None, reason: cnl.Message | None, number: int | None) -> bool:
        key = number, room, reason
        is_new = self._tick - self._given.get(key, NEVER) > to_ticks(_REMEMBERED_S)
        if is_new:
            self._given[key] = self._tick
        return is_new

    def _support(self, number: int, line: Line) -> list[cnl.Message]:
        support = self._grounds.confidence(number) if self._level != "reason" else []
        support += self._grounds.evidence(number) if self._level == "evidence" else []
        said = set(map(_plain, line))
        return [each for each in support if each not in said]


def owe_for_grounds(ledger: Ledger, said: Said) -> None:
    """Note an explanation at the level that it in fact reached."""
    messages = said.messages
    if not said.heard_by or all(cnl.kind_of(each).routine for each in messages):
        return
    levels: dict[Literal["reason", "confidence", "evidence"], tuple[type, ...]] = {
        "evidence": (cnl.Reading, cnl.Source),
        "confidence": (cnl.Belief, cnl.Certainty, cnl.Confidence),
        "reason": _REASONS,
    }
    given = [m for m in messages if _plain(m) != cnl.Reason("withheld")]
    for level, kinds in levels.items():
        if grounds := next((each for each in given if isinstance(each, kinds)), None):
            before = messages[: messages.index(grounds) + 1]
            subjects = (subject_of(each) for each in reversed(before) if any(subject_of(each)))
            subject = next(subjects, (None, None))
            to = next((m.to for m in before if m is grounds or subject_of(m) == subject), None)
            ledger.owe("explanation", to, *subject, how=(level,))
            return


def _rests_on_a_belief(message: cnl.Message) -> bool:
    is_doubt = isinstance(message, cnl.Refuse) and message.reason == "likely_benign"
    return (is_doubt or isinstance(message, _REASONS + _REPORTS)) and bool(subject_of(message)[0])


def _plain(message: cnl.Message) -> cnl.Message:
    return replace(message, to=None) if message.to else message
