"""Everyone who took part in a carry or a job together."""

from collections.abc import Callable, Iterator
from typing import ClassVar, Literal

from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import Actor
from teamcollab.recording.tables.teamwork.efforts import Outcome, Undertaking
from teamcollab.recording.tables.teamwork.helping import Stretch

Part = Literal["doer", "helper", "spare"]
_MEMBERS: dict[Part, str] = {"doer": "doers", "helper": "helpers", "spare": "near"}
"""A robot that played several parts in one act is given the first of them."""


class JointActRow(Row):
    """One row for each robot in each carry or job that had a helper, or a second doer."""

    table: ClassVar = "joint_acts"
    key: ClassVar = ("session_id", "joint_act_id", "robot")

    session_id: c.SessionId
    joint_act_id: int
    """The act's number in its session, from 1. A carry lasts from the start of the lift until the
    load is down, and a job for as long as anyone is at it. Each new try is a new act."""
    verb: str
    """`carry`, or the job."""
    object: int
    """The object concerned."""
    kind: str | None
    """Its true kind as the act began, where it has one."""
    began_tick: int
    """The act's first tick."""
    ended_tick: int
    """The first tick after the act."""
    help: Literal["needed", "optional"]
    """Whether the doer could not have done it alone, or could."""
    outcome: Outcome
    """Of a carry: delivered, put_down elsewhere, dropped for lack of help, or lost as the load
    expired or was taken away. Of a job: done, or broken_off. `unfinished`: the recording ended."""
    robot: c.Robot
    part: Part
    """doer: it held the load, or did the job. helper: it was in range and made a difference.
    spare: it was in range, but others were enough. Where more are in range than make a difference,
    the helpers are those who were in range longest, and then those nearest at the start."""
    from_tick: int
    """The first tick in which it played that part. Who was in range is worked out from poses,
    which are recorded every second tick, so for a helper or a spare this may be a tick out."""
    until_tick: int
    """The first tick after the last in which it did."""
    duration_s: float
    """Seconds for which it played that part, without any time away between those ticks."""
    participant_id: str | None
    """The participant who controlled the robot at from_tick; joins participants.csv."""
    controlled_by: c.Control
    """Who controlled the robot at from_tick."""


def is_joint(stretches: list[Stretch]) -> bool:
    return any(each.helpers or each.doers[1:] for each in stretches)


def joint_act_rows(
    session_id: str,
    number: int,
    act: Undertaking,
    stretches: list[Stretch],
    holder: Callable[[str, int], Actor],
) -> Iterator[JointActRow]:
    parts: dict[str, tuple[Part, list[Stretch]]] = {}
    for part, members in _MEMBERS.items():
        for each in stretches:
            for robot in sorted(getattr(each, members)):
                played, own = parts.setdefault(robot, (part, []))
                if played == part:
                    own.append(each)
    for robot, (played, own) in parts.items():
        yield JointActRow(
            session_id=session_id,
            joint_act_id=number,
            verb=act.verb,
            object=act.object,
            kind=act.kind,
            began_tick=act.began,
            ended_tick=act.ended,
            help="needed" if any(each.is_needed for each in stretches) else "optional",
            outcome=act.outcome,
            part=played,
            from_tick=own[0].from_tick,
            until_tick=own[-1].until_tick,
            duration_s=c.seconds(sum(each.until_tick - each.from_tick for each in own)),
            **holder(robot, own[0].from_tick),
        )
