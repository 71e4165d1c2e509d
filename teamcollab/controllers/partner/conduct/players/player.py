"""The partner's play on one task, as the layer sees it. All of it is the seat's own knowledge."""

from abc import ABC, abstractmethod

from teamcollab import cnl
from teamcollab.physics import Point
from teamcollab.protocol.knowledge import SeatKnowledge


class Player(ABC):
    known: SeatKnowledge

    @property
    @abstractmethod
    def work(self) -> object:
        """What it is doing, or None while it is idle. Equal values are the same work."""

    @property
    @abstractmethod
    def is_keeping_up(self) -> bool:
        """Whether it is following a teammate or lending it strength."""

    def is_withdrawn(self, message: cnl.Message) -> bool:
        """Whether a sentence that is still being typed is no longer meant."""
        return False

    @abstractmethod
    def pause(self, until: int) -> None:
        """Stand still until a tick, but go on listening."""

    @abstractmethod
    def expect_speed(self, speed: float) -> None:
        """Reckon its walks at this many metres a second."""

    def expect_lag(self, reaction_s: float, typing_s: float) -> None:  # noqa: B027
        """Wait longer for answers, as its own words are slow to go out."""

    @abstractmethod
    def leave(self, number: int, *, is_left: bool) -> None:
        """Keep off an object, or take it up again."""

    @abstractmethod
    def is_a(self, number: int, kind: str) -> bool: ...

    @abstractmethod
    def can_lift_alone(self, number: int) -> bool: ...

    @abstractmethod
    def chance_wanted(self, number: int) -> float:
        """How likely it is that delivering an object now would be right."""

    @abstractmethod
    def destination(self, number: int) -> str | None:
        """The zone or room where an object is delivered, or None for the goal."""

    @abstractmethod
    def falsehood(self, number: int, to: str, near: Point) -> list[cnl.Message]:
        """A report that it knows to be wrong, for a robot near a point; or none, if it cannot."""

    @abstractmethod
    def truth(self, number: int) -> list[cnl.Message]:
        """What it does know of an object."""

    def has_to_sense(self, number: int) -> bool:
        """Whether it could learn what it lacks of an object by going to sense it."""
        return False

    def ease_of_lying(self, number: int) -> float:
        """How well an object suits a false report. Above 0 it will do."""
        return 1
