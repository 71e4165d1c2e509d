"""A stand-in's random answers to the probes that fall due, one probe at a time."""

from collections import Counter, deque
from datetime import datetime, timedelta

from teamcollab.experiments.dry_run import pace
from teamcollab.experiments.dry_run.answers.habits import source_for
from teamcollab.experiments.dry_run.answers.typed import TEXT
from teamcollab.experiments.dry_run.playing.participant import Participant
from teamcollab.experiments.dry_run.playing.stage import Account
from teamcollab.studies import tables
from teamcollab.studies.probes import Due


class Respondent:
    """As in a live round, a probe may time out, or be cut off if the round is stopped."""

    def __init__(self, session_id: str, person: Participant, account: Account) -> None:
        self.outcomes: Counter[tuple[str, str]] = Counter()
        self.is_present = True
        self.closes_at: datetime | None = None
        """When the probe that is showing will go."""
        self._owner = {"session_id": session_id, "participant_id": person.id}
        self._rng, self._habits, self._account = person.rng, person.habits, account
        self._open: deque[Due] = deque()
        self._asked_at = pace.START
        self._response_s: list[float] = []

    @property
    def is_frozen(self) -> bool:
        return bool(self._open) and self._open[0].probe.freeze

    def put(self, due: Due, now: datetime) -> None:
        if due.is_missed:
            self._save(due, now, now, "missed")
            return
        self._open.append(due)
        if len(self._open) == 1:
            self._show(now)

    def catch_up(self, now: datetime) -> None:
        while self.closes_at and self.closes_at <= now:
            is_whole = len(self._response_s) == len(self._open[0].probe.questions)
            self._close(self.closes_at, "answered" if is_whole else "timed_out")

    def finish(self, now: datetime) -> datetime:
        """See those that are open through, after the round. Returns when the last has gone."""
        while self.closes_at:
            self.catch_up(now := self.closes_at)
        return now

    def close_all(self, now: datetime, outcome: str) -> None:
        while self._open:
            self._close(now, outcome)

    def _show(self, now: datetime) -> None:
        probe, taken_s = self._open[0].probe, 0.0
        self._asked_at, self._response_s = now, []
        for question in probe.questions if self.is_present else ():
            usual_s = pace.CHOICE_S if question.scale or question.choices else pace.TYPING_S
            taken_s += usual_s * self._rng.uniform(1 - pace.SPREAD, 1 + pace.SPREAD)
            self._response_s += [taken_s] * (taken_s < probe.timeout_s)
        shown_s = min(taken_s or probe.timeout_s, probe.timeout_s)
        self.closes_at = now + timedelta(seconds=shown_s)

    def _close(self, now: datetime, outcome: str) -> None:
        due = self._open.popleft()
        self._save(due, self._asked_at, now, outcome)
        for question, response_s in zip(due.probe.questions, self._response_s, strict=False):
            if (answered_at := self._asked_at + timedelta(seconds=response_s)) <= now:
                rng = source_for(self._habits, (question.name,), self._rng)
                value: object = rng.choice(question.choices or [TEXT])
                if question.scale:
                    value = rng.randint(*question.scale)
                answer = {"question": question.name, "value": value}
                when = {"answered_at": answered_at, "response_s": response_s}
                self._account.put(tables.probe_answers, **self._key(due), **answer, **when)
        self.closes_at = None
        if self._open:
            self._show(now)

    def _key(self, due: Due) -> dict[str, object]:
        return {**self._owner, "probe": due.probe.name, "occurrence": due.occurrence}

    def _save(self, due: Due, asked_at: datetime, closed_at: datetime, outcome: str) -> None:
        self.outcomes[due.probe.name, outcome] += 1
        facts = {n: getattr(due, n) for n in tables.probe_askings.c.keys() if hasattr(due, n)}  # noqa: SIM118
        when = {"asked_at": asked_at, "closed_at": closed_at, "outcome": outcome}
        self._account.put(tables.probe_askings, **facts | self._key(due) | when)
