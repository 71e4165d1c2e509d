"""Giving everyone at the tutorial a session of their own, for as long as they are there."""

import asyncio
import logging
import time
from dataclasses import dataclass
from functools import partial

from sqlalchemy import select

from teamcollab.protocol import Json, Seat
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.hosts.handle import SessionHandle
from teamcollab.server.lifecycle import Conflict, Unavailable
from teamcollab.server.payloads.rounds import TutorialView
from teamcollab.server.sessions.hub import SessionOrder
from teamcollab.server.sessions.news import Released
from teamcollab.server.study.state.people import Person
from teamcollab.server.study.state.roster import Roster
from teamcollab.server.study.supervision.messages import Row, TutorialStatus
from teamcollab.server.study.supervision.tutorial import next_course, supervise_tutorial
from teamcollab.studies import tables
from teamcollab.studies.tutorial.syllabus import syllabus

_KEPT_WHILE_AWAY_S = 60
_RETRY_S = 2
_AFTER_GROUPS = 1
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Tutorial:
    handle: SessionHandle
    status: TutorialStatus | None = None
    status_at: float = 0

    @property
    def has_passed(self) -> bool:
        return self.status is not None and self.status.ending == "passed"

    @property
    def is_running(self) -> bool:
        return self.status is not None and self.status.is_running and not self.handle.is_over

    def view(self, status: TutorialStatus) -> TutorialView:
        age_s = time.monotonic() - self.status_at if self.is_running else 0
        seconds_left = round(max(status.view.seconds_left - age_s, 0), 1)
        return status.view.model_copy(update={"seconds_left": seconds_left})


class Practice:
    def __init__(self, roster: Roster, coordinator: Coordinator, tag: Json) -> None:
        self.tutorials: dict[Person, Tutorial] = {}
        self.fault: str | None = None
        self._roster = roster
        self._coordinator = coordinator
        self._sessions = coordinator.sessions
        self._tag = tag
        self._courses = syllabus(roster.plan)
        self._opening: dict[Person, asyncio.Task[None]] = {}
        self._followed: set[str] = set()
        for person in roster.at("tutorial"):
            for session_id in person.tutorials_before_restart:
                self._follow(person, session_id)

    def has_passed(self, person: Person) -> bool:
        return person in self.tutorials and self.tutorials[person].has_passed

    def keeps_waiting(self, person: Person) -> bool:
        """Their tutorial waits for room on the server, for a host, or for its disk."""
        if (tutorial := self.tutorials.get(person)) is None:
            return person in self._opening
        status = tutorial.status
        return status is None or status.is_held_by_disk or tutorial.handle.is_recovering

    def settle(self, elapsed_s: float) -> None:
        learners = set(self._roster.at("tutorial")) if self._courses else set()
        for person, tutorial in list(self.tutorials.items()):
            is_gone = person.away_s > _KEPT_WHILE_AWAY_S
            if person not in learners or (is_gone and not tutorial.has_passed):
                self._sessions.end(self.tutorials.pop(person).handle.id)
        for person in sorted(learners, key=lambda each: each.consented_at):
            is_recovering = any(map(self._sessions.is_recovering, person.tutorials_before_restart))
            if person.tab and not (is_recovering or self._is_served(person)):
                self._opening[person] = asyncio.create_task(self._open(person))

    async def recover(self, handle: SessionHandle) -> None:
        person = self._roster.people.get(handle.tag["tutorial"])
        done = await self._skills_of(handle.tag["tutorial"])
        if person is None or person not in self._roster.at("tutorial"):
            self._sessions.end(handle.id)
        elif person in self.tutorials and self.tutorials[person].handle is handle:
            await handle.call(supervise_tutorial, person.id, self._courses, done, None)
        elif self._is_served(person):
            self._sessions.end(handle.id)
        else:
            await self._supervise(person, handle, done, None)

    def stop(self) -> None:
        for task in self._opening.values():
            task.cancel()

    def _is_served(self, person: Person) -> bool:
        return person in self.tutorials or person in self._opening

    async def _skills_of(self, participant_id: str) -> set[str]:
        used = select(tables.tutorial_skills.c.skill).filter_by(participant_id=participant_id)
        return await self._roster.writes.read(lambda connection: set(connection.scalars(used)))

    async def _open(self, person: Person) -> None:
        """It waits its turn on a full server."""
        try:
            done = await self._skills_of(person.id)
            course = next_course(self._courses, done)
            order = SessionOrder(
                course.floor,
                [Seat(kind="human"), course.helper_seat(done)],
                hide_controllers=True,
                tag=self._tag | {"tutorial": person.id},
            )
            handle = await self._coordinator.open(order, queue=_AFTER_GROUPS)
            await self._supervise(person, handle, done, self._courses.index(course))
            self.fault = None
        except Exception as error:
            if not isinstance(error, Unavailable | Conflict):
                _log.exception("A tutorial could not start")
            self.fault = f"a tutorial cannot start: {error}"
            await asyncio.sleep(_RETRY_S)
        finally:
            del self._opening[person]

    async def _supervise(
        self, person: Person, handle: SessionHandle, done: set[str], course: int | None
    ) -> None:
        if handle.is_over:
            return
        self.tutorials[person], person.idle_s = Tutorial(handle), 0
        self._follow(person, handle.id)
        row = {"session_id": handle.id, "participant_id": person.id}
        self._roster.writes.put(tables.tutorials, row)
        await handle.call(supervise_tutorial, person.id, self._courses, done, course)

    def _follow(self, person: Person, session_id: str) -> None:
        if session_id not in self._followed:
            self._followed.add(session_id)
            self._sessions.listen(session_id, partial(self._hear, person, session_id))

    def _hear(self, person: Person, session_id: str, news: object) -> None:
        if isinstance(news, Row):
            self._roster.writes.put(tables.metadata.tables[news.table], news.values)
        elif isinstance(news, Released):
            self._followed.discard(session_id)
        tutorial = self.tutorials.get(person)
        if tutorial is None or tutorial.handle.id != session_id:
            return
        if isinstance(news, TutorialStatus):
            tutorial.status, tutorial.status_at = news, time.monotonic()
            if news.ending:
                person.idle_s = 0
            if news.ending in ("timed_out", "interrupted"):
                del self.tutorials[person]
            if news.ending == "timed_out" and person.tab:
                self._roster.end(person, "screened_out", "did not finish the tutorial in time")
            self._roster.refresh(person)
        elif isinstance(news, Released) and not tutorial.has_passed:
            del self.tutorials[person]
            self._roster.refresh(person)
