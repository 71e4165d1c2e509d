"""Speaking up when a colleague goes for an object that the pooled readings do not bear out."""

from dataclasses import dataclass

from teamcollab import cnl
from teamcollab.controllers.partner.hazards.sharing.colleagues import Colleagues
from teamcollab.controllers.partner.hazards.sharing.division import Division
from teamcollab.controllers.partner.hazards.sharing.group import Group
from teamcollab.controllers.partner.hazards.sharing.route import Route
from teamcollab.controllers.skills import Mind
from teamcollab.protocol import to_ticks

_UNLIKELY = 0.5
# Below this, an object that the group has yet to read is better left until it has.
_HASTY = 0.7
_THINKING_S = 6


@dataclass(slots=True)
class _Objection:
    raised_at: int
    is_firm: bool
    """Whether the object seemed benign, and not merely in doubt."""
    is_answered: bool = False
    is_overruled: bool = False
    is_repeated: bool = False


class Objections:
    """It objects with its reason. A colleague that then insists has its way, and its help."""

    def __init__(
        self, mind: Mind, group: Group, colleagues: Colleagues, division: Division, route: Route
    ) -> None:
        self._mind, self._picture, self._group = mind, mind.picture, group
        self._colleagues, self._division, self._route = colleagues, division, route
        self._raised: dict[tuple[str, int], _Objection] = {}

    def hear(self, speaker: str, message: cnl.Message, tick: int) -> None:
        if isinstance(message, cnl.LeaveObject) and message.to and speaker in self._group.members:
            if speaker != self._mind.robot:
                self._note(message.to, message.object)
        elif isinstance(message, cnl.NeedHelp | cnl.Yes | cnl.No):
            for (name, number), objection in self._raised.items():
                if name != speaker:
                    continue
                if isinstance(message, cnl.NeedHelp):
                    has_thought = tick - objection.raised_at > to_ticks(_THINKING_S)
                    objection.is_overruled |= has_thought and message.object in (None, number)
                elif not objection.is_answered and tick - objection.raised_at < to_ticks(
                    4 * _THINKING_S
                ):
                    objection.is_answered = True
                    objection.is_overruled |= isinstance(message, cnl.No)

    def stands(self, name: str, number: int) -> bool:
        """Whether this robot would rather not help a colleague with an object."""
        objection = self._raised.get((name, number))
        is_overruled = objection is not None and objection.is_overruled
        return bool(self._colleagues.get(name)) and not is_overruled and self._is_unlikely(number)

    def raise_any(self) -> None:
        mind, picture = self._mind, self._picture
        for name in [each.name for each in self._colleagues if each.name in picture.me.hearers]:
            view = picture.others.get(name)
            number = (view and view.carrying) or mind.teammates.mates[name].collecting
            if number and self._is_due(name, number) and self._group.is_nearest_voice(name):
                self._note(name, number)
                mind.say(mind.belief(number, name))
                if self._group.initiative != "follows":
                    mind.say(cnl.LeaveObject(number, to=name))
                if not self._is_unlikely(number):
                    mind.say(cnl.Explain("uncertain"))

    def _note(self, name: str, number: int) -> None:
        before = self._raised.get((name, number))
        self._raised[name, number] = _Objection(
            self._picture.tick,
            is_firm=self._is_unlikely(number),
            is_overruled=bool(before and before.is_firm and before.is_overruled),
            is_repeated=bool(before and before.is_firm),
        )

    def _is_due(self, name: str, number: int) -> bool:
        """One that lifts the object without a word may not have noticed, and is told once more."""
        picture, last = self._picture, self._raised.get((name, number))
        if number in picture.collected:
            return False
        if last is None:
            return self._is_unlikely(number) or self._is_hasty(number)
        if last.is_repeated or not self._is_unlikely(number):
            return False
        is_late = picture.tick - last.raised_at > to_ticks(_THINKING_S + self._mind.delay_s)
        is_unnoticed = not last.is_answered and picture.carrier(number) == name
        return is_late and (is_unnoticed or not last.is_firm)

    def _is_unlikely(self, number: int) -> bool:
        beliefs = self._mind.beliefs
        return bool(beliefs.readings(number)) and beliefs.danger(number) < _UNLIKELY

    def _is_hasty(self, number: int) -> bool:
        beliefs = self._mind.beliefs
        return (
            self._group.initiative != "follows"
            and number in self._picture.resting
            and self._picture.room_of[number] in self._route.rooms
            and 0 < len(beliefs.readings(number)) <= len(self._group.members) / 2
            and beliefs.danger(number) < _HASTY
            and not self._division.is_time_short
        )
