"""What the tutorial asks of a task's lessons. A task gives its own as `parts["lessons"]`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from teamcollab.controllers import Controller
from teamcollab.protocol import Action, Event, Seat
from teamcollab.protocol.words import Words
from teamcollab.session import Session
from teamcollab.world import Scenario, World

NEWCOMER, HELPER = "A", "B"
HELPERS_PREFIX = "tutorial-"
"""A controller whose name starts so is not offered in the console."""


@dataclass(frozen=True, slots=True)
class Lesson:
    name: str
    """One of the study file's `skills`. A job's is `work:VERB`."""
    title: str
    instruction: str


def skill_of(lesson: str) -> str:
    return lesson.partition(":")[0]


@dataclass(frozen=True, eq=False)
class Place:
    """A seat that a participant may come to hold, and how its tutorial is to be run."""

    scenario: Scenario
    robot: str
    overrides: Mapping[str, str]
    """The scenario's words, less any that would give a condition away."""
    display: str
    time_limit_s: float
    nudges: bool = True

    @cached_property
    def words(self) -> Words:
        return Words(self.overrides)

    @cached_property
    def order(self) -> tuple[str, ...] | None:
        """An order that the task might ask for, if it has one."""
        return World(self.scenario, "tutorial").tally().wanted


class Course(ABC):
    """Some lessons, and the one floor on which the newcomer practises them with a helper."""

    controllers: ClassVar[Mapping[str, type[Controller]]] = {}
    """Those that `helper_seat` may name."""
    pictures: ClassVar[tuple[str, ...]] = ()
    """Illustrations of the play page's, to show with the premise."""

    lessons: tuple[Lesson, ...]
    premise: tuple[str, ...]
    """Paragraphs to read before the start."""

    def __init__(self, place: Place) -> None:
        self.place = place

    @cached_property
    def floor(self) -> Scenario:
        return self.build_floor().model_copy(update={"words": dict(self.place.overrides)})

    @property
    def helper_label(self) -> str:
        return self.place.words.say("tutorial.helper")[:40] or HELPER

    @abstractmethod
    def build_floor(self) -> Scenario:
        """For two robots: the newcomer's, and the helper's."""

    @abstractmethod
    def helper_seat(self, done: Iterable[str]) -> Seat: ...

    @abstractmethod
    def follow(self, session: Session, done: Iterable[str]) -> "Progress":
        """The session may be one that was rebuilt after a restart."""


class Progress(ABC):
    """One newcomer on one floor."""

    def __init__(self, course: Course, session: Session, done: Iterable[str]) -> None:
        self.session = session
        self.words = course.place.words
        self.wanted = [lesson.name for lesson in course.lessons]
        self.done = set(done)
        self._read = {NEWCOMER: 0, HELPER: 0}

    @property
    def remaining(self) -> list[str]:
        return [name for name in self.wanted if name not in self.done]

    def news(self, robot: str) -> list[Event]:
        """What that seat has been told since this was last asked."""
        events = list(self.session.logs[robot][self._read[robot] :])
        self._read[robot] += len(events)
        return events

    @abstractmethod
    def update(self) -> None:
        """Add to `done` whatever the newcomer has really done."""

    @property
    @abstractmethod
    def is_spent(self) -> bool:
        """Whether a lesson that remains needs things that are used up. A fresh floor follows."""

    @abstractmethod
    def hint(self) -> str:
        """The next thing to do for the first lesson that remains."""

    def helper_actions(self) -> list[Action]:
        """Asked five times a second, for a helper whose controller does not drive it."""
        return []


Teacher = Callable[[Place, Callable[[str], bool]], list[Course]]
"""Gives the courses for a seat, with only those lessons whose names the test passes."""
