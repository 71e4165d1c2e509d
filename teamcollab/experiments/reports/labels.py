"""Long names, such as checkpoints', cut down to what tells them apart."""

import re
from collections.abc import Iterable
from itertools import takewhile

LONG = 24
"""Letters."""


def words_of(name: str) -> list[str]:
    """Each keeps the separator that follows it."""
    return [word for word in re.split(r"(?<=[\s_/,-])", name) if word]


def short_labels(names: Iterable[str]) -> dict[str, str]:
    """Long names lose the words that they all start with, but for the last.

    >>> list(short_labels(["idle", "self_play_population_step_9", "self_play_population_step_10"]
    ... ).values())
    ['idle', '…step_9', '…step_10']
    """
    labels = {name: name for name in names}
    long = {name: words_of(name) for name in labels if len(name) > LONG}
    alike = takewhile(lambda words: len(set(words)) == 1, zip(*long.values(), strict=False))
    if len(long) > 1 and (shared := len(list(alike)) - 1) > 0:
        labels |= {name: "…" + "".join(words[shared:]) for name, words in long.items()}
    return labels
