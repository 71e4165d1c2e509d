"""Finds which words of an example say which of its messages, and which value fills which field."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from teamcollab.cnl.declaration import values_of
from teamcollab.cnl.kinds import Collect
from teamcollab.cnl.message import Message
from teamcollab.cnl.understanding.clauses import trimmed
from teamcollab.cnl.understanding.frames import frame_of
from teamcollab.cnl.understanding.guards import fields_for
from teamcollab.cnl.understanding.items import Item, with_lists
from teamcollab.cnl.understanding.model import NONE

# A clause may take these from another, or from the situation.
_SHARED = frozenset({"object", "to", "room", "what", "verb"})
_NAMED = ("count", "weight", "total", "confidence", "percent", "carrier", "source", "robot")
_JOINING = frozenset({",", "and", "but", "so", "then"})
# What a clause's fit is multiplied by: for a value that fills no field, for a field that has no
# value in it, and for ending at a joining word.
_PASSED_OVER = 0.05
_LEFT_OUT = 0.5
_AT_A_JOIN = 4


class Aligned(NamedTuple):
    """One clause. `roles` is by place in `items`, and `start` is its place in the sentence."""

    items: list[Item]
    frame: str
    roles: dict[int, str]
    fit: float = 1
    start: int = 0


def aligned(words: Sequence[Item], messages: Sequence[Message]) -> Aligned | None:
    """None unless these words can be the one clause that says all these messages."""
    items = with_lists(trimmed(words))
    if not messages:
        return Aligned(items, NONE, {})
    if len(messages) == 1 and isinstance(order := messages[0], Collect) and order.to:
        # The reader makes a squad of several robots that are told to collect one object.
        team = (order.to, *order.helpers)
        if any(each.values == team for each in items):
            messages = [Collect(order.object, to=each) for each in team]
    if len({frame_of(each) for each in messages}) > 1:
        return None
    kind, wanted = messages[0]._declared, _values(messages)
    if len({getattr(each, "verdict", None) for each in messages}) > 1 or wanted.keys() & {"x", "y"}:
        return None
    if kind.name == "belief" and any(each.group == "BENIGN" for each in items):
        wanted["percent"] = {100 - each for each in wanted["percent"]}  # type: ignore[operator]
    roles, fit = {}, 1.0
    for place in sorted(range(len(items)), key=lambda each: items[each].sort == "pointer"):
        item = items[place]
        if item.sort in ("word", "verdict"):
            continue
        fields = [each for each in fields_for(items, place, kind) if each in wanted]
        if item.sort != "pointer":
            fields = [each for each in fields if wanted[each] == set(item.values)]
        if item.name == "a" and 0 < place < len(items) - 1 and "to" in fields:
            fields = [] if items[place + 1].sort in ("what", "verdict") else fields
        if fields[1:]:
            return None
        roles[place] = fields[0] if fields else NONE
        if fields:
            del wanted[fields[0]]
        elif item.sort != "pointer" and item.name != "a":
            fit *= _PASSED_OVER
    left = wanted.keys() & {*_SHARED, *_NAMED, "helpers"}
    if not left <= _SHARED or any(len(wanted[each]) > 1 and each != "to" for each in left):
        return None
    return Aligned(items, frame_of(messages[0]), roles, fit * _LEFT_OUT ** len(left))


def _values(messages: Sequence[Message]) -> dict[str, set[object]]:
    values: dict[str, set[object]] = {}
    for message in messages:
        for name, value in values_of(message).items():
            values.setdefault(name, set()).update(value if name == "helpers" else [value])
    return values


def parted(
    items: Sequence[Item], messages: Sequence[Message], chance: Callable[[Aligned], float]
) -> list[Aligned]:
    """The likeliest way to share the messages out among clauses. Empty if there is none."""

    @cache
    def best(start: int, first: int) -> tuple[float, tuple[Aligned, ...]]:
        if start == len(items) or first == len(messages):
            return float(start == len(items) and first == len(messages)), ()
        options: list[tuple[float, tuple[Aligned, ...]]] = [(0, ())]
        for end in range(start + 1, len(items) + 1):
            # A joining word goes with the clause after it.
            if end < len(items) and items[end - 1].name in _JOINING:
                continue
            for last in range(first + 1, len(messages) + 1):
                rest, later = best(end, last)
                if rest and (clause := aligned(items[start:end], messages[first:last])):
                    joined = _AT_A_JOIN if end == len(items) or items[end].name in _JOINING else 1
                    total = rest * clause.fit * chance(clause) * joined
                    options.append((total, (clause._replace(start=start), *later)))
        return max(options, key=lambda each: each[0])

    return list(best(0, 0)[1])
