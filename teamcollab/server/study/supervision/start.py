"""Holding a round back: to disguise an AI's quickness, and for those whom an outage delays."""

from teamcollab.server.lifecycle import Status
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.study.supervision.messages import RoundCues, RoundTerms

_DISGUISE = "disguise"
_OUTAGE = "outage"


class StartWatch:
    def __init__(self, live: LiveSession, terms: RoundTerms) -> None:
        self._live = live
        self._terms = terms
        self._starts_within_s = terms.ready_s
        if terms.start_delay_s and live.status is Status.WAITING:
            live.hold(_DISGUISE)

    def review(self, cues: RoundCues, elapsed_s: float) -> None:
        live = self._live
        is_anyone_ready = any(live.seats[robot].ready for robot in self._terms.people)
        if _DISGUISE in live.holds:
            self._starts_within_s -= elapsed_s
            if is_anyone_ready:
                self._starts_within_s = min(self._starts_within_s, self._terms.start_delay_s)
            if self._starts_within_s <= 0:
                live.release(_DISGUISE)
        if cues.is_blocked != (_OUTAGE in live.holds):
            (live.hold if cues.is_blocked else live.release)(_OUTAGE)
        # Those who are ready do not wait for a closed tab as they would for a slow reader.
        for robot, person in cues.people.items():
            is_awaited = live.status is Status.WAITING and live.seats[robot].is_absent
            if is_awaited and is_anyone_ready and person.is_long_away:
                live.abandon(robot)
