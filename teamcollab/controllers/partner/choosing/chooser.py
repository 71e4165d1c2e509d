"""Picks the most pressing aim, and keeps to the present one unless another is clearly better."""

from math import inf

from teamcollab.controllers.partner.aims import Assist, Choice, Deliver, Rank, Rest, Search, Tackle
from teamcollab.controllers.partner.choosing.duties import duties
from teamcollab.controllers.partner.choosing.spare import long_shots, remedies, second_bests
from teamcollab.controllers.partner.choosing.work import Planner
from teamcollab.controllers.partner.knowing.recipes import Recipes
from teamcollab.controllers.partner.mind import Mind
from teamcollab.protocol.knowledge import NEVER

_STEADINESS_M = 6
_BETWEEN_SWEEPS_S = 30
_HOPELESS_FAILURES = 3


class Chooser:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._alone = Recipes(mind.rules, [mind.robot])
        self._swept_at = NEVER
        self.plan: Planner | None = None
        """The last look at what there is to do."""

    def choose(self) -> Choice:
        mind = self._mind
        if mind.me.carrying:
            mind.busy_at = mind.tick
            return Choice(Rank.LOAD, 0, Deliver(mind.me.carrying))
        plan = self.plan = Planner(mind)
        choices = [*(() if mind.is_alone else duties(plan)), *remedies(plan), *plan.choices()]
        best = self._best(choices)
        if best.rank >= Rank.WAITING:
            best = self._best([*choices, *long_shots(plan), *second_bests(plan, self._alone)])
        if best.rank < Rank.WAITING and mind.failures[best.aim] < _HOPELESS_FAILURES:
            is_only_asking = (
                isinstance(best.aim, Tackle) and mind.unanswered and not mind.me.working
            )
            mind.busy_at = mind.busy_at if is_only_asking else mind.tick
        if isinstance(best.aim, Search):
            self._swept_at = mind.tick
        elif isinstance(best.aim, Rest) and not plan.withheld:
            self._sweep_again()
        return best

    def _best(self, choices: list[Choice]) -> Choice:
        mind = self._mind

        def order(choice: Choice) -> tuple[int, float]:
            is_steady = choice.aim == mind.choice.aim and choice.rank not in (
                Rank.CALL,
                Rank.WAITING,
            )
            return choice.rank, choice.cost - _STEADINESS_M * is_steady

        allowed = (
            choice
            for choice in choices
            if choice.cost < inf and not self._is_given_up(choice)
            if choice.rank == Rank.LOAD or not mind.is_resting_from(choice.aim)
        )
        return min(allowed, key=order, default=Choice(Rank.IDLE, 0, Rest()))

    def _is_given_up(self, choice: Choice) -> bool:
        """Whether it takes a helper who was waited for in vain, and who is still not there."""
        mind, aim = self._mind, choice.aim
        if not isinstance(aim, Tackle | Assist) or choice.rank == Rank.LOAD:
            return False
        absent, place = (
            mind.team.lacking.get(aim.number or 0),
            mind.things.resting.get(aim.number or 0),
        )
        if not (absent and place) or absent & {*mind.team.near(place, mind.rules.strength_radius)}:
            return False
        effort = mind.things.effort(aim.number, aim.verb) if isinstance(aim, Tackle) else None
        return not (effort and mind.can(effort))

    def _sweep_again(self) -> None:
        """Things appear, doors open, and teammates do not say all that they do."""
        mind = self._mind
        is_explained = mind.things.is_all_found or any(patch.room for patch in mind.survey.fresh)
        is_informed = is_explained and mind.is_in_touch
        if mind.since(self._swept_at) > (_BETWEEN_SWEEPS_S if is_informed else 2):
            self._swept_at = mind.tick
            mind.survey.start_again()
