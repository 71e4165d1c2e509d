"""One step of a seat: what it was shown at the start, and all that its holder did in it."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from teamcollab.physics import Point
from teamcollab.protocol import Drive, GoTo
from teamcollab.world.radio.speech import Input

Cause = Literal[
    "no_such_action",
    "not_possible",
    "other_object",
    "no_target",
    "crowded",
    "no_meaning",
    "refused",
]


@dataclass(slots=True)
class Step:
    tick: int
    mask: NDArray[np.int8]
    is_loaded: bool
    ticks: int = 0
    moves: list[Drive | GoTo] = field(default_factory=list)
    deeds: list[Input] = field(default_factory=list)
    """All but the moves."""
    opening: Drive | None = None
    """A velocity that was set in its first tick, if no other move followed."""
    velocities: list[Point] = field(default_factory=list)
    """For each tick with an order to move: the velocity that was held, or driven on a route."""
    is_steered: bool = False
    """Whether a velocity was held, as with keys."""
    is_astray: bool = False
    """Under `targets`, whether that has led to none."""
    choice: object = None
    """The action's name, where a policy noted it."""
    label: int = 0
    velocity: Point = (0, 0)
    """As a share of top speed."""
    reward: float = 0
    unmapped: list[tuple[Cause, str]] = field(default_factory=list)
    """The cause and the name of each recorded action that the label does not stand for."""
    actions: int = 0
    """How many were recorded."""
