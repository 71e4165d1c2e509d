"""Someone at a study's tutorial, with no server: they read its hints, or blunder."""

import re

from teamcollab.controllers import Registry
from teamcollab.protocol import Drive, GoTo, Seat, to_ticks
from teamcollab.session import Session
from teamcollab.studies.loading import load_study
from teamcollab.studies.tutorial.syllabus import syllabus
from tests.studies.lab import write_study


def courses_of(folder, **study):
    settings = {"consent": "Do you agree?", "seats": ["human", "idle"]} | study
    settings["tutorial"] = {"time_limit_s": 3600} | settings.get("tutorial", {})
    return syllabus(load_study(write_study(folder, "study", settings), Registry()))


class Newcomer:
    """`obey` is for a subclass, which knows one task's hints."""

    def __init__(self, courses, seed="1"):
        self.courses, self.floors, self.hints = courses, 0, []
        self._seed = seed
        self._begin(set())

    @property
    def state(self):
        return self.session.state("A")

    def hint(self):
        self.hints.append(self.progress.hint())
        assert not re.search(r"[{}]", self.hints[-1])
        return self.hints[-1]

    def do(self, action=None, seconds=1.2):
        if action:
            self.session.submit("A", action)
        for _ in range(to_ticks(seconds)):
            self.session.step()
            if self.session.tick % 4 == 0:
                self.progress.update()
                for each in self.progress.helper_actions():
                    self.session.submit("B", each)
        self.progress.update()
        assert not self.session.errors

    def walk(self, x, y):
        self.do(GoTo(x, y, around_robots=True))
        for _ in range(20):
            if self.state.me.destination:
                self.do()

    def passes(self):
        """Whether obeying leads to a pass, on as many floors as it takes."""
        lessons = {lesson.name for course in self.courses for lesson in course.lessons}
        for _ in range(300):
            if lessons <= self.progress.done:
                return True
            if self.progress.is_spent or not self.progress.remaining:
                self._begin(self.progress.done)
            self.obey()
        return False

    def sidestep_if_blocked(self):
        before = self.state.me
        if before.destination:
            self.do(seconds=0.2)
            me, helper = self.state.me, self.session.state("B").me
            if abs(me.x - before.x) + abs(me.y - before.y) < 0.03:
                self.do(Drive(0.3, -1 if helper.y > me.y else 1), 0.6)

    def _begin(self, done):
        course = next(c for c in self.courses if any(each.name not in done for each in c.lessons))
        registry, seats = Registry(), [Seat(kind="human"), course.helper_seat(done)]
        for name, helper in course.controllers.items():
            registry.add(name, helper)
        self.session = Session(course.floor, self._seed, seats, registry=registry)
        self.progress = course.follow(self.session, done)
        self.floors += 1
        self.do(seconds=0.05)
