"""What the model makes of a clause that the grammar does not know."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import prod

from teamcollab.cnl.declaration import Kind
from teamcollab.cnl.parsing.grammar import Grammar
from teamcollab.cnl.understanding import features, guards
from teamcollab.cnl.understanding.frames import (
    UNNAMED,
    Clause,
    Pointer,
    choices_of,
    frame_of,
    messages_with,
)
from teamcollab.cnl.understanding.items import Item
from teamcollab.cnl.understanding.model import NONE, Model

# The chance that a guess needs to be sent unasked, by how many strange words it passes over.
_SURE_AT = (0.75, 0.95)
_EACH_STRANGER = 0.4
_LEAST_CHANCE = 0.01
_MOST_FRAMES = 5
_MOST_VALUES = 5
_MOST_ASSIGNMENTS = 32
_MOST_STRANGERS = 3
_CLEAR_ROLES = 0.7
_UNNAMED_OBJECT = 0.9

Role = tuple[float, str]


def guesses(items: Sequence[Item], grammar: Grammar, model: Model) -> list[Clause]:
    """The likeliest first. A reading with no messages says that the clause is small talk."""
    if guards.is_unreadable(items):
        return []
    chances = model.frames.chances(features.of_clause(items, grammar.vocabulary.sensing))
    turns = list(guards.turns(items))
    needed = {*turns, *guards.verdict_words(items)}
    found = [] if turns else [Clause((), chances[NONE], is_sure=False)]
    for frame in sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST_FRAMES]:
        seen, kind = model.seen[frame], grammar.kinds.get(frame.partition(" ")[0])
        if not kind or chances[frame] < _LEAST_CHANCE or not seen >= needed:
            continue
        strangers = guards.strangeness(items, seen, model.is_word)
        if strangers > _MOST_STRANGERS:
            continue
        for each in _filled(items, frame, kind, grammar, model):
            chance = chances[frame] * each.chance
            is_sure = each.is_sure and strangers < len(_SURE_AT) and chance >= _SURE_AT[strangers]
            chance *= _EACH_STRANGER**strangers
            found.append(Clause(each.messages, chance, is_sure, each.pointer))
    return sorted(found, key=lambda each: -each.chance)


def _filled(
    items: Sequence[Item], frame: str, kind: Kind, grammar: Grammar, model: Model
) -> Iterator[Clause]:
    """The frame with the clause's values in its fields."""
    places = [place for place, each in enumerate(items) if each.sort not in ("word", "verdict")]
    if sum(items[place].name != "a" for place in places) > _MOST_VALUES:
        return
    fixed = choices_of(frame)
    verdict = guards.verdict_of(items)
    if kind.name == "belief" or "verdict" in kind.fillers:
        if verdict is None and kind.form_for({"percent": 0}) is None:
            return
        fixed |= {"verdict": (verdict,)} if verdict and "verdict" in kind.fillers else {}
    options = [_roles(items, place, frame, kind, model) for place in places]
    assignments = sorted(islice(product(*options), _MOST_ASSIGNMENTS), key=_chance, reverse=True)
    numbers = sum(items[place].sort in ("number", "object") for place in places)
    for roles in assignments[:4]:
        given = [(items[place], role) for place, (_, role) in zip(places, roles, strict=True)]
        filled = {role: item.values for item, role in given if role != NONE}
        if len(filled) < sum(role != NONE for _, role in given):
            continue
        if kind.name == "belief" and verdict == "benign" and "percent" in filled:
            filled["percent"] = tuple(100 - each for each in filled["percent"])
        pointer: Pointer | None = None
        for item, role in given:
            if item.sort == "pointer" and role == "object":
                pointer, filled["object"] = item.values[0], (UNNAMED,)
        chance, messages = _chance(roles), messages_with(grammar, kind, filled | fixed)
        if not messages and "object" in kind.fillers and "object" not in filled:
            pointer, chance = "nothing", chance * _UNNAMED_OBJECT
            messages = messages_with(grammar, kind, filled | fixed | {"object": (UNNAMED,)})
        # Of two numbers, each has its likeliest role or none at all.
        if numbers > 1 and roles is not assignments[0] and chance < _CLEAR_ROLES:
            return
        if messages and frame_of(messages[0]) == frame:
            yield Clause(messages, chance, chance >= _CLEAR_ROLES, pointer)
            if numbers != 1:
                return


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
