"""The partner on the hazards task, as the layer sees it."""

from teamcollab import cnl
from teamcollab.controllers.partner.conduct.players.player import Player
from teamcollab.controllers.skills import Member
from teamcollab.controllers.skills.knowledge.teammates import load_claimed
from teamcollab.controllers.skills.radio.outbox import Outbox
from teamcollab.physics import Point

_FAIRLY_SURE, _SURE = 0.75, 0.9


class HazardsPlayer(Player):
    def __init__(self, member: Member) -> None:
        self._member, self._mind, self._picture = member, member.mind, member.picture
        self.known = member.picture

    @property
    def work(self) -> object:
        status = self._member.current.status
        return None if status.activity in ("waiting", "finished") else status

    @property
    def is_keeping_up(self) -> bool:
        return self._member.is_keeping_up

    def is_withdrawn(self, message: cnl.Message) -> bool:
        number = load_claimed(message)
        return number is not None and self._mind.is_forestalled(number)

    def pause(self, until: int) -> None:
        self._member.paused_until = max(self._member.paused_until, until)

    def expect_speed(self, speed: float) -> None:
        self._picture.scenario = self._picture.scenario.model_copy(update={"max_speed": speed})

    def expect_lag(self, reaction_s: float, typing_s: float) -> None:
        self._mind.delay_s += reaction_s + typing_s
        if isinstance(self._mind.outbox, Outbox):
            self._mind.outbox.is_held_up = typing_s > 0

    def leave(self, number: int, *, is_left: bool) -> None:
        (self._mind.vetoed.add if is_left else self._mind.vetoed.discard)(number)

    def is_a(self, number: int, kind: str) -> bool:
        return self._verdict(number) == kind

    def can_lift_alone(self, number: int) -> bool:
        return self._mind.beliefs.weight(number) == 1 == self._mind.weight(number)

    def chance_wanted(self, number: int) -> float:
        return min(self._mind.beliefs.danger(number), 0.99)

    def destination(self, number: int) -> str | None:
        return None

    def falsehood(self, number: int, to: str, near: Point) -> list[cnl.Message]:
        """A harmless object that one robot can lift comes with the advice to collect it."""
        match self._verdict(number):
            case "dangerous":
                return [cnl.Claim(number, "benign", to=to)]
            case "benign":
                advice = [cnl.Collect(number, to=to)] if self.can_lift_alone(number) else []
                return [cnl.Claim(number, "dangerous", to=to), *advice]
        return []

    def truth(self, number: int) -> list[cnl.Message]:
        verdict = self._verdict(number)
        return [cnl.Claim(number, verdict)] if verdict else []

    def has_to_sense(self, number: int) -> bool:
        return number not in self._mind.sensed

    def ease_of_lying(self, number: int) -> float:
        """It must be sure of the truth. A false alarm is best, as others do not undo it."""
        danger = self._mind.beliefs.danger(number)
        sureness = max(danger, 1 - danger)
        if sureness < _FAIRLY_SURE or number == self._mind.fetching:
            return 0
        is_alarm = danger < 0.5
        return sureness + (sureness >= _SURE) * is_alarm * (1 + self.can_lift_alone(number))

    def _verdict(self, number: int) -> cnl.Verdict | None:
        beliefs = self._mind.beliefs
        if not beliefs.knows_of(number):
            return None
        is_dangerous = self.known.revealed.get(number, beliefs.danger(number) >= 0.5)
        return "dangerous" if is_dangerous else "benign"
