"""What the paper's mission adds to an export: danger, sensors, readings and decisions."""

from collections.abc import Iterable

from teamcollab.recording.records import Record
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import SessionSoFar, TableBuilder
from teamcollab.tasks.hazards.tables.decisions import Decisions
from teamcollab.tasks.hazards.tables.objects import Objects
from teamcollab.tasks.hazards.tables.scores import Scores
from teamcollab.tasks.hazards.tables.sensing import Sensing
from teamcollab.world import Scenario

_BUILDERS = (Scores, Objects, Sensing, Decisions)


class Tables(TableBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        wanted = (Scores,) if so_far.context.is_brief else _BUILDERS
        self._builders = [builder(so_far) for builder in wanted]

    @classmethod
    def tables(cls, scenario: Scenario) -> Iterable[type[Row]]:
        return [kind for builder in _BUILDERS for kind in builder.tables(scenario)]

    def take(self, record: Record) -> None:
        for builder in self._builders:
            builder.take(record)

    def finish(self) -> None:
        for builder in self._builders:
            builder.finish()
