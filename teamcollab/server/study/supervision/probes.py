"""Putting probes to the people in a round, one at a time, and keeping their answers."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from teamcollab.protocol import InputError, Json
from teamcollab.protocol.user_input.settings import quote
from teamcollab.protocol.words import Words
from teamcollab.server.payloads.rounds import HeardView, ProbeQuestionView, ProbeView
from teamcollab.server.payloads.study import ProbeReply
from teamcollab.server.study.supervision.messages import RoundPast, Rows
from teamcollab.studies import tables
from teamcollab.studies.probes import Due, Probe
from teamcollab.studies.probes.wording import worded

HOLD = "probe"
_IDS_PER_PROBE = 1000
_FACTS = ("robot", "occurrence", "tick", "object", "trigger_tick", "trigger_by")


@dataclass(slots=True)
class AskedProbe:
    id: int
    due: Due
    asked_at: datetime
    outcome: str = "open"
    shown_s: float = 0
    """Towards its time-out."""
    answers: dict[str, str | int] = field(default_factory=dict)
    earlier_s: float = 0
    """On screen, before it was last shown."""
    on_screen_since: float | None = None

    @property
    def probe(self) -> Probe:
        return self.due.probe

    @property
    def is_complete(self) -> bool:
        return len(self.answers) == len(self.probe.questions)

    @property
    def on_screen_s(self) -> float:
        since = self.on_screen_since
        return self.earlier_s + (0 if since is None else time.monotonic() - since)


class Respondent:
    """One person's probes. Those that fall due while one is showing wait their turn."""

    def __init__(
        self,
        session_id: str,
        robot: str,
        person: str,
        probes: Sequence[Probe],
        words: Words,
        writes: Rows,
    ) -> None:
        self._robot = robot
        self._owner = {"session_id": session_id, "participant_id": person}
        self._probes = {probe.name: probe for probe in probes}
        self._words = words
        self._writes = writes
        self._asked: set[int] = set()
        self._open: list[AskedProbe] = []

    @property
    def showing(self) -> AskedProbe | None:
        return self._open[0] if self._open else None

    def restore(
        self, past: RoundPast, dues: Sequence[Due], on_screen_s: Mapping[int, float]
    ) -> None:
        """After a restart, what was open is shown again for its whole time.

        `dues` are all that the recording makes due. Those that were never stored are asked now.
        """
        own = {self._id(due): due for due in dues if due.robot == self._robot}
        turns = {asking_id: turn for turn, asking_id in enumerate(own)}
        for row in past.askings:
            if row["robot"] != self._robot or (probe := self._probes.get(row["probe"])) is None:
                continue
            due = Due(probe=probe, **{key: row[key] for key in _FACTS})
            if (recalled := own.get(self._id(due))) and recalled.object == due.object:
                due = recalled
            asking = AskedProbe(self._id(due), due, row["asked_at"])
            self._asked.add(asking.id)
            if row["outcome"] == "open":
                key = self._key(asking).items()
                given = [each for each in past.answers if key <= each.items()]
                asking.answers = {each["question"]: each["value"] for each in given}
                taken_s = (each["response_s"] or 0 for each in given)
                asking.earlier_s = max([on_screen_s.get(asking.id, 0), *taken_s])
                self._open.append(asking)
        self._open.sort(key=lambda asking: turns.get(asking.id, -1))
        for due in own.values():
            self._add(due)

    def put(self, due: Due) -> None:
        was_free = not self._open
        self._add(due)
        if was_free:
            self.show()

    def show(self) -> None:
        """The person has the probe before them, so their response time runs."""
        if (asking := self.showing) and asking.on_screen_since is None:
            asking.on_screen_since = time.monotonic()

    def hide(self) -> None:
        if asking := self.showing:
            asking.earlier_s, asking.on_screen_since = asking.on_screen_s, None

    def hand_on(self) -> list[AskedProbe]:
        """Those that are open, for another respondent to `take_on`, in any process."""
        self.hide()
        return self._open

    def take_on(self, askings: Sequence[AskedProbe]) -> None:
        self._open = list(askings)

    def wait(self, elapsed_s: float) -> None:
        if asking := self.showing:
            asking.shown_s += elapsed_s
            if asking.shown_s >= asking.probe.timeout_s:
                self._close("timed_out")

    def answer(self, reply: ProbeReply) -> None:
        """An answer to a probe that has gone is passed over: it may be one sent twice."""
        asking, answers = self.showing, reply.answers
        if asking is None or asking.id != reply.id:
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
        if reply.done and asking.is_complete:
            self._close("answered")

    def close_all(self, outcome: str) -> None:
        while self._open:
            self._close(outcome)

    def view(self) -> ProbeView | None:
        if (asking := self.showing) is None:
            return None
        due, probe = asking.due, worded(asking.due, self._words)
        return ProbeView(
            id=asking.id,
            heard=HeardView(robot=due.trigger_by or "", text=due.heard) if due.heard else None,
            text=probe.text,
            questions=[
                ProbeQuestionView(**each.model_dump(), slider=each.is_slider)
                for each in probe.questions
            ],
            answers=dict(asking.answers),
            frozen=asking.probe.freeze,
            seconds_left=round(asking.probe.timeout_s - asking.shown_s, 1),
        )

    def _id(self, due: Due) -> int:
        return list(self._probes).index(due.probe.name) * _IDS_PER_PROBE + due.occurrence

    def _add(self, due: Due) -> None:
        asking = AskedProbe(self._id(due), due, datetime.now(UTC))
        if asking.id in self._asked:
            return
        self._asked.add(asking.id)
        if due.is_missed:
            asking.outcome = "missed"
        else:
            self._open.append(asking)
        self._save(asking)

    def _close(self, outcome: str) -> None:
        closed = self._open.pop(0)
        closed.outcome = "answered" if closed.is_complete else outcome
        self._save(closed)
        if following := self.showing:
            following.asked_at = datetime.now(UTC)
            self._save(following)
            self.show()

    def _key(self, asking: AskedProbe) -> Json:
        return self._owner | {"probe": asking.probe.name, "occurrence": asking.due.occurrence}

    def _save(self, asking: AskedProbe) -> None:
        facts = {key: getattr(asking.due, key) for key in _FACTS} | {
            "asked_at": asking.asked_at,
            "closed_at": None if asking.outcome == "open" else datetime.now(UTC),
            "outcome": asking.outcome,
        }
        self._writes.put(tables.probe_askings, self._key(asking) | facts)
