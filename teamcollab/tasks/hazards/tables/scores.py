"""The paper's scores, as further columns of the sessions and the seats."""

from collections import Counter
from collections.abc import Iterable
from typing import ClassVar

from teamcollab.protocol import Sensed
from teamcollab.recording.records import EventRecord, Record
from teamcollab.recording.tables.overview import SessionRow
from teamcollab.recording.tables.seats import SeatRow
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import SessionSoFar
from teamcollab.tasks.hazards.tables.truth import KnowingBuilder
from teamcollab.world import Scenario


class TeamColumns(Row):
    table: ClassVar = SessionRow.table
    after: ClassVar = {
        "tqw": "ended_by",
        "pooled_quality": "team_score",
        "sensor_activations": "distance_m",
    }

    tqw: float | None = None
    """Team quality of work: the sum of the robots' iqw. It is this task's quality."""
    pooled_quality: float | None = None
    """Like tqw, but one robot's mistakes count against the others' gains."""
    dangerous_total: int | None = None
    """Dangerous objects in the scene."""
    dangerous_collected: int | None = None
    """Dangerous objects brought to the goal."""
    benign_collected: int | None = None
    """Benign objects brought to the goal."""
    dangerous_dropped: int | None = None
    """Falls of dangerous objects outside the goal."""
    sensor_activations: int | None = None
    """Uses of a sensor."""


class RobotColumns(Row):
    table: ClassVar = SeatRow.table
    after: ClassVar = {"iqw": "label", "sensor_activations": "messages"}

    iqw: float | None
    """Individual quality of work: dangerous objects collected, less benign ones and falls, at
    least 0, as a share of all dangerous objects."""
    dangerous_collected: int | None
    """Dangerous objects that it brought to the goal."""
    benign_collected: int | None
    """Benign objects that it brought to the goal."""
    dangerous_dropped: int | None
    """Falls of dangerous objects that it carried, outside the goal."""
    sensor_activations: int
    """Uses of its sensor."""


class Scores(KnowingBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self._sensed: Counter[str] = Counter()
        self.extend(SessionRow, self._of_team)
        self.extend(SeatRow, self._of_robot)

    @classmethod
    def tables(cls, scenario: Scenario) -> Iterable[type[Row]]:
        return TeamColumns, RobotColumns

    def take(self, record: Record) -> None:
        match record:
            case EventRecord(event=Sensed(), to=[robot]):
                self._sensed[robot] += 1

    def _of_team(self, row: SessionRow) -> TeamColumns:
        scores = {
            name: getattr(self.so_far.result, name, None) for name in TeamColumns.model_fields
        }
        total = sum(each.dangerous for each in self.truth.values())
        return TeamColumns.model_validate(scores | {"dangerous_total": total})

    def _of_robot(self, row: SeatRow) -> RobotColumns:
        score = self.so_far.score_of(row.robot)
        scores = {name: getattr(score, name, None) for name in RobotColumns.model_fields}
        return RobotColumns.model_validate(scores | {"sensor_activations": self._sensed[row.robot]})
