"""Attention/working memory: a store in which only what lies near the pointer can be recalled."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from itertools import accumulate, product
from operator import itemgetter
from random import Random
from typing import Generic, TypeVar

UNLIMITED = 16
"""The side of the store, and the size that reaches all of it."""

Fact = TypeVar("Fact")
_Cell = tuple[int, int, int]

# By the difference along one axis. The store wraps round, and so does a negative index.
_GAP = tuple(min(offset, UNLIMITED - offset) for offset in range(UNLIMITED))
_SHELLS = Counter(map(sum, product(_GAP, repeat=3)))
_CELLS_WITHIN = tuple(accumulate(_SHELLS[radius] for radius in range(len(_SHELLS))))
_STEPS = tuple(step for step in product((-1, 0, 1), repeat=3) if any(step))


class WorkingMemory(Generic[Fact]):
    """Facts lie along a random walk, so recent and repeated ones are the likeliest to be near.

    >>> counts = Counter()
    >>> memory = WorkingMemory(1, Random(0), counts)
    >>> memory.store("the rug is green")
    >>> list(memory.search()), counts["retrievals"]
    (['the rug is green'], 7)
    """

    def __init__(self, size: int, rng: Random, counts: Counter[str]) -> None:
        if not 1 <= size <= UNLIMITED:
            raise ValueError(f"a memory's size is from 1 to {UNLIMITED}, not {size}")
        self._radius = len(_CELLS_WITHIN) - 1 if size == UNLIMITED else size
        self._rng, self._counts = rng, counts
        self._pointer: _Cell = (0, 0, 0)
        self._stored: dict[Hashable, list[tuple[_Cell, Fact]]] = {}

    def store(self, fact: Fact, topic: Hashable = None) -> None:
        """Move the pointer to a neighbouring cell, and put the fact there."""
        (x, y, z), (dx, dy, dz) = self._pointer, self._rng.choice(_STEPS)
        self._pointer = (x + dx) % UNLIMITED, (y + dy) % UNLIMITED, (z + dz) % UNLIMITED
        self._stored.setdefault(topic, []).append((self._pointer, fact))

    def erase(self, is_wrong: Callable[[Fact], bool], topic: Hashable = None) -> None:
        self._stored[topic] = [
            each for each in self._stored.get(topic, ()) if not is_wrong(each[1])
        ]

    def search(self, topic: Hashable = None) -> Iterator[Fact]:
        """The facts within reach, nearest and then newest first.

        Each cell searched counts as a retrieval, so a caller that stops early pays less.
        """
        px, py, pz = self._pointer
        near = [
            (distance, fact)
            for (x, y, z), fact in reversed(self._stored.get(topic, ()))
            if (distance := _GAP[x - px] + _GAP[y - py] + _GAP[z - pz]) <= self._radius
        ]
        searched = 0
        for distance, fact in sorted(near, key=itemgetter(0)):
            self._counts["retrievals"] += _CELLS_WITHIN[distance] - searched
            searched = _CELLS_WITHIN[distance]
            yield fact
        self._counts["retrievals"] += _CELLS_WITHIN[self._radius] - searched
