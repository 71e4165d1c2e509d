"""Checks on the manners that a session's robots show, on any task and for any controller.

    transcript = Transcript(session)  # before the first step
    ...  # play as usual
    assert not transcript.faults()

They share no code with the controllers' own guards, so that a fault in a guard shows here.
"""

from collections import defaultdict, deque
from dataclasses import replace
from itertools import permutations
from math import dist

from teamcollab import cnl
from teamcollab.protocol import TICKS_PER_SECOND, Said, Unloaded, to_ticks

STAND_INS = ("slow", "noisy", "uncooperative", "idle", None)
WINDOW_S = 30
NOTICE_S = 3
_SAMPLE_TICKS = 10
_AGREES = (cnl.Yes, cnl.OnMyWay, cnl.OfferHelp, cnl.WillDo)
_DECLINES = (cnl.No, cnl.Refuse, cnl.Cannot)
_WANTS_HELP = (cnl.NeedHelp, cnl.AcceptHelp, cnl.FollowMe, cnl.WaitingFor)


class Transcript:
    """Follows a session. `robots` are those to judge: by default, all but people and stand-ins."""

    def __init__(self, session, robots=None):
        self.session = session
        seats = session.seats.items()
        self.robots = robots or [name for name, seat in seats if seat.controller not in STAND_INS]
        self.said = []
        """Each utterance, after its speaker."""
        self.falls = []
        """For each load that fell: the tick, the carrier, and the helpers that had left it."""
        self._past = deque(maxlen=2 * TICKS_PER_SECOND // _SAMPLE_TICKS + 1)
        self._step, session.step = session.step, self._follow

    def faults(self):
        said = [(name, event) for name, event in self.said if name in self.robots]
        falls = [(t, by, [n for n in left if n in self.robots]) for t, by, left in self.falls]
        return [*contradictions(said), *repeats(said), *desertions(said, falls)]

    def lines(self, routine=False):
        """The talk, to read."""
        return [
            _line(name, event)
            for name, event in self.said
            if routine or not all(cnl.kind_of(each).routine for each in event.messages)
        ]

    def _follow(self):
        deliveries, world = self._step(), self.session.world
        for audience, event in deliveries:
            if isinstance(event, Said):
                self.said.append((audience[0], event))
            elif isinstance(event, Unloaded) and event.fell:
                self.falls.append((event.tick, audience[0], self._who_left(audience[0])))
        if world.tick % _SAMPLE_TICKS == 0:
            places = {robot.name: robot.position for robot in world.robots}
            self._past.append(
                (places, {r.name: _helpers(world, r) for r in world.robots if r.load})
            )
        return deliveries

    def _who_left(self, name):
        """The helpers that walked off, or stood and let the carrier go, in the last moments."""
        world = self.session.world
        now = {robot.name: robot.position for robot in world.robots}
        still_there = _helpers(world, next(r for r in world.robots if r.name == name))
        held = [(places, helpers[name]) for places, helpers in self._past if name in helpers]
        if not held:
            return []
        then, left = held[0][0], []
        for helper in set(held[-1][1]) - set(still_there):
            has_gone = dist(now[helper], now[name]) - dist(then[helper], now[name]) > 0.5
            has_stood = dist(now[helper], then[helper]) < 0.05 < dist(now[name], then[name])
            if has_gone or (has_stood and self._has_promised(helper, name)):
                left.append(helper)
        return sorted(left)

    def _has_promised(self, helper, carrier):
        return any(
            isinstance(message, _AGREES) and message.to == carrier
            for name, event in self.said
            if name == helper
            for message in event.messages
        )


def contradictions(said):
    """The utterances that say a thing and its opposite to one robot."""
    return [
        f"contradicts itself: {_line(name, event)}"
        for name, event in said
        if any(_clash(one, other) for one, other in permutations(_talk(event), 2))
    ]


def repeats(said):
    """Each third saying of a sentence to one robot in 30 s. One to all goes to each hearer."""
    ticks, found = defaultdict(list), []
    for name, event in said:
        for message in event.messages:
            sentence = replace(message, to=None) if message.to else message
            for hearer in [message.to] if message.to else event.heard_by:
                times = ticks[name, sentence, hearer]
                times.append(event.tick)
                if times[2:] and event.tick - times[-3] <= to_ticks(WINDOW_S):
                    found.append(f"a third {message!r} to {hearer}: {_line(name, event)}")
    return found


def desertions(said, falls):
    """The falls that a helper caused by leaving, with no warning in time to put the load down."""
    return [
        f"{helper} left {carrier}'s load unannounced at {tick / TICKS_PER_SECOND:.1f} s"
        for tick, carrier, left in falls
        for helper in left
        if not any(
            name == helper
            and to_ticks(NOTICE_S) <= tick - event.tick <= to_ticks(WINDOW_S)
            and isinstance(message, cnl.Leaving | cnl.SetDown | cnl.Refuse)
            and message.to in (None, carrier)
            for name, event in said
            for message in event.messages
        )
    ]


def _helpers(world, robot):
    return [helper.name for helper in world.helpers(robot)]


def _line(name, event):
    return f"{event.tick / TICKS_PER_SECOND:6.1f} {name}: {event.text}"


def _talk(event):
    return [each for each in event.messages if not isinstance(each, cnl.Reading | cnl.Location)]


def _clash(one, other):
    if one.to and other.to and one.to != other.to:
        return False
    numbers = {getattr(each, "object", None) for each in (one, other)} - {None}
    if isinstance(one, cnl.Status) and isinstance(other, cnl.Status):
        return replace(one, to=None) != replace(other, to=None)
    if len(numbers) > 1:
        return False
    if isinstance(one, cnl.Claim) and isinstance(other, cnl.Claim):
        return one.verdict != other.verdict
    if isinstance(one, _AGREES) and isinstance(other, _DECLINES):
        return one.to == other.to
    if isinstance(one, _WANTS_HELP):
        return isinstance(other, cnl.CancelHelp | cnl.Release) and other.to in (None, one.to)
    return isinstance(one, cnl.ProposeEnd) and isinstance(other, cnl.RetractEnd)
