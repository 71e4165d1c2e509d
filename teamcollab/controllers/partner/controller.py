"""The partner's turn: take in what has happened, answer, choose, act and report."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from teamcollab import cnl
from teamcollab.controllers.base import Controller
from teamcollab.controllers.partner import aims, options
from teamcollab.controllers.partner.choosing.chooser import Chooser
from teamcollab.controllers.partner.choosing.spare import can_do_no_more
from teamcollab.controllers.partner.conduct import cast, check_conduct, on_delivery
from teamcollab.controllers.partner.doing import walking
from teamcollab.controllers.partner.doing.assisting import assist
from teamcollab.controllers.partner.doing.carrying import deliver
from teamcollab.controllers.partner.doing.tackling import tackle
from teamcollab.controllers.partner.hazards import HazardsPartner
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.talking.conversation import Conversation
from teamcollab.controllers.partner.teamwork import Teamwork
from teamcollab.controllers.skills.mind import Steps
from teamcollab.protocol import (
    DEFAULT_TASK,
    Action,
    Finish,
    InputError,
    Observation,
    PublicScenario,
    Rules,
)
from teamcollab.protocol.knowledge import NEVER

_RETHINK_S = 2
_MANY_THINGS = 60


class Partner(Controller):
    """Explores, reports, divides the work, asks for what it cannot do, and comes when asked.

    It first finishes a carry, its own or a teammate's. Then it lends a hand to a teammate in view,
    obeys an order, answers a call, and does what it was asked. Only then does it follow its plan.
    """

    class Options(options.Options):
        pass

    adapts: ClassVar[bool] = True
    """Shares the work out, reads teammates' movements, and learns whom to trust."""

    resumes = True

    works_alone: ClassVar[bool] = False
    """Plans as if it had no teammates, and so helps none."""

    @classmethod
    def variant_for(cls, scenario: Rules) -> type[Controller]:
        return HazardsPartner if cls is Partner and scenario.task == DEFAULT_TASK else cls

    @classmethod
    def check_scenario(cls, scenario: Rules) -> None:
        if not any(kind.efforts for kind in scenario.kinds.values()):
            raise InputError(
                "it works on the things that a scenario's 'kinds' declare, and nothing can be "
                "done to any of this scenario's"
            )

    @classmethod
    def check_options(cls, options: Any, scenario: Rules, robot: str | None) -> None:
        check_conduct(options, scenario, robot)

    @classmethod
    def options_in_team(
        cls, options: Mapping[str, Any], people: Sequence[str]
    ) -> Mapping[str, Any]:
        return cast(options, people)

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        crew = [robot] if self.works_alone else scenario.robot_names
        self.mind = Mind(robot, scenario, rng, crew, options if self.adapts else None)
        self._chooser = Chooser(self.mind)
        self._conversation = Conversation(self.mind, options.reply_delay_s)
        self._teamwork: Teamwork | None = None
        if self.adapts:
            self._teamwork = Teamwork(self.mind, self._conversation.questions, options.initiative)
            self._conversation.on_hearing = self._teamwork.hear
        self._steps: Steps | None = None
        self._chosen_at = self._voted_at = NEVER
        self.conduct = on_delivery(self, self.mind)

    def act(self, observation: Observation) -> list[Action]:
        return self.conduct.act(observation, self._take_turn)

    def _take_turn(self, observation: Observation) -> list[Action]:
        mind, conversation = self.mind, self._conversation
        mind.update(observation.state, observation.events)
        conversation.follow(observation.events)
        conversation.respond()
        if self._teamwork:
            self._teamwork.watch()
        if not mind.voice.is_busy:
            mind.news.share(mind.me.hearers)
        if self._must_choose():
            self._choose()
        self.work()
        conversation.requests.answer()
        speech = mind.voice.flush(mind.tick, mind.me.hearers)
        return [*mind.legs.actions(mind.me), *mind.actions, *speech]

    def _must_choose(self) -> bool:
        mind = self.mind
        if self._steps is None or bool(mind.me.carrying) != isinstance(
            mind.choice.aim, aims.Deliver
        ):
            return True
        if mind.me.carrying or (mind.me.working and not mind.order and not mind.team.calls):
            return False
        is_called = any(not call.is_answered for call in mind.team.calls.values())
        # Choosing weighs every known thing, so among hundreds it is done less often.
        least_s = len(mind.things.resting) // _MANY_THINGS / 2
        is_prompted = mind.has_news or is_called
        return mind.since(self._chosen_at) >= least_s + (0 if is_prompted else _RETHINK_S)

    def _choose(self) -> None:
        mind = self.mind
        self._conversation.requests.settle()
        old, teamwork = mind.choice, self._teamwork
        new = teamwork.choose(self._chooser) if teamwork else self._chooser.choose()
        mind.has_news, self._chosen_at = False, mind.tick
        if (
            mind.me.working
            and self._steps
            and new.rank != aims.Rank.ORDER
            and self._is_nearly_done()
        ):
            return
        mind.choice = new
        if new.rank <= aims.Rank.AT_HAND < old.rank:
            mind.held_until = mind.tick  # Whoever it was waiting for has come.
        if self._steps is None or new.aim != old.aim:
            mind.leave(old.aim, new.aim)
            self._steps = skill_for(mind, new.aim)
        if self._chooser.plan and not mind.me.carrying:
            self._conversation.needs.state(self._chooser.plan)
        self._vote()

    def _is_nearly_done(self) -> bool:
        mind, aim = self.mind, self.mind.choice.aim
        job = mind.things.effort(aim.number, aim.verb) if isinstance(aim, aims.Tackle) else None
        left_s = getattr(job, "seconds", 0) * (1 - (mind.me.progress or 0))
        return left_s < 10 or bool(mind.helpers())

    def work(self) -> None:
        """Give the present skill its turn."""
        mind = self.mind
        is_held = mind.tick < mind.held_until and mind.choice.rank > aims.Rank.LOAD
        if self._steps and not is_held and next(self._steps, True):
            self._steps = None

    def _vote(self) -> None:
        mind = self.mind
        plan = self._chooser.plan
        is_done = can_do_no_more(mind, plan.closed_doors if plan else set())
        if is_done and self._teamwork:
            is_shared_out = bool(plan and plan.withheld) and not mind.is_asked_to_finish
            is_done = not is_shared_out and self._teamwork.ending.may_vote()
        if is_done != mind.me.voted and mind.since(self._voted_at) >= 1:
            self._voted_at = mind.tick
            mind.actions.append(Finish(vote=is_done))
            if is_done:
                mind.voice.say(cnl.Status("finished"), unless_within_s=60)


def skill_for(mind: Mind, aim: aims.Aim) -> Steps:
    match aim:
        case aims.Deliver():
            return deliver(mind, aim)
        case aims.Tackle():
            return tackle(mind, aim)
        case aims.Assist():
            return assist(mind, aim)
        case aims.Inspect():
            return walking.inspect(mind, aim)
        case aims.Check():
            return walking.check(mind, aim)
        case aims.Search():
            return walking.search(mind, aim)
        case aims.Visit():
            return walking.visit(mind, aim)
        case aims.Join():
            return walking.join(mind, aim)
        case aims.Rest():
            return walking.rest(mind)
