"""The partner on the hazards task, as the layer sees it."""

from teamcollab.controllers.partner.conduct.players.player import Player
from teamcollab.controllers.skills import Member


class HazardsPlayer(Player):
    def __init__(self, member: Member) -> None:
        self._member, self._mind, self._picture = member, member.mind, member.picture

    @property
    def work(self) -> object:
        status = self._member.current.status
        return None if status.activity in ("waiting", "finished") else status

    @property
    def is_keeping_up(self) -> bool:
        return self._member.helping.escort is not None

    def pause(self, until: int) -> None:
        self._member.paused_until = max(self._member.paused_until, until)

    def expect_speed(self, speed: float) -> None:
        self._picture.scenario = self._picture.scenario.model_copy(update={"max_speed": speed})

    def expect_lag(self, seconds: float) -> None:
        self._mind.delay_s += seconds
