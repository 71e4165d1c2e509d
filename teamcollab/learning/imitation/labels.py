"""The one action that stands for a step. docs/cloning.md states these rules."""

from math import atan2, hypot, tau

from teamcollab.learning.encoding.commands import Commands
from teamcollab.learning.features import Features
from teamcollab.learning.imitation.deeds import Deeds
from teamcollab.learning.imitation.steps import Step
from teamcollab.learning.imitation.targets import Targets
from teamcollab.physics import Point
from teamcollab.protocol import STOP, Drive, GoTo
from teamcollab.world.bodies import Robot

_DIRECTIONS = 8
_CREEPING = 0.1
"""The share of its present top speed below which a robot counts as standing."""
# Of several actions in a step, the first of these is kept. Other deeds come before them all.
_RANKS = {"vote": 1, "sense": 2, "route": 3, "say": 4}


class Labeller:
    def __init__(self, features: Features, commands: Commands, robot: Robot) -> None:
        self._commands = commands
        self._robot = robot
        self._movement = features.interface.movement
        self._speed = features.rules.speed_of(robot.name)
        self._deeds = Deeds(features, commands)
        self._targets = Targets(features.rules, commands)

    def label(self, step: Step) -> None:
        """Call it at the step's end, before the seat observes again."""
        if (vote := self._commands.seconding()) and vote in step.deeds:
            step.deeds.remove(vote)
        found: list[tuple[int, str, int]] = []
        for deed in step.deeds:
            match, name = self._deeds.match(deed, step)
            if isinstance(match, int):
                rank = _RANKS.get(name.split()[0], 0)
                found.append((rank, name, match))
            else:
                step.unmapped.append((match, name))
        if self._movement == "targets":
            found += self._routes(step, has_deed=bool(found))
        else:
            self._set_velocity(step)
        if found:
            step.label = min(found, key=lambda each: each[0])[2]
            step.unmapped += [("crowded", name) for _, name, n in found if n != step.label]

    def _set_velocity(self, step: Step) -> None:
        if step.opening:
            vx, vy = step.opening.vx, step.opening.vy
        else:
            vx, vy = (sum(each[axis] for each in step.velocities) / step.ticks for axis in (0, 1))
        scale = max(self._speed, abs(vx), abs(vy))
        step.velocity = vx / scale, vy / scale
        if self._movement == "discrete" and hypot(vx, vy) >= _CREEPING * self._robot.speed:
            step.label = 1 + round(atan2(vy, vx) / tau * _DIRECTIONS) % _DIRECTIONS

    def _routes(self, step: Step, has_deed: bool) -> list[tuple[int, str, int]]:
        """The step's last order to move is the one that stands."""
        last, targets, here = step.moves[-1] if step.moves else None, self._targets, self._here
        if isinstance(last, GoTo):
            targets.forget()
            if (target := targets.at((last.x, last.y), step)) is None:
                step.unmapped += [("no_target", move.type) for move in step.moves]
                return []
            step.unmapped += [("crowded", move.type) for move in step.moves[:-1]]
            return [(_RANKS["route"], last.type, target)]
        is_stop = isinstance(last, Drive) and not (last.vx or last.vy)
        if is_stop or has_deed:
            targets.halt(here, step)
        if has_deed:
            step.unmapped += [("crowded", move.type) for move in step.moves if move != STOP]
        elif is_stop:
            step.label = self._commands.names.index("stop")
        elif step.is_steered or last:
            targets.steer(step)
        return []

    @property
    def _here(self) -> Point:
        return self._robot.position
