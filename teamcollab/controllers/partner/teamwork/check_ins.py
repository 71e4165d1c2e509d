"""Asking a teammate before taking its share back."""

from collections.abc import Sequence
from functools import partial
from math import dist

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Choice, Rank
from teamcollab.controllers.partner.knowing.shares import Part, Share
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.talking.questions import Questions
from teamcollab.controllers.partner.teamwork.sharing import Sharing
from teamcollab.protocol.knowledge import NEVER

# A share's time and the wait for an answer come to under 45 s, the most that anyone is held up.
_PATIENCE_S = 25
_ANSWER_S = 12
_LAG_S = 4
_DOUBTED_S = 12
_SILENCE_S = 90
_AT_IT_M = 3


class CheckIns:
    def __init__(self, mind: Mind, questions: Questions, sharing: Sharing) -> None:
        self._mind, self._questions, self._sharing = mind, questions, sharing
        self._asked_by_others: dict[str | None, int] = {}
        """When another robot last checked in with each teammate."""

    def hear(self, messages: Sequence[cnl.Message]) -> None:
        asked = (each.to for each in messages if isinstance(each, cnl.CheckIn))
        self._asked_by_others |= dict.fromkeys(asked, self._mind.tick)

    def review(self, withheld: list[Part], choice: Choice) -> None:
        """`withheld` is the work that this robot would take up, were it not another's."""
        mind, questions = self._mind, self._questions
        for part in withheld:
            if (share := mind.shares.get(part)) is None:
                continue
            if self._is_at_it(part, share.owner):
                share.is_accepted, share.tick = True, mind.tick
            if not (questions.may_ask and self._is_due(share, choice)):
                continue
            question = cnl.CheckIn(part.room, part.number, to=share.owner)
            is_worn_out = share.reminders and not mind.trust.counts_on(share.owner)
            if is_worn_out or not questions.can_reach(share.owner, question):
                self._take_over(share)
            else:
                questions.ask(
                    share.owner, [question], _ANSWER_S, partial(self._settle, part, share)
                )

    def _is_due(self, share: Share, choice: Choice) -> bool:
        """While it has other work, it leaves a teammate who took a share and still speaks."""
        mind = self._mind
        if mind.since(self._asked_by_others.get(share.owner, NEVER)) < _ANSWER_S + _LAG_S:
            return False
        patience_s = _PATIENCE_S if mind.trust.counts_on(share.owner) else _DOUBTED_S
        if mind.since(share.tick) < patience_s * (1 + share.reminders) or choice.rank < Rank.USUAL:
            return False
        is_silent = mind.since(max(share.tick, self._sharing.spoke_at[share.owner])) > _SILENCE_S
        is_in_doubt = not (share.is_accepted and mind.trust.counts_on(share.owner))
        return choice.rank >= Rank.LATER or is_silent or is_in_doubt

    def _is_at_it(self, part: Part, owner: str) -> bool:
        mind, view = self._mind, self._mind.team.in_view.get(owner)
        if view is None:
            return False
        if view.working:
            return part in (Part(number=view.working), Part(mind.things.room_of(view.working)))
        place = mind.things.resting.get(part.number or 0)
        is_near = place and dist(place, (view.x, view.y)) < _AT_IT_M
        is_inside = part.room and part.room == mind.rules.map.room_at(view.x, view.y)
        return bool((is_near or is_inside) and mind.intentions.of(owner))

    def _settle(self, part: Part, share: Share, _: str | None, is_yes: bool | None) -> None:
        mind = self._mind
        if is_yes:
            if share.reminders:
                mind.trust.judge_promise(share.owner, is_kept=False)
            mind.shares[part] = Share(share.owner, mind.tick, reminders=share.reminders + 1)
        elif is_yes is False:
            self._sharing.release(share.owner, [part])
        elif mind.shares.get(part) is share and mind.since(share.tick) > _ANSWER_S:
            if share.is_accepted and mind.intentions.visited.get(part.room or 0) != share.owner:
                mind.trust.judge_promise(share.owner, is_kept=False)
            self._take_over(share)

    def _take_over(self, share: Share) -> None:
        """Whoever has let one part lie is not asked in turn about the others that are as old."""
        mind, owner = self._mind, share.owner
        parts = [each for each in mind.shares.of(owner) if mind.shares[each].tick <= share.tick]
        self._sharing.release(owner, parts)
        mind.voice.say(*(cnl.TakeOver(each.room, each.number, to=owner) for each in parts))
        mind.has_news = True
