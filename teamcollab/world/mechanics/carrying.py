"""Lifting a thing, bearing it, and what happens where it comes down."""

from teamcollab.protocol import PickedUp, Refused, Unloaded, to_ticks
from teamcollab.protocol.scenario import CARRY, Carry
from teamcollab.world.bodies import Robot, Thing
from teamcollab.world.mechanics.demands import thing_at_hand, unmet_demand
from teamcollab.world.task import Task, ask


class Carrying:
    def __init__(self, task: Task) -> None:
        self._task = task
        self._stage = task.world
        self._rules = task.world.scenario

    def pick_up(self, robot: Robot, number: int) -> Refused | None:
        stage = self._stage
        thing = thing_at_hand(stage, robot, "pick_up", number)
        if isinstance(thing, Refused):
            return thing
        need = thing.carry
        if (refusal := unmet_demand(self._task, robot, "pick_up", thing, CARRY, need)) or not need:
            return refusal
        seconds = self._rules.pick_up_s if need.seconds is None else need.seconds
        if need.together_s is not None and stage.helpers(robot):
            seconds = need.together_s
        stage.ground.stop(robot)
        stage.ground.remove_obstacle(thing)
        thing.status, thing.carrier, robot.load = "carried", robot, thing
        robot.handling, robot.handling_ends = "lifting", stage.tick + to_ticks(seconds)
        self._set_speed(robot, need, is_helped=False)
        stage.note_change(thing)
        stage.occasions.append(("picked_up", robot, thing, thing.kind))
        return None

    def put_down(self, robot: Robot) -> Refused | None:
        stage = self._stage
        if robot.load is None:
            return stage.refusal("put_down", "not_carrying")
        if robot.handling:
            key = f"still_{robot.handling}"
            return stage.refusal("put_down", "busy", key, object=robot.load.number)
        stage.ground.stop(robot)
        robot.handling = "lowering"
        robot.handling_ends = stage.tick + to_ticks(self._rules.put_down_s)
        return None

    def bear(self, robot: Robot, load: Thing) -> None:
        """A tick of carrying."""
        stage = self._stage
        if not self._holds(robot, load):
            self._unload(robot, load, fell=True)
        elif robot.handling and stage.tick >= robot.handling_ends:
            if robot.handling == "lowering":
                self._unload(robot, load, fell=False)
            else:
                robot.handling = None
                stage.tell(robot, PickedUp(stage.tick, load.number))

    def _holds(self, robot: Robot, load: Thing) -> bool:
        need = load.carry
        if need is None:
            return False
        if load.kind is None:
            # Such an object has only a weight, and most ticks of most sessions come this way.
            return need.weight <= robot.strength or need.weight <= self._stage.strength(robot)
        helpers = [helper.name for helper in self._stage.helpers(robot)]
        self._set_speed(robot, need, is_helped=bool(helpers))
        return not self._rules.shortfall(need, robot.name, helpers)

    def _set_speed(self, robot: Robot, need: Carry, *, is_helped: bool) -> None:
        share = (is_helped and need.together_speed) or need.speed or self._rules.loaded_speed_factor
        robot.speed = self._rules.speed_of(robot.name) * share

    def _unload(self, robot: Robot, load: Thing, *, fell: bool) -> None:
        stage = self._stage
        collected = bool(ask(self._task.accepts, robot, load))
        stage.empty_hands(robot)
        if collected:
            load.status, load.position, load.expires = "collected", robot.position, None
            stage.occasions.append(("delivered", robot, load, load.kind))
        else:
            load.position = stage.ground.landing_place(robot, load)
            load.status, load.carrier = "resting", None
            stage.ground.add_obstacle(load)
        stage.note_change(load)
        stage.tell(robot, Unloaded(stage.tick, load.number, fell, collected))
        ask(self._task.unloaded, robot, load, fell)
