"""Temporary leadership with functional roles."""

from random import Random
from typing import Any

from teamcollab import cnl
from teamcollab.controllers.skills import Job
from teamcollab.controllers.tempdiv import TempDiv
from teamcollab.protocol import PublicScenario, Role


class TempFunc(TempDiv):
    """Scouts sense the rooms and report in the goal, where lifters wait for work.

    A scout becomes a lifter once every room is sensed.
    """

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        self._scouts = scenario.with_role("scout")
        self._lifters = scenario.with_role("lifter")
        self._has_report = False

    @classmethod
    def default_roles(cls, seats: int) -> list[Role | None]:
        scouts = max(round(0.4 * seats), 1)
        return ["scout" if seat < scouts else "lifter" for seat in range(seats)]

    def next_job(self) -> Job:
        if self.role == "scout":
            if self._has_report:
                self._has_report = False
                return self.meeting()
            if job := self.survey_next_room():
                self._has_report = True
                return job
        if job := self.collect_nearest():
            return job
        if not self._is_anything_unreported():
            return self.finishing()
        if self._are_scouts_overdue():
            return self.survey_next_room() or self.finishing()
        return self.meeting()

    def declines(self, caller: str, number: int | None) -> cnl.RefusalReason | None:
        """A scout at work leaves to the lifters whatever they can lift among themselves."""
        is_scouting = self.role == "scout" and self._has_report
        if is_scouting and caller in self._lifters and number is not None:
            able = [n for n in self._lifters if self.mind.teammates.is_reliable(n)]
            return "busy" if self.mind.weight(number) <= len(able) else None
        return None

    def first_room(self) -> int:
        if self.robot not in self._scouts:
            return super().first_room()
        return self._scouts.index(self.robot) * len(self.picture.rooms) // len(self._scouts) + 1

    def _is_anything_unreported(self) -> bool:
        picture, beliefs = self.picture, self.mind.beliefs
        if len(picture.room_of.keys() | picture.gone) < self.scenario.objects:
            return True
        return not all(map(beliefs.knows_of, picture.resting))

    def _are_scouts_overdue(self) -> bool:
        picture, mates = self.picture, self.mind.teammates.mates
        heard = [max(mates[scout].last_heard, 0) for scout in self._scouts if scout in mates]
        patience = picture.ticks_for(metres=1.2 * picture.span, seconds=15)
        return self.role == "scout" or not heard or picture.tick - max(heard) > patience
