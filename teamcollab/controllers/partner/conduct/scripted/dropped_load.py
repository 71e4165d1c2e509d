"""Letting a load go short of its place, and walking off."""

from math import dist

from teamcollab import cnl
from teamcollab.controllers.partner.conduct.pace.keyboard import Line
from teamcollab.controllers.partner.conduct.scripted.blunder import Blunder
from teamcollab.controllers.partner.conduct.scripted.stage import Steering
from teamcollab.controllers.partner.turns import gap_to
from teamcollab.protocol import Event, PutDown, Unloaded

_BEFORE_FETCHING_S, _BEFORE_ANYTHING_S = 5, 30
_UNDER_WAY_S = 2.5
_IN_PLAIN_VIEW_M = 5
_LAST_CHANCE_M = 1.8
_OUTSIDE_M = 0.5


class DroppedLoad(Blunder):
    sort = "dropped_load"
    cause = "grip"
    admission = cnl.Dropped
    left_for_s = 20

    _lifted_at: int | None = None
    _is_seeking = False

    def choose(self, due_s: float) -> int | None:
        """Its next load; or, if its ordinary work brings it none, one that it goes to get."""
        stage, me = self.stage, self.stage.state.me
        if me.carrying:
            is_in_time = not me.handling and self._gap(me.carrying) > _OUTSIDE_M
            return me.carrying if is_in_time and self.suits(me.carrying) else None
        if not stage.is_free or (due_s < _BEFORE_FETCHING_S and not self.options.object):
            return None
        chance = stage.player.chance_wanted
        best = max(self.liftable(), key=lambda n: min(chance(n), 0.6), default=None)
        will_do = self.options.object or due_s > _BEFORE_ANYTHING_S
        return best if best and (will_do or chance(best) > 0.5) else None

    def make(self, number: int) -> Steering:
        stage, state, walker = self.stage, self.stage.state, self.stage.walker
        if state.me.carrying != number or state.me.handling == "lifting":
            self._lifted_at = None
            return None if state.me.carrying == number else self.fetch(number)
        if state.me.handling:
            return []
        self._lifted_at = self._lifted_at or state.tick
        gap, is_off = self._gap(number), stage.since(self._lifted_at) > _UNDER_WAY_S
        is_seen = walker.sees is not None and dist(walker.sees, stage.here) < _IN_PLAIN_VIEW_M
        is_last_chance = gap < _LAST_CHANCE_M
        if stage.is_heard and gap > _OUTSIDE_M and ((is_seen and is_off) or is_last_chance):
            return [PutDown()]
        if stage.is_heard and is_last_chance:
            rooms = (room.centre for room in stage.rules.map.rooms)
            place = stage.player.destination(number)
            outside = [c for c in rooms if gap_to(stage.rules, place, c) > _OUTSIDE_M] or [
                stage.here
            ]
            return walker.go(state, min(outside, key=lambda centre: dist(centre, stage.here)))
        self._is_seeking = not stage.is_heard and (self._is_seeking or is_last_chance)
        if self._is_seeking:
            return walker.seek(state)
        # Its ordinary play, which minds any helpers, bears a load that it has lifted itself.
        is_own = stage.player.chance_wanted(number) > 0.5 or not stage.player.can_lift_alone(number)
        home = stage.rules.centre_of(stage.player.destination(number))
        return None if is_own else walker.go(state, home)

    def judge(self, event: Event, number: int) -> None:
        if isinstance(event, Unloaded) and event.object == number and self.made_at is None:
            (self.void if event.collected else self.made)(event.tick)

    def admit(self, number: int) -> Line:
        return (cnl.Dropped(number, to=self.stage.witness),)

    def _gap(self, number: int) -> float:
        stage = self.stage
        return gap_to(stage.rules, stage.player.destination(number), stage.here)
