"""The state of many worlds, as arrays of records. Objects are counted from 0 here."""

from typing import Any, NamedTuple, Self

import numpy as np

Record = Any
Array = Any
"""Compiled code reads a record's fields as attributes, which no type checker can follow."""

NONE = -1
RESTING, CARRIED, COLLECTED = range(3)
FREE, LIFTING, LOWERING = range(3)
PLAYING, VOTED, TIMED_OUT = range(3)
STOP, SENSE, PICK_UP, PUT_DOWN, REPORT, SAY = 0, 9, 10, 11, 12, 13
"""The eight directions follow `STOP`. The other sentences follow `SAY`, and then the vote."""


def record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


GAME = record(
    tick="i4",
    ended="i4",
    collected="i4",
    dangerous_collected="i4",
    dangerous_total="i4",
)
ROBOT = record(
    x="f8",
    y="f8",
    heading="f8",
    dx="f8",  # With `dy`, its move in this tick.
    dy="f8",
    leeway="f8",  # How far it can go and be sure to meet no wall or box.
    benign_accuracy="f4",  # As it is told them.
    dangerous_accuracy="f4",
    true_accuracies=("f4", 2),
    load="i4",
    handling="i4",
    handling_ends="i4",
    net="i4",
    unreported="i4",  # How many of its readings nobody has heard.
    spoke="i4",  # A bit for each tick of the last second, the newest lowest.
    voted="?",
    # As of its last observation, which its next action refers to.
    can_lift="?",
    nearest="i4",
    strength="i4",
    hearers="i4",  # A bit for each robot.
)
BOX = record(x="f8", y="f8", status="i4", weight="i2", dangerous="?")
BELIEF = record(
    danger="f4",
    sources="i4",  # A bit for each robot whose reading it has, and with that the weight.
    help_until="i4",
    news="i4",  # The place of its own reading among the unreported, from 1.
)


class Worlds(NamedTuple):
    """Each array's first axis is the world."""

    games: Array
    robots: Array
    boxes: Array
    odds: Array
    """By robot and object: the likelihood ratio of the verdict that its sensor would give."""
    beliefs: Array
    """By robot and object."""
    said_until: Array
    """By hearer, speaker and sentence: the tick when it fades from the observation."""

    @classmethod
    def blank(cls, count: int, robots: int, objects: int, sentences: int) -> Self:
        return cls(
            np.zeros(count, GAME),
            np.zeros((count, robots), ROBOT),
            np.zeros((count, objects), BOX),
            np.zeros((count, robots, objects)),
            np.zeros((count, robots, objects), BELIEF),
            np.zeros((count, robots, robots, sentences), np.int32),
        )
