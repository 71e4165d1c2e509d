"""Giving everyone at the tutorial a session of their own, for as long as they are there."""

import asyncio
import logging
from collections.abc import Callable

from teamcollab.protocol import Json
from teamcollab.server.lifecycle import DISK, Unavailable
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.study.rounds.tutorial import TutorialSupervisor
from teamcollab.server.study.state.people import Person
from teamcollab.server.study.state.roster import Roster
from teamcollab.studies import tables
from teamcollab.studies.tutorial.syllabus import syllabus

_KEPT_WHILE_AWAY_S = 60
_RETRY_S = 2
_log = logging.getLogger(__name__)


class Practice:
    def __init__(self, roster: Roster, hub: Hub, tag: Json) -> None:
        self.tutorials: dict[Person, TutorialSupervisor] = {}
        self.passed: set[Person] = set()
        self.fault: str | None = None
        self._roster = roster
        self._hub = hub
        self._tag = tag
        self._courses = syllabus(roster.plan)
        self._opening: dict[Person, asyncio.Task[None]] = {}

    def keeps_waiting(self, person: Person) -> bool:
        """Their tutorial waits for room on the server, or on its disk."""
        tutorial = self.tutorials.get(person)
        return DISK in tutorial.live.holds if tutorial else person in self._opening

    def settle(self, elapsed_s: float) -> None:
        learners = self._roster.at("tutorial")
        for person in list(self.tutorials):
            is_gone = person.away_s > _KEPT_WHILE_AWAY_S
            if person not in learners or (is_gone and person not in self.passed):
                self.passed.discard(person)
                self.tutorials.pop(person).close()
        for person in learners:
            is_rebuilding = any(map(self._hub.is_rebuilding, person.tutorials_before_restart))
            if person.tab and not (is_rebuilding or self._is_served(person)):
                self._opening[person] = asyncio.create_task(self._open(person))

    async def recover(self, live: LiveSession, tag: Json) -> None:
        person = self._roster.people.get(tag["tutorial"])
        if person is None or self._is_served(person) or person not in self._roster.at("tutorial"):
            live.end()
            return
        tutorial = await TutorialSupervisor.watch(
            live,
            person.id,
            self._courses,
            writes=self._roster.writes,
            on_change=lambda: self._roster.refresh(person),
            on_over=self._on_over(person),
        )
        if tutorial:
            self._keep(person, tutorial)
        else:
            live.end()

    def stop(self) -> None:
        for task in self._opening.values():
            task.cancel()
        for tutorial in self.tutorials.values():
            tutorial.detach()

    def _is_served(self, person: Person) -> bool:
        return person in self.tutorials or person in self._opening

    async def _open(self, person: Person) -> None:
        try:
            tutorial = await TutorialSupervisor.start(
                self._hub,
                person.id,
                self._courses,
                tag=self._tag | {"tutorial": person.id},
                writes=self._roster.writes,
                on_change=lambda: self._roster.refresh(person),
                on_over=self._on_over(person),
            )
        except Exception as error:
            if not isinstance(error, Unavailable):
                _log.exception("A tutorial could not start")
            self.fault = f"a tutorial cannot start: {error}"
            await asyncio.sleep(_RETRY_S)
        else:
            self.fault = None
            self._keep(person, tutorial)
        finally:
            del self._opening[person]

    def _keep(self, person: Person, tutorial: TutorialSupervisor) -> None:
        if earlier := self.tutorials.get(person):
            earlier.close()
        self.tutorials[person] = tutorial
        person.idle_s = 0
        row = {"session_id": tutorial.live.id, "participant_id": person.id}
        self._roster.writes.put(tables.tutorials, row)
        self._roster.refresh(person)

    def _on_over(self, person: Person) -> Callable[[str], None]:
        def on_over(ending: str) -> None:
            person.idle_s = 0
            if ending == "passed":
                self.passed.add(person)
            else:
                self.tutorials.pop(person, None)
                if ending == "timed_out" and person.tab:
                    self._roster.end(person, "screened_out", "did not finish the tutorial in time")
            self._roster.refresh(person)

        return on_over
