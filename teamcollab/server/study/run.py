"""One study as it runs. Its loop settles what is due, writes it down, and only then shows it."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable, Iterator

from teamcollab.protocol import Json
from teamcollab.server.lifecycle import Status
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.study.erasure import Eraser
from teamcollab.server.study.lobby import Lobby
from teamcollab.server.study.rounds.practice import Practice
from teamcollab.server.study.rounds.teams import Teams
from teamcollab.server.study.state.people import Group, Person, Tab
from teamcollab.server.study.state.roster import Roster
from teamcollab.server.study.views import Views

Send = Callable[[str, Json], Awaitable[None]]

_SETTLE_EVERY_S = 0.2
_RETRY_S = 1
_log = logging.getLogger(__name__)


class StudyRun:
    def __init__(self, roster: Roster, hub: Hub, send: Send, is_preview: bool = False) -> None:
        tag = {"study": roster.study.name, "preview": is_preview}
        self.roster = roster
        self.is_preview = is_preview
        self.lobby = Lobby(roster)
        self.teams = Teams(roster, hub, tag)
        self.practice = Practice(roster, hub, tag)
        self.eraser = Eraser(roster, hub)
        self._views = Views(roster, self.lobby, self.teams, self.practice, is_preview)
        self._send = send
        self._waiters: list[asyncio.Future[bool]] = []
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def fault(self) -> str | None:
        parts = (self.roster.writes, self.teams, self.practice, self.eraser)
        return next((part.fault for part in parts if part.fault), None)

    def start(self) -> None:
        self._tasks = [
            asyncio.create_task(job) for job in (self._loop(), self.eraser.redact_recordings())
        ]

    async def stop(self) -> None:
        self.teams.stop()
        self.practice.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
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

    async def recover(self, live: LiveSession, tag: Json) -> None:
        await (self.practice if "tutorial" in tag else self.teams).recover(live, tag)

    def attach(self, tab: Tab, person: Person) -> None:
        if person.tab:
            self.detach(person.tab)
        tab.person, person.tab = person, tab
        person.active_at = time.monotonic()
        self.roster.refresh(person)

    def detach(self, tab: Tab) -> None:
        self.roster.stale_tabs.discard(tab)
        if (person := tab.person) and person.tab is tab:
            person.tab, person.away_since = None, time.monotonic()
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
                async with asyncio.timeout(_SETTLE_EVERY_S):
                    await self.roster.stirred.wait()
            for part in (self, self.lobby, self.teams, self.practice):
                with _surviving():
                    part.settle(time.monotonic())
            self.roster.stirred.clear()
            if not await self._write_and_show():
                await asyncio.sleep(_RETRY_S)

    async def _write_and_show(self) -> bool:
        roster = self.roster
        waiters, self._waiters = self._waiters, []
        views: dict[Tab, Json] = {}
        for tab in roster.stale_tabs:
            with _surviving():
                views[tab] = self._views.of(tab)
        roster.stale_tabs.clear()
        is_written = False
        try:
            is_written = await roster.writes.write()
            for tab, view in views.items():
                if not is_written and tab.person and roster.writes.is_unwritten(tab.person):
                    roster.stale_tabs.add(tab)
                elif view != tab.shown:  # A repeat would tell of something that is hidden.
                    tab.shown = view
                    await self._send(tab.sid, view)
        finally:
            _answer(waiters, is_written)
        return is_written

    def settle(self, now: float) -> None:
        """Give an outcome to those who have gone."""
        limits = self.roster.study.limits
        for person in list(self.roster.active.values()):
            if person.tab is None and now - person.away_since > limits.away_s:
                self._give_up_on(person, "left and did not come back")
            elif self._is_waited_on(person):
                if now - person.active_at > limits.idle_s:
                    self._give_up_on(person, "stopped responding")
            else:
                person.active_at = now

    def _is_waited_on(self, person: Person) -> bool:
        """The next move is theirs, and no other limit runs."""
        match self.roster.stop_of(person).kind:
            case "lobby":
                return person.ready_since is None
            case "tutorial":
                tutorial = self.practice.tutorials.get(person)
                return tutorial is not None and tutorial.live.status is not Status.RUNNING
            case "round":
                record = self.roster.round_of(person)
                return record is not None and record.ending is not None
        return True

    def _give_up_on(self, person: Person, reason: str) -> None:
        """Someone with nothing left but to read has completed the study."""
        roster = self.roster
        record = roster.round_of(person)
        to_do = roster.path.after(person.step).key if record and record.ending else person.step
        if roster.path.is_only_reading_from(to_do):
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
