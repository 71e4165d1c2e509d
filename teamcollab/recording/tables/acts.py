"""Scripted mistakes, repairs, explanations, offers and check-ins."""

from typing import ClassVar

from teamcollab.protocol import Acted
from teamcollab.recording.records import EventRecord, Record
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import SessionSoFar, TableBuilder


class ActRow(Row):
    """One row for each act of a controller towards its teammates, such as a scripted mistake."""

    table: ClassVar = "acts"
    key: ClassVar = ("session_id", "act_id")

    session_id: c.SessionId
    act_id: int
    """Its number in the session, from 1."""
    tick: c.Tick
    time_s: c.Seconds
    robot: c.Robot
    act: str
    """mistake_planned and repair_planned: the options ask for one. mistake_begun: it chose its
    object. mistake_void: that attempt came to nothing. mistake: it was made. mistake_plain: its
    witness heard of it. repair: the scripted one, noted even where it is `nothing`. repair_answer:
    a further one, in answer to "you were wrong". explanation: grounds that it gave. offer: a share
    of work that it proposed or ordered. check_in: it asked before taking work back or finishing.
    take_over: it took work back. At a session's end, mistake_missed, mistake_plain_missed or
    repair_missed is the first planned step that never came."""
    object: int | None = None
    """The object concerned."""
    room: int | None = None
    """The number of the room concerned. For a false report, the one that it named."""
    toward: str | None = None
    """The robot that it was meant for; with session_id, joins seats.csv."""
    how: str | None = None
    """The sort of mistake, the sorts of repair with spaces between, or the level of explanation."""


class Acts(TableBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self._count = 0

    def take(self, record: Record) -> None:
        match record:
            case EventRecord(event=Acted() as acted, to=[robot]):
                where = {"object": acted.object, "room": acted.room, "toward": acted.toward}
                self._add(robot, acted.act, how=" ".join(acted.how) or None, **where)

    def finish(self) -> None:
        result = self.so_far.result
        for each in (result and result.missed) or ():
            self._add(each.robot, f"{each.act}_missed")

    def _add(self, robot: str, act: str, **more: object) -> None:
        so_far = self.so_far
        self._count += 1
        cells = {"act_id": self._count, "robot": robot, "act": act, **more}
        so_far.add(ActRow.model_validate({**so_far.at(so_far.tick), **cells}))
