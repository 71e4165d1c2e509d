"""The partner's play on one task, as the layer sees it."""

from abc import ABC, abstractmethod


class Player(ABC):
    @property
    @abstractmethod
    def work(self) -> object:
        """What it is doing, or None while it is idle. Equal values are the same work."""

    @property
    @abstractmethod
    def is_keeping_up(self) -> bool:
        """Whether it is following a teammate or lending it strength."""

    @abstractmethod
    def pause(self, until: int) -> None:
        """Stand still until a tick, but go on listening."""

    @abstractmethod
    def expect_speed(self, speed: float) -> None:
        """Reckon its walks at this many metres a second."""

    def expect_lag(self, seconds: float) -> None:  # noqa: B027
        """Wait this much longer for answers, as its own words are slow to go out."""
