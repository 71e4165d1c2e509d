"""The order in which the group takes the rooms, and how its members keep to the same one."""

from math import dist

from teamcollab.controllers.partner.hazards.sharing.colleagues import Colleagues
from teamcollab.controllers.partner.hazards.sharing.group import Group
from teamcollab.controllers.partner.hazards.sharing.shares import Share
from teamcollab.controllers.skills import Mind
from teamcollab.physics import Point


class Route:
    def __init__(self, mind: Mind, group: Group, colleagues: Colleagues, rooms: list[int]) -> None:
        self._picture, self._beliefs = mind.picture, mind.beliefs
        self._group, self._colleagues = group, colleagues
        self.rooms = rooms
        """Those that the group has still to read."""
        self.room: int | None = None
        """The one that it is reading, or will go to next."""
        self.announced: int | None = None
        """The last that one of the group has named."""
        self.sent_by: dict[int, str] = {}
        """The rooms that the group has been asked to take, and who asked."""
        self._others_in: int | None = None

    @property
    def open_rooms(self) -> list[int]:
        return [room for room in self.rooms if room != self.room]

    def next_room(self, start: Point | None = None) -> int | None:
        """The nearest that is nobody's. Those that others have read wait for a second look."""

        def preference(room: int) -> tuple[bool, float, int]:
            metres = round(dist(start, self._picture.centre(room))) if start else 0
            return self.is_read(room), metres, room

        asked = [room for room in self.sent_by if room in self.rooms]
        free = [room for room in self.rooms if not self._colleagues.holder(Share("room", room))]
        return asked[0] if asked else min(free, key=preference, default=None)

    def is_read(self, room: int) -> bool:
        """Whether a colleague has been through a room, or is to."""
        numbers = self._picture.objects_in(room)
        has_readings = 2 * sum(map(self._beliefs.knows_of, numbers)) > len(numbers)
        return has_readings or any(each.share == ("room", room) for each in self._colleagues)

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

    def hear_named(self, room: int, *, long_ago: bool) -> None:
        """After a hand-over, the seat's log tells which rooms the group has done."""
        if long_ago and self.announced != room and self.announced in self.rooms:
            self.finish(self.announced)
        self.announced = room
        self._head_for(room)

    def watch(self) -> None:
        """Give way to a colleague that has chosen our next room, and keep up with the group."""
        holder = self._colleagues.holder(Share("room", self.room or 0))
        if holder and holder.stalled_for > 0 and not self._group.speaks:
            # The speaker has asked after it, out of this robot's earshot.
            holder.take_back()
        elif holder and holder.is_promised and self.room not in (self._room_here, *self.sent_by):
            self.room = self.next_room(self._picture.here) or self.room
        if self.room is None and (room := self._group.room_of_speaker()) in self.rooms:
            # It has taken the last room back, out of this robot's earshot.
            self.room = self.announced = room
        room = self._group.room_of_most()
        if room is None or room not in self.rooms or room == self._others_in:
            return
        if self._others_in in self.rooms and self._others_in != self._room_here:
            self.finish(self._others_in)
        self._others_in = self.announced = room
        self._head_for(room)

    @property
    def _room_here(self) -> int | None:
        return self._picture.scenario.map.room_at(*self._picture.here)

    def _head_for(self, room: int) -> None:
        """A room that it has reached is finished first."""
        if room in self.rooms and not (self.room and self.room == self._room_here):
            self.room = room
