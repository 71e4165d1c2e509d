"""Each carry and job from start to end, with who was near enough to help at each moment."""

from dataclasses import dataclass, field
from math import dist
from typing import Literal, NamedTuple

from teamcollab.protocol import Action, PickUp, PutDown, Unloaded, Work, Worked
from teamcollab.protocol.hazards import SceneObject
from teamcollab.protocol.scenario import CARRY, Carry, Effort
from teamcollab.recording.tables.so_far import SessionSoFar

Outcome = Literal["delivered", "put_down", "dropped", "lost", "done", "broken_off", "unfinished"]


class Crew(NamedTuple):
    """From this tick until the next change."""

    tick: int
    doers: tuple[str, ...]
    """Several robots may be at one job."""
    near: tuple[str, ...]
    """The robots in range of the first doer."""
    need: Effort | None
    """None if help can make no difference. Nobody then counts as near."""


@dataclass(slots=True, eq=False)
class Undertaking:
    """A carry, from the lift until the load is down; or a job, for as long as anyone is at it."""

    object: int
    kind: str | None
    verb: str
    began: int
    doers: tuple[str, ...]
    """Those who are at it now."""
    metres: dict[str, float]
    """How far each robot was from the doer as it began."""
    crews: list[Crew] = field(default_factory=list)
    lifted: int | None = None
    lowering: int | None = None
    ended: int = 0
    outcome: Outcome = "unfinished"

    def note(self, crew: Crew) -> None:
        crews = self.crews
        while crews and crews[-1].tick >= crew.tick:
            crews.pop()
        if not crews or crews[-1][1:] != crew[1:]:
            crews.append(crew)


class Efforts:
    def __init__(self, so_far: SessionSoFar) -> None:
        self.all: list[Undertaking] = []
        self.under_way: dict[str, Undertaking] = {}
        """By each of its doers."""
        self._so_far = so_far
        self._scenario = so_far.header.scenario
        objects = (each for each in so_far.scene.objects if isinstance(each, SceneObject))
        self._weights = {each.object: each.weight for each in objects}
        self._carries: dict[int, Carry] = {}

    def take_action(self, tick: int, robot: str, action: Action) -> None:
        """One that was not refused."""
        own = self.under_way.get(robot)
        if isinstance(action, PickUp):
            self._begin(tick, robot, action.object, CARRY)
        elif isinstance(action, PutDown) and own:
            own.lowering = tick
        elif isinstance(action, Work) and not own and self._so_far.jobs.of(robot) == action.object:
            usual = self._scenario.usual_job(robot, self._kind(action.object))
            self._begin(tick, robot, action.object, action.verb or usual or "")

    def take_lift(self, tick: int, robot: str) -> None:
        if own := self.under_way.get(robot):
            own.lifted = tick

    def take_unloading(self, robot: str, event: Unloaded) -> None:
        if own := self.under_way.get(robot):
            outcome: Outcome = "lost" if own.lowering is None else "put_down"
            outcome = "delivered" if event.collected else "dropped" if event.fell else outcome
            self._leave(self._so_far.tick, robot, own, outcome)

    def take_end_of_job(self, event: Worked) -> None:
        tick, own = self._so_far.tick, self.under_way.get(event.robot)
        if own is None:
            return
        if not event.done:
            self._leave(tick, event.robot, own, "broken_off")
            return
        if event.robot == own.doers[0] and own.crews[-1].need:
            # Here the world itself says who was in range, and poses may be a tick behind.
            near = tuple(robot for robot in self._so_far.seats if robot in event.helpers)
            own.note(own.crews[-1]._replace(tick=max(tick - 1, own.began), near=near))
        for robot in own.doers:
            self._leave(tick, robot, own, "done")

    def take_poses(self, tick: int) -> None:
        """The world counts a tick's helpers where they stand at its end."""
        for robot, each in self.under_way.items():
            last = each.crews[-1]
            if last.need and robot == each.doers[0]:
                near = tuple(self._so_far.helpers(robot))
                if near != last.near:
                    each.note(last._replace(tick=max(tick - 1, last.tick), near=near))

    def take_change(self, tick: int) -> None:
        """A door has opened or closed, or a thing may be of another kind."""
        for each in set(self.under_way.values()):
            self._look_at(each, tick)

    def finish(self) -> list[Undertaking]:
        for each in self.under_way.values():
            each.ended = self._so_far.tick
        return [each for each in self.all if each.ended > each.began]

    def _begin(self, tick: int, robot: str, number: int, verb: str) -> None:
        same = (e for e in self.under_way.values() if (e.object, e.verb) == (number, verb))
        if each := next(same, None):
            each.doers += (robot,)
        else:
            places = self._so_far.places
            metres = {name: dist(place, places[robot]) for name, place in places.items()}
            each = Undertaking(number, self._kind(number), verb, tick, (robot,), metres)
            self.all.append(each)
        self.under_way[robot] = each
        self._look_at(each, tick)

    def _leave(self, tick: int, robot: str, each: Undertaking, outcome: Outcome) -> None:
        del self.under_way[robot]
        each.doers = tuple(name for name in each.doers if name != robot)
        if each.doers:
            self._look_at(each, tick)
        else:
            each.ended, each.outcome = tick, outcome

    def _look_at(self, each: Undertaking, tick: int) -> None:
        need = self._need(each)
        need = need if need and _can_use_help(need) else None
        near = self._so_far.helpers(each.doers[0]) if need else ()
        each.note(Crew(tick, each.doers, tuple(near), need))

    def _need(self, each: Undertaking) -> Effort | None:
        if weight := self._weights.get(each.object):
            if weight not in self._carries:
                self._carries[weight] = Carry(weight=weight)
            return self._carries[weight]
        kinds = self._scenario.kinds
        if each.verb == CARRY:
            # A load may turn into another kind on the way.
            kind = kinds.get(self._kind(each.object) or "")
            return kind.carry if kind else None
        return kinds[each.kind].actions.get(each.verb) if each.kind in kinds else None

    def _kind(self, number: int) -> str | None:
        thing = self._so_far.things.get(number)
        return thing.kind if thing else None


def _can_use_help(need: Effort) -> bool:
    is_faster = need.together_s is not None or getattr(need, "together_speed", None)
    return bool(need.robots > 1 or need.weight > 1 or need.helped_by or is_faster)
