"""The paper's mission, on a floor with six objects."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import ClassVar

from teamcollab.protocol import Seat
from teamcollab.session import Session
from teamcollab.studies.tutorial.course import (
    HELPERS_PREFIX,
    NEWCOMER,
    Course,
    Lesson,
    Place,
    skill_of,
)
from teamcollab.studies.tutorial.general.course import general_courses
from teamcollab.tasks.hazards.lessons.helper import Helper
from teamcollab.tasks.hazards.lessons.hints import hint
from teamcollab.tasks.hazards.lessons.progress import Checks, heavy_objects
from teamcollab.world import Scenario, load_scenario

_HELPER_NAME = f"{HELPERS_PREFIX}helper"
_GROUPS = {
    "move": "lesson",
    "sense": "hazards",
    "talk": "lesson",
    "carry": "hazards",
    "lift_together": "hazards",
    "help": "hazards",
    "vote": "lesson",
}
"""Each lesson, with the part of the catalogue that has its words."""


def courses(place: Place, is_wanted: Callable[[str], bool]) -> list[Course]:
    """Jobs, such as clearing a doorway, are taught as in any task, on a second floor."""

    def is_job(name: str) -> bool:
        return is_wanted(name) and skill_of(name) in ("work", "ask")

    names = [name for name in _GROUPS if is_wanted(name)]
    later: list[Course] = []
    if general_courses(place, is_job):
        later = general_courses(
            place, lambda name: is_job(name) or (name == "vote" and is_wanted(name))
        )
        names = [name for name in names if name != "vote"]
    return [HazardsCourse(place, names), *later] if names else later


class HazardsProgress(Checks):
    def hint(self) -> str:
        return hint(self.remaining[0], self, self.session.state(NEWCOMER))


class HazardsCourse(Course):
    controllers: ClassVar = {_HELPER_NAME: Helper}
    pictures = ("sense", "talk", "carry")

    def __init__(self, place: Place, names: Iterable[str]) -> None:
        super().__init__(place)
        say = place.words.say
        keys = {name: f"tutorial.{_GROUPS[name]}.{name}" for name in names}
        self.lessons = tuple(
            Lesson(name, say(f"{key}.title"), say(key, robot=NEWCOMER))
            for name, key in keys.items()
        )
        self.premise = (say("tutorial.hazards.premise"),)

    def build_floor(self) -> Scenario:
        changes = {"duration_s": self.place.time_limit_s, "display": self.place.display}
        changes |= {"chat": self.place.scenario.chat, "nudges": self.place.nudges}
        return load_scenario(Path(__file__).with_name("floor.yaml"), changes)

    def helper_seat(self, done: Iterable[str]) -> Seat:
        lessons = [lesson.name for lesson in self.lessons if lesson.name not in done]
        options = {"lessons": lessons, "heavy": sorted(heavy_objects(self.floor))}
        seat = {"controller": _HELPER_NAME, "options": options, "label": self.helper_label}
        return Seat.model_validate(seat)

    def follow(self, session: Session, done: Iterable[str]) -> HazardsProgress:
        return HazardsProgress(self, session, done)
