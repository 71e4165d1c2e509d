"""One person's tutorial, as a live session."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Literal, Self

from sqlalchemy import select

from teamcollab.protocol import TICK_S, Finish, Json, Seat
from teamcollab.server.lifecycle import Status
from teamcollab.server.payloads.rounds import SkillView, TutorialView
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.watching import Watcher
from teamcollab.server.study.state.write_queue import WriteQueue
from teamcollab.studies import tables
from teamcollab.studies.tutorial.course import HELPER, NEWCOMER, Course
from teamcollab.world import Delivery, Scenario

TutorialEnding = Literal["passed", "timed_out", "interrupted"]
"""After `interrupted`, start another. It keeps the skills, and has a fresh floor."""

_LOOK_TICKS = 4
_AFTER_GROUPS = 1


def _is_same_floor(one: Scenario, other: Scenario) -> bool:
    parts = "task", "map", "kinds", "things", "task_settings"
    return all(getattr(one, part) == getattr(other, part) for part in parts)


def _has_more(course: Course, done: set[str]) -> bool:
    return any(lesson.name not in done for lesson in course.lessons)


async def _skills_of(participant_id: str, writes: WriteQueue) -> set[str]:
    used = select(tables.tutorial_skills.c.skill).filter_by(participant_id=participant_id)
    return await writes.read(lambda connection: set(connection.scalars(used)))


class TutorialSupervisor(Watcher):
    """Nothing is called back before `start` or `watch` has returned."""

    @classmethod
    async def start(
        cls,
        hub: Hub,
        participant_id: str,
        courses: Sequence[Course],
        *,
        tag: Json,
        writes: WriteQueue,
        on_change: Callable[[], None],
        on_over: Callable[[TutorialEnding], None],
    ) -> Self:
        """Waits its turn on a full server."""
        done = await _skills_of(participant_id, writes)
        course = next((each for each in courses if _has_more(each, done)), courses[-1])
        seats = [Seat(kind="human"), course.helper_seat(done)]
        live = await hub.open(
            course.floor, seats, hide_controllers=True, tag=tag, queue=_AFTER_GROUPS
        )
        return cls(live, participant_id, courses, course, done, writes, on_change, on_over)

    @classmethod
    async def watch(
        cls,
        live: LiveSession,
        participant_id: str,
        courses: Sequence[Course],
        *,
        writes: WriteQueue,
        on_change: Callable[[], None],
        on_over: Callable[[TutorialEnding], None],
    ) -> Self | None:
        """Take up a tutorial that was rebuilt after a restart, unless an edit changed its floor."""
        done = await _skills_of(participant_id, writes)
        alike = [each for each in courses if _is_same_floor(each.floor, live.session.scenario)]
        if not alike:
            return None
        course = next((each for each in alike if _has_more(each, done)), alike[-1])
        return cls(live, participant_id, courses, course, done, writes, on_change, on_over)

    def __init__(
        self,
        live: LiveSession,
        participant_id: str,
        courses: Sequence[Course],
        course: Course,
        done: set[str],
        writes: WriteQueue,
        on_change: Callable[[], None],
        on_over: Callable[[TutorialEnding], None],
    ) -> None:
        self.live = live
        self.token = live.seats[NEWCOMER].person_token
        self._participant_id = participant_id
        self._courses = courses
        self._course = course
        self._progress = course.follow(live.session, done)
        again = [course.place.words.say("tutorial.fresh_floor")] if done else []
        self._premise = [*again, *course.premise]
        self._writes = writes
        self._on_change = on_change
        self._on_over = on_over
        self._stored = set(done)
        self._is_settled = False
        self._shown: object = None
        live.watch(self)
        asyncio.get_running_loop().call_soon(self._review)

    def view(self) -> TutorialView:
        progress, session = self._progress, self.live.session
        skills = [
            SkillView(**asdict(lesson), done=lesson.name in progress.done)
            for course in self._courses
            for lesson in course.lessons
        ]
        return TutorialView(
            skills=skills,
            premise=self._premise,
            pictures=list(self._course.pictures),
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
        session = self.live.session
        is_due = session.tick % _LOOK_TICKS == 0
        if deliveries or is_due:
            self._review()
        if is_due and not (self._is_settled or session.finished):
            for action in self._progress.helper_actions():
                session.submit(HELPER, action)

    def status_changed(self) -> None:
        self._review()

    def _hint(self) -> str | None:
        is_open = self._progress.remaining and not self._progress.is_spent
        return self._progress.hint() if is_open else None

    def _review(self) -> None:
        if self._is_settled:
            return
        live, progress = self.live, self._progress
        progress.update()
        for skill in progress.done - self._stored:
            self._stored.add(skill)
            when = {"session_id": live.id, "tick": live.session.tick}
            row = {"participant_id": self._participant_id, "skill": skill} | when
            self._writes.put(tables.tutorial_skills, row)
        if not any(_has_more(course, progress.done) for course in self._courses):
            self._is_settled = True
            self._vote_for_both()
            self._on_over("passed")
        elif live.status is Status.FINISHED and live.session.result().ended_by == "timeout":
            self.close()
            self._on_over("timed_out")
        elif (
            live.status.is_over
            or live.session.errors
            or progress.is_spent
            or not progress.remaining
        ):
            self.close()
            self._on_over("interrupted")
        elif (shown := (progress.remaining, self._hint(), live.status)) != self._shown:
            self._shown = shown
            self._on_change()

    def _vote_for_both(self) -> None:
        """So that the tutorial ends as a mission does."""
        for robot in () if self.live.session.finished else self.live.seats:
            self.live.session.submit(robot, Finish())
