"""`llm` on `hazards`. The model chooses what to do and say; the shared skills carry it out."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Annotated, Any

from teamcollab import cnl
from teamcollab.controllers.base import Controller
from teamcollab.controllers.llm.any_task import LlmOnAnyTask
from teamcollab.controllers.llm.counsel import CONTINUE, WAIT_S, Counsel, Skill
from teamcollab.controllers.llm.options import ModelOptions
from teamcollab.controllers.llm.prompts import hazards_view as view
from teamcollab.controllers.skills import Job, Member, errands
from teamcollab.controllers.skills.knowledge.beliefs import Fusion
from teamcollab.controllers.skills.squads.lifting import collect
from teamcollab.controllers.skills.talk.conversation import Conversation
from teamcollab.controllers.skills.talk.orders import job_for
from teamcollab.protocol import DEFAULT_TASK, Action, Observation, PublicScenario, Rules
from teamcollab.protocol.knowledge import NEVER
from teamcollab.protocol.user_input.settings import LOWER_CASE
from teamcollab.protocol.words import Words


class _Reflexes(Conversation):
    """Keeps up a squad's bookkeeping, and leaves requests, orders and questions to the model."""

    def __init__(self, member: "Llm") -> None:
        super().__init__(member)
        self._llm = member

    def respond(self, speaker: str, message: cnl.Message, tick: int) -> None:
        llm, escort = self._llm, self._llm.helping.escort
        is_our_carrier = escort and escort.carrier == speaker
        is_renewal = is_our_carrier and isinstance(message, cnl.NeedHelp | cnl.FollowMe)
        if llm.uses_manners or is_renewal or not llm.counsel.needs_decision(message):
            super().respond(speaker, message, tick)
        elif message.to in (None, llm.robot):
            llm.counsel.has_news = True
            if isinstance(message, cnl.NeedHelp):
                llm.calls_for_help[speaker] = message.object


class Llm(Member):
    """Asks a language model what to do and say. Needs TEAMCOLLAB_LLM_URL."""

    class Options(ModelOptions, Member.Options):
        fusion: Annotated[Fusion, LOWER_CASE] = "bayes"
        """How readings combine in the probabilities that the model is shown."""

    @classmethod
    def variant_for(cls, scenario: Rules) -> type[Controller]:
        return LlmOnAnyTask if cls is Llm and scenario.task != DEFAULT_TASK else cls

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        self.conversation = _Reflexes(self)
        self.counsel = Counsel(self, view.mission(robot, self.mind.scenario), self.mind.say)
        self.calls_for_help: dict[str, int | None] = {}
        self._teammates = [name for name in scenario.robot_names if name != robot]
        self._reword = Words(scenario.words).terms.apply
        self._is_idle = True
        self._is_finishing = False

    @property
    def uses_manners(self) -> bool:
        return bool(self.options.manners) or self.counsel.is_capped

    def act(self, observation: Observation) -> list[Action]:
        self.counsel.observe(observation.events)
        return self.counsel.speaker.pace(super().act(observation), observation.state.tick)

    def think(self) -> None:
        counsel, tick = self.counsel, self.picture.tick
        counsel.follow_reply(tick)
        is_free = self._is_idle and not (self.helping.escort or self.order)
        if counsel.is_due(tick, is_free=is_free and self.picture.me.carrying is None):
            counsel.ask(tick, view.situation(self.mind, self.current.status), self._skills())
        self._is_finishing |= counsel.is_capped

    def next_job(self) -> Job:
        self._is_idle = not self._is_finishing
        return self.finishing() if self._is_finishing else self.waiting()

    def _skills(self) -> dict[str, Skill]:
        mind, picture, escort = self.mind, self.picture, self.helping.escort
        skills: dict[str, Skill] = {}
        if not self._is_idle or escort or self.order or picture.me.carrying:
            skills[CONTINUE] = Skill("go on with what you are doing", lambda: None)
        if load := picture.me.carrying:
            return skills | {"put_down": Skill("leave your load", partial(self._put_down, load))}
        if escort and escort.is_bearing:
            return skills
        for room in picture.rooms:
            if errands.unread(mind, room) or picture.lookouts(room):
                status = cnl.Status("sensing", room=room)
                skills[f"sense_room_{room}"] = self._job("", status, errands.survey, room)
            else:
                go = cnl.GoToRoom(room)
                skills[f"go_to_room_{room}"] = Skill("", partial(self._go, go, self.robot))
        for number in view.nearest_objects(mind):
            if mind.beliefs.knows_of(number):
                skills[f"collect_{number}"] = Skill("", partial(self._collect, number))
            if number not in mind.sensed:
                status = cnl.Status("sensing", number)
                skills[f"sense_{number}"] = self._job("", status, errands.sense_object, number)
        for name in self._teammates:
            meaning = "it has asked for help" if name in self.calls_for_help else ""
            skills[f"help_{name}"] = Skill(meaning, partial(self._help, name))
            skills[f"come_to_{name}"] = Skill("", partial(self._go, cnl.ComeHere(), name))
        meet = self._job(
            self._reword("go to the goal"), cnl.Status("meeting"), errands.go_to_meeting_place
        )
        wait = self._job(f"for {WAIT_S} s", cnl.Status("waiting"), errands.wait, WAIT_S)
        return skills | {"meet": meet, "wait": wait, "finish": Skill("vote to end", self._finish)}

    def _job(
        self, meaning: str, status: cnl.Status, steps: Callable[..., Any], *arguments: object
    ) -> Skill:
        reason: cnl.ExplainReason = "unsensed" if status.activity == "sensing" else "nothing_left"
        return Skill(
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

    def _go(self, where: cnl.GoToRoom | cnl.ComeHere, name: str) -> None:
        self._begin(job_for(self.mind, where, name, "asked"))

    def _put_down(self, load: int) -> None:
        self.mind.vetoed.add(load)
        self.mind.abandon(load, on_the_spot=True)

    def _collect(self, number: int) -> None:
        mind = self.mind
        if mind.fetching != number:
            mind.take_up(number)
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
