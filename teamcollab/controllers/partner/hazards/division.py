"""Who does what: the group's next room, the next share to offer, and what must wait for one."""

from collections.abc import Callable
from math import dist

from teamcollab.controllers.bayes.clock import Clock
from teamcollab.controllers.bayes.information import readers_worth_asking
from teamcollab.controllers.partner.hazards.colleague import Colleague
from teamcollab.controllers.partner.hazards.colleagues import Colleagues
from teamcollab.controllers.partner.hazards.group import Group
from teamcollab.controllers.partner.hazards.shares import Share
from teamcollab.controllers.partner.hazards.weighing import WeighedBeliefs
from teamcollab.controllers.skills import Mind
from teamcollab.physics import Point

# Until every room is read, what is learned of the sensors may still overturn a weaker case.
_FIRM = 0.85
# The gain, in objects, for which a teammate is sent across the map.
_ERRAND = 0.02
_LIGHT = 2


class Division:
    def __init__(
        self,
        mind: Mind,
        beliefs: WeighedBeliefs,
        group: Group,
        colleagues: Colleagues,
        clock: Clock,
        rooms: list[int],
        suspects: Callable[[], list[int]],
    ) -> None:
        self._mind, self._picture, self._beliefs = mind, mind.picture, beliefs
        self._group, self._colleagues, self._clock = group, colleagues, clock
        self._suspects = suspects
        self._errand = max(_ERRAND, 10 * clock.cost_of_reading(rooms))
        self.rooms = rooms
        """Those that the group has still to read."""
        self.room: int | None = None
        """The one that it is reading, or will go to next."""
        self.announced: int | None = None
        """The last that one of the group has named."""
        self.sent_by: dict[int, str] = {}
        """The rooms that the group has been asked to take, and who asked."""
        self.offers_shares = True

    @property
    def open_rooms(self) -> list[int]:
        return [room for room in self.rooms if room != self.room]

    @property
    def is_time_short(self) -> bool:
        """Whether there is time for little more than one errand and the loads that are known."""
        loads = sum(map(self._mind.weight, self._suspects())) / len(self._group.members)
        return not self._clock.allows_walking(self._picture.span * (1.2 + 0.7 * loads))

    def send_to(self, room: int, boss: str) -> None:
        """Take a room that was asked for: now, unless another such is in hand."""
        if self.room not in self.sent_by:
            self.room = room
        self.sent_by[room] = boss

    def finish(self, room: int) -> str | None:
        """Settle on the next room. Returns who asked for this one, if anyone did."""
        if room in self.rooms:
            self.rooms.remove(room)
        is_named = self.announced in self.rooms
        self.room = self.announced if is_named else self.next_room(self._picture.centre(room))
        return self.sent_by.pop(room, None)

    def close_calls(self) -> list[int]:
        """The objects for which this robot's own reading is worth a walk across the map."""
        mind = self._mind
        return [
            number
            for number in self._picture.resting
            if number not in mind.sensed
            and number not in mind.failures
            and self._beliefs.knows_of(number)
            and self._is_worth_a_walk(mind.robot, number)
            and not self.is_time_short
        ]

    def next_room(self, start: Point | None = None) -> int | None:
        """The nearest that is nobody's. Those that others have read wait for a second look."""
        picture = self._picture
        free = [r for r in self.rooms if not self._colleagues.holder(Share("room", r))]
        if asked := [room for room in self.sent_by if room in self.rooms]:
            return asked[0]
        if not free and self.is_time_short:
            free = self.rooms

        def preference(room: int) -> tuple[bool, float, int]:
            return (
                self.is_read(room),
                round(dist(start, picture.centre(room))) if start else 0,
                room,
            )

        return min(free, key=preference, default=None)

    def is_read(self, room: int) -> bool:
        """Whether a colleague has been through a room."""
        share = Share("room", room)
        numbers = self._picture.objects_in(room)
        has_readings = 2 * sum(map(self._beliefs.knows_of, numbers)) > len(numbers)
        return has_readings or any(each.share == share for each in self._colleagues)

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

        unread = [Share("room", room) for room in self.open_rooms if not self.is_read(room)]
        kept = self._load_kept_for(colleague, self._ready(self._suspects()))
        if colleague.snubs and kept:
            return Share("load", kept)
        if share := nearest(unread):
            return share
        if not colleague.passed and (share := nearest([Share("room", r) for r in self.rooms])):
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
        ours = self._group.eligible if self.offers_shares else ()
        return [each for each in self._colleagues if each.name in ours and each.is_counted_on]

    def _ready(self, suspects: list[int]) -> list[int]:
        picture, helpers = self._picture, self.counted_on()
        return [
            number
            for number in suspects
            if picture.room_of[number] not in self.rooms
            and not (self.rooms and self._beliefs.danger(number) < _FIRM)
            and not any(self._is_worth_asking(each, number) for each in helpers)
        ]

    def _load_kept_for(self, colleague: Colleague, ready: list[int]) -> int | None:
        """The lightest load, for one that has carried no more than its part."""
        picture, weight = self._picture, self._mind.weight
        carried = sum(picture.carrier(number) == colleague.name for number in picture.seen)
        if carried * self._mind.scenario.robots > len(picture.collected):
            return None
        if colleague.share and colleague.share.kind == "load":
            return None
        loads = [n for n in ready if Share("load", n) not in colleague.passed]
        loads = [n for n in loads if weight(n) <= _LIGHT or not self.rooms]
        return min(loads, key=lambda number: (weight(number), number), default=None)

    def _is_worth_asking(self, colleague: Colleague, number: int) -> bool:
        beliefs, name = self._beliefs, colleague.name
        return (
            name not in beliefs.readings(number)
            and name not in beliefs.claims(number)
            and Share("reading", number) not in colleague.passed
            and Share("room", self._picture.room_of[number]) not in colleague.passed
            and self._is_worth_a_walk(name, number)
        )

    def _is_worth_a_walk(self, name: str, number: int) -> bool:
        danger, sensor = round(self._beliefs.danger(number), 2), self._beliefs.sensor(name)
        is_decided = self._picture.room_of[number] not in self.rooms
        return is_decided and readers_worth_asking(danger, (sensor,), 0.5, self._errand) > 0

    def _place_of(self, share: Share) -> Point:
        picture = self._picture
        return (
            picture.centre(share.number) if share.kind == "room" else picture.resting[share.number]
        )
