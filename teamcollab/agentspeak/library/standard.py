"""The standard internal actions. A function's parameters are checked against each call's."""

from collections.abc import Callable
from math import inf
from typing import TypeVar, cast, get_args

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Failure, Overrun
from teamcollab.agentspeak.library.waiting import Question, Timer, Watch
from teamcollab.agentspeak.logic.unifier import Renaming, Ways
from teamcollab.agentspeak.program import InternalAction
from teamcollab.agentspeak.state import messages
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.state.host import Performative
from teamcollab.agentspeak.state.intentions import Pause
from teamcollab.agentspeak.terms import Structure, Term, Terms, brief, is_literal, rank, write
from teamcollab.protocol.settings import did_you_mean

LIBRARY: dict[str, InternalAction] = {}
_Action = TypeVar("_Action", bound=InternalAction)
_OUTPUT_WORK = 400
_ANSWER_MS = 5000


def _internal(function: _Action) -> _Action:
    LIBRARY["." + function.__name__.strip("_")] = function
    return function


def _wrong(term: Term, wanted: str) -> Failure:
    return Failure("wrong_arguments", f"expected {wanted}, not {brief(term)}")


def _items(agent: Agent, term: Term) -> Terms:
    found = agent.solver.copy(term)
    if type(found) is not tuple:
        raise _wrong(found, "a list")
    return found


def _number(agent: Agent, term: Term) -> float:
    found = agent.solver.copy(term)
    if not isinstance(found, int | float):
        raise _wrong(found, "a number")
    return found


def _text(agent: Agent, terms: Terms) -> str:
    return "".join(t if type(t) is str else write(t) for t in agent.solver.copy_each(terms))


def _suspend(agent: Agent, pause: Pause) -> bool:
    if agent.current is None or not agent.solver.is_outermost or agent.current.pause:
        raise Failure("wrong_arguments", "waiting is a step of a plan, not part of a condition")
    agent.current.pause = pause
    return True


def _message(agent: Agent, performative: Term, content: Term) -> tuple[Performative, Structure]:
    agent.solver.spend(_OUTPUT_WORK)
    force, known = _text(agent, (performative,)), list(get_args(Performative))
    if force not in known:
        hint = did_you_mean(force, known)
        raise Failure("wrong_arguments", f"there is no performative {force[:40]}: {hint}")
    term = agent.solver.ground(content) if force == "tell" else content
    literal = agent.solver.literal(term, {})
    if not is_literal(literal):
        raise _wrong(literal, "a literal to send")
    return cast(Performative, force), literal


@_internal
def _send(
    agent: Agent,
    to: Term,
    performative: Term,
    content: Term,
    answer: Term | None = None,
    timeout: Term = _ANSWER_MS,
) -> bool:
    force, term = _message(agent, performative, content)
    to = agent.solver.ground(to)
    names = [_text(agent, (name,)) for name in (to if type(to) is tuple else (to,))]
    names = [agent.name if name == "self" else name for name in names]
    if answer is not None:
        if force != "askOne" or len(names) != 1 or agent.name in names:
            raise Failure("wrong_arguments", "only askOne, to one other agent, has an answer")
        _suspend(agent, Question(agent, names[0], term, answer, _number(agent, timeout)))
    messages.send(agent, names, force, term)
    return True


@_internal
def _broadcast(agent: Agent, performative: Term, content: Term) -> bool:
    agent.host.send(None, *_message(agent, performative, content))
    return True


@_internal
def _wait(agent: Agent, what: Term, timeout: Term = inf, elapsed: Term | None = None) -> bool:
    what = agent.solver.value(what)
    if isinstance(what, int | float):
        return _suspend(agent, Timer(agent, what))
    watch = Watch(agent, what, _number(agent, timeout), elapsed)
    return watch.is_over() or _suspend(agent, watch)


@_internal
def _print(agent: Agent, *terms: Term) -> bool:
    agent.solver.spend(_OUTPUT_WORK)
    agent.host.print(_text(agent, terms)[: limits.STRING_CHARACTERS])
    return True


LIBRARY[".println"] = _print


@_internal
def _my_name(agent: Agent, name: Term) -> bool:
    return agent.solver.unify(name, Structure(agent.name))


@_internal
def _random(agent: Agent, fraction: Term) -> bool:
    return agent.solver.unify(fraction, agent.rng.random())


@_internal
def _fail(agent: Agent) -> bool:
    return False


@_internal
def _findall(agent: Agent, term: Term, query: Term, found: Term) -> bool:
    solver = agent.solver
    return solver.unify(found, tuple(solver.gather(query, lambda: solver.copy(term, {}))))


@_internal
def _count(agent: Agent, query: Term, count: Term) -> bool:
    return agent.solver.unify(count, len(agent.solver.gather(query, bool)))


@_internal
def _min(agent: Agent, items: Term, least: Term) -> bool:
    found = _items(agent, items)
    return bool(found) and agent.solver.unify(least, min(found, key=rank))


@_internal
def _max(agent: Agent, items: Term, greatest: Term) -> bool:
    found = _items(agent, items)
    return bool(found) and agent.solver.unify(greatest, max(found, key=rank))


@_internal
def _sort(agent: Agent, items: Term, in_order: Term) -> bool:
    return agent.solver.unify(in_order, tuple(sorted(_items(agent, items), key=rank)))


@_internal
def _reverse(agent: Agent, items: Term, backwards: Term) -> bool:
    return agent.solver.unify(backwards, _items(agent, items)[::-1])


@_internal
def _member(agent: Agent, item: Term, items: Term) -> Ways:
    for each in _items(agent, items):
        yield from agent.solver.matches(item, each)


@_internal
def _nth(agent: Agent, index: Term, items: Term, item: Term) -> Ways:
    for pair in enumerate(_items(agent, items)):
        yield from agent.solver.matches((index, item), pair)


@_internal
def _range(agent: Agent, each: Term, first: Term, last: Term) -> Ways:
    for number in range(int(_number(agent, first)), int(_number(agent, last)) + 1):
        yield from agent.solver.matches(each, number)


@_internal
def _length(agent: Agent, items: Term, length: Term) -> bool:
    found = agent.solver.value(items)
    return agent.solver.unify(length, len(found if type(found) is str else _items(agent, found)))


@_internal
def _empty(agent: Agent, items: Term) -> bool:
    return _length(agent, items, 0)


@_internal
def _delete(agent: Agent, unwanted: Term, items: Term, rest: Term) -> bool:
    """A number is a position, as in Jason."""
    solver, found, unwanted = agent.solver, _items(agent, items), agent.solver.value(unwanted)
    if isinstance(unwanted, int):
        return solver.unify(rest, tuple(item for n, item in enumerate(found) if n != unwanted))
    return solver.unify(rest, tuple(item for item in found if not solver.fits(unwanted, item)))


@_internal
def _concat(agent: Agent, first: Term, second: Term, *more: Term) -> bool:
    *parts, whole = first, second, *more
    if type(agent.solver.copy(first)) is tuple:
        return agent.solver.unify(whole, tuple(i for part in parts for i in _items(agent, part)))
    text = _text(agent, tuple(parts))
    if len(text) > limits.STRING_CHARACTERS:
        raise Overrun(f"a string may have at most {limits.STRING_CHARACTERS:,} characters")
    return agent.solver.unify(whole, text)


@_internal
def _abolish(agent: Agent, pattern: Term) -> bool:
    solver = agent.solver
    for belief in list(solver.believed(solver.literal(pattern))):
        agent.forget(belief)
    return True


@_internal
def _ground(agent: Agent, term: Term) -> bool:
    unbound: Renaming = {}
    agent.solver.copy(term, unbound)
    return not unbound


def _is(test: Callable[[Term], bool]) -> InternalAction:
    return lambda agent, term: test(agent.solver.copy(term))


LIBRARY[".number"] = _is(lambda term: isinstance(term, int | float))
LIBRARY[".string"] = _is(lambda term: type(term) is str)
LIBRARY[".list"] = _is(lambda term: type(term) is tuple)
LIBRARY[".atom"] = _is(lambda term: type(term) is Structure and not term.args)


def _goals(agent: Agent, goal: Term, *, planned_only: bool) -> Ways:
    for intention in tuple(agent.intentions):
        agent.solver.spend(1 + len(intention.stack))
        for held in intention.goals(planned_only=planned_only):
            yield from agent.solver.matches(goal, agent.solver.copy(held, {}))


@_internal
def _intend(agent: Agent, goal: Term) -> Ways:
    return _goals(agent, goal, planned_only=True)


@_internal
def _desire(agent: Agent, goal: Term) -> Ways:
    return _goals(agent, goal, planned_only=False)


@_internal
def _drop_intention(agent: Agent, goal: Term) -> bool:
    messages.drop_goals(agent, goal, planned_only=True)
    return True


@_internal
def _drop_desire(agent: Agent, goal: Term) -> bool:
    messages.drop_goals(agent, goal, planned_only=False)
    return True
