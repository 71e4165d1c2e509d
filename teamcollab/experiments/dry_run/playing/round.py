"""One round, in which stand-ins hold the seats of people, from outside the session."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import wait
from datetime import datetime, timedelta
from traceback import format_exception

from teamcollab.experiments.dry_run.playing.participant import DELAY_MS, Participant
from teamcollab.experiments.dry_run.playing.probing import Respondent
from teamcollab.experiments.dry_run.playing.stage import Account, PlayedRound, Stage
from teamcollab.protocol import TICK_S, Acted, Seat, to_ticks
from teamcollab.session import Session
from teamcollab.session.pilots import InlinePilot, failure_summary
from teamcollab.studies import tables
from teamcollab.studies.assignment import PlannedRound
from teamcollab.studies.probes import ProbeSchedule
from teamcollab.studies.probes.schedule import is_played_out
from teamcollab.world import stream

_LEAVING_SHARE = 0.25
"""Someone who leaves a round does so in this first part of its time limit."""


def dated(write: Callable[[str], object], moment: datetime) -> Callable[[str], None]:
    """A recording's header is given the dry run's time, in place of the machine's."""
    created = [moment.isoformat(timespec="seconds")]

    def write_line(line: str) -> None:
        write(json.dumps(json.loads(line) | {"created": created.pop()}) + "\n" if created else line)

    return write_line


class Round:
    """`people` has every member of the group by their robot, also those who have gone."""

    def __init__(
        self,
        stage: Stage,
        session_id: str,
        session: Session,
        planned: PlannedRound,
        people: Mapping[str, Participant],
        account: Account,
    ) -> None:
        self.broke_up = False
        self.left_at: dict[str, datetime] = {}
        self.asked_until: dict[str, datetime] = {}
        self.dropped_out: set[str] = set()
        """Those whose grace period ran out in this round."""
        self._stage, self._account = stage, account
        self._id, self._session, self._planned = session_id, session, planned
        self._setup, self._people = planned.setup, people
        self._began = max(each.now for each in people.values() if not each.is_over)
        self._paused = timedelta()
        self._schedule = ProbeSchedule.following(session, self._setup.probes, people)
        self._respondents = {r: Respondent(session_id, each, account) for r, each in people.items()}
        self._pilots: dict[str, InlinePilot] = {}
        self._faults: list[str] = []
        self._gone: set[str] = set()
        self._agenda: list[tuple[int, Callable[[str], None], str]] = []

    @property
    def now(self) -> datetime:
        return self._began + self._paused + timedelta(seconds=self._session.tick * TICK_S)

    def play(self) -> PlayedRound:
        session = self._session
        self._take_seats()
        while not session.finished:
            for robot, pilot in tuple(self._pilots.items()):
                if pilot.due <= session.tick:
                    self._consult(robot, pilot)
            session.step()
            self._follow_agenda()
            self._ask_probes()
        self._ask_probes()
        for robot, respondent in self._respondents.items():
            if not is_played_out(session.result().ended_by):
                respondent.close_all(self.now, "ended")
            self.asked_until[robot] = respondent.finish(self.now)
            seat = {"session_id": self._id, "robot": robot}
            dropouts = int(robot in self.dropped_out)
            person = self._people[robot]
            self._account.put(tables.seats, **seat, participant_id=person.id, dropouts=dropouts)
            attention = {"hidden": False, "idle": False, "delay_ms": DELAY_MS}
            self._account.put(tables.attention, **seat, seq=1, tick=0, **attention)
        for robot in list(self._pilots):
            self._unseat(robot)
        return self._played()

    def _take_seats(self) -> None:
        for robot, person in self._people.items():
            if person.is_over:
                self._go_on_without(robot)
                continue
            self._seat(robot, person.stand_in, person.id)
            if person.is_leaving:
                latest_s = _LEAVING_SHARE * self._setup.scenario.duration_s
                self._agenda.append((to_ticks(person.rng.uniform(0, latest_s)), self._leave, robot))
        for robot in self._setup.staffed_seats:
            stand_in = self._stage.cast.without_model(self._setup.staff.controller, self._setup)
            self._seat(robot, stand_in, f"{self._id} {robot}")

    def _seat(self, robot: str, stand_in: Seat, who: str) -> None:
        session, stage = self._session, self._stage
        if session.finished:
            return
        session.set_presence(robot, "connected")
        rng = stream(stage.terms.seed, "stand-in", who, self._planned.number)
        try:
            controller = stage.registry.build(stand_in, robot, session.told(robot), rng)
        except (Exception, SystemExit) as error:
            self._fail(robot, error)
        else:
            self._pilots[robot] = InlinePilot(controller)

    def _consult(self, robot: str, pilot: InlinePilot) -> None:
        """Only a program keeps notes and counts, so those of a person's stand-in are dropped."""
        session = self._session
        try:
            actions, report = pilot.consult(session.state(robot), session.logs[robot])
        except (Exception, SystemExit) as error:
            self._fail(robot, error)
            return
        if report and session.seats[robot].kind == "remote":
            session.keep_report(robot, report)
        if pilot.pending:
            wait([pilot.pending])
        for action in actions:
            session.submit(robot, action)

    def _fail(self, robot: str, error: BaseException) -> None:
        self._faults.append(f"{robot}'s stand-in stopped: {failure_summary(error)}")
        self._account.tracebacks.append("".join(format_exception(error)))
        self._unseat(robot)
        if not self._session.finished:
            self._session.set_presence(robot, "abandoned")

    def _unseat(self, robot: str) -> None:
        if pilot := self._pilots.pop(robot, None):
            try:
                pilot.close()
            except (Exception, SystemExit) as error:
                self._fail(robot, error)

    def _follow_agenda(self) -> None:
        for item in tuple(self._agenda):
            tick, act, robot = item
            if tick <= self._session.tick and not self._session.finished:
                self._agenda.remove(item)
                act(robot)

    def _leave(self, robot: str) -> None:
        self.left_at[robot], self._respondents[robot].is_present = self.now, False
        self._unseat(robot)
        self._session.set_presence(robot, "disconnected")
        tick, limits = self._session.tick, self._stage.plan.definition.limits
        self._agenda.append((tick + to_ticks(self._setup.dropouts.grace_s), self._drop_out, robot))
        self._agenda.append((tick + to_ticks(limits.away_s), self._give_up_on, robot))

    def _drop_out(self, robot: str) -> None:
        self.dropped_out.add(robot)
        if self._setup.dropouts.policy == "pause":
            self._pause(timedelta(seconds=self._setup.dropouts.pause_s))
        self._go_on_without(robot)

    def _give_up_on(self, robot: str) -> None:
        """A round that nobody is left in is not played out."""
        if all(r in self.left_at or each.is_over for r, each in self._people.items()):
            self._break_up()

    def _go_on_without(self, robot: str) -> None:
        rules, session = self._setup.dropouts, self._session
        self._gone.add(robot)
        if session.finished:
            return
        if rules.in_the_end == "end":
            self._break_up()
        elif rules.in_the_end == "replace":
            session.hand_over(robot, self._stage.cast.without_model(rules.controller, self._setup))
        else:
            session.set_presence(robot, "abandoned")

    def _break_up(self) -> None:
        self.broke_up = True
        self._session.stop()

    def _ask_probes(self) -> None:
        session, respondents = self._session, self._respondents
        for due in self._schedule.due(session.tick, session.finished):
            respondents[due.robot].put(due, self.now)
        if not any(each.closes_at for each in respondents.values()):
            return
        for robot, respondent in respondents.items():
            if robot in self._gone:
                respondent.close_all(self.now, "absent")
            respondent.catch_up(self.now)
        until = began = self.now
        while not session.finished and (frozen := [e for e in respondents.values() if e.is_frozen]):
            until = min(each.closes_at or until for each in frozen)
            for respondent in respondents.values():
                respondent.catch_up(until)
        if until > began:
            self._pause(until - began)

    def _pause(self, length: timedelta) -> None:
        self._session.note_status("paused")
        self._paused += length
        self._session.note_status("running")

    def _played(self) -> PlayedRound:
        session = self._session
        result = session.result()
        faults = [f"{e.robot}'s {e.controller} stopped: {e.message}" for e in session.errors]
        faults += [
            f"{e.robot}'s {e.controller} warned: {e.message}" for e in session.warnings.values()
        ]
        faults += [f"the task raised {result.failure}"] if result.failure else []
        scripted = [
            robot
            for robot, log in session.logs.items()
            if any(isinstance(each, Acted) and each.act.endswith("_planned") for each in log[:])
        ]
        probes = sum(
            (each.outcomes for each in self._respondents.values()), Counter[tuple[str, str]]()
        )
        setup = self._planned.setup_name
        return PlayedRound(
            self._id, setup, result, self.broke_up, scripted, probes, faults + self._faults
        )
