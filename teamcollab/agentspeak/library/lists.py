"""Internal actions on lists. Where Jason's also take strings, so do these."""

from collections.abc import Iterable
from itertools import count

from teamcollab.agentspeak.errors import Failure
from teamcollab.agentspeak.library.declaring import (
    internal,
    list_in,
    string,
    text_in,
    whole_in,
    wrong,
)
from teamcollab.agentspeak.library.strings import plain_pattern
from teamcollab.agentspeak.logic.unifier import Ways
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.terms import (
    OpenList,
    Term,
    Terms,
    Variable,
    as_set,
    brief,
    rank,
)


def _sequence(agent: Agent, term: Term) -> Terms | str:
    found = agent.solver.copy(term)
    if isinstance(found, tuple | str):
        return found
    raise wrong(found, "a list or a string")


def _one_of(agent: Agent, term: Term, options: Iterable[Term]) -> Ways:
    for option in options:
        yield from agent.solver.matches(term, option)


def _parts(agent: Agent, part: Term, options: Iterable[Terms | str]) -> Ways:
    for option in options:
        agent.solver.spend(len(option) // 16)
        yield from agent.solver.matches(part, option)


@internal
def _member(agent: Agent, item: Term, items: Term) -> Ways:
    return _one_of(agent, item, list_in(agent, items))


@internal
def _nth(agent: Agent, index: Term, items: Term, item: Term) -> Ways:
    found = _sequence(agent, items)
    if type(agent.solver.value(index)) is Variable:
        return _one_of(agent, (index, item), enumerate(found))
    position = whole_in(agent, index)
    if not 0 <= position < len(found):
        raise Failure("internal_action", f"{brief(found)} has nothing at position {position}")
    return agent.solver.matches(item, found[position])


@internal
def _length(agent: Agent, items: Term, length: Term) -> bool:
    found = agent.solver.copy(items)
    return isinstance(found, tuple | str) and agent.solver.unify(length, len(found))


@internal
def _empty(agent: Agent, items: Term) -> bool:
    return _length(agent, items, 0)


@internal
def _min(agent: Agent, items: Term, least: Term) -> bool:
    found = list_in(agent, items)
    return bool(found) and agent.solver.unify(least, min(found, key=rank))


@internal
def _max(agent: Agent, items: Term, greatest: Term) -> bool:
    found = list_in(agent, items)
    return bool(found) and agent.solver.unify(greatest, max(found, key=rank))


@internal
def _sort(agent: Agent, items: Term, in_order: Term) -> bool:
    return agent.solver.unify(tuple(sorted(list_in(agent, items), key=rank)), in_order)


@internal
def _reverse(agent: Agent, items: Term, backwards: Term) -> bool:
    found = agent.solver.copy(items)
    if type(found) is OpenList:
        return agent.solver.unify(OpenList(found.items[::-1], found.tail), backwards)
    forwards = found if type(found) is tuple else string(text_in(agent, found))
    return agent.solver.unify(forwards[::-1], backwards)


@internal
def _concat(agent: Agent, first: Term, second: Term, *more: Term) -> bool:
    *parts, joined = first, second, *more
    if isinstance(agent.solver.value(first), tuple | OpenList):
        return agent.solver.unify(tuple(i for part in parts for i in list_in(agent, part)), joined)
    return agent.solver.unify(string(text_in(agent, *parts)), joined)


@internal
def _delete(
    agent: Agent, unwanted: Term, items: Term, rest: Term, more: Term | None = None
) -> bool:
    """A number is a position. With four arguments, the first two are the ends of a stretch."""
    solver, unwanted = agent.solver, agent.solver.copy(unwanted)
    if more is not None or isinstance(unwanted, int | float):
        start = whole_in(agent, unwanted)
        end = start + 1 if more is None else whole_in(agent, items)
        found = _sequence(agent, items if more is None else rest)
        kept = [each for n, each in enumerate(found) if not start <= n < end]
        left = text_in(agent, *kept) if type(found) is str else tuple(kept)
        return solver.unify(rest if more is None else more, left)
    found = _sequence(agent, items)
    if type(found) is str:
        return solver.unify(rest, found.replace(plain_pattern(agent, unwanted), ""))
    return solver.unify(rest, tuple(item for item in found if not solver.fits(unwanted, item)))


@internal
def _prefix(agent: Agent, part: Term, items: Term) -> Ways:
    found = _sequence(agent, items)
    return _parts(agent, part, (found[:end] for end in range(len(found), -1, -1)))


@internal
def _suffix(agent: Agent, part: Term, items: Term) -> Ways:
    found = _sequence(agent, items)
    return _parts(agent, part, (found[start:] for start in range(len(found) + 1)))


@internal
def _sublist(agent: Agent, part: Term, items: Term) -> Ways:
    found = list_in(agent, items)
    for start in range(len(found)):
        yield from _parts(agent, part, (found[start:end] for end in range(len(found), start, -1)))
    yield from agent.solver.matches(part, ())


@internal
def _union(agent: Agent, first: Term, second: Term, either: Term) -> bool:
    return agent.solver.unify(either, as_set(list_in(agent, first) + list_in(agent, second)))


@internal
def _intersection(agent: Agent, first: Term, second: Term, both: Term) -> bool:
    others = set(list_in(agent, second))
    return agent.solver.unify(both, as_set(tuple(i for i in list_in(agent, first) if i in others)))


@internal
def _difference(agent: Agent, first: Term, second: Term, only_first: Term) -> bool:
    others = set(list_in(agent, second))
    left = tuple(item for item in list_in(agent, first) if item not in others)
    return agent.solver.unify(only_first, as_set(left))


@internal
def _range(agent: Agent, each: Term, first: Term, last: Term, step: Term = 1) -> bool | Ways:
    start, end, stride = (whole_in(agent, term) for term in (first, last, step))
    if type(agent.solver.value(each)) is not Variable:
        return start <= whole_in(agent, each) <= end
    if not stride:
        raise wrong(step, "a step of at least 1 or -1")
    return _one_of(agent, each, range(start, end + (1 if stride > 0 else -1), stride))


@internal
def _shuffle(agent: Agent, items: Term, shuffled: Term) -> bool:
    found = list_in(agent, items)
    return agent.solver.unify(shuffled, tuple(agent.rng.sample(found, len(found))))


@internal
def _random(agent: Agent, first: Term, second: Term | None = None, third: Term = 1) -> Ways:
    """`(Fraction[, Draws])` or `(Options, Choice[, Draws])`. No draws means endless ones."""
    options = agent.solver.copy(first)
    if type(options) is tuple and second is not None:
        draws, result = whole_in(agent, third), second
    elif type(options) is Variable:
        draws, result = 1 if second is None else whole_in(agent, second), first
    else:
        raise wrong(options, "a variable, or a list and then a variable")
    for _ in () if options == () else range(draws) if draws else count():
        drawn = agent.rng.choice(options) if type(options) is tuple else agent.rng.random()
        yield from agent.solver.matches(result, drawn)
