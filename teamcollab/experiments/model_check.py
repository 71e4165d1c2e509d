"""Trying a language model on the first turns of a real session, before a study depends on it."""

import json
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from statistics import fmean, median

from teamcollab import cnl
from teamcollab.controllers.llm.counsel import WAIT_S
from teamcollab.controllers.llm.endpoint.connection import Endpoint
from teamcollab.controllers.llm.options import ModelOptions
from teamcollab.experiments.batches.play import caught_tracebacks
from teamcollab.protocol import TICKS_PER_SECOND, Json, Said, Say, Seat, to_ticks
from teamcollab.protocol.codecs import language_for
from teamcollab.session import Session
from teamcollab.world import Scenario

# More than any run of adaptations takes.
_SPARE_CALLS = 30
_SILENCE_S = 30
_SLOW_S = 5
_NEAR_THE_LIMIT = 0.5


@dataclass(frozen=True, slots=True)
class Call:
    """As its `llm_reply` note has it."""

    call: int
    text: str
    trouble: str | None
    skill: str | None
    why: str | None
    problem: str | None
    change: str | None
    seconds: float
    tokens: int
    prompt_tokens: int
    thinking_tokens: int


class ModelCheck:
    """The model plays one robot. A teammate stands by, and asks what it is doing."""

    def __init__(self, scenario: Scenario, robot: str, seat: Seat, turns: int) -> None:
        self._scenario, self._robot, self._seat, self._wanted = scenario, robot, seat, turns
        shared = {key: seat.options[key] for key in ModelOptions.model_fields}
        self._options = options = ModelOptions.model_validate(shared)
        self._endpoint = Endpoint(options.endpoint, options.timeout_s)
        self.model = options.model or self._endpoint.model
        self.address = self._endpoint.address
        self.calls: list[Call] = []
        self.errors: list[str] = []
        self.question: str | None = None
        self.answer: str | None = None
        self._turn_ticks: list[int] = []
        self._questioned_at = 0

    @property
    def turns(self) -> list[Call]:
        """The calls but those that only showed how to adapt the request."""
        return [call for call in self.calls if not call.change]

    @property
    def problems(self) -> list[str]:
        found = [call.problem for call in self.turns if call.problem] or self.errors
        return list(dict.fromkeys(found)) or ([] if self.turns else ["the model was never asked."])

    def play(self) -> Iterator[Call]:
        """Yields each call as it ends."""
        allowed = {"max_calls": self._wanted + _SPARE_CALLS}
        own = self._seat.model_copy(update={"options": self._seat.options | allowed})
        seats = [
            own if n == self._robot else Seat(kind="human") for n in self._scenario.robot_names
        ]
        lines: list[str] = []
        session = Session(self._scenario, "0", seats, write=lines.append)
        with closing(session), caught_tracebacks():
            asked_at = 0
            while not (session.finished or session.errors or len(self.turns) >= self._wanted):
                session.step()
                for note in (json.loads(line) for line in lines if '"llm_reply"' in line):
                    self.calls.append(call := Call(**note["data"]))
                    self._turn_ticks += [] if call.change else [session.tick]
                    asked_at = session.tick
                    yield call
                lines.clear()
                self._ask_once(session)
                if session.tick - asked_at > to_ticks(_SILENCE_S + self._options.interval_s):
                    asked_at = session.tick
                    session.announce("How is it going?")
            self._hear_out(session)
            self.errors = [error.message for error in session.errors]

    def figures(self) -> Json:
        """What a call and a session take. Empty unless a call was answered."""
        answered = [call for call in self.turns if call.trouble in (None, "nonsense", "refusals")]
        if not answered:
            return {}
        options, duration_s = self._options, self._scenario.duration_s
        seconds = median(call.seconds for call in answered)
        tokens = round(fmean(call.tokens for call in answered))
        # With nobody talking, a turn lasts as long as the skill that the last one began.
        gaps = [(b - a) / TICKS_PER_SECOND for a, b in pairwise(self._turn_ticks)]
        turn_s = fmean(gaps or [WAIT_S])
        likely, most = (
            min(ceil(duration_s / max(seconds + each, 0.2)), options.max_calls)
            for each in (max(turn_s, options.interval_s), options.interval_s)
        )
        return {
            "median_s": seconds,
            "longest_s": max(call.seconds for call in answered),
            "tokens": tokens,
            "prompt_tokens": round(fmean(call.prompt_tokens for call in answered)),
            "thinking_tokens": round(fmean(call.thinking_tokens for call in answered)),
            "duration_s": duration_s,
            "session_calls": likely,
            "session_tokens": likely * tokens,
            "most_calls": most,
            "most_tokens": most * tokens,
        }

    def cautions(self) -> Iterator[str]:
        """What works, but may spoil a study."""
        if self.problems:
            return
        figures, options = self.figures(), self._options
        if figures["median_s"] > _SLOW_S:
            yield f"People would wait about {figures['median_s']:.0f} s for each answer."
        if figures["longest_s"] > options.timeout_s * _NEAR_THE_LIMIT:
            yield f"A call took over half of timeout_s, which is {options.timeout_s:g}. Raise it."
        if self.question and not self.answer:
            yield "It did not answer the question. With manners=true, its skills would."
        if figures["session_calls"] == options.max_calls:
            yield f"At this pace it would use up max_calls, which is {options.max_calls}."

    def _ask_once(self, session: Session) -> None:
        """After the first turn, so that there is something to tell."""
        if self.question or not 0 < len(self.turns) < self._wanted:
            return
        question = Say(language_for(self._scenario).render(cnl.AskStatus(to=self._robot)))
        for name in session.seats:
            if self._robot in session.state(name).me.hearers and not session.check(question):
                self.question, self._questioned_at = question.text, session.tick
                session.submit(name, question)
                return

    def _hear_out(self, session: Session) -> None:
        """Its last answer may be a moment in reaching the radio."""
        for _ in range(to_ticks(min(1, self._options.interval_s / 2)) + 1):
            if not (session.finished or session.errors):
                session.step()
        if self.question:
            routine = {t.kind for t in language_for(self._scenario).catalogue() if t.routine}
            said = (
                event.typed or event.text
                for event in session.logs[self._robot][:]
                if isinstance(event, Said) and event.tick > self._questioned_at + 1
                if not (event.messages and all(m.kind in routine for m in event.messages))
            )
            self.answer = next(said, None)
