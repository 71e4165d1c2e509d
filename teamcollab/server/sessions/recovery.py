"""Taking up unfinished sessions from the disk: rebuilding them, and waiting for their players."""

import asyncio
import contextlib
import errno
import logging
import time
from collections.abc import Container

from teamcollab.protocol import InputError, read_action
from teamcollab.server import metrics
from teamcollab.server.lifecycle import EXPERIMENTER, RECOVERY, Presence, Status
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.news import Present, Released
from teamcollab.server.sessions.seat import LiveSeat
from teamcollab.server.sessions.watching import Watcher
from teamcollab.server.storage.archive import last_tick
from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.server.storage.disk import RecordingFile
from teamcollab.server.storage.stored_session import StoredSession
from teamcollab.session.rebuilding import Rebuild

_SLICE_S = 0.003
_DESERTED_S = 3600
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_RETRY_S = 5
_LOCK_RETRY_S = 0.5
_log = logging.getLogger(__name__)


def to_rebuild(data: DataFolder, studies: Container[str]) -> list[StoredSession]:
    """The sessions of a study that is not served stay as they are, until it is served again."""
    return [
        stored
        for stored in data.unfinished()
        if (study := stored.info.study) is None or study.preview or study.name in studies
    ]


async def take_up(hub: Hub, session_ids: list[str]) -> None:
    """All at once: a player is turned away until their session is in the backlog."""
    for session_id in session_ids:
        await hub.released(session_id)
    found = await asyncio.to_thread(lambda: {each: hub.archive.load(each) for each in session_ids})
    if hub.is_closed:
        return
    for session_id, stored in found.items():
        if session_id in hub.live:
            hub.outbox.add(session_id, Present())
        elif stored is None or Status(stored.info.status).is_over:
            hub.outbox.add(session_id, Released(is_over=True))
        else:
            hub.backlog.add(stored)
            hub.backlog.work = hub.backlog.work or asyncio.create_task(Recovery(hub).run())


async def let_in(hub: Hub, session_id: str) -> None:
    """The coordinator has set its watchers on a rebuilt session."""
    if (live := hub.live.get(session_id)) and session_id in hub.backlog:
        hub.backlog.remove(session_id)
        WaitForPlayers(live).begin()


class Recovery:
    """Works through the sessions in short slices, so that the host serves from the start."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._retry_at: dict[str, float] = {}

    async def run(self) -> None:
        hub = self._hub
        while waiting := [each for each in hub.backlog.in_order() if each not in hub.live]:
            now = time.monotonic()
            if due := next((i for i in waiting if self._retry_at.get(i, 0) <= now), None):
                await self._try(due)
            else:
                await asyncio.sleep(_LOCK_RETRY_S)
        hub.backlog.work = None

    async def _try(self, session_id: str) -> None:
        hub = self._hub
        recording = RecordingFile(hub.data.recording(session_id), hub.syncer)
        try:
            if self._claim(session_id, recording):
                await self._recover(session_id, recording)
        except Exception as error:
            if isinstance(error, OSError) and error.errno in _NO_ROOM:
                self._put_off(session_id, error)
            else:
                self._give_up(session_id, recording, error)
        finally:
            if session_id not in hub.live and not hub.is_releasing(session_id):
                recording.close()

    def _claim(self, session_id: str, recording: RecordingFile) -> bool:
        """A host that cannot get the lock must not give the session up: another may have it."""
        try:
            self._hub.data.routes.lead(session_id, self._hub.door)
            if recording.path.exists():
                recording.lock()
        except BlockingIOError:  # Its last host has yet to die, or to see the new route.
            self._retry_at[session_id] = time.monotonic() + _LOCK_RETRY_S
        except OSError as error:
            self._put_off(session_id, error)
        else:
            return True
        return False

    def _put_off(self, session_id: str, error: OSError) -> None:
        _log.error("Session %s cannot be rebuilt yet: %s", session_id, error.strerror)
        self._retry_at[session_id] = time.monotonic() + _RETRY_S

    async def _recover(self, session_id: str, recording: RecordingFile) -> None:
        hub = self._hub
        # Read again, as its last host may have saved it since.
        stored = await asyncio.to_thread(hub.archive.load, session_id)
        if stored is None or Status(stored.info.status).is_over:
            hub.backlog.remove(session_id)
            hub.release(session_id, recording, is_over=True)
            return
        live = await self._rebuild(stored, recording)
        if session_id not in hub.backlog:  # It was let go meanwhile.
            live.session.close()
            return
        hub.live[live.id] = live
        # The new epoch is on disk before anyone hears of it, so that it is never used twice.
        with contextlib.suppress(OSError):
            await hub.archive.keep_now(live.stored())
        metrics.RECOVERED.inc()
        fields = {"session": live.id, "epoch": stored.info.epoch + 1}
        _log.info("Session %s is rebuilt at tick %d", live.id, live.session.tick, extra=fields)
        hub.outbox.add(live.id, Present())

    async def _rebuild(self, stored: StoredSession, recording: RecordingFile) -> LiveSession:
        hub, info = self._hub, stored.info
        terms = hub.session_terms(stored.hide_controllers)
        terms |= {"round": stored.round, "memories": stored.memories}
        terms |= {"on_worker": hub.memory.watch.add_rebuilt}
        rebuild = await asyncio.to_thread(Rebuild, recording.path, recording.write, **terms)
        rest_at = 0.0
        for _ in rebuild.lines():
            if time.monotonic() > rest_at:
                await asyncio.sleep(0)
                rest_at = time.monotonic() + _SLICE_S
        session, recording.torn = rebuild.session, rebuild.torn
        if session.tick == info.tick:  # Actions that were accepted, but met no tick.
            for robot, actions in stored.queued.items():
                session.queued.setdefault(robot, [])[:0] = map(read_action, actions)
        has_started = info.status != "waiting" or session.tick > 0
        renewed = info.model_copy(update={"epoch": info.epoch + 1})
        live = hub.new_live_session(session, recording, stored.model_copy(update={"info": renewed}))
        live.holds |= {RECOVERY} | {EXPERIMENTER} & set(info.holds)
        if has_started:
            live.status = Status.PAUSED
        is_under_way = has_started and not session.finished
        if is_under_way:
            session.note_status("recovered")
        for robot, seat in live.seats.items():
            seat.events_recovered = len(session.logs[robot])
            if robot in rebuild.abandoned:
                seat.presence = Presence.ABANDONED
            elif is_under_way and not seat.is_built_in:
                seat.presence, seat.absent_since = Presence.DISCONNECTED, session.tick
                session.set_presence(robot, "disconnected")
        if not session.finished:
            session.wake()
        return live

    def _give_up(self, session_id: str, recording: RecordingFile, error: Exception) -> None:
        hub = self._hub
        if (stored := hub.backlog.get(session_id)) is None:
            return
        info = stored.unattended()
        is_foreseen = isinstance(error, InputError)
        info.status, info.holds = "interrupted", []
        info.fault = f"it could not be rebuilt: {error if is_foreseen else repr(error)}"
        info.tick = max(info.tick, last_tick(hub.data.recording(info.id)))
        fields = {"session": info.id, "status": info.status}
        trace = None if is_foreseen else error
        _log.error("Session %s: %s", info.id, info.fault, exc_info=trace, extra=fields)
        metrics.ENDED.labels(info.status).inc()
        hub.archive.keep(stored.model_copy(update={"info": info, "queued": {}}))
        hub.backlog.remove(session_id)
        hub.release(session_id, recording, is_over=True)


class WaitForPlayers(Watcher):
    """Holds a rebuilt session until its players are back, or the first has waited long enough."""

    def __init__(self, live: LiveSession) -> None:
        self._live = live
        self._timer: asyncio.TimerHandle | None = None
        self._is_anyone_back = False

    def begin(self) -> None:
        live = self._live
        if live.status is Status.PAUSED and not self._is_complete():
            live.watch(self)
            self._timer = asyncio.get_running_loop().call_later(_DESERTED_S, self._give_up)
            live.settle()
        else:
            live.release(RECOVERY)

    def presence_changed(self, seat: LiveSeat) -> None:
        self.readied(seat)

    def readied(self, seat: LiveSeat) -> None:
        live = self._live
        if self._is_complete():
            live.release(RECOVERY)
        # A study's staff always come back, which says nothing of whether participants can.
        elif seat.ready and self._timer and not (self._is_anyone_back or seat.holder.held_by):
            self._is_anyone_back = True
            self._timer.cancel()
            wait_s = live.config.recovery_wait_s
            self._timer = asyncio.get_running_loop().call_later(wait_s, live.release, RECOVERY)

    def status_changed(self) -> None:
        if RECOVERY not in self._live.holds and self._timer:
            self._timer.cancel()
            self._live.unwatch(self)

    def suspended(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _is_complete(self) -> bool:
        return all(
            seat.is_built_in
            or seat.presence is Presence.ABANDONED
            or (seat.ready and seat.connection is not None)
            for seat in self._live.seats.values()
        )

    def _give_up(self) -> None:
        if EXPERIMENTER not in self._live.holds:
            self._live.interrupt("nobody came back within an hour of the server's restart")
