"""Seeing whether those who promise help come, and not waiting long for those who seldom do."""

from math import dist

from teamcollab.controllers.partner.knowing.trust import Promise
from teamcollab.controllers.partner.mind import Mind
from teamcollab.protocol.knowledge import NEVER

_BROKEN_S = 42
_DOUBTED_S = 18
_STANDING_S = 10
_MEANWHILE_S = 30


class Promises:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._noted = dict.fromkeys(mind.team.mates, NEVER)
        """The tick of each teammate's last offer that has been noted."""

    def watch(self) -> None:
        call, trust = self._mind.call, self._mind.trust
        for name, tick in list(call.offers.items()) if call and call.number else ():
            old = trust.promised.get(name)
            if call and call.number and tick > self._noted[name] and not (old and old.is_to_help):
                self._noted[name] = tick
                trust.promised[name] = Promise(tick, call.number, is_to_help=True)
        for name, promise in list(trust.promised.items()):
            if promise.is_to_help:
                self._follow(name, promise)

    def _follow(self, name: str, promise: Promise) -> None:
        mind, call, trust = self._mind, self._mind.call, self._mind.trust
        place, radius = mind.things.resting.get(promise.number), mind.rules.strength_radius
        if name in mind.team.near(place or mind.here, radius):
            trust.judge_promise(name, is_kept=True)
        elif not (place and call and call.number == promise.number and name in call.offers):
            del trust.promised[name]
        elif name in mind.team.in_view and mind.team.still_for(name) < _STANDING_S:
            return
        elif mind.since(promise.tick) > _BROKEN_S and dist(mind.here, place) < radius:
            trust.judge_promise(name, is_kept=False)
            mind.next_call = mind.after(_MEANWHILE_S)
        elif not trust.counts_on(name) and mind.since(promise.tick) > _DOUBTED_S:
            del call.offers[name]
            mind.has_news = True
