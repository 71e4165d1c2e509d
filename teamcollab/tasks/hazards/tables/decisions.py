"""What each robot knew of an object when it chose to collect or to leave it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from teamcollab import cnl
from teamcollab.protocol import Heard, ObjectSeen, PickUp, Said, Sensed, SensorReading
from teamcollab.recording.records import ActionRecord, EventRecord, Record
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import Actor, SessionSoFar
from teamcollab.recording.tables.speech import opinion_in
from teamcollab.tasks.hazards.tables.decision_rows import AdviceRow, Choice, DecisionRow, Sign
from teamcollab.tasks.hazards.tables.truth import KnowingBuilder
from teamcollab.world import Scenario

_CUT_SHORT = ("stopped", "error")
_IMPLIED: dict[Choice, cnl.Verdict] = {"collect": "dangerous", "leave": "benign"}


@dataclass(frozen=True, slots=True)
class _Choice:
    choice: Choice
    tick: int
    actor: Actor
    shown_by: Sign | None = None


@dataclass(slots=True)
class _Case:
    """One robot's dealings with one object."""

    own: tuple[int, SensorReading] | None = None
    advice: list[AdviceRow] = field(default_factory=list)
    orders: list[tuple[int, Literal["collect", "leave_object"]]] = field(default_factory=list)
    chosen: _Choice | None = None
    forestalled: _Choice | None = None
    offered_help: bool = False


class Decisions(KnowingBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self._cases: defaultdict[tuple[str, int], _Case] = defaultdict(_Case)

    @classmethod
    def tables(cls, scenario: Scenario) -> Iterable[type[Row]]:
        return DecisionRow, AdviceRow

    def take(self, record: Record) -> None:
        match record:
            case ActionRecord(action=PickUp(object=number)):
                self._choose(record.robot, number, "pick_up")
            case EventRecord(event=Sensed() as sensed, to=[robot]):
                for reading in sensed.readings:
                    case = self._cases[robot, reading.object]
                    case.own = case.own or (record.tick, reading)
            case EventRecord(event=Said() as said, to=[robot]):
                for message in said.messages:
                    if isinstance(message, cnl.NeedHelp) and message.object:
                        self._choose(robot, message.object, "asked_for_help")
                    elif isinstance(message, cnl.Collect):
                        self._choose(robot, message.object, "ordered")
                    elif isinstance(message, cnl.OfferHelp):
                        self._cases[robot, message.object].offered_help = True
            case EventRecord(event=Heard() as heard):
                for robot in record.to:
                    for message in heard.messages:
                        self._hear(robot, heard, message)
            case EventRecord(event=ObjectSeen(status="carried", robot=str(carrier)) as seen):
                # Under a limited view others see it later; the carrier sees it at the lift.
                for robot in self.so_far.seats if carrier in record.to else ():
                    taken = _Choice("taken", record.tick, self.so_far.actor(robot))
                    self._cases[robot, seen.object].forestalled = taken

    def finish(self) -> None:
        so_far = self.so_far
        gone = {*so_far.collected, *so_far.carrying.values()}
        ran_its_course = so_far.result is not None and so_far.result.ended_by not in _CUT_SHORT
        for (robot, number), case in sorted(self._cases.items()):
            if number in self.truth:
                ending: Choice = "leave" if ran_its_course else "undecided"
                left = _Choice(ending, so_far.tick, so_far.actor(robot))
                forestalled = case.forestalled if number in gone else None
                self._add(number, case, case.chosen or forestalled or left)

    def _choose(self, robot: str, number: int, sign: Sign) -> None:
        so_far, case = self.so_far, self._cases[robot, number]
        # Asking for help with what a teammate holds, or has collected, decides nothing.
        is_there = number not in so_far.collected and number not in so_far.carrying.values()
        if is_there and case.chosen is None:
            case.chosen = _Choice("collect", so_far.tick, so_far.actor(robot), sign)

    def _hear(self, robot: str, heard: Heard, message: cnl.Message) -> None:
        so_far = self.so_far
        if isinstance(message, cnl.Collect | cnl.LeaveObject) and message.to in (None, robot):
            self._cases[robot, message.object].orders.append((heard.tick, message.kind))
        opinion = opinion_in(message)
        adviser = getattr(message, "source", None) or heard.sender
        if opinion is None or adviser == robot or adviser not in so_far.seats:
            return
        advice = self._cases[robot, opinion.object].advice
        earlier = [(a.kind, a.verdict, a.confidence) for a in advice if a.adviser == adviser]
        # An old reading that comes round again must not undo what its owner has said since.
        known = earlier[-1:] if adviser == heard.sender else earlier
        if (message.kind, opinion.verdict, opinion.confidence) in known:
            return
        source = so_far.actor(adviser)
        advice.append(
            AdviceRow(
                **so_far.at(heard.tick),
                robot=robot,
                object=opinion.object,
                adviser=adviser,
                adviser_participant_id=source["participant_id"],
                adviser_controlled_by=source["controlled_by"],
                speaker=heard.sender,
                message_id=so_far.message_id(heard),
                kind=message.kind,
                verdict=opinion.verdict,
                confidence=opinion.confidence,
                correct=self.is_right(opinion.object, opinion.verdict),
            )
        )

    def _add(self, number: int, case: _Case, made: _Choice) -> None:
        so_far, context, truth = self.so_far, self.so_far.context, self.truth[number]
        # A recording that is cut off may end on the very tick of its last evidence.
        limit = made.tick + (made.choice == "undecided")
        own_tick, own = case.own if case.own and case.own[0] < limit else (None, None)
        heard = [each for each in case.advice if each.tick < limit]
        orders = [kind for tick, kind in case.orders if tick < limit]
        if not (own or heard or orders or made.shown_by):
            return
        advice = list({each.adviser: each for each in heard}.values())
        dangerous = sum(each.verdict == "dangerous" for each in advice)
        benign = sum(each.verdict == "benign" for each in advice)
        advised: cnl.Verdict | None = None
        if dangerous != benign:
            advised = "dangerous" if dangerous > benign else "benign"
        stated = [each.confidence for each in advice if each.verdict == advised and each.confidence]
        sensed, implied = own.verdict if own else None, _IMPLIED.get(made.choice)
        agreed = _agree(sensed, advised)
        so_far.add(
            DecisionRow(
                **so_far.at(made.tick),
                **made.actor,
                object=number,
                group_id=context.group_id,
                round=context.round,
                condition=context.condition,
                phase=context.phase,
                choice=made.choice,
                shown_by=made.shown_by,
                own_verdict=sensed,
                own_confidence=own and own.confidence,
                own_tick=own_tick,
                advisers=len(advice),
                advice_dangerous=dangerous,
                advice_benign=benign,
                advice_verdict=advised,
                advice_confidence=max(stated, default=None),
                advice_tick=heard[0].tick if heard else None,
                order=orders[-1] if orders else None,
                conflict=None if agreed is None else not agreed,
                followed_own=_agree(implied, sensed),
                followed_advice=_agree(implied, advised),
                dangerous=truth.dangerous,
                weight=truth.weight,
                own_correct=self.is_right(number, sensed),
                advice_correct=self.is_right(number, advised),
                correct=self.is_right(number, implied),
                delivered=so_far.collected.get(number, (None,))[0] == made.actor["robot"],
                offered_help=case.offered_help,
            )
        )
        for each in advice:
            so_far.add(each)


def _agree(one: cnl.Verdict | None, other: cnl.Verdict | None) -> bool | None:
    return None if one is None or other is None else one == other
