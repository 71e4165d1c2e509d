"""Which route a click was, and which one held keys amounted to."""

from collections import deque
from math import dist

from teamcollab.learning.encoding.commands import Commands
from teamcollab.learning.imitation.steps import Step
from teamcollab.physics import Point
from teamcollab.protocol import TICKS_PER_SECOND, Rules

_HINDSIGHT_TICKS = 30 * TICKS_PER_SECOND
_EXACTLY_M = 0.002


class Targets:
    def __init__(self, rules: Rules, commands: Commands) -> None:
        self._rules = rules
        self._commands = commands
        self._routes = [n for n, name in enumerate(commands.names) if name.startswith("to_")]
        self._steered: deque[Step] = deque()

    def at(self, point: Point, step: Step) -> int | None:
        """A route to that very point; else to an object or a teammate by it; else to its area."""
        rules, names = self._rules, self._commands.names
        places = {n: self._commands.place(n) for n in self._routes if step.mask[n]}
        gaps = {n: dist(point, place) for n, place in places.items()}
        nearest = sorted(gaps, key=lambda n: (gaps[n], names[n] != step.choice))
        if nearest and gaps[nearest[0]] <= _EXACTLY_M:
            return nearest[0]
        goal = names.index("to_goal")
        zones = (z for z in (None, *rules.map.places) if rules.centre_of(z) == places[goal])
        is_in_goal = rules.is_in(next(zones, None), *point)
        # A load is taken to the goal, whatever else lies there.
        if is_in_goal and step.is_loaded:
            return goal
        for group in ("to_object", "to_teammate"):
            for n in nearest:
                if names[n].startswith(group) and gaps[n] <= rules.reach:
                    return n
        room = f"to_room{rules.map.room_at(*point)}"
        return goal if is_in_goal else names.index(room) if room in names else None

    def steer(self, step: Step) -> None:
        """Its label has to wait, until the robot has got somewhere."""
        step.unmapped += [("no_target", "drive")] * len(step.moves)
        step.is_astray = True
        self._steered.append(step)

    def halt(self, point: Point, step: Step) -> None:
        """If the robot stands at a target, that is where the keys were taking it."""
        if not self._steered or (target := self.at(point, step)) is None:
            return
        for earlier in self._steered:
            if earlier.mask[target] and step.tick - earlier.tick <= _HINDSIGHT_TICKS:
                earlier.label, earlier.is_astray = target, False
                earlier.unmapped = [each for each in earlier.unmapped if each[0] != "no_target"]
        self.forget()

    def forget(self) -> None:
        self._steered.clear()
