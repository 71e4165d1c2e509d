"""A session in real time: its clock, its players, and what may pause it."""

import asyncio
import logging
from collections.abc import Callable
from math import inf
from typing import TypeVar

from pydantic_core import to_jsonable_python

from teamcollab.protocol import STOP, Action, Drive, Role, Seat, to_ticks, to_wire
from teamcollab.server.config import ServerConfig
from teamcollab.server.lifecycle import (
    DISK,
    EXPERIMENTER,
    RECOVERY,
    RESTART,
    Conflict,
    SeatChange,
    SessionChange,
    Status,
)
from teamcollab.server.payloads.http import SessionInfo
from teamcollab.server.payloads.sockets import Rejection, Replaced
from teamcollab.server.sessions.broadcast import Broadcast
from teamcollab.server.sessions.clock import Clock
from teamcollab.server.sessions.seat import TAKEN_OVER, LiveSeat
from teamcollab.server.sessions.watching import Watcher, Watchers
from teamcollab.server.storage.disk import RecordingFile
from teamcollab.server.storage.stored_session import SeatAccess, StoredSession, with_new_holder
from teamcollab.server.transport.connection import Connection
from teamcollab.session import Session

W = TypeVar("W", bound=Watcher)

_DISK_RETRY_S = 1.0
_log = logging.getLogger(__name__)


def _live_seat(session: Session, robot: str, terms: StoredSession) -> LiveSeat:
    holder, access = session.seats[robot], terms.access.get(robot, SeatAccess())
    holders = next((seat.holders for seat in terms.info.seats if seat.robot == robot), [])
    # After a crash, the recording may know of a holder that the stored session does not.
    if not holders or (holders[-1].kind, holders[-1].controller) != (
        holder.kind,
        holder.controller,
    ):
        holders = with_new_holder(holders, session.tick, holder)
    return LiveSeat(terms.info.id, robot, holder, access, holders, terms.info.epoch)


class LiveSession:
    """Nothing here awaits, so a request never finds the session half way through a change.

    It plays only while no hold stands, and lifting one hold leaves the others.
    """

    def __init__(
        self,
        session: Session,
        recording: RecordingFile,
        terms: StoredSession,
        config: ServerConfig,
        clock: Clock,
        store: Callable[["LiveSession"], None],
    ) -> None:
        self.id, self.tag, self.hides_seats = terms.info.id, terms.tag, terms.info.hide_seats
        self.epoch = terms.info.epoch
        self.session = session
        self.config = config
        self.status = Status.WAITING
        self.holds: set[str] = set()
        self.broke_up = terms.info.broke_up
        self.supervision: object = terms.supervision
        """Its supervisor's own data. They are saved with the session, as JSON."""
        self.seats = {robot: _live_seat(session, robot, terms) for robot in session.seats}
        self._broadcast = Broadcast(session, self.seats, config.rtc)
        self.recording = recording
        self._terms = terms
        self._grace_ticks = inf if terms.grace_s is None else to_ticks(terms.grace_s)
        self._clock = clock
        self._store = store
        self._watchers = Watchers()
        self._reported: tuple[Status, set[str]] | None = None
        self._fault: str | None = None
        self._disk_retry: asyncio.TimerHandle | None = None
        self._is_closed = False

    def watch(self, watcher: Watcher) -> None:
        self._watchers.all.append(watcher)

    def watcher(self, kind: type[W]) -> W | None:
        return next((each for each in self._watchers.all if isinstance(each, kind)), None)

    def unwatch(self, watcher: Watcher) -> None:
        self._watchers.all = [other for other in self._watchers.all if other is not watcher]

    def join(self, seat: LiveSeat, connection: Connection) -> None:
        if earlier := seat.connection:
            is_same_client = earlier.client is not None and earlier.client == connection.client
            self._detach(seat, None if is_same_client else TAKEN_OVER)
            earlier.hang_up()
        seat.attach(connection, len(self.session.logs[seat.robot]))
        self._record_presence(seat)
        self.settle()

    def leave(self, seat: LiveSeat) -> None:
        self._detach(seat, None)
        self.settle()

    def abandon(self, robot: str) -> None:
        """End the seat's grace period now. Its player may still come back."""
        seat = self.seats[robot]
        if connection := seat.connection:
            self._detach(seat, None)
            connection.hang_up()
        if seat.is_absent:
            self._abandon(seat)
        self.settle()

    def mark_ready(self, seat: LiveSeat, role: Role | None) -> None:
        seat.ready = True
        is_open = seat.holder.kind == "remote" and seat.holder.role is None
        if role and is_open and self.status is Status.WAITING:
            self.set_role(seat.robot, role)
        self._watchers.add_news(lambda watcher: watcher.readied(seat))
        self.settle()

    def set_role(self, robot: str, role: Role | None) -> None:
        if role == self.seats[robot].holder.role:
            return
        if self.status is not Status.WAITING:
            raise Conflict("roles cannot change once the session has started")
        self.session.set_role(robot, role)
        self.seats[robot].holder = self.session.seats[robot]

    def act(self, seat: LiveSeat, action: Action, n: int | None) -> Rejection | None:
        if not seat.numbering.is_new(action, n):
            return None
        if self.status is Status.RUNNING:
            if refused := self.session.check(action, seat.robot):
                return Rejection(refused.code, refused.message)
            self.session.submit(seat.robot, action)
        elif self.status is Status.PAUSED and isinstance(action, Drive):
            # Or a key let go during the pause would be held down again at the resume.
            seat.paused_drive = action
        else:
            return Rejection("not_running", f"the session is {self.status}")
        seat.numbering.accept(action, n)
        return None

    def report_failure(self, seat: LiveSeat, message: str) -> None:
        if seat.connection and not seat.connection.has_failed:
            seat.connection.has_failed = True
            self.session.report_error(seat.robot, message)
            self._watchers.add_news(lambda watcher: watcher.controller_failed(seat))
            self.settle()

    def hold(self, name: str) -> None:
        if not self._is_closed:
            self.holds.add(name)
            self.settle()

    def release(self, *names: str) -> None:
        self.holds.difference_update(names)
        self.settle()

    def pause(self) -> None:
        if self.status is Status.WAITING or EXPERIMENTER in self.holds:
            raise Conflict(f"cannot pause a session that is {self.status}")
        self.hold(EXPERIMENTER)

    def resume(self) -> None:
        """The experimenter may also stop waiting for players after a recovery, or for the disk."""
        if not (lifted := self.holds & {EXPERIMENTER, RECOVERY, DISK}):
            held = f", held for {', '.join(sorted(self.holds))}" if self.holds else ""
            raise Conflict(f"cannot resume a session that is {self.status}{held}")
        self.release(*lifted)

    def announce(self, text: str) -> None:
        self._require_unfinished()
        self.session.announce(text)
        self.settle()

    def save(self) -> None:
        if not self._is_closed:
            self._store(self)

    def end(self, broke_up: bool = False) -> None:
        if not self._is_closed:
            self.broke_up |= broke_up
            self.session.stop()
            self.settle()

    def hand_over(
        self, holders: dict[str, Seat], *, is_newcomer: bool = False, is_loan: bool = False
    ) -> None:
        """Give seats new holders. A change of role alone drops nobody.

        The seat's earlier person or remote program gets it back, unless this `is_newcomer`.
        `is_loan` says that a person who loses the seat did nothing to cause that.
        """
        self._require_unfinished()
        for robot, holder in holders.items():
            self.set_role(robot, holder.role or self.seats[robot].holder.role)
        for robot, holder in holders.items():
            seat = self.seats[robot]
            if is_newcomer or seat.is_built_in or holder.kind != seat.holder.kind:
                self.session.hand_over(robot, holder)
                checked, tick = self.session.seats[robot], self.session.tick
                seat.vacate(checked, tick, is_newcomer=is_newcomer, is_loan=is_loan)
                self._record_presence(seat)
        self._store(self)
        self.settle()

    def interrupt(self, fault: str) -> None:
        """Give the session up unfinished, keeping everything that happened."""
        if not self._is_closed:
            if self.status is Status.RUNNING:
                self.session.note_status("paused")
            is_recorded = self._flush()
            self._fault = fault
            self._change(SessionChange.INTERRUPT)
            self._report(is_recorded)

    def suspend(self) -> None:
        """Pause and let go, for another host or the next server to take the session up."""
        watchers, self._watchers.all = self._watchers.all, []
        for watcher in watchers:
            watcher.suspended()
        self.hold(RESTART)
        if DISK in self.holds:
            lost = "Session %s: what happened since its disk filled is lost"
            _log.error(lost, self.id, extra={"session": self.id})
        self._close()
        for seat in self.seats.values():
            if seat.connection:
                seat.connection.cut_shortly()

    def info(self) -> SessionInfo:
        result = self.session.result() if self.status is Status.FINISHED else None
        changes = {
            "status": self.status.wire,
            "holds": sorted(self.holds),
            "tick": self.session.tick,
            "seats": [seat.info() for seat in self.seats.values()],
            "errors": list(self.session.errors),
            "warnings": list(self.session.warnings.values()),
            "fault": self._fault,
            "broke_up": self.broke_up,
            "result": result.without_speed() if result and self.broke_up else result,
        }
        return self._terms.info.model_copy(update=changes)

    def stored(self) -> StoredSession:
        queued = {} if self.status.is_over else self.session.queued
        changes = {
            "info": self.info(),
            "access": {r: seat.access.model_copy(deep=True) for r, seat in self.seats.items()},
            "round": self.session.round,
            "memories": dict(self.session.memories) if self.session.round else {},
            "supervision": to_jsonable_python(self.supervision),
            "queued": {robot: list(map(to_wire, actions)) for robot, actions in queued.items()},
            "farewells": self._broadcast.farewells() if self.status is Status.FINISHED else {},
        }
        return self._terms.model_copy(update=changes)

    def settle(self) -> None:
        """Start, pause, resume or finish as things now stand; write that down; then tell all."""
        if self._is_closed:
            return
        # First, so that play does not resume for an instant on a disk that is still full.
        is_recorded = self._flush()
        if not self.session.finished:
            self._follow_holds()
            is_recorded = is_recorded and self._flush()
        if not is_recorded:
            self._follow_holds()
        elif self.session.finished:
            self._change(SessionChange.FINISH)
        self._report(is_recorded)

    def _follow_holds(self) -> None:
        if self.holds:
            if self.status is Status.RUNNING:
                self._change(SessionChange.PAUSE)
                self.session.note_status("paused")
        elif self.status is Status.PAUSED:
            self._change(SessionChange.RESUME)
            self.session.note_status("running")
            for seat in self.seats.values():
                if seat.paused_drive:
                    self.session.submit(seat.robot, seat.paused_drive)
                    seat.paused_drive = None
        elif self.status is Status.WAITING and all(s.can_start for s in self.seats.values()):
            self._change(SessionChange.START)
            for seat in self.seats.values():
                self._record_presence(seat, is_news=False)

    def _change(self, change: SessionChange) -> None:
        self.status = change.applied_to(self.status)
        self._clock.stop()
        if self.status is Status.RUNNING:
            self._clock.start(self._tick)
        elif self.status.is_over:
            self.holds.clear()

    def _report(self, is_recorded: bool) -> None:
        if (self.status, self.holds) != self._reported:
            self._reported = self.status, set(self.holds)
            fields = {"session": self.id, "status": self.status, "holds": sorted(self.holds)}
            _log.info("Session %s is %s", self.id, self.status, extra=fields)
            self._store(self)
            self._watchers.add_news(lambda watcher: watcher.status_changed())
        self._broadcast.publish(self.status, self.holds, is_recorded)
        if self.status.is_over:
            self._close()
        self._watchers.tell()

    def _close(self) -> None:
        self._is_closed = True
        self.session.close()

    def _require_unfinished(self) -> None:
        if self.session.finished or self._is_closed:
            raise Conflict("the session has ended")

    def _detach(self, seat: LiveSeat, replaced: Replaced | None) -> None:
        seat.detach(self.session.tick, replaced)
        if self.status is Status.WAITING:
            seat.ready = False
        self._record_presence(seat)

    def _abandon(self, seat: LiveSeat) -> None:
        seat.change(SeatChange.ABANDON)
        self._record_presence(seat)

    def _record_presence(self, seat: LiveSeat, is_news: bool = True) -> None:
        if is_news:
            self._watchers.add_news(lambda watcher: watcher.presence_changed(seat))
        if self.status is Status.WAITING or self.session.finished or seat.is_built_in:
            return
        presence = seat.presence.wire
        self.session.set_presence(seat.robot, "disconnected" if presence == "empty" else presence)

    def _tick(self) -> None:
        try:
            self._mind_the_missing()
            deliveries = self.session.step()
            for seat in self.seats.values():
                seat.numbering.mark_applied()
            if self._watchers.all:
                self._watchers.add_news(lambda watcher: watcher.ticked(deliveries))
            if self.holds or self.session.finished or self._is_closed or not self._flush():
                self.settle()
            else:
                self._broadcast.publish_tick()
                self._watchers.tell()
        except Exception as error:
            _log.exception("Session %s failed", self.id, extra={"session": self.id})
            self.interrupt(f"the server failed: {error!r}")

    def _mind_the_missing(self) -> None:
        """A socket takes ten seconds to time out, and a held key would drive on for all of them."""
        world = self.session.world
        longest_ago = world.tick - self._grace_ticks
        for robot in world.robots:
            seat = self.seats[robot.name]
            if connection := seat.connection:
                if connection.has_fallen_silent() and world.ground.is_moving(robot):
                    connection.silence_stops += 1
                    self.session.submit(robot.name, STOP)
            elif seat.absent_since <= longest_ago and seat.is_absent:
                self._abandon(seat)

    def _flush(self) -> bool:
        """A failure holds the session, and is tried again until the disk has room."""
        try:
            self.recording.flush()
        except OSError as error:
            fault = f"the recording cannot be written: {error.strerror}; play resumes once it can"
            if fault != self._fault:
                _log.error("Session %s: %s", self.id, fault, extra={"session": self.id})
            self._fault = fault
            if DISK not in self.holds:
                self.holds.add(DISK)
                if self._disk_retry:
                    self._disk_retry.cancel()
                loop = asyncio.get_running_loop()
                self._disk_retry = loop.call_later(_DISK_RETRY_S, self.release, DISK)
            return False
        if DISK not in self.holds:
            self._fault = None
        return True
