"""The core's rules and an order, with no score and no end.

A task's own code could spread a fire, or end the session, while a newcomer looks for the keys.
"""

from typing import Literal

from teamcollab.protocol import Json, Settings
from teamcollab.protocol.scenario import Names
from teamcollab.studies.tutorial.course import HELPER
from teamcollab.tasks import Robot, Tally, Task, Thing
from teamcollab.world import Scenario


class Practice(Task):
    class Options(Settings):
        order: Names = ()
        """Kinds to deliver in turn. Any other kind may be delivered at any time."""
        out_of_order: Literal["returned", "lost"] = "returned"

    public = ("out_of_order",)

    @classmethod
    def defaults(cls, given: Scenario) -> Json:
        return {}

    def start(self) -> None:
        self._wanted: tuple[str, ...] = self.options.order

    def accepts(self, robot: Robot, thing: Thing) -> bool:
        is_early = thing.kind in self.options.order and self._wanted[:1] not in ((), (thing.kind,))
        is_returned = is_early and robot.name != HELPER and self.options.out_of_order == "returned"
        return super().accepts(robot, thing) and not is_returned

    def unloaded(self, robot: Robot, thing: Thing, fell: bool) -> None:
        if thing.status == "collected" and self._wanted[:1] == (thing.kind,):
            self._wanted = self._wanted[1:]

    def tally(self) -> Tally:
        return Tally(0, wanted=self._wanted if self.options.order else None)
