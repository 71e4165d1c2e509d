"""The objective measures of Guy Hoffman's "Evaluating Fluency in Human-Robot Collaboration"."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import ClassVar

from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import SessionSoFar
from teamcollab.recording.tables.teamwork.activity import Span

_PERSON, _PARTNER = 1, 2
_BOTH = _PERSON | _PARTNER


class FluencyRow(Row):
    """One row for each session and pair of robots that includes a person; with no person, for every
    pair. The measures follow Guy Hoffman, "Evaluating Fluency in Human-Robot Collaboration" (2019).
    Each is a share of elapsed_s, is made from `active` in activity.csv, and is empty if no time
    passed."""

    table: ClassVar = "fluency"
    key: ClassVar = ("session_id", "robot", "partner")

    session_id: c.SessionId
    group_id: c.GroupId
    round: c.RoundNumber
    condition: c.Condition
    phase: c.Phase
    practice: c.Practice
    robot: str
    """The person's robot. If both or neither are people, the one with the earlier letter."""
    participant_id: str | None
    """The participant who was given that seat; joins participants.csv."""
    partner: str
    """The other robot of the pair, which is Hoffman's robot; with session_id, joins seats.csv."""
    partner_participant_id: str | None
    """The participant who was given that seat."""
    people: int
    """How many of the two are people: 0, 1 or 2. In a study those are its participants, and
    elsewhere any seat that a person controlled. A wizard plays the AI, and is not counted."""
    elapsed_s: float
    """The task's time: seconds played, without pauses."""
    person_in_control: float | None
    """The share in which a person controlled `robot`. Below 1, the measures include time in which
    nobody or a stand-in had it."""
    person_idle: float | None
    """Human idle time: the share in which `robot` was not active."""
    robot_idle: float | None
    """Robot idle time: the share in which `partner` was not active."""
    concurrent_activity: float | None
    """The share in which both were active, whether together or apart."""
    functional_delay: float | None
    """The share in gaps between the end of one's activity and the start of the other's. A gap is a
    stretch in which neither is active. It counts if one of them was active just before it, and the
    other is active just after it. A gap after which the same one goes on alone does not count, nor
    one at the session's start or end. Where activities overlap the delay is 0, never negative."""
    robot_delay: float | None
    """The part of functional_delay from an end of the person's activity to a start of the
    partner's."""
    person_delay: float | None
    """The part from an end of the partner's activity to a start of the person's. A gap at which
    both stop and both start is in both parts."""
    both_idle: float | None
    """The share in which neither was active."""


def fluency_rows(so_far: SessionSoFar, spans: Mapping[str, Sequence[Span]]) -> Iterator[FluencyRow]:
    context, ticks = so_far.context, so_far.tick
    people = set(context.people or +so_far.in_person)
    participants = {robot: person.participant_id for robot, person in context.people.items()}
    turns = {robot: _turns(own) for robot, own in spans.items()}
    for robot, partner in combinations(sorted(spans, key=lambda name: name not in people), 2):
        if people and robot not in people:
            return
        counts = _counts(turns[robot], turns[partner], ticks)
        counts["person_in_control"] = so_far.in_person[robot]
        yield FluencyRow(
            session_id=so_far.session_id,
            group_id=context.group_id,
            round=context.round,
            condition=context.condition,
            phase=context.phase,
            practice=context.is_practice,
            robot=robot,
            participant_id=participants.get(robot),
            partner=partner,
            partner_participant_id=participants.get(partner),
            people=len(people & {robot, partner}),
            elapsed_s=c.seconds(ticks),
            **{name: round(count / ticks, 6) if ticks else None for name, count in counts.items()},
        )


def _turns(spans: Iterable[Span]) -> list[int]:
    """The ticks at which it became active or ceased to be."""
    turns: list[int] = []
    for span in spans:
        if span.is_active != len(turns) % 2:
            turns.append(span.from_tick)
    return turns


def _counts(person: list[int], partner: list[int], ticks: int) -> dict[str, int]:
    changes = dict.fromkeys(person, _PERSON)
    for tick in partner:
        changes[tick] = changes.get(tick, 0) | _PARTNER
    time_with = Counter[int]()
    either = by_robot = by_person = 0
    before = active = since = 0
    for tick, change in sorted(changes.items()):
        after, length = active ^ change, tick - since
        time_with[active] += length
        if not active:
            robot_follows = before & _PERSON and after & _PARTNER
            person_follows = before & _PARTNER and after & _PERSON
            by_robot += length if robot_follows else 0
            by_person += length if person_follows else 0
            either += length if robot_follows or person_follows else 0
        before, active, since = active, after, tick
    time_with[active] += ticks - since
    return {
        "person_idle": time_with[0] + time_with[_PARTNER],
        "robot_idle": time_with[0] + time_with[_PERSON],
        "concurrent_activity": time_with[_BOTH],
        "functional_delay": either,
        "robot_delay": by_robot,
        "person_delay": by_person,
        "both_idle": time_with[0],
    }
