"""What every step of a script needs: the moment, the witness, and the means to reach them."""

from collections.abc import Callable
from math import dist

from teamcollab.controllers.partner.conduct.ledger import Ledger
from teamcollab.controllers.partner.conduct.mouth import Mouth
from teamcollab.controllers.partner.conduct.pace.keyboard import Line
from teamcollab.controllers.partner.conduct.players.player import Player
from teamcollab.controllers.partner.conduct.scripted.walker import Walker
from teamcollab.physics import Point
from teamcollab.protocol import STOP, TICKS_PER_SECOND, Action, Rules, State
from teamcollab.protocol.knowledge import NEVER

_AGAIN_S = 2.5
_WELL_IN_RANGE = 0.6
# It looks for its witness for this long, then works for a while, and so on.
_SEEKING_S, _WORKING_S = 120, 30

Steering = list[Action] | None
"""The actions of a step that has taken the robot's wheels and hands; None if it has not."""


class Stage:
    state: State

    def __init__(
        self, rules: Rules, witness: str, player: Player, mouth: Mouth, ledger: Ledger
    ) -> None:
        self.rules, self.witness, self.player, self.ledger = rules, witness, player, ledger
        self.known = player.known
        self.walker = Walker(rules, witness)
        self._mouth = mouth
        self._told_at = NEVER

    @property
    def here(self) -> Point:
        return self.state.me.x, self.state.me.y

    @property
    def is_heard(self) -> bool:
        return self.witness in self.state.me.hearers

    @property
    def is_free(self) -> bool:
        """Whether it could walk off without letting a load or a teammate down."""
        me = self.state.me
        return not (me.carrying or me.handling or self.player.is_keeping_up)

    def since(self, tick: int) -> float:
        return (self.state.tick - tick) / TICKS_PER_SECOND

    def say(self, line: Line, words: str | None = None) -> None:
        self._told_at = self.state.tick
        self._mouth.announce(line, words, self.state.tick)

    def tell(
        self, line: Callable[[], Line], overdue_s: float, words: str | None = None
    ) -> Steering:
        """Call on every turn until the log shows that the witness has heard it."""
        if self.is_heard:
            if self.since(self._told_at) >= _AGAIN_S:
                self.say(line(), words)
            return self.keep_near() if overdue_s < _SEEKING_S else None
        is_time = overdue_s % (_SEEKING_S + _WORKING_S) < _SEEKING_S
        return self.keep_near() if is_time else None

    def keep_near(self) -> Steering:
        """On a short radio, get within earshot and stay there, so that a line comes on time."""
        radio, place = self.rules.radio_of(self.known.robot), self.walker.sees
        if radio is None or not (self.is_free and self.known.has_radio):
            return None
        if not self.is_heard or (place and dist(place, self.here) > _WELL_IN_RANGE * radio):
            return self.walker.seek(self.state)
        self.walker.rest()
        return [STOP] if self.state.me.destination else []

    def note_heard(self) -> None:
        self._told_at = NEVER
