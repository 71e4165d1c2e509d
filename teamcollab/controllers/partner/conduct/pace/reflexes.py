"""The moment that a person takes to get going, to take in a request, and to begin new work."""

from random import Random

from teamcollab import cnl
from teamcollab.controllers.partner.conduct.pace.timing import about
from teamcollab.controllers.partner.conduct.players.player import Player
from teamcollab.protocol import Event, Heard, Observation, OwnStatus, to_ticks
from teamcollab.protocol.knowledge import NEVER

_FIRST_REACTIONS = 2.5
"""How many reaction times the first look around takes."""
_WHEN_ALERT = 0.4
_STRIDE_S = 4
"""It hesitates no more often than this, so that changing its mind does not root it to the spot."""


class Reflexes:
    def __init__(self, robot: str, player: Player, reaction_s: float, rng: Random) -> None:
        self._robot, self._player, self._reaction_s, self._rng = robot, player, reaction_s, rng
        self._starts_at = about(_FIRST_REACTIONS * reaction_s, rng)
        self._unnoticed: list[tuple[int, Event]] = []
        self._work: object = None
        self._hesitated_at = self._starts_at
        self._read_by: dict[str, int] = {}

    def noticed(self, observation: Observation) -> Observation | None:
        """What has sunk in by now, or None while it is still finding its feet."""
        state = observation.state
        is_alert = bool(state.me.carrying) or self._player.is_keeping_up
        self._unnoticed += [(self._due(event, is_alert), event) for event in observation.events]
        if state.tick < self._starts_at:
            return None
        events = [event for due, event in self._unnoticed if due <= state.tick]
        self._unnoticed = [each for each in self._unnoticed if each[0] > state.tick]
        return Observation(state, events)

    def hesitate(self, me: OwnStatus, tick: int) -> None:
        """Pause if the work has changed, but never where a teammate would be kept waiting."""
        work, before = self._player.work, self._work
        self._work = work
        is_free = not (me.carrying or me.handling or self._player.is_keeping_up)
        is_new = work not in (None, before)
        if is_new and is_free and tick - self._hesitated_at > to_ticks(_STRIDE_S):
            self._hesitated_at = tick + about(self._reaction_s, self._rng)
            self._player.pause(self._hesitated_at)

    def _due(self, event: Event, is_alert: bool) -> int:
        """What others say among themselves needs no reaction. One speaker's words keep order."""
        if not isinstance(event, Heard):
            return NEVER
        due = self._read_by.get(event.sender, NEVER)
        if any(map(self._calls_for_reaction, event.messages)):
            delay = about(self._reaction_s * (_WHEN_ALERT if is_alert else 1), self._rng)
            due = self._read_by[event.sender] = max(due, event.tick + delay)
        return due

    def _calls_for_reaction(self, message: cnl.Message) -> bool:
        if message.to:
            return message.to == self._robot
        kind = cnl.kind_of(message)
        return kind.request or kind.needs_decision or kind.group == "courtesies"
