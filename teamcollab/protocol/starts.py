"""How each robot and object starts, as a recording stores it. No seat is told this."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class RobotStart:
    name: str
    x: float
    y: float

    def spelled(self) -> str:
        """The text that stands for it in the state hash."""
        return f"{self.name} {self.x} {self.y}"


@dataclass(frozen=True, slots=True)
class ObjectStart:
    object: int
    x: float
    y: float

    def spelled(self) -> str:
        return f"{self.object} {self.x} {self.y}"


@dataclass(frozen=True, slots=True)
class ThingStart(ObjectStart):
    """An object of a declared kind."""

    kind: str
    door: str | None = None
    """The door that it blocks."""
    event: int | None = None
    """The index of the scenario's event that makes it appear; null if it is there at the start."""

    def spelled(self) -> str:
        return f"{self.object} {self.x} {self.y} {self.kind} {self.door} {self.event}"
