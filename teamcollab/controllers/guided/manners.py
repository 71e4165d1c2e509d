"""Answering requests, orders and questions as the partner does, between a guide's choices."""

from teamcollab.controllers.guided import errands
from teamcollab.controllers.guided.robot import Errand, GuidedRobot
from teamcollab.controllers.partner.aims import Choice
from teamcollab.controllers.partner.choosing.duties import duties
from teamcollab.controllers.partner.choosing.work import Planner
from teamcollab.controllers.partner.controller import skill_for
from teamcollab.protocol.knowledge import NEVER

_RETHINK_S = 2


class Manners:
    def __init__(self, robot: GuidedRobot) -> None:
        self._robot, self._mind = robot, robot.mind
        self._thought_at = NEVER

    def respond(self, *, is_busy: bool) -> Errand | None:
        """Returns any errand that a teammate's wish now calls for, in place of the present one."""
        mind, conversation, errand = self._mind, self._robot.conversation, None
        conversation.respond()
        is_due = mind.has_news or mind.since(self._thought_at) >= _RETHINK_S
        if is_due and not (mind.me.carrying or mind.me.working):
            mind.has_news, self._thought_at = False, mind.tick
            conversation.requests.settle()
            open_duties = (c for c in duties(Planner(mind)) if not mind.is_resting_from(c.aim))
            duty = min(open_duties, key=lambda choice: choice[:2], default=None)
            if duty and not (is_busy and duty.aim == mind.choice.aim):
                self._robot.aim_at(duty.aim)
                mind.choice, errand = duty, self._carry_out(duty)
        conversation.requests.answer()
        return errand

    def _carry_out(self, duty: Choice) -> Errand:
        for _ in skill_for(self._mind, duty.aim):
            yield
            if self._mind.me.carrying:
                return (yield from errands.deliver(self._robot))
        return None
