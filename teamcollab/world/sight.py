"""What each robot can see, and what it has been shown of the things and doors so far."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist

from teamcollab.physics import Floor, Point
from teamcollab.protocol import DoorSeen, ObjectSeen, Rules
from teamcollab.world.bodies import Robot, Thing
from teamcollab.world.motion.doorways import Doorway

Audience = tuple[str, ...]


class Sight:
    def __init__(self, rules: Rules, floor: Floor, robots: Sequence[Robot]) -> None:
        self._rules = rules
        self._floor = floor
        self._robots = robots
        self._private = [room for room in rules.map.rooms if room.private]
        self._by_name = {robot.name: robot for robot in robots}
        self._shown: list[dict[int, ObjectSeen]] = [{} for _ in robots]
        self._stale: list[dict[int, Thing]] = [{} for _ in robots]
        """For each robot, the things that are not as it was last shown them."""
        self.stale_doors: dict[tuple[Robot, Doorway], None] = {}

    def sees(self, viewer: Robot, point: Point) -> bool:
        if viewer.sight is None:
            return True
        if not self._floor.within(viewer.position, point, viewer.sight):
            return False
        for room in self._private:
            # What stands in its doorway is on its edge, and so in view from outside.
            is_inside = room.x[0] < point[0] < room.x[1] and room.y[0] < point[1] < room.y[1]
            if is_inside and not room.contains(*viewer.position):
                return False
        return True

    def kind_known_to(self, viewer: Robot, thing: Thing) -> str | None:
        """The kind that it was last shown the thing as."""
        if viewer.sight is None:
            return thing.kind
        last = self._shown[viewer.index].get(thing.number)
        return last.kind if last else None

    def news(
        self, tick: int, changed: Sequence[Thing], moved: Iterable[int]
    ) -> Iterator[tuple[Audience, ObjectSeen]]:
        """Events, with their audience, after some things changed and some robots moved."""
        if self._rules.view_radius is None:
            for thing in changed:
                yield tuple(self._by_name), sighting(tick, thing, thing.kind)
            return
        movers = set(moved)
        for viewer, shown, stale in zip(self._robots, self._shown, self._stale, strict=True):
            if changed:
                stale.update((thing.number, thing) for thing in changed)
            has_new_view = bool(changed) or viewer.index in movers
            here, radius = viewer.position, viewer.sight or 0
            for number, thing in list(stale.items()):
                last = shown.get(number)
                # A still viewer's picture changes only as carriers come and go.
                with_a_carrier = thing.status == "carried" or (last and last.status == "carried")
                if not with_a_carrier and not (
                    has_new_view and (last or dist(here, thing.position) <= radius)
                ):
                    continue
                if event := self._update(tick, viewer, thing, last):
                    shown[number] = last = event
                    yield (viewer.name,), event
                if _is_current(last, thing, thing.kind):
                    del stale[number]

    def note_door(self, doorway: Doorway) -> None:
        """It has opened or closed, which makes it news, or old news true again."""
        for robot in self._robots:
            if (robot, doorway) in self.stale_doors:
                del self.stale_doors[robot, doorway]
            else:
                self.stale_doors[robot, doorway] = None

    def door_news(self, tick: int) -> Iterator[tuple[Audience, DoorSeen]]:
        for viewer, doorway in list(self.stale_doors):
            if self.sees(viewer, doorway.face(viewer.position)):
                del self.stale_doors[viewer, doorway]
                yield (viewer.name,), DoorSeen(tick, doorway.door.name, doorway.is_open)

    def _update(
        self, tick: int, viewer: Robot, thing: Thing, last: ObjectSeen | None
    ) -> ObjectSeen | None:
        if thing.status != "gone" and self.sees(viewer, thing.place):
            kind = thing.kind and self._recognised(viewer, thing, last)
            return None if _is_current(last, thing, kind) else sighting(tick, thing, kind)
        if last is None or last.status not in ("resting", "carried"):
            return None
        expected = self._by_name[last.robot].position if last.robot else (last.x, last.y)
        if not self.sees(viewer, expected):
            return None
        if thing.status == "gone" and (last.robot or expected == thing.position):
            return ObjectSeen(tick, thing.number, last.x, last.y, "gone", kind=last.kind)
        return ObjectSeen(tick, thing.number, last.x, last.y, "missing", kind=last.kind)

    def _recognised(self, viewer: Robot, thing: Thing, last: ObjectSeen | None) -> str | None:
        """The narrowest of its kinds that the viewer can tell, or has told before."""
        rules, name = self._rules, None
        for name in rules.lineage(thing.kind):
            needs = rules.kinds[name].told_apart
            if needs is None or (last and last.kind == name):
                break
            is_near = needs.within is None or dist(viewer.position, thing.place) <= needs.within
            if is_near and rules.is_among(viewer.name, needs.by):
                break
        return name


def _is_current(seen: ObjectSeen | None, thing: Thing, kind: str | None) -> bool:
    if thing.status == "gone":
        return seen is None or seen.status not in ("resting", "carried")
    if seen is None or seen.status != thing.status or seen.kind != kind:
        return False
    if kind == thing.kind and seen.expires != thing.expires:
        return False
    return seen.robot == thing.carrier.name if thing.carrier else (seen.x, seen.y) == thing.position


def sighting(tick: int, thing: Thing, kind: str | None) -> ObjectSeen:
    x, y = thing.place
    # A resting thing's place is sent whole, so that a viewer's sight of it agrees with ours.
    if thing.status != "resting":
        x, y = round(x, 3), round(y, 3)
    carrier = thing.carrier.name if thing.carrier else None
    expires = thing.expires if kind == thing.kind else None
    return ObjectSeen(
        tick, thing.number, x, y, thing.status, carrier, kind=kind, door=thing.door, expires=expires
    )
