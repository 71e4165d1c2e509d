"""Advances a world and writes down what happened. Live play and replays both use it."""

import json
import platform
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from hashlib import sha256
from importlib.metadata import version

from teamcollab.protocol import (
    Acted,
    Announced,
    ControllerError,
    InputError,
    Result,
    RobotResult,
    RobotView,
    Seat,
)
from teamcollab.protocol.acts import act_in, missed
from teamcollab.protocol.reports import MAX_COUNTERS
from teamcollab.recording.records import (
    RECORDING_FORMAT,
    ActionRecord,
    AnnouncementRecord,
    ControlRecord,
    CountsRecord,
    ErrorRecord,
    EventRecord,
    HashRecord,
    Header,
    InputRecord,
    NoteRecord,
    PosesRecord,
    PresenceRecord,
    Record,
    ResultRecord,
    SceneRecord,
    StatusRecord,
)
from teamcollab.world import Delivery, World, robot_views
from teamcollab.world.radio.speech import Input, InterpretedSay

POSE_TICKS = 2
HASH_TICKS = 20
PYMUNK_VERSION = version("pymunk")
PLATFORM = f"{platform.system()} {platform.machine()} Python {platform.python_version()}"
_TEAMCOLLAB_VERSION = version("teamcollab")


def team_name(seats: Iterable[Seat]) -> str:
    holders = [seat.holder for seat in seats]
    return holders[0] if len(set(holders)) == 1 else ",".join(holders)


def new_header(
    world: World,
    team: str,
    seats: Mapping[str, Seat],
    *,
    hide_seats: bool,
    hide_scenario: bool,
    privileged: Iterable[str],
    condition: str | None = None,
) -> Header:
    return Header(
        format=RECORDING_FORMAT,
        task=world.scenario.task,
        rules=world.rules.number,
        teamcollab=_TEAMCOLLAB_VERSION,
        pymunk=PYMUNK_VERSION,
        platform=PLATFORM,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        scenario=world.scenario,
        seed=world.seed,
        team=team,
        seats=dict(seats),
        hide_seats=hide_seats,
        hide_scenario=hide_scenario,
        privileged=tuple(privileged),
        condition=condition,
    )


class Recorder:
    """Gives each record to `keep`. Without one, it keeps only what the result needs."""

    def __init__(self, world: World, header: Header, keep: Callable[[Record], None] | None) -> None:
        self.world = world
        self.errors: list[ControllerError] = []
        self._counts: dict[str, Counter[str]] = {robot: Counter() for robot in world.names}
        self._acts: list[tuple[str, Acted]] = []
        self._header = header
        self._keep = keep
        self._views: tuple[RobotView, ...] | None = None
        self._last_poses: object = None
        self._first_seats = dict(header.seats)
        # The world never sees who sat where, so those lines need a digest of their own.
        self._seating = sha256()
        self._add_seating(
            header.hide_seats, header.hide_scenario, *map(_terms, header.seats.values())
        )
        if keep:
            self._note(header)
            self._note(SceneRecord(0, world.scene.robots, world.scene.objects))
            self._note_poses()
            self._note_events(world.opening)

    def views(self) -> tuple[RobotView, ...]:
        """This tick's, made once for the recording and for every seat."""
        self._views = self._views or robot_views(self.world)
        return self._views

    def step(self, actions: Mapping[str, Sequence[Input]]) -> list[Delivery]:
        world, self._views = self.world, None
        if not self._keep:
            return world.step(actions)
        actions = actions and world.interpreted(actions)
        for robot in world.names if actions else ():
            for action in actions.get(robot, ()):
                if isinstance(action, InterpretedSay):
                    self._note(ActionRecord(world.tick, robot, action.action, action.meaning))
                else:
                    self._note(ActionRecord(world.tick, robot, action))
        deliveries = world.step(actions)
        self._note_events(deliveries)
        if world.ended_by:
            self._note_end()
            return deliveries
        if world.tick % POSE_TICKS == 0:
            self._note_poses()
        if world.tick % HASH_TICKS == 0:
            self._note(HashRecord(world.tick, self.digest()))
        return deliveries

    def take(self, record: InputRecord) -> list[Delivery]:
        """Something from outside the world, at the present tick."""
        deliveries: list[Delivery] = []
        match record:
            case ControlRecord():
                self._add_seating(record.tick, record.robot, _terms(record.seat))
                if record.tick == 0:
                    self._first_seats[record.robot] = record.seat
            case PresenceRecord():
                self._add_seating(record.tick, record.robot, record.presence)
            case StatusRecord(status="stopped"):
                self.world.stop()
            case StatusRecord():
                self._add_seating(record.tick, record.status)
            case AnnouncementRecord():
                deliveries.append((self.world.names, Announced(record.tick, record.text)))
            case NoteRecord() if acted := act_in(record.kind, record.data, record.tick):
                self._acts.append((record.robot, acted))
                deliveries.append(((record.robot,), acted))
            case ErrorRecord(tick=tick, robot=robot):
                self.errors.append(ControllerError(tick, robot, record.controller, record.message))
            case CountsRecord():
                totals = self._counts[record.robot]
                if len({*totals, *record.counts}) > MAX_COUNTERS:
                    raise InputError(f"a seat may keep at most {MAX_COUNTERS} counts")
                totals.update(record.counts)
        self._note(record)
        self._note_events(deliveries)
        if self._keep and self.world.ended_by:
            self._note_end()
        return deliveries

    def digest(self) -> str:
        """Of the world, and of who has held and attended each seat."""
        digest = self._seating.copy()
        digest.update(self.world.state_hash().encode())
        return digest.hexdigest()[:32]

    def result(self) -> Result:
        world, header = self.world, self._header
        if world.ended_by is None:
            raise RuntimeError("the session is not over")
        tally, seats = world.tally(), self._first_seats
        as_created = all(seats[name].holder == header.seats[name].holder for name in seats)
        robots = tuple(
            RobotResult(
                name=robot.name,
                distance_m=round(robot.distance_m, 3),
                controller=seats[robot.name].holder,
                counts=dict(self._counts[robot.name]),
                measures=tally.robots.get(robot.name, {}),
            )
            for robot in world.robots
        )
        general = Result(
            task=header.task,
            quality=tally.quality,
            tsw=world.tsw,
            team_score=tally.quality * world.tsw,
            measures=tally.measures,
            robots=robots,
            failure=world.failure,
            scenario=header.scenario.name,
            team=header.team if as_created else team_name(seats.values()),
            seed=header.seed,
            elapsed_s=world.elapsed_s,
            ended_by=world.ended_by,
            distance_m=round(sum(robot.distance_m for robot in robots), 3),
            messages=world.utterances,
            sentences=world.radio.sentences,
            characters=world.characters,
            references=world.references,
            misunderstood=world.misunderstood,
            state_hash=world.state_hash(),
            errors=tuple(self.errors),
            privileged=bool(header.privileged),
            missed=missed(self._acts) or None,
        )
        return world.task.result(general)

    def _add_seating(self, *facts: object) -> None:
        # Other tools may write 1.0 as 1, and keys in another order.
        normal = json.loads(json.dumps(facts), parse_int=float)
        self._seating.update(json.dumps(normal, sort_keys=True).encode())

    def _note(self, record: Record) -> None:
        if self._keep:
            self._keep(record)

    def _note_events(self, deliveries: list[Delivery]) -> None:
        for audience, event in deliveries:
            self._note(EventRecord(event.tick, audience, event))

    def _note_poses(self) -> None:
        world = self.world
        self._views = robot_views(world)  # Afresh, as a controller may have altered those it saw.
        poses = tuple([(view.x, view.y, view.heading) for view in self._views])
        in_view = None
        if world.scenario.view_radius is not None:
            in_view = tuple(
                "".join(
                    seen.name for seen in world.robots if world.sight.sees(robot, seen.position)
                )
                for robot in world.robots
            )
        if (poses, in_view) != self._last_poses:
            self._last_poses = poses, in_view
            self._note(PosesRecord(world.tick, poses, in_view))

    def _note_end(self) -> None:
        self._note_poses()
        self._note(HashRecord(self.world.tick, self.digest()))
        self._note(ResultRecord(self.world.tick, self.result()))
        # The result is the last line, whatever the seats do afterwards.
        self._keep = None


def _terms(seat: Seat) -> tuple[object, ...]:
    """A seat without its label, which may be a person's name and so must stay erasable."""
    return seat.kind, seat.controller, seat.options, seat.role
