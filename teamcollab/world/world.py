"""The rules: actions in, one tick, events out. No I/O and no clock."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from teamcollab.protocol import (
    TICKS_PER_SECOND,
    Action,
    Arrived,
    Drive,
    EndedBy,
    Finish,
    GoTo,
    Listen,
    PickUp,
    PutDown,
    Refused,
    Say,
    Voted,
    Work,
    to_ticks,
)
from teamcollab.world.bodies import Robot
from teamcollab.world.hashing import History, WordlessAction, spell_mechanics
from teamcollab.world.installed import before_play, draw_scene, find_task, task_settings
from teamcollab.world.mechanics.carrying import Carrying
from teamcollab.world.mechanics.demands import unknown_object
from teamcollab.world.mechanics.scoreboard import Scoreboard, checked_tally
from teamcollab.world.mechanics.timeline import Timeline
from teamcollab.world.mechanics.working import Working
from teamcollab.world.motion.ground import JourneysEnd
from teamcollab.world.radio.radio import Delivery
from teamcollab.world.radio.speech import Input, InterpretedSay
from teamcollab.world.setup.scenario import Scenario
from teamcollab.world.setup.scene import Scene
from teamcollab.world.sight import sighting
from teamcollab.world.situation import situation_of
from teamcollab.world.stage import Stage
from teamcollab.world.task import Tally, Task, TaskError, ask
from teamcollab.world.versions import RulesVersion

logger = logging.getLogger(__name__)


class World(Stage):
    """One session's truth. `opening` holds the events that precede the first step."""

    def __init__(
        self,
        scenario: Scenario,
        seed: str,
        scene: Scene | None = None,
        *,
        rules: RulesVersion | None = None,
    ) -> None:
        task_class = find_task(scenario.task)
        scene = scene or draw_scene(scenario, seed)
        super().__init__(scenario, seed, scene, rules or task_class.versions[-1])
        self.ended_by: EndedBy | None = None
        self.failure: str | None = None
        """What the task raised."""
        self.history = History(self.scene)
        self._last_tick = to_ticks(scenario.duration_s)
        self._has_mechanics = bool(scenario.kinds or scenario.map.doors or scenario.events)
        self._timeline = Timeline(self)
        # Most ticks of a task that has no such hooks would be spent calling them.
        self._has_task_step = (task_class.step, task_class.is_over) != (Task.step, Task.is_over)
        with before_play(scenario.task):
            self.task = ask(task_class, self, task_settings(scenario))
            self._carrying, self._working = Carrying(self.task), Working(self.task)
            self._scoreboard = Scoreboard(self.task) if task_class.has_scoreboard else None
            ask(self.task.start)
            # Asked now, because a fault outside a tick could not be replayed.
            self.ready_kinds = {kind for kind in scenario.kinds if ask(self.task.is_ready, kind)}
            if self._scoreboard:
                self._scoreboard.update()
        self._show_changes(())
        self.opening = self.out

    def step(self, actions: Mapping[str, Sequence[Input]]) -> list[Delivery]:
        """Apply this tick's actions where the robots stand, then move on to the next tick."""
        if self.ended_by:
            raise RuntimeError("the session is over")
        self.out = []
        try:
            if actions:
                self._take_turns(self.interpreted(actions))
            if self.radio.waiting:
                self.out += self.radio.end_turn(self.tick)
            self.tick += 1
            self._advance()
        except TaskError as error:
            self._fail(error)
        if self.ended_by:
            return self.out
        if actions and self.robots[0].voted and all(robot.voted for robot in self.robots):
            self.ended_by = "vote"
        elif self.tick >= self._last_tick:
            self.ended_by = "timeout"
        return self.out

    def stop(self) -> None:
        self.ended_by = self.ended_by or "stopped"

    def interpreted(self, actions: Mapping[str, Sequence[Input]]) -> Mapping[str, Sequence[Input]]:
        """With each `Say` read as things stand now, before any action of the tick changes them."""
        for name, own in actions.items():
            for action in own:
                if isinstance(action, Say):
                    read = [self._read(a, name) if isinstance(a, Say) else a for a in own]
                    actions = {**actions, name: read}
                    break
        return actions

    def check(self, action: Action, robot: str | None = None) -> Refused | None:
        """The refusal that an action is sure to meet. Words are read as `robot` would mean them."""
        if isinstance(action, Say):
            worded = self.radio.word(self._read(action, robot), self.tick)
            return worded if isinstance(worded, Refused) else None
        if isinstance(action, Listen):
            return self.radio.check_choice(action.robot, self.tick)
        if isinstance(action, (PickUp, Work)):
            return unknown_object(self, action.type, action.object)
        return None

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

    def tally(self) -> Tally:
        """A task that cannot give one has failed, and scores nothing."""
        try:
            return ask(checked_tally, self.task)
        except TaskError as error:
            self._fail(error)
            return Tally(0)

    @property
    def tsw(self) -> float:
        """The team's speed, from 1 to 10. A session that broke was not quick."""
        return 1.0 if self.failure else self.speed_weight

    def state_hash(self) -> str:
        """A digest of the scene, every action so far, and the exact present state."""
        more = spell_mechanics(self) if self._has_mechanics else ""
        return self.history.state_hash(self.tick, self.robots, self.things, more)

    def _take_turns(self, actions: Mapping[str, Sequence[Input]]) -> None:
        first = self.tick % len(self.robots)
        for robot in self.robots[first:] + self.robots[:first]:
            for action in actions.get(robot.name, ()):
                if isinstance(action, InterpretedSay):
                    self._say(robot, action)
                elif not isinstance(action, Say):
                    self.history.add_action(self.tick, robot.name, action)
                    if refusal := self._apply(robot, action):
                        self.tell(robot, refusal)

    def _advance(self) -> None:
        moved, journeys = self.ground.step(self.tick)
        for robot, end in journeys:
            self.tell(robot, self._word_of(robot, end))
        for robot in self.robots:
            if robot.load:
                self._carrying.bear(robot, robot.load)
            elif robot.job:
                self._working.advance(robot, robot.job)
        if self._timeline.is_needed:
            self._timeline.step()
        elif self.occasions:
            self.occasions.clear()
        if self._has_task_step:
            ask(self.task.step)
            if ask(self.task.is_over):
                self.ended_by = "complete"
        if self._scoreboard and (self.changed or self.tick % TICKS_PER_SECOND == 0):
            self._scoreboard.update()
        if self.changed or self.has_new_view or (moved and self.scenario.view_radius):
            self._show_changes(moved)

    def _show_changes(self, moved: Iterable[int]) -> None:
        changed, self.changed = self.changed, []
        if self.has_new_view:
            moved, self.has_new_view = range(len(self.robots)), False
        for thing in changed if self.scenario.kinds else ():
            self.record(sighting(self.tick, thing, thing.kind))
        for viewers, seen in self.sight.news(self.tick, changed, moved):
            self.out.append((viewers, seen))
            if self.radio.references:
                self.radio.references.see(viewers, seen)
            for name in viewers if seen.kind and seen.status == "resting" else ():
                viewer, thing = self.robots[self.names.index(name)], self.things[seen.object - 1]
                self.occasions.append(("seen", viewer, thing, thing.kind))
        if self.sight.stale_doors:
            self.out += self.sight.door_news(self.tick)

    def _apply(self, robot: Robot, action: WordlessAction) -> Refused | None:
        match action:
            case Drive():
                if robot.job and (action.vx or action.vy):
                    self._working.break_off(robot)
                self.ground.drive(robot, action)
            case GoTo():
                if not self.ground.go_to(robot, (action.x, action.y), action.around_robots):
                    return self.refusal("go_to", "no_route")
                self.ground.limit_speed(robot, action.speed)
                self._working.break_off(robot)
            case PickUp():
                if refusal := self._carrying.pick_up(robot, action.object):
                    return refusal
                self._working.break_off(robot)
            case PutDown():
                return self._carrying.put_down(robot)
            case Work():
                return self._working.begin(robot, action)
            case Listen():
                self.tell(robot, self.radio.listen(robot, action.robot, self.tick))
            case Finish():
                if robot.voted != action.vote:
                    robot.voted = action.vote
                    self.out.append((self.names, Voted(self.tick, robot.name, action.vote)))
            case _ if not ask(self.task.act, robot, action):
                return self.refusal(action.type, "unknown_action")
        return None

    def _read(self, say: Say, speaker: str | None) -> InterpretedSay:
        reader = self.radio.reader
        meaning = reader.canonical(say.text) or reader.read(
            say.text, situation_of(self, speaker) if speaker else reader.public
        )
        return InterpretedSay(say, meaning)

    def _say(self, robot: Robot, say: InterpretedSay) -> None:
        outcome: list[Delivery] | Refused
        if isinstance(worded := self.radio.word(say, self.tick), Refused):
            self.history.add_refused_speech(self.tick, robot.name, worded.code)
            outcome = worded
        else:
            self.history.add_speech(self.tick, robot.name, say)
            outcome = self.radio.speak(robot, worded, self.tick)
        if isinstance(outcome, Refused):
            self.tell(robot, replace(outcome, typed=say.action.words))
        else:
            self.out += outcome

    def _word_of(self, robot: Robot, end: JourneysEnd) -> Arrived | Refused:
        if end == "arrived":
            x, y = robot.position
            return Arrived(self.tick, round(x, 3), round(y, 3))
        if end == "no_route":
            return self.refusal("go_to", "no_route")
        if isinstance(end, int):
            plan = self.scenario.map
            room = f"the {name}" if (name := plan.rooms[end - 1].name) else plan.room_name(end)
            return self.refusal("enter", "room_full", room=room)
        if end.is_open:
            return self.refusal("go_to", "blocked", "blocked_by_object", object=end.obstacle)
        return self.refusal("go_to", "blocked", "blocked_by_door", door=end.door.name)

    def _fail(self, error: TaskError) -> None:
        if self.failure is None:
            message = "The task %s raised at tick %d, which ends its session"
            logger.error(message, self.scenario.task, self.tick, exc_info=error.__cause__)
            self.ended_by, self.failure = "error", str(error)
