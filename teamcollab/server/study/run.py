"""One study as it runs. Its loop settles what is due, writes it down, and only then shows it."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable, Iterator

from teamcollab.protocol import Json
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.hosts.handle import SessionHandle
from teamcollab.server.study.erasure import Eraser
from teamcollab.server.study.lobby import Lobby
from teamcollab.server.study.rounds.practice import Practice
from teamcollab.server.study.rounds.teams import Teams
from teamcollab.server.study.staff.desk import Desk
from teamcollab.server.study.staff.views import show_staff
from teamcollab.server.study.state.people import Group, Person, Tab
from teamcollab.server.study.state.roster import Roster
from teamcollab.server.study.state.timers import Timers
from teamcollab.server.study.state.write_queue import RETRY_S
from teamcollab.server.study.views import Views

Send = Callable[[str, Json], Awaitable[None]]

_SETTLE_EVERY_S = 0.2
_CROWD = 20
_SETTLE_AT_LEAST_EVERY_S = 0.9  # After a second, the study's clock would stand.
_SLOW_WRITE_S = 1
_log = logging.getLogger(__name__)


class StudyRun:
    def __init__(
        self,
        roster: Roster,
        coordinator: Coordinator,
        send: Send,
        previewed: "StudyRun | None" = None,
    ) -> None:
        is_preview = previewed is not None
        tag = {"study": roster.study.name, "preview": is_preview}
        self.roster = roster
        self.is_preview = is_preview
        self.desk: Desk = previewed.desk if previewed else Desk(roster)
        self.teams = Teams(roster, coordinator, tag, self.desk)
        self.lobby = Lobby(roster, self.teams.staffing)
        self.practice = Practice(roster, coordinator, tag)
        self.eraser = Eraser(roster, coordinator)
        self._timers = Timers(
            roster,
            f"{coordinator.address} {coordinator.base_url}",
            coordinator.config.recovery_wait_s,
        )
        self._settled_at = roster.clock.now()
        self._crowd_is_due_at = 0.0
        self._views = Views(roster, self.lobby, self.teams, self.practice, is_preview)
        self._send = send
        self._waiters: list[asyncio.Future[bool]] = []
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def fault(self) -> str | None:
        parts = (self.roster.writes, self.teams, self.practice, self.eraser)
        return next((part.fault for part in parts if part.fault), None) or self.teams.failures

    def start(self) -> None:
        self._timers.resume()
        self.teams.resume()
        self._tasks = [
            asyncio.create_task(job) for job in (self._loop(), self.eraser.redact_recordings())
        ]

    async def stop(self) -> None:
        self.teams.stop()
        self.practice.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._timers.store()
        await self.roster.writes.write()
        _answer(self._waiters, False)
        self._tasks = []

    async def stored(self) -> bool:
        """Wait for every change so far to be written. False if that failed; it is tried again."""
        if not self._tasks:
            return False
        waiter: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiters.append(waiter)
        self.roster.stirred.set()
        return await waiter

    async def recover(self, handle: SessionHandle) -> None:
        await (self.practice if "tutorial" in handle.tag else self.teams).recover(handle)

    def attach(self, tab: Tab, person: Person) -> None:
        if person.tab:
            self.detach(person.tab)
        tab.person, person.tab = person, tab
        person.away_s = person.idle_s = 0
        self._timers.note_arrival(person)
        self.roster.refresh(person)

    def detach(self, tab: Tab) -> None:
        self.roster.stale_tabs.discard(tab)
        if (person := tab.person) and person.tab is tab:
            person.tab = None
            self.lobby.set_ready(person, False)

    def exclude(self, person: Person, reason: str) -> None:
        person.excluded = reason
        self.roster.end(person, "screened_out", "excluded")
        self.roster.save(person)
        self._reopen_if_empty(person)

    def exclude_group(self, group: Group, reason: str) -> None:
        """Its place goes to the next group."""
        group.excluded = reason
        self.teams.disband(group, "the group was excluded")
        self.roster.save(group)

    def withdraw(self, person: Person) -> None:
        self.eraser.withdraw(person)
        self._reopen_if_empty(person)

    def _reopen_if_empty(self, person: Person) -> None:
        group = self.roster.groups.get(person.group_id or "")
        is_open = group is not None and group.excluded is None
        if group and is_open and all(each.excluded or each.withdrawn_at for each in group.members):
            self.exclude_group(group, "every member withdrew or was excluded")

    async def _loop(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                rest_s = max(self._crowd_is_due_at - time.monotonic(), _SETTLE_EVERY_S)
                async with asyncio.timeout(rest_s):
                    await self.roster.stirred.wait()
            # Settling looks at everyone under way, so a crowd's every request must not cause it.
            if len(self.roster.active) <= _CROWD or time.monotonic() >= self._crowd_is_due_at:
                self._settle_all()
            else:
                self._timers.store_readiness()
                self.roster.stirred.clear()
            if not await self._write_and_show():
                await asyncio.sleep(RETRY_S)

    def _settle_all(self) -> None:
        rest_s = min(_SETTLE_EVERY_S * len(self.roster.active) / _CROWD, _SETTLE_AT_LEAST_EVERY_S)
        self._crowd_is_due_at = time.monotonic() + rest_s
        now = self.roster.clock.now()
        elapsed_s, self._settled_at = now - self._settled_at, now
        # Staff go to the groups that have formed, before the lobby may form another.
        staff = (self.teams.staffing,) if self.is_preview else (self.desk, self.teams.staffing)
        for part in (self, *staff, self.lobby, self.teams, self.practice, self._timers):
            with _surviving():
                part.settle(elapsed_s)
        self.roster.stirred.clear()
        with _surviving():
            show_staff(self.desk)

    async def _write_and_show(self) -> bool:
        roster = self.roster
        waiters, self._waiters = self._waiters, []
        views = self._fresh_views()
        writing = asyncio.create_task(roster.writes.write())
        is_written = False
        try:
            # A database that hangs must not keep a reloaded page from its round.
            while not (await asyncio.wait([writing], timeout=_SLOW_WRITE_S))[0]:
                self._settle_all()
                await self._show(views | self._fresh_views(), is_written=False)
                views = {}
            is_written = writing.result()
            roster.clock.set_running(is_written and not self._timers.awaits_pages())
            await self._show(views, is_written)
        finally:
            _answer(waiters, is_written)
        return is_written

    def _fresh_views(self) -> dict[Tab, Json]:
        views: dict[Tab, Json] = {}
        for tab in self.roster.stale_tabs:
            with _surviving():
                views[tab] = self._views.of(tab)
        self.roster.stale_tabs.clear()
        return views

    async def _show(self, views: dict[Tab, Json], is_written: bool) -> None:
        for tab, view in views.items():
            if not is_written and tab.person and self.roster.writes.is_unwritten(tab.person):
                self.roster.stale_tabs.add(tab)
            elif view != tab.shown:  # A repeat would tell of something that is hidden.
                tab.shown = view
                await self._send(tab.sid, view)

    def settle(self, elapsed_s: float) -> None:
        """Count everyone's absence and silence, and give an outcome to those who have gone."""
        limits = self.roster.study.limits
        for person in list(self.roster.active.values()):
            if person.tab and person.tab.hidden_s is not None:
                person.tab.hidden_s += elapsed_s
            if self.teams.keeps_waiting(person) or self.practice.keeps_waiting(person):
                continue
            person.away_s += 0 if person.tab else elapsed_s
            person.idle_s = person.idle_s + elapsed_s if self._is_waited_on(person) else 0
            if person.away_s > limits.away_s:
                self._give_up_on(person, "left and did not come back")
            elif person.idle_s > limits.idle_s:
                self._give_up_on(person, "stopped responding")

    def _is_waited_on(self, person: Person) -> bool:
        """The next move is theirs, and no other limit runs."""
        match self.roster.stop_of(person).kind:
            case "lobby":
                return not person.is_ready
            case "tutorial":
                tutorial = self.practice.tutorials.get(person)
                return tutorial is not None and not tutorial.is_running
            case "round":
                record = self.roster.round_of(person)
                return record is not None and record.ending is not None
        return True

    def _give_up_on(self, person: Person, reason: str) -> None:
        """Someone with nothing left but to read has completed the study."""
        roster = self.roster
        record = roster.round_of(person)
        path = roster.path_of(person)
        to_do = path.after(person.step).key if record and record.ending else person.step
        if path.is_only_reading_from(to_do):
            roster.end(person, "completed", "left before the last page")
        else:
            roster.end(person, "abandoned", reason)


@contextlib.contextmanager
def _surviving() -> Iterator[None]:
    """One fault must not stop the loop that everyone depends on."""
    try:
        yield
    except Exception:
        _log.exception("A study met an error, and goes on")


def _answer(waiters: list[asyncio.Future[bool]], is_written: bool) -> None:
    for waiter in waiters:
        if not waiter.done():
            waiter.set_result(is_written)
