"""Putting probes to the people in a round, one at a time, and keeping their answers."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from pydantic import JsonValue
from sqlalchemy import RowMapping

from teamcollab.protocol import Event, Happened, InputError, Json, to_ticks
from teamcollab.protocol.user_input.settings import quote
from teamcollab.server.payloads.rounds import ProbeQuestionView, ProbeView
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.study.rounds.occasions import kind_seen, occasions
from teamcollab.server.study.state.write_queue import WriteQueue
from teamcollab.studies import tables
from teamcollab.studies.supervision import Probe

HOLD = "probe"
_IDS_PER_PROBE = 1000


@dataclass(slots=True)
class AskedProbe:
    id: int
    probe: Probe
    occurrence: int
    tick: int
    object: int | None
    asked_at: datetime
    outcome: str = "open"
    shown_s: float = 0
    """Towards its time-out."""
    answers: dict[str, str | int] = field(default_factory=dict)
    before_restart_s: float = 0
    on_screen_since: float | None = None

    @property
    def on_screen_s(self) -> float:
        since = self.on_screen_since
        return self.before_restart_s + (0 if since is None else time.monotonic() - since)


class Respondent:
    """One person's probes. Those that fall due while one is showing wait their turn."""

    def __init__(
        self,
        live: LiveSession,
        robot: str,
        person: str,
        probes: Sequence[Probe],
        writes: WriteQueue,
    ) -> None:
        self._live = live
        self._robot = robot
        self._owner = {"session_id": live.id, "participant_id": person}
        self._probes = probes
        self._writes = writes
        self._asked: dict[str, list[AskedProbe]] = {probe.name: [] for probe in probes}
        self._open: list[AskedProbe] = []
        self._times = {probe.name: sorted(map(to_ticks, probe.at_s)) for probe in probes}

    @property
    def showing(self) -> AskedProbe | None:
        return self._open[0] if self._open else None

    def restore(
        self,
        askings: Sequence[RowMapping],
        answers: Sequence[RowMapping],
        on_screen_s: Mapping[int, float],
    ) -> None:
        """After a restart, what was open is shown again for its whole time."""
        probes = {probe.name: probe for probe in self._probes}
        for row in sorted(askings, key=lambda row: (row["tick"], row["occurrence"])):
            if row["robot"] == self._robot:
                asking = self._add(probes[row["probe"]], row["tick"], row["object"])
                asking.asked_at, asking.outcome = row["asked_at"], row["outcome"]
                asking.answers = {
                    each["question"]: each["value"]
                    for each in answers
                    if self._key(asking).items() <= each.items()
                }
                if asking.outcome == "open":
                    asking.before_restart_s = on_screen_s.get(asking.id, 0)
                    self._open.append(asking)

    def show(self) -> None:
        """The person has the probe before them, so their response time runs."""
        if (asking := self.showing) and asking.on_screen_since is None:
            asking.on_screen_since = time.monotonic()

    def note_tick(self, tick: int) -> None:
        for probe in self._probes:
            times, count = self._times[probe.name], len(self._asked[probe.name])
            if count < len(times) and times[count] <= tick:
                self._ask(probe, tick, None)

    def note_event(self, event: Event) -> None:
        scenario = self._live.session.scenario
        for trigger, number in occasions(self._robot, event):
            for probe in self._probes:
                earlier = self._asked[probe.name]
                if probe.on != trigger or len(earlier) >= probe.limit:
                    continue
                if (number or 0) > scenario.last_object or any(a.object == number for a in earlier):
                    continue
                if probe.kind is None or probe.kind in scenario.lineage(
                    self._kind(probe, number, event.tick)
                ):
                    self._ask(probe, event.tick, number)

    def note_truth(self, event: Event) -> None:
        """No seat is told an event's name."""
        if not isinstance(event, Happened) or event.object:
            return
        for probe in self._probes:
            if probe.event == event.name and len(self._asked[probe.name]) < probe.limit:
                self._ask(probe, event.tick, None)

    def wait(self, elapsed_s: float) -> None:
        if asking := self.showing:
            asking.shown_s += elapsed_s
            if asking.shown_s >= asking.probe.timeout_s:
                self._close("timed_out")

    def answer(self, asking_id: int, answers: Mapping[str, JsonValue]) -> None:
        """An answer to a probe that has gone is passed over: it may be one sent twice."""
        asking = self.showing
        if asking is None or asking.id != asking_id:
            return
        questions = {question.name: question for question in asking.probe.questions}
        if unknown := answers.keys() - questions.keys():
            raise InputError(f"the probe has no question {quote(min(unknown))}")
        checked = {name: questions[name].checked_answer(value) for name, value in answers.items()}
        for name, value in checked.items():
            if asking.answers.get(name) != value:
                asking.answers[name] = value
                given = {"question": name, "value": value, "answered_at": datetime.now(UTC)}
                taken = {"response_s": asking.on_screen_s}
                self._writes.put(tables.probe_answers, self._key(asking) | given | taken)
        if len(asking.answers) == len(questions):
            self._close("answered")

    def close_all(self, outcome: str) -> None:
        while self._open:
            self._close(outcome)

    def view(self) -> ProbeView | None:
        if (asking := self.showing) is None:
            return None
        kind = self._kind(asking.probe, asking.object, asking.tick)
        kind = kind or self._live.session.world.words.say("study.probe.unknown_kind")
        questions = [
            ProbeQuestionView(
                **each.model_dump(exclude={"text"}),
                text=each.text.replace("{object}", str(asking.object)).replace("{kind}", kind),
            )
            for each in asking.probe.questions
        ]
        return ProbeView(
            id=asking.id,
            questions=questions,
            answers=asking.answers,
            frozen=asking.probe.freeze,
            seconds_left=round(asking.probe.timeout_s - asking.shown_s, 1),
        )

    def _kind(self, probe: Probe, number: int | None, tick: int) -> str | None:
        """As the person knew it. A job changes a thing in the tick that it ends."""
        if number is None or not self._live.session.scenario.kinds:
            return None
        log = self._live.session.logs[self._robot]
        return kind_seen(log[:], number, tick - (probe.on == "worked"))

    def _add(self, probe: Probe, tick: int, number: int | None) -> AskedProbe:
        earlier = self._asked[probe.name]
        occurrence = len(earlier) + 1
        asking_id = self._probes.index(probe) * _IDS_PER_PROBE + occurrence
        earlier.append(AskedProbe(asking_id, probe, occurrence, tick, number, datetime.now(UTC)))
        return earlier[-1]

    def _ask(self, probe: Probe, tick: int, number: int | None) -> None:
        self._open.append(self._add(probe, tick, number))
        self._save(self._open[-1])
        if len(self._open) == 1:
            self.show()

    def _close(self, outcome: str) -> None:
        closed = self._open.pop(0)
        closed.outcome = outcome
        self._save(closed)
        if following := self.showing:
            following.asked_at = datetime.now(UTC)
            self._save(following)
            self.show()

    def _key(self, asking: AskedProbe) -> Json:
        return self._owner | {"probe": asking.probe.name, "occurrence": asking.occurrence}

    def _save(self, asking: AskedProbe) -> None:
        facts = {
            "robot": self._robot,
            "tick": asking.tick,
            "object": asking.object,
            "asked_at": asking.asked_at,
            "closed_at": None if asking.outcome == "open" else datetime.now(UTC),
            "outcome": asking.outcome,
        }
        self._writes.put(tables.probe_askings, self._key(asking) | facts)
