"""One person's tutorial, as a live session."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, Self

from sqlalchemy import select

from teamcollab.controllers import Registry
from teamcollab.protocol import TICK_S, Event, Finish, Json, Seat
from teamcollab.server.lifecycle import Status
from teamcollab.server.payloads.rounds import SkillView, TutorialView
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.watching import Watcher
from teamcollab.server.study.state.write_queue import WriteQueue
from teamcollab.studies import tables
from teamcollab.studies.supervision import Skill, Tutorial
from teamcollab.studies.tutorial.floor import NEWCOMER, tutorial_scenario
from teamcollab.studies.tutorial.helper import HELPER_NAME, Helper, helper_seat
from teamcollab.studies.tutorial.lessons import LESSONS, hint
from teamcollab.studies.tutorial.progress import Progress
from teamcollab.world import Delivery, Scenario

TutorialEnding = Literal["passed", "timed_out", "interrupted"]
"""After `interrupted`, start another. It keeps the skills, and has a fresh set of objects."""

_LOOK_TICKS = 4
_AFTER_GROUPS = 1


def offer_helper(registry: Registry) -> None:
    """Call it before any tutorial is started or rebuilt."""
    registry.add(HELPER_NAME, Helper)


async def _skills_of(participant_id: str, writes: WriteQueue) -> set[Skill]:
    used = select(tables.tutorial_skills.c.skill).filter_by(participant_id=participant_id)
    return await writes.read(lambda connection: set(connection.scalars(used)))


class TutorialSupervisor(Watcher):
    """Nothing is called back before `start` or `watch` has returned."""

    @classmethod
    async def start(
        cls,
        hub: Hub,
        participant_id: str,
        settings: Tutorial,
        *,
        missions: Iterable[Scenario] = (),
        tag: Json,
        writes: WriteQueue,
        on_change: Callable[[], None],
        on_over: Callable[[TutorialEnding], None],
    ) -> Self:
        """Waits its turn on a full server."""
        done = await _skills_of(participant_id, writes)
        scenario = tutorial_scenario(settings.time_limit_s, missions)
        progress = Progress(scenario, settings.skills, done)
        seats = [Seat(kind="human"), helper_seat(progress)]
        live = await hub.open(scenario, seats, hide_controllers=True, tag=tag, queue=_AFTER_GROUPS)
        return cls(live, participant_id, progress, writes, on_change, on_over)

    @classmethod
    async def watch(
        cls,
        live: LiveSession,
        participant_id: str,
        settings: Tutorial,
        *,
        writes: WriteQueue,
        on_change: Callable[[], None],
        on_over: Callable[[TutorialEnding], None],
    ) -> Self:
        """Take up a tutorial that was rebuilt after a restart."""
        done = await _skills_of(participant_id, writes)
        progress = Progress(live.session.scenario, settings.skills, done)
        return cls(live, participant_id, progress, writes, on_change, on_over)

    def __init__(
        self,
        live: LiveSession,
        participant_id: str,
        progress: Progress,
        writes: WriteQueue,
        on_change: Callable[[], None],
        on_over: Callable[[TutorialEnding], None],
    ) -> None:
        self.live = live
        self.token = live.seats[NEWCOMER].person_token
        self._participant_id = participant_id
        self._progress = progress
        self._writes = writes
        self._on_change = on_change
        self._on_over = on_over
        self._stored = set(progress.done)
        self._is_settled = False
        self._shown: object = None
        self._take(live.session.logs[NEWCOMER][:])
        live.watch(self)
        asyncio.get_running_loop().call_soon(self._review)

    def view(self) -> TutorialView:
        progress, session = self._progress, self.live.session
        skills = [
            SkillView(
                name=s, title=LESSONS[s][0], instruction=LESSONS[s][1], done=s in progress.done
            )
            for s in progress.wanted
        ]
        return TutorialView(
            skills=skills,
            current=next(iter(progress.remaining), None),
            hint=self._hint(),
            seconds_left=round(session.scenario.duration_s - session.tick * TICK_S, 1),
        )

    def close(self) -> None:
        """End the session, with no call back."""
        self.detach()
        self.live.end()

    def detach(self) -> None:
        self._is_settled = True
        self.live.unwatch(self)

    def ticked(self, deliveries: Sequence[Delivery]) -> None:
        if self._is_settled:
            self._vote_for_both()
            return
        self._take(event for audience, event in deliveries if NEWCOMER in audience)
        if deliveries or self.live.session.tick % _LOOK_TICKS == 0:
            self._review()

    def status_changed(self) -> None:
        self._review()

    def _take(self, events: Iterable[Event]) -> None:
        for event in events:
            self._progress.take(event)

    def _hint(self) -> str | None:
        skill = next(iter(self._progress.remaining), None)
        return skill and hint(skill, self._progress, self.live.session.state(NEWCOMER))

    def _review(self) -> None:
        if self._is_settled:
            return
        live, progress = self.live, self._progress
        progress.see(live.session.state(NEWCOMER))
        for skill in progress.done - self._stored:
            self._stored.add(skill)
            when = {"session_id": live.id, "tick": live.session.tick}
            row = {"participant_id": self._participant_id, "skill": skill} | when
            self._writes.put(tables.tutorial_skills, row)
        if not progress.remaining:
            self._is_settled = True
            self._vote_for_both()
            self._on_over("passed")
        elif live.status is Status.FINISHED and live.session.result().ended_by == "timeout":
            self.close()
            self._on_over("timed_out")
        elif live.status.is_over or live.session.errors or progress.is_spent:
            self.close()
            self._on_over("interrupted")
        elif (shown := (progress.remaining, self._hint(), live.status)) != self._shown:
            self._shown = shown
            self._on_change()

    def _vote_for_both(self) -> None:
        """So that the tutorial ends as a mission does."""
        for robot in () if self.live.session.finished else self.live.seats:
            self.live.session.submit(robot, Finish())
