"""The layer itself: it stands between the partner's play and its seat."""

from collections.abc import Callable
from random import Random

from teamcollab.controllers.base import Controller
from teamcollab.controllers.partner.conduct.pace.gait import Gait
from teamcollab.controllers.partner.conduct.pace.keyboard import Keyboard
from teamcollab.controllers.partner.conduct.pace.reflexes import Reflexes
from teamcollab.controllers.partner.conduct.pace.timing import FULL, pace_of
from teamcollab.controllers.partner.conduct.players.player import Player
from teamcollab.protocol import Action, Observation, Say
from teamcollab.protocol.codecs import language_for

Turn = Callable[[Observation], list[Action]]


class Conduct:
    """With no option set, it changes nothing and draws no random number."""

    def __init__(self, controller: Controller, player: Player) -> None:
        robot, scenario = controller.robot, controller.scenario
        pace = pace_of(controller.options)
        self._is_plain = pace == FULL
        rng = controller.rng if self._is_plain else Random(controller.rng.random())
        self._language = language_for(scenario)
        self._gait = Gait(player, scenario.speed_of(robot), pace.speed) if pace.speed < 1 else None
        self._reflexes = Reflexes(robot, player, pace.reaction_s, rng) if pace.reaction_s else None
        self._keyboard = Keyboard(self._language, pace.typing_s, rng) if pace.typing_s else None
        player.expect_lag(pace.reaction_s + pace.typing_s)

    def act(self, observation: Observation, turn: Turn) -> list[Action]:
        if self._is_plain:
            return turn(observation)
        state = observation.state
        noticed = self._reflexes.noticed(observation) if self._reflexes else observation
        if noticed is None:
            return []
        actions = turn(noticed)
        if self._reflexes:
            self._reflexes.hesitate(state.me, state.tick)
        if self._gait:
            actions = self._gait.slowed(actions, state.me)
        return self._typed(self._keyboard, noticed, actions) if self._keyboard else actions

    def _typed(
        self, keyboard: Keyboard, noticed: Observation, actions: list[Action]
    ) -> list[Action]:
        state, language = noticed.state, self._language
        for event in noticed.events:
            keyboard.see(event)
        for action in actions:
            if isinstance(action, Say):
                keyboard.add(language.decode(action.text) or (), state.tick)
        lines = keyboard.lines(state.tick, state.me.hearers)
        deeds = [action for action in actions if not isinstance(action, Say)]
        return [*deeds, *(Say(language.encode(line)) for line in lines)]
