"""The partner on a task with kinds of things, as the layer sees it."""

from teamcollab.controllers.partner import aims
from teamcollab.controllers.partner.conduct.players.player import Player
from teamcollab.controllers.partner.mind import Mind


class DeliveryPlayer(Player):
    def __init__(self, mind: Mind) -> None:
        self._mind = mind

    @property
    def work(self) -> object:
        aim = self._mind.choice.aim
        if isinstance(aim, aims.Search):
            return aims.Search, aim.patch.room
        return None if isinstance(aim, aims.Rest) else aim

    @property
    def is_keeping_up(self) -> bool:
        return isinstance(self._mind.choice.aim, aims.Assist | aims.Join)

    def pause(self, until: int) -> None:
        self._mind.held_until = max(self._mind.held_until, until)

    def expect_speed(self, speed: float) -> None:
        self._mind.speed = speed
