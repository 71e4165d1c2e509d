"""Asking the model: its options, the calls, their cap, and what is recorded of them."""

import os
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Self

from pydantic import Field, model_validator

from teamcollab import cnl
from teamcollab.controllers.base import Controller
from teamcollab.controllers.llm.endpoint import Answer, Endpoint, variable
from teamcollab.controllers.llm.events import RecentEvents
from teamcollab.controllers.llm.phrases import Choice, Nonsense, Phrasebook
from teamcollab.protocol import Announced, Event, Happened, Heard, Json, Say, Settings, to_ticks
from teamcollab.protocol.scenario import Number
from teamcollab.protocol.user_input.settings import quote

CONTINUE = "continue"
WAIT_S = 10
MOST_OBJECTS = 30
_GIVE_UP_AFTER = 10
_KEPT_CHARACTERS = 2000


class ModelOptions(Settings):
    model: str = Field(default="", max_length=200)
    """By default, TEAMCOLLAB_LLM_MODEL."""
    endpoint: str | None = Field(default=None, pattern=r"^[A-Za-z0-9_]{1,40}$")
    """NAME, to use TEAMCOLLAB_LLM_NAME_URL, _KEY and _MODEL."""
    instructions: str = Field(default="", max_length=3000)
    """Added to the briefing: a character, a strategy, an experimental manipulation."""
    manners: bool = False
    """Answer requests, orders and questions as the other strategies do, without the model."""
    max_calls: int = Field(default=150, ge=0, le=100_000)
    """For this robot in this session. After them it votes to finish, and helps when asked."""
    interval_s: Number = Field(default=2, ge=0, le=600)
    """The least time from a reply to the next call."""
    timeout_s: Number = Field(default=30, gt=0, le=600)
    temperature: Number | None = Field(default=None, ge=0, le=2)
    max_tokens: int | None = Field(default=400, ge=1)
    extra: Json = Field(default_factory=dict)
    """More fields for each request. They replace ours, and null removes one."""

    @model_validator(mode="after")
    def _is_configured(self) -> Self:
        Endpoint(self.endpoint, self.timeout_s)
        return self


@dataclass(frozen=True, slots=True)
class Skill:
    meaning: str
    start: Callable[[], None]


class Counsel:
    """`mission` opens the briefing. `say` is given each sentence that the model picks."""

    def __init__(
        self, controller: Controller, mission: str, say: Callable[[cnl.Message | Say], None]
    ) -> None:
        self._controller, self._say = controller, say
        scenario, options = controller.scenario, controller.options
        self.has_news = False
        """Whether something has happened that the model should be asked about."""
        self.is_capped = False
        self.recent = RecentEvents(scenario)
        self._phrases = Phrasebook(scenario, controller.robot)
        self._endpoint = Endpoint(options.endpoint, options.timeout_s)
        self._model = options.model or os.environ.get(variable(options.endpoint, "MODEL"), "")
        self._briefing = f"{mission}\n{options.instructions}\n{self._phrases.how_to_reply()}"
        self._call: Future[Answer] | None = None
        self._called_at = 0.0
        self._offered: Mapping[str, Skill] = {}
        self._next_call = 0
        self._fatal: str | None = None
        controller.note("llm_briefing", model=self._model, text=self._briefing)

    def observe(self, events: list[Event]) -> None:
        """Raises where the endpoint does not work: a turn late, so that the last note is kept."""
        if self._fatal:
            raise RuntimeError(self._fatal)
        for event in events:
            self.recent.take_in(event)
            is_free_text = isinstance(event, Heard) and not event.messages
            self.has_news |= is_free_text or isinstance(event, Announced | Happened)

    def follow_reply(self, tick: int) -> None:
        if self._call and self._call.done():
            answer, self._call, self._controller.pending = self._call.result(), None, None
            self._take(answer, tick)

    def is_due(self, tick: int, *, is_free: bool) -> bool:
        """Whether to `ask` now. It is capped on the first occasion past its last call."""
        if not (self.has_news or is_free) or self._call or self._fatal or tick < self._next_call:
            return False
        counts = self._controller.counts
        if counts["llm_calls"] >= self._controller.options.max_calls and not self.is_capped:
            self.is_capped = True
            counts["llm_capped"] += 1
        return not self.is_capped

    def ask(
        self, tick: int, situation: Mapping[str, list[str]], skills: Mapping[str, Skill]
    ) -> None:
        controller, options, self._offered = self._controller, self._controller.options, skills
        offered = [f"{name}: {s.meaning}" if s.meaning else name for name, s in skills.items()]
        sections = {**situation, "Lately": self.recent.lines(tick), "Skills": offered}
        prompt = "\n\n".join(
            f"# {key}\n" + "\n".join(rows) for key, rows in sections.items() if rows
        )
        shape = {"name": "choice", "strict": True, "schema": self._phrases.schema(skills)}
        body = {
            "model": self._model,
            "messages": [
                {"role": "system", "content": self._briefing},
                {"role": "user", "content": prompt},
            ],
            "response_format": {"type": "json_schema", "json_schema": shape},
            "temperature": options.temperature,
            "max_tokens": options.max_tokens,
        } | options.extra
        self.has_news, self._called_at = False, time.monotonic()
        controller.counts["llm_calls"] += 1
        controller.note("llm_prompt", call=controller.counts["llm_calls"], text=prompt)
        sent = {key: value for key, value in body.items() if value is not None}
        self._call = controller.pending = self._endpoint.ask(sent)

    def _take(self, answer: Answer, tick: int) -> None:
        controller, trouble, why = self._controller, answer.trouble, None
        if trouble is None:
            try:
                self._follow(Choice.read(answer.text))
            except Nonsense as nonsense:
                trouble, why = "nonsense", str(nonsense)[:300]
                self.recent.add(tick, f"Your reply was not usable: {why}")
        else:
            self.has_news = True  # Whatever prompted the call still wants an answer.
        controller.counts["llm_tokens"] += answer.tokens
        if trouble:
            controller.counts[f"llm_{trouble}"] += 1
        controller.note(
            "llm_reply",
            call=controller.counts["llm_calls"],
            text=answer.text[:_KEPT_CHARACTERS],
            trouble=trouble,
            why=why,
            seconds=round(time.monotonic() - self._called_at, 3),
        )
        self._next_call = tick + to_ticks(controller.options.interval_s)
        if trouble == "rejections" or self._endpoint.troubles_in_a_row >= _GIVE_UP_AFTER:
            self._fatal = f"the language model's endpoint does not work: {answer.text[:300]}"

    def _follow(self, choice: Choice) -> None:
        """A good skill is started even where the sentence beside it is no good."""
        name, scenario = choice.skill.strip().lower(), self._controller.scenario
        skill = next((s for key, s in self._offered.items() if key.lower() == name), None)
        if skill is None:
            raise Nonsense(f"{quote(choice.skill)} was not on the list of skills")
        skill.start()
        if scenario.chat == "free" and (words := (choice.words or "").strip()):
            self._say(Say(words.encode(errors="replace").decode()[: scenario.utterance_characters]))
        if message := self._phrases.message(choice):
            self._say(message)
