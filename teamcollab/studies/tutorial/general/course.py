"""The lessons of a task that has none of its own."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from teamcollab.cnl.inflection import capitalised, indefinite
from teamcollab.protocol import Seat
from teamcollab.session import Session
from teamcollab.studies.tutorial.course import (
    HELPER,
    HELPERS_PREFIX,
    NEWCOMER,
    Course,
    Lesson,
    Place,
    skill_of,
)
from teamcollab.studies.tutorial.general.floor import practice_floor
from teamcollab.studies.tutorial.general.ground import place_name
from teamcollab.studies.tutorial.general.helper import Puppet
from teamcollab.studies.tutorial.general.progress import GeneralProgress
from teamcollab.studies.tutorial.general.topics import Topics, can_speak, topics_of
from teamcollab.world import Scenario

_PUPPET = f"{HELPERS_PREFIX}puppet"
_JOBS_ON_A_FLOOR = 3


def general_courses(place: Place, is_wanted: Callable[[str], bool]) -> list[Course]:
    """One floor, and more where there are too many jobs for it."""
    topics = {name: deeds for name, deeds in topics_of(place).items() if is_wanted(name)}
    further = [name for name in topics if skill_of(name) == "work"][_JOBS_ON_A_FLOOR:]
    floors = [[name for name in topics if name not in further]]
    floors += [further[n : n + _JOBS_ON_A_FLOOR] for n in range(0, len(further), _JOBS_ON_A_FLOOR)]
    if "vote" in topics:
        floors[0].remove("vote")
        floors[-1].append("vote")
    return [GeneralCourse(place, {n: topics[n] for n in names}) for names in floors if names]


class GeneralCourse(Course):
    controllers: ClassVar = {_PUPPET: Puppet}

    def __init__(self, place: Place, topics: Topics) -> None:
        super().__init__(place)
        self._topics = topics
        self.lessons = tuple(map(self._lesson, topics))
        say = place.words.say
        self.premise = say("tutorial.aim", aim=say("task.aim")), say("tutorial.premise")

    def build_floor(self) -> Scenario:
        return practice_floor(self.place, self._topics)

    def helper_seat(self, done: Iterable[str]) -> Seat:
        return Seat(controller=_PUPPET, label=self.helper_label)

    def follow(self, session: Session, done: Iterable[str]) -> GeneralProgress:
        return GeneralProgress(self, self._topics, session, done)

    def _lesson(self, name: str) -> Lesson:
        scenario, words, key = self.place.scenario, self.place.words, skill_of(name)
        gaps = {"robot": NEWCOMER, "helper": HELPER}
        for deed in self._topics[name][:1]:
            goes_to = scenario.kinds[deed.kind].goes_to or scenario.goal
            gaps |= {"verb": deed.verb, "kind": indefinite(deed.kind)}
            gaps["place"] = place_name(goes_to, words)
            if key in ("lift_together", "help") and not deed.takes_two:
                key += ".faster"
        if name == "order" and scenario.task_settings.get("out_of_order") == "lost":
            key += ".lost"
        is_unasked = name == "lift_together" and not can_speak(self.place)
        title = "together" if is_unasked else skill_of(name)
        return Lesson(
            name,
            capitalised(words.say(f"tutorial.lesson.{title}.title", **gaps)),
            words.say(f"tutorial.lesson.{key}", **gaps),
        )
