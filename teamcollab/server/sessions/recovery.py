"""After a restart: rebuilding the unfinished sessions, and waiting for their players."""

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
_log = logging.getLogger(__name__)


def to_rebuild(data: DataFolder, studies: Container[str]) -> list[StoredSession]:
    """The sessions of a study that is not served stay as they are, until it is served again."""
    return [
        stored
        for stored in data.unfinished()
        if (study := stored.info.study) is None or study.preview or study.name in studies
    ]


class Recovery:
    """Works through the sessions in short slices, so that the server serves from the start."""

    def __init__(self, hub: Hub, studies: Container[str] = ()) -> None:
        self._hub = hub
        for stored in to_rebuild(hub.data, studies):
            hub.backlog.add(stored)
            hub.capacity.take(len(stored.info.seats))

    def start(self) -> None:
        self._hub.backlog.work = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while stored := self._hub.backlog.next():
            try:
                await self._recover(stored)
            except Exception:
                _log.exception("Session %s: its recovery failed", stored.info.id)
            self._hub.backlog.remove(stored.info.id)

    async def _recover(self, stored: StoredSession) -> None:
        hub = self._hub
        try:
            live = await self._rebuild_once_there_is_room(stored)
        except Exception as error:
            self._give_up(stored, error)
            return
        hub.live[live.id] = live
        for offer in hub.on_recovered:
            try:
                await offer(live)
            except Exception:
                _log.exception("Session %s: its watchers cannot be attached", live.id)
        # The new epoch is on disk before anyone hears of it, so that it is never used twice.
        with contextlib.suppress(OSError):
            await hub.archive.keep_now(live.stored())
        metrics.RECOVERED.inc()
        fields = {"session": live.id, "epoch": stored.info.epoch + 1}
        _log.info("Session %s is rebuilt at tick %d", live.id, live.session.tick, extra=fields)
        WaitForPlayers(live).begin()

    async def _rebuild_once_there_is_room(self, stored: StoredSession) -> LiveSession:
        while True:
            try:
                return await self._rebuild(stored)
            except OSError as error:
                if error.errno not in _NO_ROOM:
                    raise
                _log.error("Session %s cannot be rebuilt yet: %s", stored.info.id, error.strerror)
                await asyncio.sleep(_RETRY_S)

    async def _rebuild(self, stored: StoredSession) -> LiveSession:
        hub, info = self._hub, stored.info
        recording = RecordingFile(hub.data.recording(info.id), hub.syncer)
        terms = hub.session_terms(stored.hide_controllers)
        terms |= {"round": stored.round, "memories": stored.memories}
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

    def _give_up(self, stored: StoredSession, error: Exception) -> None:
        hub, info = self._hub, stored.unattended()
        is_foreseen = isinstance(error, InputError)
        info.status, info.holds = "interrupted", []
        info.fault = f"it could not be rebuilt: {error if is_foreseen else repr(error)}"
        info.tick = max(info.tick, last_tick(hub.data.recording(info.id)))
        fields = {"session": info.id, "status": info.status}
        trace = None if is_foreseen else error
        _log.error("Session %s: %s", info.id, info.fault, exc_info=trace, extra=fields)
        metrics.ENDED.labels(info.status).inc()
        hub.archive.keep(stored.model_copy(update={"info": info, "queued": {}}))
        hub.capacity.release(len(info.seats))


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
