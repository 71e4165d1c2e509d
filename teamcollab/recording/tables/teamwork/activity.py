"""What each robot was doing at every tick."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, ClassVar, Literal, NamedTuple

from teamcollab.protocol import to_ticks
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import Actor

Activity = Literal[
    "lifting",
    "lowering",
    "working",
    "carrying",
    "helping",
    "sensing",
    "moving",
    "blocked",
    "holding",
    "waiting_for_help",
    "idle",
]
_INACTIVE = frozenset({"blocked", "holding", "waiting_for_help", "idle"})
_MOVEMENTS = ("moving", "carrying")
_SHORTEST_REST_TICKS = to_ticks(0.5)


class ActivityRow(Row):
    """What each robot was doing. A robot's spans cover every tick of the session once."""

    table: ClassVar = "activity"
    key: ClassVar = ("session_id", "robot", "from_tick")

    session_id: c.SessionId
    robot: c.Robot
    from_tick: c.FromTick
    until_tick: c.UntilTick
    duration_s: float
    """The span's length in seconds."""
    activity: Activity
    """The first of these that holds. lifting, lowering: picking a load up, or putting it down.
    working: doing a job. carrying: moving with a load. helping: in range of a teammate's carry or
    job which needs it or is faster for it. sensing: the one tick of a use of the sensor. moving:
    changing its place. blocked: told to move, but making under 5 cm a second, as at a wall or a
    full room. holding: standing with a load. waiting_for_help: standing where it called for help or
    was refused for lack of it, or at the thing that it named. idle: anything else, which includes
    reading and typing. A stop of under 0.5 s between a movement and any active span counts as part
    of the movement."""
    active: bool
    """False for blocked, holding, waiting_for_help and idle. fluency.csv is made from this."""
    object: int | None
    """The object that it held, worked on, helped with or wanted help with."""
    participant_id: c.InControl
    controlled_by: c.ControlledBy


Layer = list[tuple[int, int, Any]]
"""From and until which tick something held, and its value. Where two overlap, the later wins."""


@dataclass(slots=True)
class Evidence:
    """All that is known of one robot, in layers that overlap."""

    holders: Layer
    orders: Layer
    headway: Layer
    sensing: Layer
    wishes: Layer
    """Each value is an activity with its object, as in the next two."""
    handling: Layer = field(default_factory=list)
    helping: Layer = field(default_factory=list)
    loads: Layer = field(default_factory=list)


class Span(NamedTuple):
    from_tick: int
    until_tick: int
    activity: Activity
    object: int | None
    holder: Actor

    @property
    def is_active(self) -> bool:
        return self.activity not in _INACTIVE

    def row(self, session_id: str) -> ActivityRow:
        return ActivityRow(
            session_id=session_id,
            from_tick=self.from_tick,
            until_tick=self.until_tick,
            duration_s=c.seconds(self.until_tick - self.from_tick),
            activity=self.activity,
            active=self.is_active,
            object=self.object,
            **self.holder,
        )


def activity_spans(known: Evidence, ticks: int) -> list[Span]:
    layers = (
        *(known.holders, known.handling, known.loads, known.helping),
        *(known.sensing, known.orders, known.headway, known.wishes),
    )
    cuts = sorted({0, ticks, *(tick for span in chain(*layers) for tick in span[:2])})
    places = {tick: index for index, tick in enumerate(cuts)}
    holders, *values = (_painted(layer, places) for layer in layers)
    doings = list(map(_doing, *values))[: places[ticks]]
    _bridge_short_stops(doings, cuts, loads=values[1])
    starts = [
        index
        for index, doing in enumerate(doings)
        if not index or doing != doings[index - 1] or holders[index] != holders[index - 1]
    ]
    ends = [*starts[1:], len(doings)]
    return [
        Span(cuts[a], cuts[b], *doings[a], holders[a]) for a, b in zip(starts, ends, strict=False)
    ]


def as_layer(changes: Sequence[tuple[int, Any]], ticks: int) -> Layer:
    """From values that each hold until the next."""
    ends = [*(tick for tick, _ in changes[1:]), ticks]
    return [(tick, end, value) for (tick, value), end in zip(changes, ends, strict=True) if value]


_Doing = tuple[Activity, int | None]


def _painted(layer: Iterable[tuple[int, int, Any]], places: dict[int, int]) -> list[Any]:
    values: list[Any] = [None] * len(places)
    for start, end, value in layer:
        first, last = places[start], places[end]
        if first < last:
            values[first:last] = [value] * (last - first)
    return values


def _doing(
    handling: _Doing | None,
    load: int | None,
    helping: _Doing | None,
    is_sensing: bool | None,
    order: str | None,
    has_headway: bool | None,
    wish: _Doing | None,
) -> _Doing:
    is_moving = order and has_headway
    if handling:
        return handling
    if load and is_moving:
        return "carrying", load
    if helping:
        return helping
    if is_sensing:
        return "sensing", load
    if is_moving:
        return "moving", None
    if order == "move":
        return "blocked", load
    return ("holding", load) if load else wish or ("idle", None)


def _bridge_short_stops(doings: list[_Doing], cuts: list[int], loads: list[int | None]) -> None:
    """People let go of one key before they press the next, and programs wait a tick to arrive."""
    last_active = None
    for index, (activity, _) in enumerate(doings):
        if activity in _INACTIVE:
            continue
        if last_active is not None and last_active + 1 < index:
            is_short = cuts[index] - cuts[last_active + 1] < _SHORTEST_REST_TICKS
            if is_short and (activity in _MOVEMENTS or doings[last_active][0] in _MOVEMENTS):
                for stop in range(last_active + 1, index):
                    doings[stop] = ("carrying" if loads[stop] else "moving"), loads[stop]
        last_active = index
