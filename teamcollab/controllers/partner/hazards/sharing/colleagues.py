"""All the teammates that work apart from the group, and what is theirs."""

from collections.abc import Iterator

from teamcollab import cnl
from teamcollab.controllers.partner.hazards.sharing.colleague import Colleague
from teamcollab.controllers.partner.hazards.sharing.group import Group
from teamcollab.controllers.partner.hazards.sharing.shares import Share, claimed_by, given_by
from teamcollab.controllers.partner.options import Options
from teamcollab.controllers.skills import Mind
from teamcollab.protocol.knowledge import NEVER


class Colleagues:
    def __init__(self, mind: Mind, group: Group, options: Options) -> None:
        self._mind, self._group, self._options = mind, group, options
        self._known = {n: Colleague(n, mind, options) for n in group.eligible if n != mind.robot}
        self._asked_else_at = NEVER

    def __iter__(self) -> Iterator[Colleague]:
        grouped = self._group.grouped
        return (each for name, each in self._known.items() if name not in grouped)

    def get(self, name: str) -> Colleague | None:
        return None if name in self._group.grouped else self._known.get(name)

    def busy(self) -> list[str]:
        """Those that have work of their own, or have set off for some without a word."""
        return [each.name for each in self if each.share or each.track.has_set_off]

    def holder(self, share: Share) -> Colleague | None:
        return next((each for each in self if each.holds(share)), None)

    def has_eyes_on(self, number: int) -> bool:
        return any(
            each.track.beside == number or each.holds(Share("load", number)) for each in self
        )

    def hear(self, speaker: str, message: cnl.Message, tick: int) -> None:
        """Follow what is said by them and to them, by this robot too."""
        if isinstance(message, cnl.WithGroup) and speaker in self._known:
            self._known[speaker] = Colleague(speaker, self._mind, self._options)
        if addressee := self.get(message.to or ""):
            if share := given_by(message):
                if share.number <= self._greatest(share):
                    addressee.give(share, tick)
            elif isinstance(message, cnl.NeedHelp):
                addressee.note_call(tick)
            elif isinstance(message, cnl.LeaveObject):
                addressee.leave_load(message.object)
            elif isinstance(message, cnl.CheckIn):
                addressee.checked_at = tick
            elif isinstance(message, cnl.TakeOver) and addressee.share:
                is_meant = addressee.share.subject == (message.room, message.object)
                if is_meant:
                    addressee.take_back()
        if speaker in self._group.grouped:
            if isinstance(message, cnl.Correction):
                # The advice to collect it goes with the report.
                for each in self:
                    each.leave_load(message.object)
            if isinstance(message, cnl.NeedHelp | cnl.LeaveObject | cnl.AskFindings):
                self._asked_else_at = tick
            return
        if speaker not in self._known and (claim := claimed_by(message)) and claim.kind == "room":
            self._known[speaker] = Colleague(speaker, self._mind, self._options)
        if colleague := self.get(speaker):
            # A bare "yes" answers whatever was asked last.
            is_ours = self._asked_else_at < max(colleague.offered_at, colleague.checked_at)
            is_to_group = message.to in self._group.members if message.to else is_ours
            colleague.hear(message, tick, is_to_group=is_to_group)

    def note_unheard(self, message: cnl.Message) -> None:
        """An offer that did not reach its hearer binds nobody."""
        colleague = self.get(message.to or "")
        if colleague and colleague.offer and colleague.offer == given_by(message):
            colleague.withdraw_offer()

    def watch(self, open_rooms: list[int]) -> None:
        for colleague in self:
            colleague.watch(open_rooms)

    def _greatest(self, share: Share) -> int:
        return (
            len(self._mind.picture.rooms) if share.kind == "room" else self._mind.scenario.objects
        )
