"""A world with its seats. Every driver, live or headless, calls `Session.step`."""

import logging
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import wait
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from teamcollab.controllers import Registry
from teamcollab.protocol import (
    STOP,
    Action,
    ControllerError,
    Ended,
    Event,
    Finish,
    Heard,
    InputError,
    Json,
    PublicScenario,
    RefusalCode,
    Refused,
    Result,
    Role,
    Said,
    Say,
    Seat,
    State,
    StudyRound,
)
from teamcollab.protocol.reports import MEMORY, WARNING, Report
from teamcollab.protocol.user_input.settings import storable
from teamcollab.recording import Recorder, new_header
from teamcollab.recording.recorder import team_name
from teamcollab.recording.records import (
    AnnouncementRecord,
    ControlRecord,
    CountsRecord,
    ErrorRecord,
    InputRecord,
    NoteRecord,
    Presence,
    PresenceRecord,
    RejectionRecord,
    StatusRecord,
)
from teamcollab.recording.stored_fields import to_line
from teamcollab.session.logs import Spill, SpillingLog
from teamcollab.session.pilots import InlinePilot, Pilot, failure_summary
from teamcollab.session.seating import checked_seat, checked_seats, teammates
from teamcollab.world import Delivery, Scenario, World, debrief, seat_state, stream
from teamcollab.world.versions import RulesVersion

if TYPE_CHECKING:
    from teamcollab.session.workers import WorkerPilot

logger = logging.getLogger(__name__)

_ERROR_CHARACTERS = 500


class Session:
    """Raises InputError, before anything is written, for wrong seats or an impossible scene.

    `write` is given each line of the recording. The caller closes whatever it writes to.
    In `real_time`, a tick never waits for a controller's pending work. With `worker_patience_s`,
    controllers that may be slow run in processes of their own until `close`, and `on_worker` is
    told of each. With `spill_folder`, old events leave memory. A `dormant` session builds no
    controller until `wake`. One that is `replayed` goes on from that recorder, and takes its seats
    as the recording has them.
    A study gives its `round`, and the `memories` of the group's last session.
    """

    def __init__(
        self,
        scenario: Scenario,
        seed: str,
        seats: Sequence[Seat],
        *,
        registry: Registry | None = None,
        write: Callable[[str], None] | None = None,
        team: str | None = None,
        condition: str | None = None,
        hide_seats: bool = False,
        hide_scenario: bool = False,
        hide_controllers: bool = False,
        allow_privileged: bool = False,
        real_time: bool = False,
        worker_patience_s: float | None = None,
        on_worker: Callable[["WorkerPilot"], None] = lambda _: None,
        spill_folder: Path | None = None,
        dormant: bool = False,
        rules: RulesVersion | None = None,
        replayed: Recorder | None = None,
        round: StudyRound | None = None,
        memories: Mapping[str, Json] | None = None,
    ) -> None:
        self._registry = registry or Registry()
        if replayed:
            self.seats = dict(zip(scenario.robot_names, seats, strict=True))
            self._recorder = replayed
        else:
            self.seats = checked_seats(scenario, seats, self._registry, allow_privileged)
            if seed != storable(seed):
                raise InputError("seed: use only valid Unicode text")
            world = World(scenario, seed, rules=rules)
            header = new_header(
                world,
                storable(team or team_name(self.seats.values())),
                self.seats,
                hide_seats=hide_seats,
                hide_scenario=hide_scenario,
                privileged=filter(self._is_privileged, self.seats),
                condition=condition and storable(condition),
            )
            keep = (lambda record: write(to_line(record))) if write else None
            self._recorder = Recorder(world, header, keep)
        self.scenario = scenario
        self._world = self._recorder.world
        self._hidden = hide_seats, hide_controllers
        self._real_time = real_time
        self._worker_patience_s = worker_patience_s
        self._on_worker = on_worker
        self._is_dormant = dormant
        self.public = scenario.public(teammates(self.seats, *self._hidden), named=not hide_scenario)
        spill = Spill(spill_folder) if spill_folder else None
        self.logs: dict[str, list[Event] | SpillingLog] = {
            robot: SpillingLog(spill) if spill else [] for robot in self.seats
        }
        self._index = {robot: index for index, robot in enumerate(self.seats)}
        self.queued: dict[str, list[Action]] = {}
        self.warnings: dict[str, ControllerError] = {}
        """For each robot, any fault that its controller plays on with."""
        self.round = round
        self.memories = dict(memories or {})
        """What each controller has asked to `remember`, by its robot and its name."""
        self.listeners: list[Callable[[InputRecord | None, list[Delivery]], None]] = []
        """Each is given what `follow` is: every input and every tick, with its events."""
        self._former = {(robot, seat.holder): seat for robot, seat in self.seats.items()}
        self._voted_for: set[str] = set()
        self._pilots: dict[str, Pilot] = {}
        self._deliver(self._world.opening)
        for robot in self.seats:
            self._seat_pilot(robot)

    @property
    def world(self) -> World:
        """The truth. No seat may be shown it."""
        return self._world

    @property
    def tick(self) -> int:
        return self._world.tick

    @property
    def finished(self) -> bool:
        return self._world.ended_by is not None

    @property
    def errors(self) -> list[ControllerError]:
        return self._recorder.errors

    def told(self, robot: str) -> PublicScenario:
        """What this seat's holder knows at the start. A round would tell people their condition."""
        if self.round is None or self.seats[robot].kind == "human":
            return self.public
        notes = deepcopy(self.memories.get(self._memory_of(robot), {}))
        return self.public.model_copy(
            update={"round": self.round.model_copy(update={"notes": notes})}
        )

    def check(self, action: Action, robot: str | None = None) -> Refused | None:
        """The refusal that an action is sure to meet, known without waiting for a tick."""
        return self._world.check(self._as_sent(robot, action) if robot else action, robot)

    def submit(self, robot: str, action: Action) -> None:
        """Queue an action for the next step."""
        self.queued.setdefault(robot, []).append(self._as_sent(robot, action))

    def step(self) -> list[Delivery]:
        if self.finished:
            raise RuntimeError("the session is over")
        tick, pending = self._world.tick, []
        for robot, pilot in tuple(self._pilots.items()):
            if pilot.due <= tick:
                self._consult(robot, pilot)
                if pilot.pending:
                    pending.append(pilot.pending)
        if pending and not self._real_time:
            wait(pending)
        deliveries = self._recorder.step(self.queued)
        self.follow(None, deliveries)
        return deliveries

    def follow(self, record: InputRecord | None, deliveries: list[Delivery]) -> None:
        """Bring the seats up to date with what the recorder took: an input, or None for a tick."""
        for listener in self.listeners:
            listener(record, deliveries)
        match record:
            case None:
                self.queued = {}
            case PresenceRecord(presence="connected"):
                self._retract_vote_for(record.robot)
            case PresenceRecord():
                self.submit(record.robot, STOP)
                if record.presence == "abandoned":
                    self._vote_for(record.robot)
            case ControlRecord():
                self._reseat(record.robot, record.seat)
            case NoteRecord() if record.kind == WARNING:
                self._warn(record.robot, record.data.get("message"))
            case NoteRecord() if record.kind == MEMORY:
                self.memories[self._memory_of(record.robot)] = record.data
            case ErrorRecord():
                self._warn(record.robot, None)
                self._unseat_pilot(record.robot)
                self.submit(record.robot, STOP)
                self._vote_for(record.robot)
        self._deliver(deliveries)
        if self.finished:
            self.close()

    def check_controllers(self) -> None:
        """Raises InputError if a seat's controller is not on offer, or cannot play here."""
        for seat in self.seats.values():
            checked_seat(seat, self.scenario, self._registry)

    def wake(self) -> None:
        """Build the controllers. Each inherits its seat's log, and finds its robot at rest."""
        self._is_dormant = False
        for robot in list(self._pilots):
            if self.tick:
                self.submit(robot, STOP)
            self._seat_pilot(robot)

    def close(self) -> None:
        for robot in list(self._pilots):
            self._unseat_pilot(robot)

    def state(self, robot: str) -> State:
        return seat_state(self._world, self._index[robot], self._recorder.views())

    def set_presence(self, robot: str, presence: Presence) -> None:
        """A seat that leaves stops its robot. An abandoned one votes to finish until it returns."""
        self._take(PresenceRecord(self.tick, robot, presence))

    def hand_over(self, robot: str, seat: Seat) -> None:
        """Give a robot a new holder, who inherits its log. Its role and label stay."""
        old = self.seats[robot]
        kept = {"role": old.role, "label": old.label}
        if seat.controller and not seat.options and self._registry.get(seat.controller).resumes:
            seat = self._former.get((robot, self._registry.resolve(seat.controller)), seat)
        checked = checked_seat(seat, self.public, self._registry, robot=robot)
        self._take(ControlRecord(self.tick, robot, checked.model_copy(update=kept)))

    def set_role(self, robot: str, role: Role | None) -> None:
        """Change a role before play begins. Built-in controllers start afresh, to learn of it."""
        if role == self.seats[robot].role:
            return
        if self.tick:
            raise InputError("roles cannot change once play has begun")
        seat = self.seats[robot].model_copy(update={"role": role})
        self._take(ControlRecord(self.tick, robot, seat))

    def report_error(self, robot: str, message: str) -> None:
        """A controller failed: its robot stops, and no longer holds up the vote."""
        if not self.finished:
            message = storable(message[:_ERROR_CHARACTERS])
            self._take(ErrorRecord(self.tick, robot, self.seats[robot].holder, message))

    def keep_report(self, robot: str, report: Report) -> None:
        if not self.finished:
            if report.counts:
                self._take(CountsRecord(self.tick, robot, report.counts))
            for note in report.notes:
                self._take(NoteRecord(self.tick, robot, note.kind, note.data))

    def keep_rejection(self, robot: str, say: Say, code: RefusalCode, message: str) -> None:
        """Words that were refused before they were queued are data too."""
        if not self.finished:
            self._take(RejectionRecord(self.tick, robot, say, code, message))

    def announce(self, text: str) -> None:
        if not self.finished:
            self._take(AnnouncementRecord(self.tick, storable(text)))

    def note_status(self, status: Literal["paused", "running", "recovered"]) -> None:
        self._take(StatusRecord(self.tick, status))

    def stop(self) -> None:
        if not self.finished:
            self._take(StatusRecord(self.tick, "stopped"))

    def result(self) -> Result:
        return self._recorder.result()

    def debrief(self) -> Ended:
        return debrief(self._world)

    def _take(self, record: InputRecord) -> None:
        self.follow(record, self._recorder.take(record))

    def _as_sent(self, robot: str, action: Action) -> Action:
        """A wizard's words always go as typed. A participant's must not get round the templates."""
        if isinstance(action, Say) and (kind := self.seats[robot].kind) in ("human", "wizard"):
            is_verbatim = kind == "wizard"
            if action.verbatim != is_verbatim:
                return replace(action, verbatim=is_verbatim)
        return action

    def _memory_of(self, robot: str) -> str:
        return f"{robot} {self.seats[robot].held_by or self.seats[robot].holder}"

    def _is_privileged(self, robot: str) -> bool:
        name = self.seats[robot].controller
        return name is not None and self._registry.get(name).privileged

    def _warn(self, robot: str, message: object) -> None:
        self.warnings.pop(robot, None)
        if message and isinstance(message, str):
            holder, shown = self.seats[robot].holder, message[:_ERROR_CHARACTERS]
            self.warnings[robot] = ControllerError(self.tick, robot, holder, shown)

    def _reseat(self, robot: str, seat: Seat) -> None:
        """A hand-over keeps the role, so a new role is no hand-over."""
        is_new_role = seat.role != self.seats[robot].role
        self.seats[robot] = self._former[robot, seat.holder] = seat
        self.public = self.public.model_copy(update={"team": teammates(self.seats, *self._hidden)})
        if is_new_role:
            for piloted in list(self._pilots):
                self._seat_pilot(piloted)
        else:
            self.submit(robot, STOP)
            self.submit(robot, Finish(vote=False))
            self._voted_for.discard(robot)
            self._seat_pilot(robot)

    def _seat_pilot(self, robot: str) -> None:
        self._unseat_pilot(robot)
        if self.seats[robot].controller is not None:
            try:
                self._pilots[robot] = Pilot() if self._is_dormant else self._new_pilot(robot)
            except (Exception, SystemExit) as error:
                self._fail(robot, error)

    def _new_pilot(self, robot: str) -> Pilot:
        seat, rng = self.seats[robot], stream(self._world.seed, "controller", robot)
        if patience_s := self._worker_patience_s:
            from teamcollab.session.workers import WorkerPilot, is_known_quick

            if not is_known_quick(seat.holder, self._registry):
                pilot = WorkerPilot(self._registry, seat, robot, self.told(robot), rng, patience_s)
                self._on_worker(pilot)
                return pilot
        controller = self._registry.build(seat, robot, self.told(robot), rng, self._world.scene)
        return InlinePilot(controller)

    def _unseat_pilot(self, robot: str) -> None:
        if pilot := self._pilots.pop(robot, None):
            try:
                pilot.close()
            except (Exception, SystemExit):
                logger.exception("Robot %s: its controller's close() raised", robot)

    def _consult(self, robot: str, pilot: Pilot) -> None:
        try:
            actions, report = pilot.consult(self.state(robot), self.logs[robot])
            if report:
                self.keep_report(robot, report)
        except (Exception, SystemExit) as error:
            self._fail(robot, error)
        else:
            for action in actions:
                self.submit(robot, action)

    def _fail(self, robot: str, error: BaseException) -> None:
        holder = self.seats[robot].holder
        logger.error("Robot %s (%s) stopped at tick %d", robot, holder, self.tick, exc_info=error)
        self.report_error(robot, failure_summary(error))

    def _vote_for(self, robot: str) -> None:
        votes = [self._world.robots[self._index[robot]].voted]
        votes += [act.vote for act in self.queued.get(robot, ()) if isinstance(act, Finish)]
        if not votes[-1]:
            self._voted_for.add(robot)
        self.submit(robot, Finish())

    def _retract_vote_for(self, robot: str) -> None:
        if robot in self._voted_for:
            self._voted_for.remove(robot)
            self.submit(robot, Finish(vote=False))

    def _deliver(self, deliveries: list[Delivery]) -> None:
        typed = None
        for audience, event in deliveries:
            if type(event) is Said:
                typed = event.typed
            for robot in audience:
                # A wizard reads the speaker's own words, whatever the others are sent.
                if type(event) is Heard and self.seats[robot].kind == "wizard":
                    self.logs[robot].append(replace(event, typed=typed))
                else:
                    self.logs[robot].append(event)
