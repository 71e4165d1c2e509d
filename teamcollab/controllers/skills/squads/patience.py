"""Waiting for helpers to come closer: saying so, and for how long."""

from collections.abc import Sequence
from math import inf

from teamcollab import cnl
from teamcollab.controllers.skills.errands import GOAL
from teamcollab.controllers.skills.mind import Mind
from teamcollab.protocol import TICKS_PER_SECOND

_REMINDERS_S = (4, 16)
_PATIENCE_S = 30
_NEARER_M = 0.3


class Patience:
    """It lasts while any of those who are awaited comes nearer, or has lately said that it will."""

    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._gaps: dict[str, float] = {}
        self._since = mind.picture.tick
        self._reminders = 0

    @property
    def waited_s(self) -> float:
        return (self._mind.picture.tick - self._since) / TICKS_PER_SECOND

    def renew(self) -> None:
        self._gaps.clear()
        self._since, self._reminders = self._mind.picture.tick, 0

    def runs_out_with(self, awaited: Sequence[str]) -> bool:
        """Call it on each turn of waiting."""
        mind, picture = self._mind, self._mind.picture
        for name in awaited:
            gap = picture.distance_to(picture.locate(name) or GOAL)
            if gap < self._gaps.get(name, inf) - _NEARER_M:
                self._gaps[name], self._since, self._reminders = gap, picture.tick, 0
            elif (coming_at := mind.teammates.mates[name].coming_at) > self._since:
                self._since, self._reminders = coming_at, 1
        # On a map where robots are slow, everything takes longer.
        waited_s = self.waited_s * min(mind.scenario.max_speed, 1)
        if self._reminders < len(_REMINDERS_S) and waited_s > _REMINDERS_S[self._reminders]:
            self._reminders += 1
            mind.say(*(cnl.WaitingFor(to=name) for name in awaited if name in picture.me.hearers))
        return waited_s > _PATIENCE_S
