"""What stands in each doorway: a closed door, an obstacle, both or neither."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import dist

from teamcollab.physics import WALL_RADIUS, Point, distance_to_segment, nearest_on_segment
from teamcollab.physics.obstacle import Obstacle
from teamcollab.protocol import Door


@dataclass(slots=True, eq=False)
class Doorway:
    door: Door
    openers: frozenset[str]
    is_open: bool = True
    obstacle: int | None = None
    met_by: set[str] = field(default_factory=set)
    """The robots that have come up against it. Only their routes go round, so none leaks it."""

    @property
    def is_barred(self) -> bool:
        return self.obstacle is not None or not self.is_open

    def stops(self, robot: str) -> bool:
        return self.obstacle is not None or not (self.is_open or robot in self.openers)

    def distance(self, point: Point) -> float:
        return distance_to_segment(*point, self.door.span)

    def face(self, viewer: Point) -> Point:
        """Its nearest point, just on the viewer's side, where a closed door does not hide it."""
        x, y = nearest_on_segment(*viewer, self.door.span)
        share = 0.01 / max(dist(viewer, (x, y)), 0.01)
        return x + (viewer[0] - x) * share, y + (viewer[1] - y) * share


def first_in_the_way(
    doorways: Sequence[Doorway], route: Sequence[Point], robot_radius: float
) -> Doorway | None:
    shapes = [(each, Obstacle(each.door.span, robot_radius + WALL_RADIUS)) for each in doorways]
    for start, end in pairwise(route):
        if met := [doorway for doorway, shape in shapes if shape.blocks((*start, *end))]:
            return min(met, key=lambda doorway: doorway.distance(start))
    return None
