"""The score of a delivery: points for things brought in and jobs done, or an order to keep."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from teamcollab.protocol import InputError, Measures, Settings
from teamcollab.protocol.scenario import Carry, Effort, Names, Whole
from teamcollab.protocol.starts import ThingStart
from teamcollab.protocol.user_input.settings import LOWER_CASE, quote
from teamcollab.tasks import Robot, Tally, Task, Thing
from teamcollab.tasks.delivery import explaining
from teamcollab.tasks.delivery.worth import best_points, outcomes
from teamcollab.world import Scenario
from teamcollab.world.setup.checking import require_known


class Delivery(Task):
    class Options(Settings):
        order: Names = ()
        """The kinds to deliver, in turn. A wider kind stands for any sort of it."""
        random_order: Whole = Field(default=0, ge=0, le=99)
        """Instead of `order`: how many of the things the seed draws for one."""
        out_of_order: Annotated[Literal["returned", "lost"], LOWER_CASE] = "returned"
        """Whether a thing that is delivered out of turn lands outside, or is taken for nothing."""

    public = ("out_of_order",)
    measures: ClassVar = {
        "points": "Points",
        "points_possible": "Points possible",
        "delivered": "Delivered",
        "jobs_done": "Jobs done",
        "helped": "Times helped",
        "out_of_order": "Out of order",
        "dropped": "Dropped",
    }

    @classmethod
    def check(cls, scenario: Scenario, options: Any) -> None:
        kinds, best = scenario.kinds, best_points(scenario.kinds)
        stock = [placed.kind for _, placed, _ in scenario.placements() for _ in range(placed.count)]
        if not stock:
            raise InputError("things: there is nothing to deliver; list some, by kind and count")
        for name in dict.fromkeys(made for first in stock for made in outcomes(kinds, first)):
            made = [kinds[each] for each in outcomes(kinds, name)]
            if kinds[name].points > 0 and not any(kind.carry for kind in made):
                raise InputError(
                    f"kinds.{name}.points: nobody can deliver it; say who can under 'carry', "
                    "or give the points to one of its 'actions'"
                )
        if options.order and options.random_order:
            raise InputError("random_order: give this or 'order', not both")
        require_known("order", options.order, kinds, "kind")
        for wanted in dict.fromkeys(options.order):
            needed = sum(wanted in scenario.lineage(each) for each in options.order)
            there = sum(_can_serve(scenario, first, wanted) for first in stock)
            if there < needed:
                raise InputError(
                    f"order: it takes {needed} of {quote(wanted)}, and 'things' has {there} "
                    "that can be carried"
                )
        portable = sum(p.count for p in scenario.things if kinds[p.kind].carry and not p.blocks)
        if options.random_order > portable:
            raise InputError(f"random_order: 'things' has only {portable} that can be carried")
        if not (options.order or options.random_order or any(best[kind] for kind in stock)):
            raise InputError("kinds: nothing is worth anything; give a kind points, or set 'order'")

    @classmethod
    def cautions(cls, scenario: Scenario, options: Any) -> Iterable[str]:
        return explaining.cautions(scenario, options)

    @classmethod
    def explain(cls, scenario: Scenario, options: Any) -> Iterable[str]:
        return explaining.sentences(scenario, options)

    def start(self) -> None:
        world, kinds = self.world, self.world.scenario.kinds
        self._best = best_points(kinds)
        portable = sorted(t.kind for t in world.things if t.kind and t.carry and not t.door)
        drawn = world.random("order").sample(portable, self.options.random_order)
        self._order: tuple[str, ...] = self.options.order or tuple(drawn)
        self._wanted = self._order
        counts = ["points", "delivered", "dropped"]
        counts += ["jobs_done"] if any(kind.actions for kind in kinds.values()) else []
        efforts = (effort for kind in kinds.values() for effort in kind.efforts.values())
        counts += ["helped"] if any(map(_has_use_for_help, efforts)) else []
        counts += ["out_of_order"] if self._order else []
        self._own: dict[str, Measures] = {name: dict.fromkeys(counts, 0) for name in world.names}

    def is_ready(self, kind: str) -> bool:
        """Taking a thing for nothing would lose the points that a job could still give it."""
        is_worthless = self.world.scenario.kinds[kind].points == 0
        return bool(self._order) or not is_worthless or self._best[kind] <= 0

    def accepts(self, robot: Robot, thing: Thing) -> bool:
        if not super().accepts(robot, thing):
            return False
        if self._is_in_turn(thing):
            return True
        self._own[robot.name]["out_of_order"] += 1
        return bool(self.options.out_of_order == "lost")

    def unloaded(self, robot: Robot, thing: Thing, fell: bool) -> None:
        own = self._own[robot.name]
        if thing.status != "collected":
            own["dropped"] += fell
        elif thing.kind and self._is_in_turn(thing):
            points = self.world.scenario.kinds[thing.kind].points
            own["points"] += 1 if self._order else points
            own["delivered"] += 1
            self._credit_helpers(robot, thing.carry)
            self._wanted = self._wanted[1:]

    def worked(self, robot: Robot, thing: Thing, kind: str, verb: str) -> None:
        own = self._own[robot.name]
        own["jobs_done"] += 1
        job = self.world.scenario.kinds[kind].actions[verb]
        own["points"] += 0 if self._order else job.points
        self._credit_helpers(robot, job)

    def is_over(self) -> bool:
        if not self.world.changed:
            return False
        return not (self._wanted if self._order else self._has_more_to_earn())

    def tally(self) -> Tally:
        each = list(self._own.values())
        team = {name: sum(own[name] for own in each) for name in each[0]}
        worth = sum(self._best[start.kind] for start in self._in_play())
        possible = len(self._order) if self._order else worth
        quality = min(max(team["points"] / possible, 0), 1) if possible else 0
        measures = {**team, "points_possible": possible}
        shown = {name: measures[name] for name in self.measures if name in measures}
        return Tally(quality, shown, self._own, self._wanted if self._order else None)

    def _credit_helpers(self, robot: Robot, effort: Effort | None) -> None:
        if effort is None or not _has_use_for_help(effort):
            return
        for helper in self.world.helpers(robot):
            if self.world.scenario.is_among(helper.name, effort.helped_by) or effort.robots > 2:
                self._own[helper.name]["helped"] += 1

    def _is_in_turn(self, thing: Thing) -> bool:
        if not self._order:
            return True
        return bool(self._wanted) and self._wanted[0] in self.world.scenario.lineage(thing.kind)

    def _in_play(self) -> list[ThingStart]:
        """What a trigger has not set off is not held against the team."""
        return [
            thing.start
            for thing in self.world.things
            if isinstance(thing.start, ThingStart)
            and (thing.has_appeared or self.world.is_coming(thing))
        ]

    def _has_more_to_earn(self) -> bool:
        for thing in self.world.things:
            assert isinstance(thing.start, ThingStart)
            if thing.has_appeared:
                if thing.is_present and self._may_earn(thing.kind):
                    return True
            elif self._may_earn(thing.start.kind) and self.world.is_coming(thing):
                return True
        return False

    def _may_earn(self, kind: str | None) -> bool:
        """Now, or once a deadline has made it something else."""
        kinds = self.world.scenario.kinds
        for _ in kinds:
            if kind is None or self._best[kind] > 0:
                break
            kind = kinds[kind].expires_into
        return kind is not None and self._best[kind] > 0


def _has_use_for_help(effort: Effort) -> bool:
    is_faster = effort.together_s is not None or (
        isinstance(effort, Carry) and effort.together_speed
    )
    return bool(effort.robots > 1 or effort.weight > 1 or effort.helped_by or is_faster)


def _can_serve(scenario: Scenario, first: str, wanted: str) -> bool:
    return any(
        scenario.kinds[name].carry and wanted in scenario.lineage(name)
        for name in outcomes(scenario.kinds, first)
    )
