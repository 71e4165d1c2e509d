"""What the model makes of a clause that the grammar does not know."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from math import prod

from teamcollab.cnl.declaration import Kind
from teamcollab.cnl.parsing.grammar import Grammar
from teamcollab.cnl.understanding import features, guards
from teamcollab.cnl.understanding.frames import (
    UNNAMED,
    Clause,
    Filled,
    choices_of,
    frame_of,
    messages_with,
)
from teamcollab.cnl.understanding.items import Item
from teamcollab.cnl.understanding.model import NONE, Model

# The chance that a guess needs to be sent unasked, by how many strange words it passes over.
_SURE_AT = (0.8, 0.95)
_EACH_STRANGER = 0.4
_LEAST_CHANCE = 0.01
_MOST_FRAMES = 7
_MOST_VALUES = 5
_MOST_ASSIGNMENTS = 32
_MOST_TRIES = 4
_MOST_STRANGERS = 3
_CLEAR_ROLES = 0.7
_UNNAMED_OBJECT = 0.9

Role = tuple[float, str]


def guesses(items: Sequence[Item], grammar: Grammar, model: Model) -> list[Clause]:
    """The likeliest first. A reading with no messages has the chance that none says the clause."""
    if guards.is_unreadable(items):
        return []
    chances = model.frames.chances(
        features.of_clause(items, grammar.vocabulary.sensing), _LEAST_CHANCE
    )
    found: list[Clause] = []
    unread = 0.0
    for frame in sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST_FRAMES]:
        read = list(_in_frame(items, frame, chances[frame], grammar, model))
        found += read
        unread += 0 if read else chances[frame]
    return sorted([*found, Clause((), unread, is_sure=False)], key=lambda each: -each.chance)


def _in_frame(
    items: Sequence[Item],
    frame: str,
    prior: float,
    grammar: Grammar,
    model: Model,
) -> Iterator[Clause]:
    seen, kind = model.seen[frame], grammar.kinds.get(frame.partition(" ")[0])
    turns = set(guards.turns(items))
    if not kind or not seen >= guards.verdict_words(items):
        return
    if not (seen >= turns or guards.ANY_TURN in seen):
        return
    if (strangers := guards.strangeness(items, seen, model.is_word)) > _MOST_STRANGERS:
        return
    for each in _filled(items, frame, kind, grammar, model):
        chance = prior * each.chance
        is_likely = strangers < len(_SURE_AT) and chance >= _SURE_AT[strangers]
        is_sure = each.is_sure and is_likely and seen >= turns
        yield Clause(each.messages, chance * _EACH_STRANGER**strangers, is_sure, each.pointer)


def _filled(
    items: Sequence[Item], frame: str, kind: Kind, grammar: Grammar, model: Model
) -> Iterator[Clause]:
    """The frame with the clause's values in its fields."""
    places = [place for place, each in enumerate(items) if each.sort not in ("word", "verdict")]
    if sum(items[place].name != "a" for place in places) > _MOST_VALUES:
        return
    options = [_roles(items, place, frame, kind, model) for place in places]
    assignments = sorted(islice(product(*options), _MOST_ASSIGNMENTS), key=_chance, reverse=True)
    numbers = sum(items[place].sort in ("number", "object") for place in places)
    # Two numbers have their likeliest roles or none, so that they are never offered swapped.
    for roles in assignments[: 1 if numbers > 1 else _MOST_TRIES]:
        given = [(role, items[place]) for place, (_, role) in zip(places, roles, strict=True)]
        fields = [(role, item) for role, item in given if role != NONE]
        if len(dict(fields)) < len(fields) or not (values := _values(items, dict(fields), kind)):
            continue
        pointer = next((item.values[0] for _, item in fields if item.sort == "pointer"), None)
        values |= choices_of(frame)
        chance, messages = _chance(roles), messages_with(grammar, kind, values)
        if not messages and "object" in kind.fillers and "object" not in values:
            pointer, chance = "nothing", chance * _UNNAMED_OBJECT
            messages = messages_with(grammar, kind, values | {"object": (UNNAMED,)})
        if messages and frame_of(messages[0]) == frame:
            yield Clause(messages, chance, chance >= _CLEAR_ROLES, pointer)
            if numbers != 1:
                return


def _values(items: Sequence[Item], fields: Mapping[str, Item], kind: Kind) -> Filled:
    """By field. The verdict comes from the words, and never from the model."""
    values: Filled = {"to": (None,)}
    for role, item in fields.items():
        values[role] = (UNNAMED,) if item.sort == "pointer" else item.values
    verdict = guards.verdict_of(items)
    if kind.name != "belief":
        return values | {"verdict": (verdict,)} if verdict and "verdict" in kind.fillers else values
    if verdict == "benign":
        values["percent"] = tuple(100 - each for each in values.get("percent", ()))
    return values if verdict else {}


def _roles(items: Sequence[Item], place: int, frame: str, kind: Kind, model: Model) -> list[Role]:
    item, fields = items[place], guards.fields_for(items, place, kind)
    if item.sort in ("what", "verb") and (fields or item.group in model.seen[frame]):
        return [(1, fields[0] if fields else NONE)]
    may_pass = (
        item.sort == "pointer"
        or item.name == "a"
        or not model.seen[frame].isdisjoint(features.neighbours(items, place, frame))
    )
    chances = model.roles.chances(features.of_role(items, place, frame))
    roles = [(chances.get(each, 0), each) for each in (*fields, *([NONE] if may_pass else ()))]
    return sorted((each for each in roles if each[0] > _LEAST_CHANCE), reverse=True)[:2]


def _chance(roles: Sequence[Role]) -> float:
    return prod(chance for chance, _ in roles)
