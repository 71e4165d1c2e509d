"""The name of each number in a vector observation and of each deed, from what a scenario declares.

Kinds, verbs and abilities are in alphabetical order, so that a file's own order does not matter.
"""

from collections.abc import Iterable

from teamcollab.protocol import Rules

ORDER_SHOWN = 3

_OWN = (
    *("x", "y", "heading_cos", "heading_sin", "carrying", "handling", "strength", "in_goal"),
    *("time_left", "travelling", "destination_dx", "destination_dy", "working", "progress"),
    *("voted", "radio_works", "goal_dx", "goal_dy", "can_deliver"),
)
_PROFILE = ("speed", "sight", "radio", "own_strength")
_TEAMMATE = ("in_view", "dx", "dy", "carrying", "working", "in_earshot", "voted")
_OBJECT = ("dx", "dy", "resting", "carried", "collected", "gone")
_THING = ("blocks", "has_deadline", "time_left", "wanted", "help_wanted", "points")
_ROOM = ("dx", "dy", "inside", "visited", "blocked")
_DOOR = ("dx", "dy", "open", "blocked")


def named(prefix: str, words: Iterable[str]) -> list[str]:
    return [prefix + word.replace(" ", "_") for word in words]


class Layout:
    def __init__(self, rules: Rules, sentences: int, *, has_own_objects: bool = False) -> None:
        """`has_own_objects` is for a task that has things to carry of no declared kind."""
        declared = rules.kinds.values()
        self.kinds = sorted(rules.kinds)
        self.jobs = sorted({verb for kind in declared for verb in kind.actions})
        self.has_carrying = has_own_objects or any(kind.carry for kind in declared)
        self.verbs = [*self.jobs, *["carry"] * self.has_carrying]
        self.abilities = sorted(
            {word for each in rules.profiles.values() for word in each.abilities}
        )
        self.measures = sorted(key[6:] for key in rules.words if key.startswith("score."))
        self.deeds = (
            *["pick_up", "put_down"] * self.has_carrying,
            *named("do_", self.jobs),
            "report",
            *(f"say{index}" for index in range(sentences)),
        )
        kinds, profile = named("is_", self.kinds), [*_PROFILE, *named("is_", self.abilities)]
        thing = [*_THING, *kinds, *named("can_", self.verbs)]
        said = [f"said{index}" for index in range(sentences)]
        blocks = [
            (["own"], [*_OWN, *profile]),
            (["load"], thing),
            (["nearest"], ["known", "dx", "dy", "in_reach", *thing]),
            (["score"], self.measures),
            (["order"], ["left"]),
            (_numbered("order", ORDER_SHOWN), kinds),
            (_numbered("teammate", rules.robots - 1), [*_TEAMMATE, *said, *profile]),
            (_numbered("object", rules.last_object), [*_OBJECT, *thing]),
            (_numbered("room", len(rules.map.rooms)), [*_ROOM, *named("has_", self.kinds)]),
            (_numbered("door", len(rules.map.doors)), list(_DOOR)),
        ]
        self.thing_size = len(thing)
        self.names = tuple(
            f"{row}.{name}" for rows, names in blocks for row in rows for name in names
        )


def _numbered(word: str, count: int) -> list[str]:
    return [f"{word}{number}" for number in range(1, count + 1)]
