"""Speaking up when a colleague goes for an object that the pooled readings do not bear out."""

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
_THINKING_S = 7


class Objections:
    """It objects once, with its reason. A colleague that then insists has its way, and its help."""

    def __init__(
        self,
        mind: Mind,
        group: Group,
        colleagues: Colleagues,
        division: Division,
        route: Route,
    ) -> None:
        self._mind, self._group = mind, group
        self._colleagues, self._division = colleagues, division
        self._route = route
        self._raised: dict[tuple[str, int], int] = {}
        self._unanswered: set[tuple[str, int]] = set()
        self._overruled: set[tuple[str, int]] = set()

    def hear(self, speaker: str, message: cnl.Message, tick: int) -> None:
        if isinstance(message, cnl.LeaveObject) and message.to and speaker in self._group.members:
            self._note((message.to, message.object), tick)
        for case, raised_at in self._raised.items():
            if case[0] != speaker:
                continue
            has_thought = tick - raised_at > to_ticks(_THINKING_S)
            if (
                isinstance(message, cnl.NeedHelp)
                and has_thought
                and message.object in (None, case[1])
            ):
                self._overruled.add(case)
            elif isinstance(message, cnl.Yes | cnl.No) and case in self._unanswered:
                self._unanswered.discard(case)
                if isinstance(message, cnl.No):
                    self._overruled.add(case)

    def stands(self, name: str, number: int) -> bool:
        """Whether this robot would rather not help a colleague with an object."""
        is_theirs = self._colleagues.get(name) is not None
        return is_theirs and (name, number) not in self._overruled and self._is_unlikely(number)

    def raise_any(self) -> None:
        mind, picture = self._mind, self._mind.picture
        only_informs = self._group.initiative == "follows"
        for name in [each.name for each in self._colleagues if each.name in picture.me.hearers]:
            view = picture.others.get(name)
            number = (view and view.carrying) or mind.teammates.mates[name].collecting
            if not number or number in picture.collected or not self._is_due(name, number):
                continue
            is_unlikely = self._is_unlikely(number)
            is_hasty = number in picture.resting and not only_informs and self._is_hasty(number)
            if (is_hasty or is_unlikely) and self._group.is_nearest_voice(name):
                self._note((name, number), picture.tick)
                mind.say(mind.belief(number, name))
                if not only_informs:
                    mind.say(cnl.LeaveObject(number, to=name))
                if not is_unlikely:
                    mind.say(cnl.Explain("uncertain"))

    def _note(self, case: tuple[str, int], tick: int) -> None:
        if case not in self._raised:
            self._raised[case] = tick
            self._unanswered.add(case)
        elif tick - self._raised[case] > to_ticks(_THINKING_S + self._mind.delay_s):
            self._unanswered.discard(case)

    def _is_due(self, name: str, number: int) -> bool:
        """One that lifts the object without a word may not have noticed, and is told again."""
        case, picture = (name, number), self._mind.picture
        if case not in self._raised:
            return True
        is_late = picture.tick - self._raised[case] > to_ticks(_THINKING_S + self._mind.delay_s)
        is_lifted = picture.carrier(number) == name
        return is_late and is_lifted and case in self._unanswered - self._overruled

    def _is_unlikely(self, number: int) -> bool:
        beliefs = self._mind.beliefs
        return bool(beliefs.readings(number)) and beliefs.danger(number) < _UNLIKELY

    def _is_hasty(self, number: int) -> bool:
        beliefs, division = self._mind.beliefs, self._division
        return (
            self._mind.picture.room_of[number] in self._route.rooms
            and 0 < len(beliefs.readings(number)) <= len(self._group.members) / 2
            and beliefs.danger(number) < _HASTY
            and not division.is_time_short
        )
