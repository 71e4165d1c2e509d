"""The snapshot that a seat is sent several times a second. Only the newest matters."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Literal

from teamcollab.protocol.events import UNLESS_NULL, Event

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SessionStatus = Literal["waiting", "running", "paused", "finished", "interrupted"]
Handling = Literal["lifting", "lowering", "working"]


@dataclass(slots=True)
class RobotView:
    """A robot as anyone sees it. `heading` is in radians, anticlockwise from east."""

    name: str
    x: float
    y: float
    heading: float
    carrying: int | None
    working: Annotated[int | None, UNLESS_NULL] = field(default=None, kw_only=True)
    """The thing that it is doing a job on."""


@dataclass(slots=True)
class OwnStatus(RobotView):
    """What a robot knows about itself."""

    strength: int
    handling: Handling | None
    """Set while the robot is rooted to the spot by a lift, a put-down or a job."""
    destination: tuple[float, float] | None
    """Where the current `go_to` ends."""
    hearers: tuple[str, ...]
    """Who would hear an utterance now."""
    in_goal: bool
    voted: bool
    progress: Annotated[float | None, UNLESS_NULL] = field(default=None, kw_only=True)
    """How much of its job is done, from 0 to 1."""


@dataclass(slots=True)
class State:
    tick: int
    me: OwnStatus
    robots: tuple[RobotView, ...]
    """Every robot in view, this one included."""
    status: SessionStatus = "running"
    epoch: int = 0
    last_n: int | None = None
    """The highest `n` among this seat's actions that the world has applied."""


@dataclass(slots=True)
class Observation:
    """What a controller is shown: the newest state, and its events since the last call."""

    state: State
    events: list[Event]
    occupancy: "NDArray[np.int8] | None" = None
    """A grid of 1 m cells, for a controller that asks for it in `senses`."""
    camera: "NDArray[np.uint8] | None" = None
    """A first-person RGB image, for a controller that asks for it in `senses`."""
