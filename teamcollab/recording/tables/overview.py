"""The tables with a row for a whole session, an object or a sensor."""

from collections import Counter
from datetime import datetime
from typing import ClassVar, Literal

from teamcollab.protocol import EndedBy, Unloaded
from teamcollab.recording.records import EventRecord, Record, StatusRecord
from teamcollab.recording.stored_fields import stored
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row, as_json
from teamcollab.recording.tables.so_far import Context, SessionSoFar, TableBuilder


class SessionRow(Row):
    """One row for each session, finished or not. Only one that has ended has scores."""

    table: ClassVar = "sessions"
    key: ClassVar = ("session_id",)

    session_id: str
    """The name of its recording."""
    group_id: c.GroupId
    round: c.RoundNumber
    condition: c.Condition
    status: Literal["finished", "broke_up", "unfinished", "interrupted", "damaged"]
    """`broke_up` is a study's round that was stopped because its team could not go on;
    `unfinished` is still being played, or was cut off; `interrupted` was given up by the
    server; `damaged` could not be read to its end. The tables hold all that was recorded."""
    problem: str | None = None
    """What is wrong with a damaged recording."""
    created_at: datetime | None = None
    """When the session was created."""
    scenario: str | None = None
    """The scenario's name."""
    seed: str | None = None
    """The seed. Read it as text: it may have 39 digits."""
    team: str | None = None
    """The team's name, or who held each seat."""
    seats_hidden: bool | None = None
    """Whether players were kept from knowing which teammates were people."""
    privileged: bool | None = None
    """Whether a controller was told the truth."""
    ticks: int | None = None
    """Ticks played."""
    elapsed_s: float | None = None
    """Seconds played, without pauses."""
    pauses: int | None = None
    """How often play was paused, for any reason."""
    ended_by: EndedBy | None = None
    """`stopped` means by the experimenter, or by a study's dropout policy."""
    tqw: float | None = None
    """Team quality of work: the sum of the robots' iqw."""
    tsw: float | None = None
    """Team speed of work: the time limit over the time taken, from 1 to 10; 1 if it broke up."""
    team_score: float | None = None
    """tqw times tsw."""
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
    distance_m: float | None = None
    """Metres travelled by all robots."""
    sensor_activations: int | None = None
    """Uses of a sensor."""
    messages: int | None = None
    """Utterances sent."""
    rules: int | None = None
    """The version of the rules."""
    settings: str | None = None
    """The whole scenario, as JSON."""


class ObjectRow(Row):
    """One row for each object of each session, with the truth about it."""

    table: ClassVar = "objects"
    key: ClassVar = ("session_id", "object")

    session_id: c.SessionId
    object: int
    """The object's number."""
    dangerous: c.Dangerous
    weight: int
    """How many robots it takes to lift."""
    x: float
    """Where it started, in metres east of the centre."""
    y: float
    """Where it started, in metres north of the centre."""
    room: int | None
    """The room that it started in."""
    falls: int
    """How often it fell outside the goal."""
    collected_by: str | None
    """The robot that brought it to the goal."""
    collected_tick: int | None
    """When that was."""


class SensorRow(Row):
    """One row for each robot's sensor, with its true and its stated accuracy."""

    table: ClassVar = "sensors"
    key: ClassVar = ("session_id", "robot")

    session_id: c.SessionId
    robot: c.Robot
    benign_accuracy: float
    """The true chance that it says benign of a benign object."""
    dangerous_accuracy: float
    """The true chance that it says dangerous of a dangerous object."""
    stated_benign_accuracy: float
    """What its holder was told of the first. Confidences follow from the stated figures."""
    stated_dangerous_accuracy: float
    """What its holder was told of the second."""


def unreadable_session(context: Context, problem: str) -> SessionRow:
    return SessionRow(
        session_id=context.session_id,
        group_id=context.group_id,
        round=context.round,
        condition=context.condition,
        status="damaged",
        problem=problem,
    )


class Overview(TableBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self._pauses = 0
        self._is_paused = False
        self._falls: Counter[int] = Counter()

    def take(self, record: Record) -> None:
        match record:
            case StatusRecord():
                was_paused, self._is_paused = self._is_paused, record.status == "paused"
                self._pauses += self._is_paused and not was_paused
            case EventRecord(event=Unloaded(fell=True, collected=False, object=number)):
                self._falls[number] += 1

    def finish(self) -> None:
        so_far = self.so_far
        so_far.add(self._session())
        for truth in so_far.scene.objects:
            carrier, tick = so_far.collected.get(truth.object, (None, None))
            so_far.add(
                ObjectRow(
                    session_id=so_far.session_id,
                    object=truth.object,
                    dangerous=truth.dangerous,
                    weight=truth.weight,
                    x=truth.x,
                    y=truth.y,
                    room=so_far.header.scenario.map.room_at(truth.x, truth.y),
                    falls=self._falls[truth.object],
                    collected_by=carrier,
                    collected_tick=tick,
                )
            )
        for robot in so_far.scene.robots:
            figures = {n: getattr(robot, n) for n in SensorRow.model_fields if "accuracy" in n}
            so_far.add(SensorRow(session_id=so_far.session_id, robot=robot.name, **figures))

    def _session(self) -> SessionRow:
        so_far = self.so_far
        context, header, result = so_far.context, so_far.header, so_far.result
        status = "finished" if result else "unfinished"
        if context.broke_up:
            status, result = "broke_up", result and result.without_speed()
        elif context.was_interrupted and not result:
            status = "interrupted"
        facts = {
            "session_id": so_far.session_id,
            "group_id": context.group_id,
            "round": context.round,
            "condition": context.condition,
            "status": "damaged" if so_far.damage else status,
            "problem": so_far.damage,
            "created_at": header.created,
            "scenario": header.scenario.name,
            "seed": header.seed,
            "team": header.team,
            "seats_hidden": header.hide_seats,
            "privileged": bool(header.privileged),
            "ticks": so_far.tick,
            "elapsed_s": c.seconds(so_far.tick),
            "pauses": self._pauses,
            "dangerous_total": sum(each.dangerous for each in so_far.scene.objects),
            "messages": so_far.utterances,
            "rules": header.rules,
            "settings": as_json(stored(header.scenario)),
        }
        scores = {n: getattr(result, n) for n in SessionRow.model_fields if hasattr(result, n)}
        return SessionRow.model_validate(facts | scores)
