"""The body of an entity on `hazards`: the shared skills' mind, and its standing orders."""

from collections.abc import Callable
from math import atan2, dist
from random import Random

from teamcollab import cnl
from teamcollab.controllers.entity.body import Body
from teamcollab.controllers.skills import Mind
from teamcollab.controllers.skills.movement.step_check import StepCheck
from teamcollab.physics import Point
from teamcollab.protocol import STOP, TICK_S, Action, Drive, Event, Finish, Observation


class Robot(Body):
    """`note` writes to the recording, and `period` is the ticks between turns."""

    def __init__(self, mind: Mind, rng: Random, period: int, note: Callable[..., None]) -> None:
        super().__init__(mind.picture, note)
        self.mind = mind
        self.approaching: int | None = None
        self._step_check = StepCheck(mind.picture, mind.travel, rng, period)
        self._turn_s = period * TICK_S
        self._driving: Drive | None = None

    def observe(self, observation: Observation) -> list[Event]:
        self.state = observation.state
        self.mind.picture.update(observation.state)
        return [self.mind.absorb(event) for event in observation.events]

    def say(self, message: cnl.Message) -> None:
        self.mind.outbox.say_verbatim(message)

    def room_of(self, number: int) -> int | None:
        return self.mind.picture.room_of[number]

    def forget_actions(self) -> None:
        self.mind.actions.clear()

    def actions(self) -> list[Action]:
        mind, picture = self.mind, self.mind.picture
        if self.relays:
            mind.share_news()
        if self.vote is not None:
            mind.actions.append(Finish(self.vote))
        moves = self._step_check.moves(mind.teammates.squad(mind.robot))
        target = picture.resting.get(self.approaching or 0)
        drive = None if target is None else self._drive_facing(target)
        if drive != self._driving:
            moves = [*moves, drive] if drive else [STOP, *moves]
        actions, mind.actions, self.vote, self._driving = mind.actions, [], None, drive
        return [*moves, *actions, *mind.outbox.flush(picture.tick)]

    def _drive_facing(self, target: Point) -> Drive:
        """Face the object all the way, so that teammates can see which one it is."""
        picture, rules = self.mind.picture, self.mind.scenario
        here = x, y = picture.here
        heading = atan2(target[1] - y, target[0] - x)
        if picture.floor.within(here, target, rules.reach):
            return Drive(0, 0, heading)
        places = ((view.x, view.y) for view in picture.others.values())
        crowd = [place for place in places if dist(here, place) < 4 * rules.robot_radius]
        to_x, to_y = (picture.router.route(here, target, crowd) or [target])[0]
        return Drive((to_x - x) / self._turn_s, (to_y - y) / self._turn_s, heading)
