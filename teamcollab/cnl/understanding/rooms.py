"""Rooms that are named by where they lie, or as "this room", given their numbers."""

import re
from collections.abc import Sequence

from teamcollab.cnl.parsing.tokens import Tokens
from teamcollab.cnl.situation import Situation

Centres = Sequence[tuple[float, float]]

_NORTH, _SOUTH = "top|upper|north", "bottom|lower|south"
_WEST, _EAST = "left|west", "right|east"
_UP_OR_DOWN, _SIDE = f"(?:{_NORTH}|{_SOUTH})", f"(?:{_WEST}|{_EAST})"
_NOUN = "(?:room|corner|one|1|area)"
_CORNER = f"{_UP_OR_DOWN} ?{_SIDE}(?: hand)?|{_SIDE} {_UP_OR_DOWN}|(?:nw|ne|sw|se)(?= room)"
_EDGE = f"(?:{_UP_OR_DOWN}|{_SIDE})(?: ?most)?(?= room)"
_BY_PLACE = re.compile(
    rf"(?<!\S)(?:room (?:in|at|on) )?(?P<place>{_CORNER}|{_EDGE})(?: {_NOUN}){{0,2}}(?!\S)"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_BY_ORDER = re.compile(rf"(?<!\S)({'|'.join(_ORDINALS)}) room(?! \d|\S)")
_SHORT_ORDINAL = re.compile(r"(?<!\S)([1-6]) (?:st|nd|rd|th)(?!\S)")
_THIS_ROOM = re.compile(r"(?<!\S)(?:(?:this|my) room|(?<=\bin )here)(?!\S)")
# After these, "in here" is no room's name: "come in here".
_COMING = re.compile(r"\b(?:come|get|you|help|hand|stuck|trapped) in here")
_SAME_LINE_M = 0.5


def with_room_numbers(tokens: Tokens, situation: Situation) -> Tokens:
    """
    >>> corners = Situation(centres=((-7, 7), (7, 7), (7, -7), (-7, -7)))
    >>> with_room_numbers(("take", "bottom", "left", "room"), corners)
    ('take', 'room', '4')
    """

    def numbered(match: re.Match[str]) -> str:
        room = _room_towards(match["place"], situation.centres or ())
        return f"room {room}" if room else match[0]

    text = _SHORT_ORDINAL.sub(lambda match: _ORDINALS[int(match[1]) - 1], " ".join(tokens))
    text = _BY_PLACE.sub(numbered, text)
    text = _BY_ORDER.sub(lambda match: f"room {_ORDINALS.index(match[1]) + 1}", text)
    if situation.room and not _COMING.search(text):
        text = _THIS_ROOM.sub(f"room {situation.room}", text)
    return tuple(text.split())


def _room_towards(place: str, centres: Centres) -> int | None:
    """The only room that lies farthest in each direction named."""
    east = bool(re.search(f"{_EAST}|^.e$", place)) - bool(re.search(f"{_WEST}|^.w$", place))
    north = bool(re.search(f"{_NORTH}|^n.$", place)) - bool(re.search(f"{_SOUTH}|^s.$", place))
    rooms = set(range(1, len(centres) + 1))
    for axis, sign in enumerate((east, north)):
        reach = [sign * centre[axis] for centre in centres]
        rooms -= {n for n, each in enumerate(reach, 1) if each < max(reach) - _SAME_LINE_M}
    return rooms.pop() if len(rooms) == 1 else None
