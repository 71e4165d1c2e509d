"""`llm` on any task but `hazards`. The model chooses, and the partner's skills carry it out."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from teamcollab import cnl
from teamcollab.controllers.base import Controller
from teamcollab.controllers.guided import Errand, GuidedRobot, errands
from teamcollab.controllers.guided.manners import Manners
from teamcollab.controllers.llm.counsel import CONTINUE, WAIT_S, Counsel, Skill
from teamcollab.controllers.llm.options import ModelOptions
from teamcollab.controllers.llm.prompts.briefing import mission, place_name
from teamcollab.controllers.llm.prompts.view import View, nearest_things
from teamcollab.controllers.partner import Partner
from teamcollab.controllers.partner.aims import Rest
from teamcollab.controllers.partner.knowing.team import Call
from teamcollab.controllers.skills.member import STALE_TICKS
from teamcollab.protocol import Action, Finish, Heard, Observation, PublicScenario, Rules
from teamcollab.protocol.knowledge import NEVER
from teamcollab.protocol.scenario import CARRY
from teamcollab.protocol.words import Words

_CALL_S = 60
_FINISH = "finish"

Offer = tuple[str, str, Callable[[GuidedRobot], Errand]]
"""A skill's name, its meaning, and what starts it."""


class LlmOnAnyTask(Controller):
    class Options(ModelOptions):
        pass

    @classmethod
    def check_scenario(cls, scenario: Rules) -> None:
        Partner.check_scenario(scenario)

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        self._body = body = GuidedRobot(robot, scenario, rng)
        self._mind, self._view, self._manners = body.mind, View(body), Manners(body)
        self._counsel = Counsel(self, mission(robot, scenario), body.mind.voice.say)
        self._reword = Words(scenario.words).terms.apply
        self._calls: dict[str, Call] = {}
        self._errand: Errand | None = None
        self._skill = ""
        """The name of the last that was begun."""
        self._voted_at = NEVER

    def act(self, observation: Observation) -> list[Action]:
        mind, counsel = self._mind, self._counsel
        has_manners = self.options.manners or counsel.is_capped
        counsel.observe(observation.events)
        self._body.observe(observation)
        if not has_manners:
            self._hear(observation)
        elif duty := self._manners.respond(is_busy=self._errand is not None):
            self._errand, self._skill = duty, self._skill * (self._skill == _FINISH)
        counsel.follow_reply(mind.tick)
        self._work()
        is_free = self._errand is None and self._skill != _FINISH
        if counsel.is_due(mind.tick, is_free=is_free):
            counsel.ask(mind.tick, self._view.situation(), self._skills())
        elif counsel.is_capped and self._errand is None and mind.me.carrying:
            self._errand = errands.deliver(self._body)
        self._vote()
        actions = self._body.actions(reports=True, repeats=not counsel.repeats_itself)
        return counsel.speaker.pace(actions, mind.tick)

    def _hear(self, observation: Observation) -> None:
        mind = self._mind
        for event in observation.events:
            if not isinstance(event, Heard) or mind.tick - event.tick > STALE_TICKS:
                continue
            for message in (each for each in event.messages if each.to in (None, self.robot)):
                is_find = isinstance(message, cnl.Found | cnl.Blocked | cnl.Did)
                # The errand is the model's choice, so only the model can break it off.
                is_halt = isinstance(message, cnl.Wait) and self._errand is not None
                wakes = is_halt or (is_find and self._skill == _FINISH)
                self._counsel.has_news |= wakes or self._counsel.needs_decision(message)
                self._note_call(event.sender, message, event.tick)

    def _note_call(self, speaker: str, message: cnl.Message, tick: int) -> None:
        is_at_it = self._errand and getattr(self._mind.choice.aim, "number", None)
        match message:
            case cnl.NeedHelp() | cnl.NeedHelpTo() if is_at_it and is_at_it == message.object:
                pass
            case cnl.FollowMe() if (view := self._mind.team.in_view.get(speaker)) and view.carrying:
                self._calls[speaker] = Call(speaker, tick, view.carrying)
            case cnl.NeedHelp() | cnl.AskTogether():
                self._calls[speaker] = Call(speaker, tick, message.object)
            case cnl.NeedHelpTo() if (message.room or 0) <= len(self.scenario.map.rooms):
                named = message.object, message.verb, message.what, message.room
                self._calls[speaker] = Call(speaker, tick, *named)
            case cnl.CancelHelp() | cnl.Release():
                self._calls.pop(speaker, None)

    def _work(self) -> None:
        if self._errand is None:
            return
        try:
            next(self._errand)
        except StopIteration as end:
            self._errand = None
            self._body.aim_at(Rest())
            if end.value and self._skill:
                line = f"{self._skill} failed: {self._reword(end.value)}"
                self._counsel.memory.add(self._mind.tick, line)

    def _vote(self) -> None:
        mind = self._mind
        is_done = self._skill == _FINISH or self._counsel.is_capped
        if is_done != mind.me.voted and mind.since(self._voted_at) >= 1:
            self._voted_at = mind.tick
            mind.actions.append(Finish(is_done))

    def _skills(self) -> dict[str, Skill]:
        skills = (
            {CONTINUE: Skill(f"go on with {self._skill}", lambda: None)} if self._errand else {}
        )
        for wanted, meaning, errand in self._offers():
            name = re.sub(r"\W+", "_", wanted)
            name += "_" * (name in skills)
            skills[name] = Skill(meaning, partial(self._begin, name, errand))
        return skills

    def _begin(self, name: str, errand: Callable[[GuidedRobot], Errand]) -> None:
        if self._errand is None or name != self._skill:
            self._errand, self._skill = errand(self._body), name

    def _offers(self) -> Iterator[Offer]:
        mind, rules = self._mind, self.scenario
        if mind.me.carrying:
            yield "deliver", "take your load to where it belongs", errands.deliver
            yield "put_down", "leave your load here", errands.put_down
        else:
            for number in nearest_things(mind):
                yield from self._offers_on(number)
            yield from self._offers_of_help()
        for room in range(1, len(rules.map.rooms) + 1):
            again = "again" * mind.survey.has_searched(room)
            yield f"search_{rules.map.room_name(room)}", again, partial(errands.search, room=room)
        if any(
            p.room is None and not self._body.bar_at(at[0]) for p, at in mind.survey.unseen.items()
        ):
            between = self._reword("the floor between rooms")
            yield "search_hall", between, partial(errands.search, room=None)
        for door, is_open in mind.things.open_doors.items():
            if not is_open and mind.things.opens(self.robot, door):
                place = mind.things.layout.centres[door]
                yield f"open_{door}", "it opens for you", partial(errands.go, place=place)
        for name in mind.team.mates:
            yield f"come_to_{name}", "", partial(errands.come_to, mate=name)
        goal = partial(errands.go, place=rules.centre_of(None))
        yield "meet", f"go to {place_name(rules, None)}", goal
        yield "wait", f"for {WAIT_S} s", partial(errands.wait, seconds=WAIT_S)
        yield _FINISH, "vote to end", errands.stop

    def _offers_on(self, number: int) -> Iterator[Offer]:
        mind, things = self._mind, self._mind.things
        if self._body.bar_to(number):
            return
        if number not in things.kinds or things.could_tell(number, self.robot):
            yield f"inspect_{number}", "tell its kind", partial(errands.inspect, number=number)
        sorts = [things.kinds[number], *things.doubts(number)] if number in things.kinds else []
        for verb in dict.fromkeys(v for sort in sorts for v in self.scenario.kinds[sort].efforts):
            effort = things.effort(number, verb)
            if effort is None or self.robot not in self.scenario.able(effort):
                continue
            meaning = "" if mind.can(effort) else "calls for helpers, and waits for them"
            work = partial(errands.work, number=number, verb=verb)
            if verb != CARRY:
                yield f"{verb}_{number}", meaning, work
                continue
            yield f"fetch_{number}", meaning, partial(errands.fetch, number=number)
            if things.wanted or number in things.blocking:
                yield f"lift_{number}", "pick it up, and no more", work

    def _offers_of_help(self) -> Iterator[Offer]:
        mind = self._mind
        for name in mind.team.mates:
            call = self._calls.get(name)
            is_over = call and mind.things.status.get(call.number or 0) in ("gone", "collected")
            if call and not is_over and mind.since(call.tick) < _CALL_S:
                yield f"help_{name}", "it has asked for help", partial(self._answer, call)
            else:
                yield f"help_{name}", "", partial(errands.help_with, call=Call(name, mind.tick))

    def _answer(self, call: Call, body: GuidedRobot) -> Errand:
        if self._calls.get(call.caller) is call:
            del self._calls[call.caller]
        return errands.help_with(body, call)
