"""Which parts of the floor are still to be looked at, as points that cover it."""

from functools import lru_cache
from math import ceil, dist, sqrt
from typing import NamedTuple

from teamcollab.controllers.partner.knowing.ways import layout_of
from teamcollab.physics import Point
from teamcollab.protocol import Rules
from teamcollab.protocol.scenario import Area, Map

_MOST_POINTS = 1500
_WIDEST_SPACING_M = 2
_STRIDE_M = 0.6


class Patch(NamedTuple):
    """A room, or the part of the floor outside rooms that lies in one region."""

    room: int | None
    region: int


class Survey:
    """A sweep ends when every point has been seen. Things may appear, so another may follow."""

    def __init__(self, rules: Rules, robot: str) -> None:
        plan, sight = rules.map, rules.sight_of(robot)
        self._plan, self._layout = plan, layout_of(plan)
        spacing = min((sight or 0) / 2, _WIDEST_SPACING_M)
        spacing = max(spacing, sqrt(plan.width * plan.height / _MOST_POINTS))
        self._radius = max((sight or 0) - 0.7 * spacing, _STRIDE_M)
        self._all = _patches(plan, spacing, rules.robot_radius) if sight else {}
        self._looked_from: Point | None = None
        self.unseen = dict(self._all)
        self.fresh = set(self._all)
        """The patches that nobody is known to have searched."""
        self._finished: list[tuple[Patch, bool]] = []
        self.leads: set[int] = set()
        """The rooms that a teammate has given a reason to look into."""

    @property
    def has_finished_any(self) -> bool:
        return bool(self._finished)

    def take_finished(self) -> list[tuple[Patch, bool]]:
        """The patches that it has seen through since it was last asked, and if each was fresh."""
        finished, self._finished = self._finished, []
        return finished

    def look(self, here: Point) -> None:
        if not self.unseen or (self._looked_from and dist(here, self._looked_from) < _STRIDE_M):
            return
        self._looked_from, sees, radius = here, self._layout.floor.sees, self._radius
        region = self._layout.region_of(here)
        for patch, points in list(self.unseen.items()):
            if patch.region != region:
                continue
            if patch.room and not self._plan.rooms[patch.room - 1].contains(*here):
                continue
            self.unseen[patch] = [p for p in points if dist(here, p) > radius or not sees(here, p)]
            if not self.unseen[patch]:
                self._finish(patch)

    def skip(self, patch: Patch, point: Point) -> None:
        """The robot has come as near to a point as it can."""
        if patch in self.unseen:
            self.unseen[patch] = [each for each in self.unseen[patch] if each != point]
            if not self.unseen[patch]:
                self._finish(patch)

    def has_searched(self, room: int) -> bool:
        return all(patch.room != room for patch in self.unseen)

    def take_as_searched(self, room: int) -> None:
        """A lead into the room is still followed, to find just where the thing lies."""
        for patch in [each for each in self.unseen if each.room == room]:
            self.fresh.discard(patch)
            if room not in self.leads:
                self._close(patch)

    def follow_lead(self, room: int) -> None:
        patches = {patch: points for patch, points in self._all.items() if patch.room == room}
        if patches and room not in self.leads:
            self.leads.add(room)
            self.unseen |= patches
            self._looked_from = None

    def reopen(self, room: int) -> None:
        """It was taken as searched by mistake."""
        patches = {patch: points for patch, points in self._all.items() if patch.room == room}
        self.unseen |= patches
        self.fresh.update(patches)
        self._looked_from = None

    def is_fresh(self, room: int | None) -> bool:
        return room is not None and any(patch.room == room for patch in self.fresh)

    def drop_lead(self, room: int) -> None:
        self.leads.discard(room)

    def start_again(self) -> None:
        self.unseen |= self._all
        self._looked_from = None

    def _finish(self, patch: Patch) -> None:
        self._finished.append((patch, patch in self.fresh))
        self._close(patch)

    def _close(self, patch: Patch) -> None:
        del self.unseen[patch]
        self.fresh.discard(patch)
        if patch.room and self.has_searched(patch.room):
            self.leads.discard(patch.room)


@lru_cache(maxsize=16)
def _patches(plan: Map, spacing: float, robot_radius: float) -> dict[Patch, list[Point]]:
    layout = layout_of(plan)
    whole = Area(x=(-plan.width / 2, plan.width / 2), y=(-plan.height / 2, plan.height / 2))
    patches: dict[Patch, list[Point]] = {}
    for room, area in [*enumerate(plan.rooms, 1), (None, whole)]:
        for point in _lattice(area, spacing):
            if (room or not plan.room_at(*point)) and layout.floor.has_room(point, robot_radius):
                patches.setdefault(Patch(room, layout.region_of(point)), []).append(point)
    return patches


def _lattice(area: Area, spacing: float) -> list[Point]:
    (west, east), (south, north) = area.x, area.y
    columns, rows = ceil((east - west) / spacing), ceil((north - south) / spacing)
    return [
        (west + (east - west) * (i + 0.5) / columns, south + (north - south) * (j + 0.5) / rows)
        for i in range(columns)
        for j in range(rows)
    ]
