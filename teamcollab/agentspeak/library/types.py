"""Internal actions that tell one kind of term from another, or annotate one."""

from collections.abc import Callable

from teamcollab.agentspeak.library.declaring import (
    LIBRARY,
    internal,
)
from teamcollab.agentspeak.logic.unifier import Renaming, Ways
from teamcollab.agentspeak.program import InternalAction
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.terms import (
    OpenList,
    Structure,
    Tagged,
    Term,
    Variable,
    is_atom,
)


def _is_ground(agent: Agent, term: Term) -> bool:
    unbound: Renaming = {}
    agent.solver.copy(term, unbound)
    return not unbound


# In the order in which `.type` gives them.
_TYPES: dict[str, Callable[[Agent, Term], bool]] = {
    "number": lambda _, term: isinstance(term, int | float),
    "atom": lambda _, term: is_atom(term),
    "literal": lambda _, term: type(term) is Structure,
    "string": lambda _, term: type(term) is str,
    "list": lambda _, term: isinstance(term, tuple | OpenList),
    "structure": lambda _, term: (
        isinstance(term, Structure | tuple | OpenList) and not is_atom(term)
    ),
    "ground": _is_ground,
    "free": lambda _, term: isinstance(term, Variable | Tagged),
}


def _test_for(name: str) -> InternalAction:
    return lambda agent, term: _TYPES[name](agent, agent.solver.copy(term))


LIBRARY.update({f".{name}": _test_for(name) for name in _TYPES if name != "free"})


@internal
def _type(agent: Agent, term: Term, kind: Term) -> Ways:
    found = agent.solver.copy(term)
    for name in [name for name, test in _TYPES.items() if test(agent, found)]:
        yield from agent.solver.matches(kind, Structure(name))


@internal
def _add_annot(agent: Agent, literals: Term, annotation: Term, annotated: Term) -> bool:
    solver = agent.solver

    def add(term: Term) -> Term:
        if type(term) is tuple:
            return tuple(map(add, term))
        return term.annotated(solver.copy(annotation)) if type(term) is Structure else term

    return solver.unify(add(solver.copy(literals)), annotated)
