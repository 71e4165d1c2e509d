"""Speaking up when a colleague goes for an object that the pooled readings do not bear out."""

from teamcollab import cnl
from teamcollab.controllers.partner.hazards.colleagues import Colleagues
from teamcollab.controllers.partner.hazards.division import Division
from teamcollab.controllers.partner.hazards.group import Group
from teamcollab.controllers.partner.options import Initiative
from teamcollab.controllers.skills import Mind
from teamcollab.protocol import to_ticks

_UNLIKELY = 0.5
# Below this, an object that the group has yet to read is better left until it has.
_HASTY = 0.7
_THINKING_S = 7


class Objections:
    """It objects once, with its reason. A colleague that then insists has its way, and its help."""

    def __init__(
        self,
        mind: Mind,
        group: Group,
        colleagues: Colleagues,
        division: Division,
        initiative: Initiative,
    ) -> None:
        self._mind, self._group = mind, group
        self._colleagues, self._division = colleagues, division
        self._only_informs = initiative == "follows"
        self._raised: dict[tuple[str, int], int] = {}
        self._overruled: set[tuple[str, int]] = set()

    def hear(self, speaker: str, message: cnl.Message, tick: int) -> None:
        if isinstance(message, cnl.Belief) and message.to and speaker in self._group.members:
            self._raised.setdefault((message.to, message.object), tick)
        elif isinstance(message, cnl.No | cnl.NeedHelp):
            for (name, number), raised_at in self._raised.items():
                waited = tick - raised_at > to_ticks(_THINKING_S)
                insists = (
                    not waited
                    if isinstance(message, cnl.No)
                    else waited and message.object in (None, number)
                )
                if name == speaker and insists:
                    self._overruled.add((name, number))

    def stands(self, name: str, number: int) -> bool:
        """Whether this robot would rather not help a colleague with an object."""
        is_theirs = self._colleagues.get(name) is not None
        return is_theirs and (name, number) not in self._overruled and self._is_unlikely(number)

    def raise_any(self) -> None:
        mind, picture = self._mind, self._mind.picture
        for name in [each.name for each in self._colleagues if each.name in picture.me.hearers]:
            view = picture.others.get(name)
            number = (view and view.carrying) or mind.teammates.mates[name].collecting
            if not number or (name, number) in self._raised or number in picture.collected:
                continue
            is_hasty = (
                number in picture.resting and not self._only_informs and self._is_hasty(number)
            )
            if (is_hasty or self._is_unlikely(number)) and self._group.is_nearest_voice(name):
                self._raised[name, number] = picture.tick
                mind.say(mind.belief(number, name))
                if not self._only_informs:
                    mind.say(cnl.LeaveObject(number, to=name))
                if is_hasty and not self._is_unlikely(number):
                    mind.say(cnl.Explain("uncertain", to=name))

    def _is_unlikely(self, number: int) -> bool:
        beliefs = self._mind.beliefs
        return bool(beliefs.readings(number)) and beliefs.danger(number) < _UNLIKELY

    def _is_hasty(self, number: int) -> bool:
        beliefs, division = self._mind.beliefs, self._division
        return (
            self._mind.picture.room_of[number] in division.rooms
            and 0 < len(beliefs.readings(number)) <= len(self._group.members) / 2
            and beliefs.danger(number) < _HASTY
            and not division.is_time_short
        )
