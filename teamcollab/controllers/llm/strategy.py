"""The model chooses what to do and say; the shared skills carry it out."""

import os
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from teamcollab import cnl
from teamcollab.controllers.llm import view
from teamcollab.controllers.llm.endpoint import Answer, Endpoint, variable
from teamcollab.controllers.llm.phrases import Choice, Nonsense, schema
from teamcollab.controllers.skills import Job, Member, errands
from teamcollab.controllers.skills.knowledge.beliefs import Fusion
from teamcollab.controllers.skills.squads.lifting import collect
from teamcollab.controllers.skills.talk.conversation import Conversation
from teamcollab.protocol import (
    Action,
    Announced,
    Heard,
    Json,
    Observation,
    PublicScenario,
    Say,
    to_ticks,
)
from teamcollab.protocol.knowledge import NEVER
from teamcollab.protocol.scenario import Number
from teamcollab.protocol.user_input.settings import LOWER_CASE, quote

_GIVE_UP_AFTER = 10
_KEPT_CHARACTERS = 2000
_WAIT_S = 10
_CONTINUE = "continue"


@dataclass(frozen=True, slots=True)
class _Skill:
    meaning: str
    start: Callable[[], None]


class _Reflexes(Conversation):
    """Keeps up a squad's bookkeeping, and leaves requests, orders and questions to the model."""

    def __init__(self, member: "Llm") -> None:
        super().__init__(member)
        self._llm = member

    def respond(self, speaker: str, message: cnl.Message, tick: int) -> None:
        llm, escort = self._llm, self._llm.helping.escort
        is_our_carrier = escort and escort.carrier == speaker
        is_renewal = is_our_carrier and isinstance(message, cnl.NeedHelp | cnl.FollowMe)
        if llm.uses_manners or is_renewal or not cnl.kind_of(message).needs_decision:
            super().respond(speaker, message, tick)
        elif message.to in (None, llm.robot):
            llm.has_news = True
            if isinstance(message, cnl.NeedHelp):
                llm.calls_for_help[speaker] = message.object


class Llm(Member):
    """Asks a language model what to do and say. Needs TEAMCOLLAB_LLM_URL."""

    class Options(Member.Options):
        fusion: Annotated[Fusion, LOWER_CASE] = "bayes"
        """How readings combine in the probabilities that the model is shown."""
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

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        self.conversation = _Reflexes(self)
        self.has_news = False
        self.calls_for_help: dict[str, int | None] = {}
        self._endpoint = Endpoint(options.endpoint, options.timeout_s)
        self._model = options.model or os.environ.get(variable(options.endpoint, "MODEL"), "")
        self._briefing = view.briefing(robot, scenario, options.instructions)
        self._teammates = [name for name in scenario.robot_names if name != robot]
        self._recent_events = view.RecentEvents()
        self._call: Future[Answer] | None = None
        self._called_at = 0.0
        self._offered: dict[str, _Skill] = {}
        self._next_call = 0
        self._is_idle = True
        self._is_finishing = False
        self._is_capped = False
        self._fatal: str | None = None
        self.note("llm_briefing", model=self._model, text=self._briefing)

    @property
    def uses_manners(self) -> bool:
        return bool(self.options.manners) or self._is_capped

    def act(self, observation: Observation) -> list[Action]:
        if self._fatal:  # A turn late, so that the last reply's note is kept.
            raise RuntimeError(self._fatal)
        for event in observation.events:
            self._recent_events.take_in(event)
            is_free_text = isinstance(event, Heard) and not event.messages
            self.has_news |= is_free_text or isinstance(event, Announced)
        return super().act(observation)

    def think(self) -> None:
        if self._call and self._call.done():
            answer, self._call, self.pending = self._call.result(), None, None
            self._take(answer)
        is_free = self._is_idle and not (self.helping.escort or self.order)
        is_wanted = self.has_news or (is_free and self.picture.me.carrying is None)
        if not is_wanted or self._call or self._fatal or self.picture.tick < self._next_call:
            return
        if self.counts["llm_calls"] < self.options.max_calls:
            self._ask()
        elif not self._is_capped:
            self._is_capped = self._is_finishing = True
            self.counts["llm_capped"] += 1

    def next_job(self) -> Job:
        self._is_idle = not self._is_finishing
        return self.finishing() if self._is_finishing else self.waiting()

    def _ask(self) -> None:
        options, self._offered = self.options, self._skills()
        meanings = {name: skill.meaning for name, skill in self._offered.items()}
        prompt = view.situation(self.mind, self.current.status, self._recent_events, meanings)
        shape = schema(meanings, self._teammates, free_chat=self.scenario.chat == "free")
        body = {
            "model": self._model,
            "messages": [
                {"role": "system", "content": self._briefing},
                {"role": "user", "content": prompt},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "choice", "strict": True, "schema": shape},
            },
            "temperature": options.temperature,
            "max_tokens": options.max_tokens,
        } | options.extra
        self.has_news, self._called_at = False, time.monotonic()
        self.counts["llm_calls"] += 1
        self.note("llm_prompt", call=self.counts["llm_calls"], text=prompt)
        sent = {key: value for key, value in body.items() if value is not None}
        self._call = self.pending = self._endpoint.ask(sent)

    def _take(self, answer: Answer) -> None:
        trouble, why = answer.trouble, None
        if trouble is None:
            try:
                self._follow(Choice.read(answer.text))
            except Nonsense as nonsense:
                trouble, why = "nonsense", str(nonsense)[:300]
                self._recent_events.add(self.picture.tick, f"Your reply was not usable: {why}")
        else:
            self.has_news = True  # Whatever prompted the call still wants an answer.
        self.counts["llm_tokens"] += answer.tokens
        if trouble:
            self.counts[f"llm_{trouble}"] += 1
        self.note(
            "llm_reply",
            call=self.counts["llm_calls"],
            text=answer.text[:_KEPT_CHARACTERS],
            trouble=trouble,
            why=why,
            seconds=round(time.monotonic() - self._called_at, 3),
        )
        self._next_call = self.picture.tick + to_ticks(self.options.interval_s)
        if trouble == "rejections" or self._endpoint.troubles_in_a_row >= _GIVE_UP_AFTER:
            self._fatal = f"the language model's endpoint does not work: {answer.text[:300]}"

    def _follow(self, choice: Choice) -> None:
        """A good skill is started even where the sentence beside it is no good."""
        name = choice.skill.strip().lower()
        skill = next((s for key, s in self._offered.items() if key.lower() == name), None)
        if skill is None:
            raise Nonsense(f"{quote(choice.skill)} was not on the list of skills")
        skill.start()
        if self.scenario.chat == "free" and (words := (choice.words or "").strip()):
            text = words.encode(errors="replace").decode()[: self.scenario.utterance_characters]
            self.mind.actions.append(Say(text))
        if message := choice.message(self._teammates):
            self.mind.say(message)

    def _skills(self) -> dict[str, _Skill]:
        mind, picture, escort = self.mind, self.picture, self.helping.escort
        skills: dict[str, _Skill] = {}
        if not self._is_idle or escort or self.order or picture.me.carrying:
            skills[_CONTINUE] = _Skill("go on with what you are doing", lambda: None)
        if load := picture.me.carrying:
            return skills | {"put_down": _Skill("leave your load", partial(mind.vetoed.add, load))}
        if escort and escort.is_bearing:
            return skills
        for room in picture.rooms:
            if errands.unread(mind, room) or picture.lookouts(room):
                status = cnl.Status("sensing", room=room)
                skills[f"sense_room_{room}"] = self._job("", status, errands.survey, room)
        for number in view.nearest_objects(mind):
            if mind.beliefs.knows_of(number):
                skills[f"collect_{number}"] = _Skill("", partial(self._collect, number))
            if number not in mind.sensed:
                status = cnl.Status("sensing", number)
                skills[f"sense_{number}"] = self._job("", status, errands.sense_object, number)
        for name in self._teammates:
            meaning = "it has asked for help" if name in self.calls_for_help else ""
            skills[f"help_{name}"] = _Skill(meaning, partial(self._help, name))
        meet = self._job("go to the goal", cnl.Status("meeting"), errands.go_to_meeting_place)
        wait = self._job(f"for {_WAIT_S} s", cnl.Status("waiting"), errands.wait, _WAIT_S)
        return skills | {"meet": meet, "wait": wait, "finish": _Skill("vote to end", self._finish)}

    def _job(
        self, meaning: str, status: cnl.Status, steps: Callable[..., Any], *arguments: object
    ) -> _Skill:
        reason: cnl.ExplainReason = "unsensed" if status.activity == "sensing" else "nothing_left"
        return _Skill(
            meaning, lambda: self._begin(Job(steps(self.mind, *arguments), status, reason))
        )

    def _begin(self, job: Job | None) -> None:
        mind, escort = self.mind, self.helping.escort
        # In live play a load may have left the ground while the model was thinking.
        if escort and not escort.is_bearing:
            mind.say(cnl.Refuse("unspecified", escort.number, to=escort.carrier))
            self.helping.leave()
        if self.picture.me.carrying is None:
            mind.disband()
        self.job, self.order, self.paused_until = job, None, NEVER
        self._is_idle = self._is_finishing = self.conversation.told_to_finish = False

    def _collect(self, number: int) -> None:
        mind = self.mind
        if mind.fetching != number:
            mind.vetoed.discard(number)
            status = cnl.Status("collecting", number)
            self._begin(Job(collect(mind, number), status, "likely_dangerous"))

    def _help(self, name: str) -> None:
        number, escort = self.calls_for_help.pop(name, None), self.helping.escort
        is_tied = escort and (escort.carrier == name or escort.is_bearing)
        if not is_tied and self.picture.me.carrying is None:
            self._begin(None)
            self.join(name, number)

    def _finish(self) -> None:
        if not self._is_finishing:
            self._begin(None)
            self._is_finishing = True
