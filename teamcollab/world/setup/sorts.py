"""Writing out what a kind takes from the kind that it is a sort of, and the badges it needs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from teamcollab.protocol import InputError, Kind
from teamcollab.protocol.user_input.settings import did_you_mean, quote

_NOT_INHERITED = ("sort_of", "badge")


def written_out(kinds: Mapping[str, Kind]) -> dict[str, Kind]:
    """Every kind in full, so that nothing later needs to know of inheritance."""
    return _with_badges({name: _inherited(name, kinds) for name in kinds})


def _inherited(name: str, kinds: Mapping[str, Kind]) -> Kind:
    line = [name]
    while wider := kinds[line[-1]].sort_of:
        key = f"kinds.{line[-1]}.sort_of"
        if wider not in kinds:
            raise InputError(f"{key}: no kind is {quote(wider)}; {did_you_mean(wider, [*kinds])}")
        if wider in line:
            raise InputError(f"{key}: that would make {quote(wider)} a sort of itself")
        line.append(wider)
    values: dict[str, Any] = {}
    for each in reversed(line):
        given = kinds[each].model_fields_set - set(() if each == name else _NOT_INHERITED)
        values |= {key: getattr(kinds[each], key) for key in given}
    return Kind().model_copy(update=values)


def _with_badges(kinds: dict[str, Kind]) -> dict[str, Kind]:
    """Colour alone must never be what tells two kinds apart."""
    by_shape: dict[str, list[str]] = defaultdict(list)
    for name, kind in kinds.items():
        by_shape[kind.shape].append(name)
    wider = {kind.sort_of for kind in kinds.values()}
    for names in by_shape.values():
        taken: dict[str, str] = {}
        for name in names:
            badge = kinds[name].badge
            if badge and taken.setdefault(badge, name) != name:
                raise InputError(
                    f"kinds.{name}.badge: {quote(taken[badge])} has the same shape and badge; "
                    "change one, so that they differ without colour"
                )
        for name in names:
            if len(names) > 1 and not kinds[name].badge:
                others = {word for other in names if other != name for word in other.split()}
                offers = ["?"] * (name in wider) + [*_initials(name, others)]
                badge = next(each for each in offers if each not in taken)
                taken[badge] = name
                kinds[name] = kinds[name].model_copy(update={"badge": badge})
    return kinds


def _initials(name: str, shared_words: set[str]) -> Iterator[str]:
    word = next((word for word in name.split() if word not in shared_words), name)
    first = word[0].upper()[0]
    yield first
    yield from (first + letter for letter in word[1:] if letter.isalnum())
    yield from map(str, range(1, 100))
