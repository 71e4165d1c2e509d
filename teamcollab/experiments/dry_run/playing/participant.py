"""One simulated participant: their clock, and the steps that they take alone."""

from collections import defaultdict
from datetime import datetime, timedelta

from teamcollab.experiments.dry_run import pace
from teamcollab.experiments.dry_run.answers.filling import fill_in
from teamcollab.experiments.dry_run.arrivals import Arrival
from teamcollab.experiments.dry_run.playing.stage import Account, Stage
from teamcollab.protocol import Measures, to_ticks
from teamcollab.studies import tables
from teamcollab.studies.definition import Outcome, SurveyUse
from teamcollab.studies.path import END, Stop
from teamcollab.studies.quizzes import given, marked
from teamcollab.studies.surveys.cells import cells
from teamcollab.studies.surveys.faults import SURVEY_VARIABLE
from teamcollab.studies.surveys.form import Form
from teamcollab.world import stream

DELAY_MS = 50.0
LEFT = "left and did not come back"
_DEVICE = {"width": 1920, "height": 1080, "keyboard": True, "webgl": True, "delay_ms": DELAY_MS}


class Participant:
    def __init__(self, stage: Stage, arrival: Arrival, account: Account) -> None:
        self.id = f"simulated-{arrival.number:05}"
        self.rng = stream(stage.terms.seed, "participant", arrival.number)
        self.habits = f"{stage.terms.seed} {self.id}"
        self.stand_in = self.rng.choice(stage.cast.stand_ins)
        self.now = pace.START + timedelta(seconds=pace.ARRIVAL_S * arrival.number)
        self.group_id: str | None = None
        self.position: int | None = None
        self.lobby_wait_s = 0.0
        self.is_over = False
        self._stage, self._account = stage, account
        self._study = stage.plan.definition
        self._leaves_at = arrival.leaves_at
        self._spent: defaultdict[str, float] = defaultdict(float)
        self._step = "consent"
        self._device: object = None
        self.take("reading", pace.reading_s(self._study.consent))
        self._consented_at = self.now

    @property
    def is_leaving(self) -> bool:
        """At this step. Their own path may lack the one that was drawn."""
        index = self._stage.every_step.index
        return self._leaves_at is not None and index(self._step) >= index(self._leaves_at)

    def take(self, what: str, assumed_s: float) -> float:
        seconds = assumed_s * self.rng.uniform(1 - pace.SPREAD, 1 + pace.SPREAD)
        self.wait(what, self.now + timedelta(seconds=seconds))
        return seconds

    def wait(self, what: str, until: datetime) -> None:
        if until > self.now:
            self._spent[what] += (until - self.now).total_seconds()
            self.now = until

    def enter(self, stop: Stop) -> None:
        self._step = stop.key
        self._account.put(tables.visits, participant_id=self.id, step=stop.key, entered_at=self.now)

    def go_through(self, stop: Stop, figures: Measures) -> None:
        """Any step but a round. `figures` are those of the last."""
        self.enter(stop)
        if stop.key == END:
            self.end("completed")
        elif stop.use:
            self._answer(stop, stop.use, figures)
        elif stop.kind == "tutorial":
            self._learn()
        elif stop.kind == "debrief":
            self.take("reading", pace.reading_s(self._study.debrief))
        elif stop.kind == "device" and not self.is_leaving:
            self.take("reading", pace.DEVICE_S)
            self._device = _DEVICE
        if self.is_leaving and stop.kind != "debrief":
            self.leave()

    def leave(self) -> None:
        """The study gives up on them only after a while."""
        self.wait("away", self.now + timedelta(seconds=self._study.limits.away_s))
        self.end("abandoned", LEFT)

    def end(self, outcome: Outcome, reason: str | None = None) -> None:
        if self.is_over:
            return
        self.is_over = True
        account, own = self._account, {"study": self._study.name}
        account.put(
            tables.participants,
            id=self.id,
            **own,
            definition=1,
            token="",
            step=self._step,
            outcome=outcome,
            reason=reason,
            code=getattr(self._study.endings, outcome).code or "SIMULATED",
            group_id=self.group_id,
            position=self.position,
            lobby_wait_s=self.lobby_wait_s,
            device=self._device,
            consented_at=self._consented_at,
            ended_at=self.now,
        )
        link = dict.fromkeys(self._study.ids.parameter[:1], self.id)
        account.put(
            tables.identities,
            participant_id=self.id,
            **own,
            recruitment_id=self.id,
            parameters=link,
        )
        if outcome == "completed":
            account.times.append(dict(self._spent))

    def _learn(self) -> None:
        """The tutorial is not played, since a program's time at it would say nothing."""
        courses = self._stage.courses
        self.take(
            "tutorial", pace.reading_s(*(text for each in courses[:1] for text in each.premise))
        )
        lessons, elapsed_s = [lesson for each in courses for lesson in each.lessons], 0.0
        for lesson in lessons[: self._reach(len(lessons))]:
            elapsed_s += self.take("tutorial", pace.LESSON_S)
            when = {"session_id": f"{self.id}-tutorial", "tick": to_ticks(elapsed_s)}
            self._account.put(
                tables.tutorial_skills, participant_id=self.id, skill=lesson.name, **when
            )

    def _answer(self, stop: Stop, use: SurveyUse, figures: Measures) -> None:
        form, account = self._stage.plan.forms[stop.survey], self._account
        filled = fill_in(form, use.require, {SURVEY_VARIABLE: figures}, self.rng, self.habits)
        account.incalculable |= filled.incalculable
        where = {"participant_id": self.id, "step": stop.key}
        self.take("surveys", pace.reading_s(use.text, *_preamble(form)))
        for name, value in [*filled.answers.items()][: self._reach(len(filled.answers))]:
            self.take("surveys", _answering_s(form, name, value))
            survey = {"survey": stop.survey, "stage": stop.stage, "round": stop.round}
            answer = {"question": name, "value": value, "answered_at": self.now}
            account.put(tables.answers, **where, **survey, **answer)
        if use.attempts and not self.is_leaving:
            for name, is_right in marked(use, form, filled.answers).items():
                mark = {"value": given(form, name, filled.answers), "is_right": is_right}
                attempt = {"attempt": 1, "question": name, "submitted_at": self.now}
                account.put(tables.quiz_attempts, **where, **attempt, **mark)

    def _reach(self, parts: int) -> int:
        """Someone who leaves at this step does only some of it."""
        return self.rng.randrange(parts) if self.is_leaving and parts else parts


def _preamble(form: Form) -> list[str | None]:
    parts = list(form.root.walk())
    titles = (each.words("title") for each in parts if each.is_a("survey", "panel"))
    return [*titles, *(each.words(key) for each in parts for key in ("description", "html"))]


def _answering_s(form: Form, name: str, value: object) -> float:
    fields = [cell.field for cell in cells(form.fields, {name: value}) if cell.field]
    asked = [each for each in fields if each.type != "expression"]
    is_typed = (
        each.type in ("text", "comment") and not each.part.get("inputType") for each in asked
    )
    texts = [each.text for each in asked] + [form.fields[name].text] * bool(form.fields[name].inner)
    return pace.reading_s(*texts) + sum(
        pace.TYPING_S if each else pace.CHOICE_S for each in is_typed
    )
