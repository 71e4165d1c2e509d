"""Saying how far a teammate is trusted, and why."""

from teamcollab import cnl
from teamcollab.controllers.partner.hazards.believing.weighing import WeighedBeliefs
from teamcollab.controllers.partner.hazards.sharing.colleagues import Colleagues
from teamcollab.controllers.partner.options import Options
from teamcollab.controllers.skills import Mind
from teamcollab.protocol import to_ticks

_TRUSTED, _DOUBTED = 0.75, 0.4
_ENOUGH_COMPARED = 3
_MOST_NAMED = 5
_WHY_S = 30


class TrustTalk:
    def __init__(
        self, mind: Mind, beliefs: WeighedBeliefs, colleagues: Colleagues, options: Options
    ) -> None:
        self._mind, self._beliefs, self._colleagues = mind, beliefs, colleagues
        self._options = options
        self._spoke_of: dict[str, tuple[str | None, int]] = {}
        """For each asker, the teammate that "why?" would be about, and until when.

        It is None where another of the group gave the answer.
        """

    def is_asked_why(self, asker: str, message: cnl.Message) -> bool:
        """Whether this asks for the reason behind the last answer on trust."""
        _, until = self._spoke_of.get(asker, ("", -1))
        is_why = isinstance(message, cnl.AskWhy) and message.object is None
        if not is_why and cnl.kind_of(message).request:
            self._spoke_of.pop(asker, None)
        return is_why and self._mind.picture.tick <= until

    def leave_to_another(self, asker: str) -> None:
        self._spoke_of[asker] = None, self._mind.picture.tick + to_ticks(_WHY_S)

    def reason(self, asker: str) -> list[cnl.Message]:
        name, _ = self._spoke_of[asker]
        if name is None:
            return []
        return [self._statement(name, asker), cnl.TrustReason(self._grounds(name), to=asker)]

    def answer(self, asker: str, question: cnl.AskTrust | cnl.AskWhomTrusted) -> list[cnl.Message]:
        """The least trusted come first, and a doubt comes with its reason."""
        mind = self._mind
        if isinstance(question, cnl.AskTrust):
            names = [question.robot or asker]
        else:
            others = sorted(mind.teammates.mates, key=lambda name: name != asker)
            names = sorted(others, key=lambda name: min(self._level(name), _TRUSTED))[:_MOST_NAMED]
            names = [mind.robot] * (self._level(mind.robot) < _TRUSTED) + names
        if names[0] not in mind.scenario.robot_names:
            return [cnl.Refuse("unspecified", to=asker)]
        self._spoke_of[asker] = names[0], mind.picture.tick + to_ticks(_WHY_S)
        is_doubted = self._level(names[0]) < _TRUSTED
        first = self.reason(asker) if is_doubted else [self._statement(names[0], asker)]
        return [*first, *(self._statement(name, asker) for name in names[1:])]

    def _statement(self, name: str, asker: str) -> cnl.Message:
        level = self._level(name)
        if name == self._mind.robot:
            return cnl.Sensor("good" if level >= _TRUSTED else "poor", to=asker)
        degree: cnl.TrustDegree = (
            "high" if level >= _TRUSTED else "some" if level >= _DOUBTED else "low"
        )
        return cnl.Trust(degree, None if name == asker else name, to=asker)

    def _level(self, name: str) -> float:
        """One that breaks its promises is trusted no further for its good readings."""
        level, colleague = self._beliefs.standing(name).level, self._colleagues.get(name)
        return min(level, colleague.dependability) if colleague and colleague.broken else level

    def _grounds(self, name: str) -> cnl.TrustGrounds:
        if not self._options.learns_trust:
            return "fixed"
        colleague, level = self._colleagues.get(name), self._level(name)
        right, wrong, compared = self._record(name)
        if level < self._beliefs.standing(name).level and level < _TRUSTED:
            return "broken"
        if level < min(_TRUSTED, self._options.trust_level) and wrong + compared:
            return "proved_wrong" if wrong and wrong >= right / 2 else "disagrees"
        if level >= self._options.trust_level or level >= _TRUSTED:
            if right > 2 * wrong:
                return "proved_right"
            if compared >= _ENOUGH_COMPARED:
                return "agrees"
            if colleague and colleague.kept:
                return "kept"
        return "untested"

    def _record(self, name: str) -> tuple[int, int, int]:
        """How many of its verdicts proved right, proved wrong, and can be set beside another's."""
        revealed = self._mind.picture.revealed
        right = wrong = compared = 0
        for number in range(1, self._mind.scenario.objects + 1):
            verdicts = {source: verdict for source, verdict, _ in self._beliefs.verdicts(number)}
            if name in verdicts and number in revealed:
                is_right = (verdicts[name] == "dangerous") == revealed[number]
                right, wrong = right + is_right, wrong + (not is_right)
            compared += name in verdicts and len(verdicts) > 1
        return right, wrong, compared
