"""One person's tutorial, as a live session."""

from collections.abc import Sequence
from dataclasses import asdict

from teamcollab.protocol import TICK_S, Finish
from teamcollab.server.lifecycle import DISK, Status
from teamcollab.server.payloads.rounds import SkillView, TutorialView
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.watching import Watcher
from teamcollab.server.study.supervision.messages import Reporter, TutorialEnding, TutorialStatus
from teamcollab.studies import tables
from teamcollab.studies.tutorial.course import HELPER, NEWCOMER, Course
from teamcollab.world import Delivery, Scenario

_LOOK_TICKS = 4


def _is_same_floor(one: Scenario, other: Scenario) -> bool:
    parts = "task", "map", "kinds", "things", "task_settings"
    return all(getattr(one, part) == getattr(other, part) for part in parts)


def _has_more(course: Course, done: set[str]) -> bool:
    return any(lesson.name not in done for lesson in course.lessons)


def next_course(courses: Sequence[Course], done: set[str]) -> Course:
    return next((each for each in courses if _has_more(each, done)), courses[-1])


async def supervise_tutorial(
    hub: Hub,
    session_id: str,
    participant_id: str,
    courses: Sequence[Course],
    done: set[str],
    course: int | None,
) -> None:
    """Without `course`, it takes up one from before a restart, unless an edit changed its floor."""
    live = hub.unfinished(session_id)
    alike = [each for each in courses if _is_same_floor(each.floor, live.session.scenario)]
    if supervisor := live.watcher(TutorialSupervisor):
        supervisor.has_met_outage = True
        supervisor.report()
    elif alike:
        chosen = next_course(alike, done) if course is None else courses[course]
        reporter = Reporter(hub.outbox, session_id)
        TutorialSupervisor(live, reporter, participant_id, courses, chosen, done).review()
    else:
        live.end()


class TutorialSupervisor(Watcher):
    def __init__(
        self,
        live: LiveSession,
        reporter: Reporter,
        participant_id: str,
        courses: Sequence[Course],
        course: Course,
        done: set[str],
    ) -> None:
        self.live = live
        self.has_met_outage = False
        """Its time ran while the coordinator was away, and no lesson could be shown."""
        self._reporter = reporter
        self._participant_id = participant_id
        self._courses = courses
        self._course = course
        self._progress = course.follow(live.session, done)
        again = [course.place.words.say("tutorial.fresh_floor")] if done else []
        self._premise = [*again, *course.premise]
        self._stored = set(done)
        self._ending: TutorialEnding | None = None
        self._shown: object = None
        live.watch(self)

    def report(self) -> None:
        live = self.live
        token, is_running = live.seats[NEWCOMER].person_token, live.status is Status.RUNNING
        status = TutorialStatus(self._view(), token, is_running, DISK in live.holds, self._ending)
        self._reporter.send(status)

    def _view(self) -> TutorialView:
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

    def ticked(self, deliveries: Sequence[Delivery]) -> None:
        if self._ending:
            self._vote_for_both()
            return
        session = self.live.session
        is_due = session.tick % _LOOK_TICKS == 0
        if deliveries or is_due:
            self.review()
        if is_due and not (self._ending or session.finished):
            for action in self._progress.helper_actions():
                session.submit(HELPER, action)

    def status_changed(self) -> None:
        self.review()

    def _hint(self) -> str | None:
        is_open = self._progress.remaining and not self._progress.is_spent
        return self._progress.hint() if is_open else None

    def review(self) -> None:
        if self._ending:
            return
        live, progress = self.live, self._progress
        progress.update()
        for skill in progress.done - self._stored:
            self._stored.add(skill)
            when = {"session_id": live.id, "tick": live.session.tick}
            row = {"participant_id": self._participant_id, "skill": skill} | when
            self._reporter.put(tables.tutorial_skills, row)
        if not any(_has_more(course, progress.done) for course in self._courses):
            self._end("passed")
        elif live.status is Status.FINISHED and live.session.result().ended_by == "timeout":
            self._end("interrupted" if self.has_met_outage else "timed_out")
        elif (
            live.status.is_over
            or live.session.errors
            or progress.is_spent
            or not progress.remaining
        ):
            self._end("interrupted")
        elif (
            shown := (progress.remaining, self._hint(), live.status, {*live.holds})
        ) != self._shown:
            self._shown = shown
            self.report()

    def _end(self, ending: TutorialEnding) -> None:
        self._ending = ending
        self.report()
        if ending == "passed":
            self._vote_for_both()
        else:
            self.live.end()

    def _vote_for_both(self) -> None:
        """So that the tutorial ends as a mission does."""
        for robot in () if self.live.session.finished else self.live.seats:
            self.live.session.submit(robot, Finish())
