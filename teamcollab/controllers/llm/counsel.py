"""Asking the model: when, how often, what comes of its answers, and what is recorded of them."""

import json
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass

from teamcollab import cnl
from teamcollab.controllers.base import Controller, ControllerFailure
from teamcollab.controllers.llm.choice import Choice, Nonsense
from teamcollab.controllers.llm.endpoint import faults
from teamcollab.controllers.llm.endpoint.answers import Answer
from teamcollab.controllers.llm.endpoint.connection import Endpoint
from teamcollab.controllers.llm.endpoint.faults import Fault
from teamcollab.controllers.llm.endpoint.requests import RequestForm
from teamcollab.controllers.llm.health import Health
from teamcollab.controllers.llm.phrases import MOST_SENTENCES, Phrasebook
from teamcollab.controllers.llm.prompts.memory import Memory, own_words
from teamcollab.controllers.llm.speaker import Speaker
from teamcollab.protocol import Announced, Event, Happened, Heard, to_ticks
from teamcollab.protocol.codecs import language_for
from teamcollab.protocol.knowledge import NEVER
from teamcollab.protocol.reports import MAX_NOTE_BYTES
from teamcollab.protocol.user_input.settings import quote

CONTINUE = "continue"
WAIT_S = 10
_KEPT_CHARACTERS = 3500
_MOST_REFUSALS = 3
_SEE_THE_NOTE = "its message may quote the chat, and is in the recording's llm_reply notes"
# Two models would otherwise spend all their calls on each other's remarks.
_BETWEEN_REMARKS_S = 10
# Long enough for the skills to have answered, so that the model does not say the same again.
_BEFORE_A_REMARK_S = 1.5


@dataclass(frozen=True, slots=True)
class Skill:
    meaning: str
    start: Callable[[], None]


class Counsel:
    """`mission` opens the briefing. `say` is given each sentence that goes without words."""

    def __init__(
        self, controller: Controller, mission: str, say: Callable[[cnl.Message], None]
    ) -> None:
        self._controller = controller
        scenario, options = controller.scenario, controller.options
        self.has_news = False
        """Whether something has happened that the model should be asked about."""
        self.is_capped = False
        self.repeats_itself = scenario.chat == "free"
        """Only the model knows what it said in its own words."""
        self.memory = Memory(scenario, controller.robot)
        self.speaker = Speaker(scenario, say)
        self._kinds = language_for(scenario).kinds
        self._phrases = Phrasebook(scenario, controller.robot)
        self._endpoint = Endpoint(options.endpoint, options.timeout_s)
        model = options.model or self._endpoint.model
        limits = options.max_tokens, options.token_cap
        self._form = RequestForm(model, options.temperature, *limits, options.extra)
        self._health = Health()
        self._briefing = f"{mission}\n{options.instructions}\n{self._phrases.how_to_reply()}"
        self._call: Future[Answer] | None = None
        self._offered: Mapping[str, Skill] = {}
        self._next_call = self._refusals = 0
        self._was_at_fault = False
        self._remark_due: int | None = None
        """When to tell it of words whose meaning needs no decision."""
        self._remarked_at = NEVER
        self._fatal: str | None = None
        controller.note("llm_briefing", model=model, text=self._briefing)

    def needs_decision(self, message: cnl.Message) -> bool:
        """Whether it is for the model to respond, rather than for the skills."""
        is_its_own = isinstance(message, cnl.SayAgain) and self.repeats_itself
        return is_its_own or self._kinds[message.kind].needs_decision

    def observe(self, events: list[Event]) -> None:
        """Raises where the model does not work: a turn late, so that the last note is kept."""
        if self._fatal:
            raise ControllerFailure(self._fatal)
        for event in events:
            self.memory.take_in(event)
            self.has_news |= isinstance(event, Announced | Happened)
            if isinstance(event, Heard) and own_words(event):
                self._hear_words(event)

    def follow_reply(self, tick: int) -> None:
        if self._call and self._call.done():
            answer, self._call, self._controller.pending = self._call.result(), None, None
            self._take(answer, tick)

    def is_due(self, tick: int, *, is_free: bool) -> bool:
        """Whether to `ask` now. It is capped on the first occasion past its last call."""
        answers_remark = self._remark_due is not None and tick >= self._remark_due
        is_wanted = self.has_news or is_free or answers_remark
        if not is_wanted or self._call or self._fatal or tick < self._next_call:
            return False
        controller = self._controller
        if controller.counts["llm_calls"] >= controller.options.max_calls and not self.is_capped:
            self._cap(controller.options.max_calls)
        return not self.is_capped

    def ask(
        self, tick: int, situation: Mapping[str, list[str]], skills: Mapping[str, Skill]
    ) -> None:
        controller, self._offered = self._controller, skills
        offered = [f"{name}: {s.meaning}" if s.meaning else name for name, s in skills.items()]
        sections = {**situation, "Lately": self.memory.lines(tick), "Skills": offered}
        prompt = "\n\n".join(
            f"# {key}\n" + "\n".join(rows) for key, rows in sections.items() if rows
        )
        self._remarked_at = self._remarked_at if self._remark_due is None else tick
        self.has_news, self._remark_due = False, None
        controller.counts["llm_calls"] += 1
        for piece in _as_notes(prompt):
            controller.note("llm_prompt", call=controller.counts["llm_calls"], text=piece)
        body = self._form.body(self._briefing, prompt, self._phrases.schema(skills))
        self._call = controller.pending = self._endpoint.ask(body)

    def _hear_words(self, heard: Heard) -> None:
        robot, has_manners = self._controller.robot, self._controller.options.manners
        self.has_news |= not heard.messages
        if self._remark_due is None and any(
            message.to in (None, robot) and not (has_manners and self._kinds[message.kind].request)
            for message in heard.messages
        ):
            rested_at = self._remarked_at + to_ticks(_BETWEEN_REMARKS_S)
            self._remark_due = max(heard.tick + to_ticks(_BEFORE_A_REMARK_S), rested_at)

    def _cap(self, calls: int) -> None:
        controller, health = self._controller, self._health
        self.is_capped = True
        controller.counts["llm_capped"] += 1
        if health.problem and not health.has_worked:
            self._fatal = health.gave_nothing(f"any of its {calls} calls")
        elif calls:
            spent = f"all {calls} calls that the option max_calls allows were used"
            so_far = f" {health.warning}" if health.warning else ""
            controller.warn(f"{spent}, and it went on without the language model.{so_far}")

    def _take(self, answer: Answer, tick: int) -> None:
        fault, why, skill = answer.fault, None, None
        if fault is None:
            try:
                choice = Choice.read(answer.text)
                # A good skill goes on even if what is said beside it is no good.
                skill = self._start(choice.skill)
                self._speak(choice)
            except Nonsense as nonsense:
                fault, why = faults.UNUSABLE, str(nonsense)[:300]
        change = self._adapt(fault) if fault else None
        problem = self._describe(fault, answer.detail) if fault else None
        trouble = "adaptations" if change else fault.trouble if fault else None
        self._record(answer, trouble, skill=skill, why=why, problem=problem, change=change)
        if fault and self.memory.has_held_words and answer.bare_detail != answer.detail:
            # A withdrawal empties the note, but cannot reach a warning that was logged or shown.
            problem = self._describe(fault, f"{answer.bare_detail}; {_SEE_THE_NOTE}")
        is_lost = skill is None
        # Whatever prompted the call still wants an answer. A bad sentence gets one more try.
        self.has_news |= is_lost or bool(fault and not self._was_at_fault)
        self._was_at_fault = fault is faults.UNUSABLE
        if change:
            self._health.problem = problem or ""
            return
        if not (is_lost or self.has_news) or fault is None:
            self.memory.mark_answered()
        if fault and fault.trouble in ("nonsense", "refusals", "rejections"):
            self.memory.add(tick, f"Your reply was not usable: {why or fault.cause}")
        self._next_call = tick + to_ticks(self._controller.options.interval_s)
        self._judge(fault, problem, is_lost=is_lost)
        self._refusals = self._refusals + 1 if fault is faults.REFUSED else 0
        if self._refusals:
            self._avoid_refusal()

    def _avoid_refusal(self) -> None:
        """One rude remark must not spoil every later call, but a refused briefing always will."""
        has_changed = self.memory.withhold(only_new=self._refusals == 1)
        if self._refusals >= _MOST_REFUSALS and not has_changed:
            self._fatal = self._health.gave_nothing(f"{self._refusals} calls in a row")

    def _start(self, chosen: str) -> str:
        name = next((key for key in self._offered if key.lower() == chosen.strip().lower()), None)
        if name is None:
            raise Nonsense(f"{quote(chosen)} was not on the list of skills")
        self._offered[name].start()
        return name

    def _speak(self, choice: Choice) -> None:
        """A bad sentence holds the rest back for one more try, lest words go without meaning."""
        messages: dict[cnl.Message, None] = {}
        try:
            if len(sentences := choice.sentences()) > MOST_SENTENCES:
                raise Nonsense(f"say at most {MOST_SENTENCES} sentences")
            for sentence in sentences:
                messages[self._phrases.message(sentence)] = None
        except Nonsense:
            if self._was_at_fault:
                self.speaker.speak(choice.words, list(messages))
            raise
        self.speaker.speak(choice.words, list(messages))

    def _adapt(self, fault: Fault) -> str | None:
        change = self._form.adapt(fault)
        if change is None and fault is faults.TOO_LONG and self.memory.shorten():
            return "remembers less of the conversation"
        return change

    def _describe(self, fault: Fault, detail: str) -> str:
        """With none of the model's text, which may quote a participant where none can redact it."""
        detail = f" ({detail})" if detail else ""
        return f"{fault.cause}{detail}. {self._endpoint.remedy(fault)}."

    def _judge(self, fault: Fault | None, problem: str | None, *, is_lost: bool) -> None:
        health = self._health
        # From an endpoint that has worked, a rejection with no reason may be about one prompt.
        may_pass = fault is faults.BAD_REQUEST and health.has_worked
        health.note(problem, is_lost=is_lost)
        self._controller.warn(health.warning)
        if fault and fault.trouble == "rejections" and not may_pass:
            self._fatal = f"the language model cannot be used: {problem}"
        else:
            self._fatal = health.failure

    def _record(self, answer: Answer, trouble: str | None, **findings: str | None) -> None:
        controller, usage = self._controller, answer.usage
        controller.counts["llm_tokens"] += usage.total
        if trouble:
            controller.counts[f"llm_{trouble}"] += 1
        controller.note(
            "llm_reply",
            call=controller.counts["llm_calls"],
            text=(answer.text or answer.detail)[:_KEPT_CHARACTERS],
            trouble=trouble,
            **findings,
            seconds=round(answer.seconds, 3),
            tokens=usage.total,
            prompt_tokens=usage.prompt,
            thinking_tokens=usage.thinking,
        )


def _as_notes(text: str) -> list[str]:
    """One piece, unless it is too large for a note, as a long talk in another script can be."""
    if len(json.dumps(text)) < MAX_NOTE_BYTES - 100:
        return [text]
    return _as_notes(text[: len(text) // 2]) + _as_notes(text[len(text) // 2 :])
