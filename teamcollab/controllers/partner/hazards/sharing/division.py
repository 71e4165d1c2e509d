"""Who does what: the next share to offer, and what must wait for one."""

from collections.abc import Callable
from math import dist

from teamcollab.controllers.bayes.clock import Clock
from teamcollab.controllers.bayes.information import readers_worth_asking
from teamcollab.controllers.partner.hazards.believing.weighing import TrustedReaders, WeighedBeliefs
from teamcollab.controllers.partner.hazards.sharing.colleague import Colleague
from teamcollab.controllers.partner.hazards.sharing.colleagues import Colleagues
from teamcollab.controllers.partner.hazards.sharing.group import Group
from teamcollab.controllers.partner.hazards.sharing.route import Route
from teamcollab.controllers.partner.hazards.sharing.shares import Share
from teamcollab.controllers.skills import Mind
from teamcollab.physics import Point
from teamcollab.protocol.knowledge import NEVER

# Until every room is read, what is learned of the sensors may still overturn a weaker case.
FIRM = 0.85
# The gain, in objects, for which a teammate is sent across the map.
_ERRAND = 0.02
_LIGHT = 2
_IDLE_S = 8
# Walks, as shares of the map's width and height together.
_LAST_ERRAND, _LOAD = 1.0, 0.6


class Division:
    def __init__(
        self,
        mind: Mind,
        beliefs: WeighedBeliefs,
        group: Group,
        colleagues: Colleagues,
        clock: Clock,
        route: Route,
        suspects: Callable[[], list[int]],
    ) -> None:
        self._mind, self._picture, self._beliefs = mind, mind.picture, beliefs
        self._group, self._colleagues, self._clock = group, colleagues, clock
        self._route, self._suspects = route, suspects
        self._errand = max(_ERRAND, 10 * clock.cost_of_reading(route.rooms))
        self._readers = TrustedReaders(beliefs, mind.scenario.sensor_accuracy, 0.5, self._errand)
        self._is_time_short = NEVER, False

    @property
    def is_time_short(self) -> bool:
        """Whether there is time for little more than one errand and the loads that are known."""
        picture = self._picture
        if self._is_time_short[0] != picture.tick:
            loads = sum(map(self._mind.weight, self._suspects())) / len(self._group.members)
            metres = picture.span * (_LAST_ERRAND + _LOAD * loads)
            self._is_time_short = picture.tick, not self._clock.allows_walking(metres)
        return self._is_time_short[1]

    def close_calls(self) -> list[int]:
        """The objects for which this robot's own reading is worth a walk across the map."""
        mind = self._mind
        return [
            number
            for number in self._picture.resting
            if number not in mind.sensed
            and number not in mind.failures
            and self._beliefs.knows_of(number)
            and mind.robot in self._still_to_read(number)
            and not self.is_time_short
        ]

    def share_for(self, colleague: Colleague) -> Share | None:
        """A room of its own; or its turn to carry; or a reading that may settle a close call."""
        if self.is_time_short:
            return None
        picture = self._picture
        place = picture.locate(colleague.name) or picture.here
        taken = colleague.passed | {each.share for each in self._colleagues if each.share}

        def nearest(shares: list[Share]) -> Share | None:
            free = [share for share in shares if share not in taken]
            return min(free, key=lambda share: dist(place, self._place_of(share)), default=None)

        unread = [
            Share("room", room) for room in self._route.open_rooms if not self._route.is_read(room)
        ]
        kept = self._load_kept_for(colleague, self._ready(self._suspects()))
        if colleague.snubs and kept:
            return Share("load", kept)
        # The group would have to wait for the last room.
        if (colleague.is_counted_on or len(self._route.open_rooms) > 1) and (
            share := nearest(unread)
        ):
            return share
        if not colleague.passed and (
            share := nearest([Share("room", r) for r in self._route.rooms])
        ):
            return share
        doubts = [n for n in picture.resting if self._is_worth_asking(colleague, n)]
        if kept and not (doubts and colleague.kept < 2):
            return Share("load", kept)
        if share := nearest([Share("reading", number) for number in doubts]):
            room = Share("room", picture.room_of[share.number])
            has_more = sum(picture.room_of[number] == room.number for number in doubts) > 1
            return room if has_more and room not in taken else share
        return None

    def to_collect(self, suspects: list[int]) -> list[int]:
        """Those that are settled, and that are not being left to a colleague."""
        suspects = [n for n in suspects if not self._colleagues.has_eyes_on(n)]
        if self.is_time_short:
            return suspects
        ready = self._ready(suspects)
        kept = {self._load_kept_for(each, ready) for each in self.counted_on()}
        is_anyone_busy = any(each.share for each in self._colleagues)
        most = len(self._group.members) if is_anyone_busy else self._mind.scenario.robots
        return [n for n in ready if n not in kept and self._mind.weight(n) <= most]

    def counted_on(self) -> list[Colleague]:
        ours = self._group.eligible if self._group.initiative != "follows" else ()
        return [each for each in self._colleagues if each.name in ours and each.is_counted_on]

    def _ready(self, suspects: list[int]) -> list[int]:
        picture, helpers = self._picture, self.counted_on()
        return [
            number
            for number in suspects
            if picture.room_of[number] not in self._route.rooms
            and not (self._route.rooms and self._may_be_overturned(number))
            and not any(self._is_worth_asking(each, number) for each in helpers)
            and not self._still_to_read(number)
        ]

    def _may_be_overturned(self, number: int) -> bool:
        beliefs, has_time = self._beliefs, self._errand == _ERRAND
        return beliefs.danger(number) < FIRM or (has_time and beliefs.hangs_on_one(number))

    def _load_kept_for(self, colleague: Colleague, ready: list[int]) -> int | None:
        """The lightest load, for one that has carried no more than its part."""
        picture, weight = self._picture, self._mind.weight
        carried = sum(picture.carrier(number) == colleague.name for number in picture.seen)
        if carried * self._mind.scenario.robots > len(picture.collected):
            return None
        if colleague.share and colleague.share.kind == "load":
            return None
        loads = [n for n in ready if Share("load", n) not in colleague.passed]
        loads = [n for n in loads if weight(n) <= _LIGHT or not self._route.rooms]
        return min(loads, key=lambda number: (weight(number), number), default=None)

    def _is_worth_asking(self, colleague: Colleague, number: int) -> bool:
        beliefs, name = self._beliefs, colleague.name
        return (
            name not in beliefs.readings(number)
            and name not in beliefs.claims(number)
            and Share("reading", number) not in colleague.passed
            and self._is_worth_a_walk(name, number)
            and not self._has_let_lie(colleague, self._picture.room_of[number])
        )

    def _has_let_lie(self, colleague: Colleague, room: int) -> bool:
        readings = map(self._beliefs.readings, self._picture.objects_in(room))
        has_reported = any(colleague.name in each for each in readings)
        return Share("room", room) in colleague.passed and not has_reported

    def _still_to_read(self, number: int) -> list[str]:
        """Those of the group whose readings are wanted, though it has been through the room."""
        is_decided = self._picture.room_of[number] not in self._route.rooms
        names = self._readers.wanted(number, self._group.members) if is_decided else []
        # One that stays where it is has heard other readings, and sees no need.
        return [n for n in names if n == self._mind.robot or self._group.still_for(n) < _IDLE_S]

    def _is_worth_a_walk(self, name: str, number: int) -> bool:
        danger, sensor = round(self._beliefs.danger(number), 2), self._beliefs.sensor(name)
        is_decided = self._picture.room_of[number] not in self._route.rooms
        return is_decided and readers_worth_asking(danger, (sensor,), 0.5, self._errand) > 0

    def _place_of(self, share: Share) -> Point:
        picture = self._picture
        return (
            picture.centre(share.number) if share.kind == "room" else picture.resting[share.number]
        )
