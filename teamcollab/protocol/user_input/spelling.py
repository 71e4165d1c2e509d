"""Which known name a mistyped one stands for. A wrong guess misleads more than none does."""

import re
from collections.abc import Iterable

_UNITS = {"s", "sec", "secs", "seconds", "ms", "minutes", "m", "metres", "meters", "min", "max"}
_SHORTEST_ABBREVIATION = 4


def meant(typed: str, known: Iterable[str]) -> str | None:
    """The name that differs only by a slip, its punctuation, a unit or an abbreviation.

    >>> [meant(word, ["rooms", "duration_s"]) for word in ("roms", "duration", "doors")]
    ['rooms', 'duration_s', None]
    """
    near = [name for name in known if _is_slip(typed, name) or _is_short_for(typed, name)]
    # A letter left out is the commonest slip, so the longer name wins a tie.
    return min(near, key=lambda name: (_slips(typed, name), -len(name)), default=None)


def _slips(typed: str, name: str) -> int:
    # Imported here, so that a command with no mistake in it starts sooner.
    from rapidfuzz.distance import OSA

    return OSA.distance(typed, name)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower())


def _is_slip(typed: str, name: str) -> bool:
    ours, theirs = "".join(_words(typed)), "".join(_words(name))
    slips, length = _slips(ours, theirs), max(len(ours), len(theirs))
    if sorted(ours) == sorted(theirs):
        return bool(ours) and slips <= 2
    # With another first letter it is usually another word, as `height` is to `weight`.
    if ours[:1] != theirs[:1] and len(ours) == len(theirs):
        return False
    return slips <= (2 if length >= 8 else 1 if length >= 3 else 0)


def _is_short_for(typed: str, name: str) -> bool:
    ours, theirs = ([word for word in _words(each) if word not in _UNITS] for each in (typed, name))
    return 0 < len(ours) == len(theirs) and all(
        short == full or (len(short) >= _SHORTEST_ABBREVIATION and full.startswith(short))
        for short, full in zip(ours, theirs, strict=True)
    )
