"""The meaning of each number in a vector observation."""

from functools import cache

OWN = (
    *("x", "y", "heading_cos", "heading_sin", "carrying", "handling", "strength", "in_goal"),
    *("time_left", "travelling", "destination_dx", "destination_dy", "load_danger", "load_weight"),
)
NEAREST = ("known", "dx", "dy", "in_reach", "danger", "weight", "sensed")
TEAMMATE = ("in_view", "dx", "dy", "carrying", "in_earshot")
SENSOR = ("benign_accuracy", "dangerous_accuracy")
OBJECT = ("resting", "carried", "collected", "danger", "weight", "sensed", "help_wanted")


class Layout:
    """Where each block starts. Those before `sensor` come from the state, the rest from events.

    Teammates are counted from the robot's own letter onwards, so seats can share a policy.
    """

    def __init__(self, robots: int, objects: int, sentences: int) -> None:
        mates, numbers = range(1, robots), range(1, objects + 1)
        names = [f"own.{name}" for name in OWN] + [f"nearest.{name}" for name in NEAREST]
        names += [f"teammate{mate}.{name}" for mate in mates for name in TEAMMATE]
        self.offsets = len(names)
        names += [f"object{number}.{axis}" for number in numbers for axis in ("dx", "dy")]
        self.sensor = len(names)
        names += [f"own.{name}" for name in SENSOR]
        self.votes = len(names)
        names += ["own.voted", *(f"teammate{mate}.voted" for mate in mates)]
        self.heard = len(names)
        names += [f"teammate{mate}.said{n}" for mate in mates for n in range(sentences)]
        self.objects = len(names)
        names += [f"object{number}.{name}" for number in numbers for name in OBJECT]
        self.names = tuple(names)


layout_for = cache(Layout)
