"""Walking below top speed, except to keep up with a teammate."""

from dataclasses import replace

from teamcollab.controllers.partner.conduct.players.player import Player
from teamcollab.protocol import Action, Drive, GoTo, OwnStatus


class Gait:
    def __init__(self, player: Player, top_speed: float, share: float) -> None:
        self._player, self._top_speed = player, top_speed
        self._stroll = round(top_speed * share, 3)
        self._limit: float | None = self._stroll
        self._journey: GoTo | None = None
        player.expect_speed(self._stroll)

    def slowed(self, actions: list[Action], me: OwnStatus) -> list[Action]:
        limit = None if self._player.is_keeping_up else self._stroll
        if limit != self._limit:
            self._limit = limit
            self._player.expect_speed(limit or self._top_speed)
            has_move = any(isinstance(action, GoTo | Drive) for action in actions)
            if self._journey and me.destination and not has_move:
                actions = [self._journey, *actions]
        return [self._limited(each) if isinstance(each, GoTo) else each for each in actions]

    def _limited(self, journey: GoTo) -> GoTo:
        self._journey = journey
        return replace(journey, speed=self._limit)
