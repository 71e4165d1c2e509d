"""What the model goes by. Training and reading use the same functions."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from teamcollab.cnl.understanding.items import Item

_STEM = 4
_MOST_PAIRED = 9
# Runs of one to three words, among the three before a gap and the four after it.
_WINDOWS = [(n, n + size) for size in (1, 2, 3) for n in range(size < 3, 5 + (size == 1))]
_EDGE = Item((), "$", "$")
_UNPAIRED = frozenset({",", "to", "a", "is", "am", "are", "of", "and"})


def words_of(item: Item) -> list[str]:
    """Its names, from the most exact."""
    stem = [f"{item.name[:_STEM]}-"] if item.sort == "word" and len(item.name) >= _STEM else []
    return list(dict.fromkeys((item.name, item.group, *stem)))


def of_clause(items: Sequence[Item], is_sensing: bool) -> list[str]:
    names = ["^", *(each.name for each in items), "$"]
    groups = ["^", *(_group(each) for each in items), "$"]
    telling = [each for each in groups[1:-1] if each not in _UNPAIRED][:_MOST_PAIRED]
    values = [each.group for each in items if each.sort not in ("word", "robot")]
    features = [
        "",
        f"sensing={is_sensing}",
        f"length={min(len(items), 8)}",
        f"values={' '.join(sorted(set(values)))}",
        f"numbers={values.count('#')}",
        *(word for each in items for word in words_of(each)),
        *(f"-{each.name[-2:]}" for each in items if each.name.endswith(("ing", "ed"))),
        *(" ".join(pair) for row in (names, groups) for pair in pairwise(row)),
        *(" ".join(groups[place : place + 3]) for place in range(len(groups) - 2)),
        *(f"{first}..{second}" for first, second in combinations(telling, 2)),
    ]
    return list(dict.fromkeys(features))


def _group(item: Item) -> str:
    return "a" if item.name == "a" else item.group


def of_role(items: Sequence[Item], place: int, frame: str) -> list[str]:
    """For the field that a number or a name fills, in a clause of a known frame."""
    item = items[place]
    far_before, before, after, far_after = (_at(items, place + step) for step in (-2, -1, 1, 2))
    alike = [index for index, each in enumerate(items) if each.group == item.group]
    around = [
        "",
        item.name,
        f"{alike.index(place)} of {len(alike)}",
        f"<{before.group}",
        f">{after.group}",
        f"<{far_before.group} {before.group}",
        f">{after.group} {far_after.group}",
    ]
    features = [f"{item.group}|{each}" for each in around]
    return [*features, *(f"{frame}|{each}" for each in features), *neighbours(items, place, frame)]


def neighbours(items: Sequence[Item], place: int, frame: str) -> list[str]:
    """The words on either side. A number is passed over only where one of these has shown how."""
    sides = (("<", _at(items, place - 1)), (">", _at(items, place + 1)))
    group = items[place].group
    return [f"{frame}|{group}{side}{each.group}" for side, each in sides if each is not _EDGE]


def of_gap(items: Sequence[Item], place: int) -> list[str]:
    """For whether a new clause starts with this item."""
    features = ["", f"at={min(place, 4)}", f"left={min(len(items) - place, 4)}"]
    window = [_at(items, place + step) for step in range(-3, 4)]
    for row in ([each.name for each in window], [_group(each) for each in window]):
        for start, end in _WINDOWS:
            features.append(f"{start}{' '.join(row[start:end])}")
    return list(dict.fromkeys(features))


def _at(items: Sequence[Item], place: int) -> Item:
    return items[place] if 0 <= place < len(items) else _EDGE
