"""What teammates have said of rooms, where that pins down no object's place."""

from typing import NamedTuple

from teamcollab import cnl
from teamcollab.protocol import Rules


class Tip(NamedTuple):
    """Word of a thing that was given no number."""

    what: str
    room: int


class Hearsay:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.rooms: dict[int, int] = {}
        """The room that each object was said to be in, or to block, until the seat sees it."""
        self.tips: list[Tip] = []
        """Each lasts until a thing of that kind is seen in that room, or is said to be done."""
        self.blocked: dict[int, str | None] = {}
        """The rooms that are said to be blocked, and by which kind of thing."""
        self.searched: set[int] = set()

    def hear(self, message: cnl.Message) -> None:
        room: int | None = getattr(message, "room", None)
        if room is None and isinstance(message, cnl.ObjectIn):
            self.rooms.pop(message.object, None)
        if room is None or room > len(self._rules.map.rooms):
            return
        match message:
            case cnl.Found(object=None) if Tip(message.what, room) not in self.tips:
                self.tips.append(Tip(message.what, room))
            case cnl.Found(object=int(number)) | cnl.ObjectIn(object=number):
                self.rooms[number] = room
            case cnl.Blocked():
                self.blocked[room] = message.what
                if message.object:
                    self.rooms[message.object] = room
            case cnl.Did():
                self.drop_tips(message.what, room)
                if message.what is None or self.blocked.get(room) in (None, message.what):
                    self.blocked.pop(room, None)
            case cnl.Done() | cnl.RoomClear():
                self.searched.add(room)
                self.blocked.pop(room, None)
                if isinstance(message, cnl.RoomClear):
                    self.tips = [tip for tip in self.tips if tip.room != room]

    def drop_tips(self, kind: str | None, room: int | None) -> None:
        lineage = set(self._rules.lineage(kind))
        self.tips = [tip for tip in self.tips if tip.room != room or tip.what not in lineage]
