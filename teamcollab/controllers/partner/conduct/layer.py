"""The layer itself: it stands between the partner's play and its seat."""

from collections.abc import Callable
from random import Random

from teamcollab.controllers.base import Controller
from teamcollab.controllers.partner.conduct.explaining.explainer import Explainer, owe_for_grounds
from teamcollab.controllers.partner.conduct.explaining.grounds import Grounds
from teamcollab.controllers.partner.conduct.ledger import Ledger
from teamcollab.controllers.partner.conduct.mouth import Mouth
from teamcollab.controllers.partner.conduct.pace.gait import Gait
from teamcollab.controllers.partner.conduct.pace.keyboard import Keyboard
from teamcollab.controllers.partner.conduct.pace.reflexes import Reflexes
from teamcollab.controllers.partner.conduct.pace.timing import FULL, pace_of
from teamcollab.controllers.partner.conduct.players.player import Player
from teamcollab.controllers.partner.conduct.scripted.director import Director
from teamcollab.controllers.partner.conduct.scripted.stage import Stage
from teamcollab.controllers.partner.options import Options
from teamcollab.protocol import Acted, Action, Event, Observation, Said, Say
from teamcollab.protocol.codecs import language_for

Turn = Callable[[Observation], list[Action]]


class Conduct:
    """With no option set, it only records acts: it changes nothing and draws no random number."""

    def __init__(self, controller: Controller, player: Player, grounds: Grounds) -> None:
        robot, rules = controller.robot, controller.scenario
        options: Options = controller.options
        pace, witness = pace_of(options), options.witness_of(robot, rules)
        rng = controller.rng if pace == FULL else Random(controller.rng.random())
        self._language = language_for(rules)
        self._ledger, self._mouth = Ledger(controller), Mouth(rules)
        self._gait = Gait(player, rules.speed_of(robot), pace.speed) if pace.speed < 1 else None
        self._reflexes = Reflexes(robot, player, pace.reaction_s, rng) if pace.reaction_s else None
        self._keyboard = self._explainer = self._director = None
        if pace.typing_s:
            self._keyboard = Keyboard(robot, self._language, pace.typing_s, rng)
        if options.explains != "usual":
            self._explainer = Explainer(robot, witness, options.explains, grounds)
        if options.has_script and witness:
            stage = Stage(rules, witness, player, self._mouth, self._ledger)
            self._director = Director(stage, options)
        self._player, self._is_new = player, True
        player.expect_lag(pace.reaction_s, pace.typing_s)

    def act(self, observation: Observation, turn: Turn) -> list[Action]:
        state = observation.state
        if self._keyboard:
            self._keyboard.glance(observation.events)
        noticed = self._reflexes.noticed(observation) if self._reflexes else observation
        if noticed is None:
            return []
        events = self._director.follow(noticed) if self._director else noticed.events
        taken_in = [each for each in events if self._takes_in(each, state.tick)]
        actions = turn(Observation(state, taken_in))
        self._is_new = False
        if self._reflexes:
            self._reflexes.hesitate(state.me, state.tick)
        if self._keyboard or self._explainer or self._director:
            actions = self._reworked(actions, observation)
        self._ledger.settle()
        return self._gait.slowed(actions, state.me) if self._gait else actions

    def _takes_in(self, event: Event, tick: int) -> bool:
        """Returns whether the ordinary play is to have it too."""
        if isinstance(event, Said) and not self._is_new:
            self._ledger.owe_for_talk(event)
            owe_for_grounds(self._ledger, event)
        if self._keyboard:
            self._keyboard.see(event, tick)
        if self._explainer:
            self._explainer.see(event)
        return not isinstance(event, Acted)

    def _reworked(self, actions: list[Action], observation: Observation) -> list[Action]:
        state, director = observation.state, self._director
        deeds: list[Action] = [each for each in actions if not isinstance(each, Say)]
        if director:
            deeds = director.direct(deeds)
        said = (self._language.decode(each.text) for each in actions if isinstance(each, Say))
        lines = [line for line in said if line]
        if self._keyboard:
            for line in lines:
                self._keyboard.add(line, state.tick)
            self._keyboard.strike(self._player.is_withdrawn)
            lines = self._keyboard.lines(state.tick, state.me.hearers)
        # After the typing, so that the levels do not differ in their timing too.
        if self._explainer:
            lines = [self._explainer.reword(line, state) for line in lines]
        for line in lines:
            self._mouth.add(director.censored(line) if director else line)
        return [*deeds, *self._mouth.flush(state.tick)]
