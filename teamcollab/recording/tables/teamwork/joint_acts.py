"""Everyone who took part in a carry or a job together."""

from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar, Literal

from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import Actor
from teamcollab.recording.tables.teamwork.efforts import Outcome, Undertaking
from teamcollab.recording.tables.teamwork.helping import Stretch

Part = Literal["doer", "helper", "spare"]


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
    """The first that ever held. doer: it had the load, or did the job. helper: it was in range and
    made a difference. spare: it was in range, but others were enough. Where more are in range than
    make a difference, the helpers are those in range longest, and then those nearest at first."""
    from_tick: int
    """The first tick in which it was a doer or a helper; for a spare, in range. Who was in range
    is worked out from poses, which are recorded every second tick, and so may be a tick out."""
    until_tick: int
    """The first tick after the last such."""
    duration_s: float
    """Those ticks in seconds, without any time away between them."""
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
    parts: dict[str, Part] = {}
    for part, members in _members(stretches):
        for robot in members:
            parts.setdefault(robot, part)
    for robot, played in parts.items():
        own = [each for each in stretches if robot in (*each.doers, *each.helpers)]
        own = own or [each for each in stretches if robot in each.near]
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


def _members(stretches: list[Stretch]) -> Iterator[tuple[Part, Iterable[str]]]:
    yield "doer", (robot for each in stretches for robot in each.doers)
    yield "helper", (robot for each in stretches for robot in sorted(each.helpers))
    yield "spare", (robot for each in stretches for robot in each.near)
