"""The rules: actions in, one tick, events out. No I/O and no clock."""

from collections.abc import Iterable, Mapping, Sequence
from math import atan2, dist

from teamcollab.protocol import (
    TICKS_PER_SECOND,
    Action,
    Arrived,
    Drive,
    EndedBy,
    Event,
    Finish,
    GoTo,
    Listen,
    PickedUp,
    PickUp,
    PutDown,
    RefusalCode,
    Refused,
    Revealed,
    Say,
    Score,
    Sense,
    Sensed,
    Started,
    Unloaded,
    Voted,
    to_ticks,
)
from teamcollab.world.bodies import Box, Robot
from teamcollab.world.ground import Ground
from teamcollab.world.hashing import History, WordlessAction
from teamcollab.world.radio import Delivery, Radio
from teamcollab.world.scenario import Scenario
from teamcollab.world.scene import Scene, draw_scene, read_sensor
from teamcollab.world.scoring import score
from teamcollab.world.sight import Sight
from teamcollab.world.speech import Input, Interpretation, InterpretedSay, interpret
from teamcollab.world.versions import RulesVersion, newest_rules

_NO_ROUTE = "There is no way to get there."


class World:
    """One session's truth. `opening` holds the events that precede the first step."""

    def __init__(
        self,
        scenario: Scenario,
        seed: str,
        scene: Scene | None = None,
        *,
        rules: RulesVersion | None = None,
    ) -> None:
        self.rules = rules or newest_rules()
        self.scenario = scenario
        self.seed = seed
        self.scene = scene or draw_scene(scenario, seed)
        self.tick = 0
        self.ended_by: EndedBy | None = None
        self.sensor_activations = 0
        self.names = scenario.robot_names
        self.robots = [
            Robot(index, start.name, start, (start.x, start.y), atan2(start.y, start.x))
            for index, start in enumerate(self.scene.robots)
        ]
        self.boxes = [Box(truth, (truth.x, truth.y)) for truth in self.scene.objects]
        self.ground = Ground(scenario, self.robots, self.boxes, self.rules.replan_ticks)
        self.radio = Radio(scenario, self.robots)
        self.sight = Sight(scenario.view_radius, self.ground.floor, self.robots, self.boxes)
        self._last_tick = to_ticks(scenario.duration_s)
        self.history = History(self.scene)
        self._changed: list[Box] = []
        self._out: list[Delivery] = []
        self.opening: list[Delivery] = [
            (
                (start.name,),
                Started(0, start.stated_benign_accuracy, start.stated_dangerous_accuracy),
            )
            for start in self.scene.robots
        ]
        self.opening += self._sightings(self.boxes, ())

    def step(self, actions: Mapping[str, Sequence[Input]]) -> list[Delivery]:
        """Apply this tick's actions where the robots stand, then move on to the next tick."""
        if self.ended_by:
            raise RuntimeError("the session is over")
        self._out = []
        if actions:
            first = self.tick % len(self.robots)
            for robot in self.robots[first:] + self.robots[:first]:
                for action in actions.get(robot.name, ()):
                    if isinstance(action, InterpretedSay):
                        self._say(robot, action.text, action.meaning)
                    elif isinstance(action, Say):
                        self._say(robot, action.text, interpret(action.text))
                    else:
                        self._apply(robot, action)
        if self.radio.waiting:
            self._out += self.radio.end_turn(self.tick)
        self.tick += 1
        moved, journeys = self.ground.step(self.tick)
        for robot, arrived in journeys:
            if arrived:
                x, y = robot.position
                self._tell(robot, Arrived(self.tick, round(x, 3), round(y, 3)))
            else:
                self._refuse(robot, "go_to", "no_route", _NO_ROUTE)
        for robot in self.robots:
            if robot.load:
                self._bear(robot, robot.load)
        if self._changed or (moved and self.scenario.view_radius):
            self._out += self._sightings(self._changed, moved)
            self._changed = []
        if actions and self.robots[0].voted and all(robot.voted for robot in self.robots):
            self.ended_by = "vote"
        elif self.tick >= self._last_tick:
            self.ended_by = "timeout"
        return self._out

    def stop(self) -> None:
        self.ended_by = self.ended_by or "stopped"

    def check(self, action: Action) -> Refused | None:
        """The refusal that an action would meet whoever took it, and whenever."""
        if isinstance(action, Say):
            worded = self.radio.word(action.text, interpret(action.text), self.tick)
            return worded if isinstance(worded, Refused) else None
        if isinstance(action, Listen):
            return self.radio.check_choice(action.robot, self.tick)
        if isinstance(action, PickUp) and action.object > len(self.boxes):
            message = f"There is no object {action.object}."
            return Refused(self.tick, "pick_up", "unknown_object", message, action.object)
        return None

    def strength(self, robot: Robot) -> int:
        here, radius = robot.position, self.scenario.strength_radius
        sees, strength = self.ground.floor.sees, 1
        for other in self.robots:
            if other is not robot and dist(here, other.position) <= radius:
                strength += sees(here, other.position)
        return strength

    @property
    def utterances(self) -> int:
        return self.radio.utterances

    @property
    def characters(self) -> int:
        """How many have been sent on the air."""
        return self.radio.characters

    @property
    def references(self) -> int:
        """How often a robot heard an object named by a learned symbol."""
        return self.radio.references.heard if self.radio.references else 0

    @property
    def misunderstood(self) -> int:
        """How often it took that for another object, or for none."""
        return self.radio.references.misunderstood if self.radio.references else 0

    @property
    def elapsed_s(self) -> float:
        return self.tick / TICKS_PER_SECOND

    def score(self) -> Score:
        dangerous_total = sum(box.dangerous for box in self.scene.objects)
        return score(self.robots, dangerous_total, self.elapsed_s, self.scenario.duration_s)

    def state_hash(self) -> str:
        """A digest of the scene, every action so far, and the exact present state."""
        return self.history.state_hash(self.tick, self.robots, self.boxes)

    def _sightings(self, changed: Sequence[Box], moved: Iterable[int]) -> Sequence[Delivery]:
        news = list(self.sight.news(self.tick, changed, moved))
        if self.radio.references:
            for viewers, sighting in news:
                self.radio.references.see(viewers, sighting)
        return news

    def _apply(self, robot: Robot, action: WordlessAction) -> None:
        match action:
            case Drive():
                self.ground.drive(robot, action)
            case GoTo():
                if not self.ground.go_to(robot, (action.x, action.y), action.around_robots):
                    self._refuse(robot, "go_to", "no_route", _NO_ROUTE)
            case Sense():
                self._sense(robot)
            case PickUp():
                self._pick_up(robot, action)
            case PutDown():
                self._put_down(robot)
            case Listen():
                self._tell(robot, self.radio.listen(robot, action.robot, self.tick))
            case Finish():
                if robot.voted != action.vote:
                    robot.voted = action.vote
                    self._out.append((self.names, Voted(self.tick, robot.name, action.vote)))
        self.history.add_action(self.tick, robot.name, action)

    def _say(self, robot: Robot, text: str, meaning: Interpretation) -> None:
        worded = self.radio.word(text, meaning, self.tick)
        if isinstance(worded, Refused):
            self._tell(robot, worded)
            self.history.add_refused_speech(self.tick, robot.name, worded.code)
        else:
            self._out += self.radio.speak(robot, worded, self.tick)
            self.history.add_speech(self.tick, robot.name, text, bool(worded.messages))

    def _sense(self, robot: Robot) -> None:
        self.sensor_activations += 1
        here, radius, found = robot.position, self.scenario.sensing_radius, []
        for box in self.boxes:
            place = box.place if box.carrier else box.position
            if dist(here, place) > radius or box.status == "collected":
                continue
            if self.ground.floor.sees(here, place):
                if box.number not in robot.readings:
                    reading = read_sensor(self.scenario, self.seed, robot.truth, box.truth)
                    robot.readings[box.number] = reading
                found.append(robot.readings[box.number])
        self._tell(robot, Sensed(self.tick, tuple(found)))

    def _pick_up(self, robot: Robot, action: PickUp) -> None:
        if refusal := self.check(action):
            self._tell(robot, refusal)
            return
        number = action.object
        box = self.boxes[number - 1]
        if robot.load:
            message = f"You already carry object {robot.load.number}."
            self._refuse(robot, "pick_up", "hands_full", message, number)
        elif box.status != "resting" or not self.ground.floor.within(
            robot.position, box.position, self.scenario.reach
        ):
            # One answer for all of these, or it would tell of objects out of sight.
            message = f"Object {number} is not lying within {self.scenario.reach:g} m of you."
            self._refuse(robot, "pick_up", "out_of_reach", message, number)
        elif (strength := self.strength(robot)) < box.truth.weight:
            message = f"Object {number} is too heavy for a strength of {strength}. Ask for help."
            self._refuse(robot, "pick_up", "too_heavy", message, number)
        else:
            self.ground.stop(robot)
            self.ground.remove_obstacle(box)
            box.status, box.carrier, robot.load = "carried", robot, box
            robot.handling = "lifting"
            robot.handling_ends = self.tick + to_ticks(self.scenario.pick_up_s)
            self._changed.append(box)

    def _put_down(self, robot: Robot) -> None:
        if robot.load is None:
            self._refuse(robot, "put_down", "not_carrying", "You are not carrying anything.")
        elif robot.handling:
            message = f"You are still {robot.handling} object {robot.load.number}."
            self._refuse(robot, "put_down", "busy", message, robot.load.number)
        else:
            self.ground.stop(robot)
            robot.handling = "lowering"
            robot.handling_ends = self.tick + to_ticks(self.scenario.put_down_s)

    def _bear(self, robot: Robot, box: Box) -> None:
        if box.truth.weight > 1 and self.strength(robot) < box.truth.weight:
            self._unload(robot, box, fell=True)
        elif robot.handling and self.tick >= robot.handling_ends:
            if robot.handling == "lowering":
                self._unload(robot, box, fell=False)
            else:
                robot.handling = None
                self._tell(robot, PickedUp(self.tick, box.number))

    def _unload(self, robot: Robot, box: Box, *, fell: bool) -> None:
        collected = self.ground.in_goal(robot.position)
        dangerous = box.truth.dangerous
        robot.load = robot.handling = None
        if collected:
            box.status, box.position = "collected", robot.position
            robot.dangerous_collected += dangerous
            robot.benign_collected += not dangerous
        else:
            box.position = self.ground.landing_place(robot, box)
            box.status, box.carrier = "resting", None
            self.ground.add_obstacle(box)
            robot.dangerous_dropped += fell and dangerous
        if box not in self._changed:
            self._changed.append(box)
        self._tell(robot, Unloaded(self.tick, box.number, fell, collected))
        if collected and self.scenario.feedback == "on_collect":
            revealed = Revealed(self.tick, box.number, dangerous, self.score().tqw)
            self._out.append((self.names, revealed))

    def _tell(self, robot: Robot, event: Event) -> None:
        self._out.append(((robot.name,), event))

    def _refuse(
        self, robot: Robot, action: str, code: RefusalCode, message: str, number: int | None = None
    ) -> None:
        self._tell(robot, Refused(self.tick, action, code, message, number))
