"""Asking the team before voting to finish with work left."""

from collections.abc import Sequence

from teamcollab import cnl
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.talking.facts import work_left
from teamcollab.controllers.partner.talking.questions import Questions
from teamcollab.protocol.knowledge import NEVER

_ANSWER_S = 10
_AFTER_ASKING_S = 3
_GOING_ON_S = 60


class Ending:
    def __init__(self, mind: Mind, questions: Questions) -> None:
        self._mind, self._questions = mind, questions
        self._agreed_at = self._goes_on_until = NEVER

    def hear(self, speaker: str, messages: Sequence[cnl.Message]) -> None:
        for message in (each for each in messages if each.to in (None, self._mind.robot)):
            if isinstance(message, cnl.RetractEnd):
                self._settle(speaker, is_yes=False)
            elif isinstance(message, cnl.AskFinish):
                self._agreed_at = self._mind.tick  # The team has been asked, and once will do.

    def may_vote(self) -> bool:
        """For a robot that can do no more."""
        mind, questions = self._mind, self._questions
        if mind.is_asked_to_finish:
            return True
        if mind.tick < self._goes_on_until:
            return False
        if mind.me.voted or self._agreed_at >= mind.busy_at:
            return True
        if not ((left := work_left(mind)) and questions.can_reach(None, cnl.AskFinish())):
            return True
        if self._is_a_teammate_at_work():
            return False
        if questions.may_ask and mind.since(mind.quiet_until) > _AFTER_ASKING_S:
            mind.next_call = max(mind.next_call, mind.after(2 * _ANSWER_S))
            questions.ask(None, [*left[:3], cnl.AskFinish()], _ANSWER_S, self._settle)
        return False

    def _is_a_teammate_at_work(self) -> bool:
        """It would be rude to talk of finishing to one who has just taken on what is left."""
        team, status = self._mind.team, self._mind.things.status
        numbers = (claim.number for claim in team.rival_claims() if claim.number and claim.verb)
        is_in_hand = any(status.get(number) in ("resting", "carried") for number in numbers)
        return is_in_hand and not team.have_all_voted

    def _settle(self, _: str | None, is_yes: bool | None) -> None:
        mind = self._mind
        if is_yes is False:
            self._agreed_at, self._goes_on_until = NEVER, mind.after(_GOING_ON_S)
        else:
            self._agreed_at = mind.tick
