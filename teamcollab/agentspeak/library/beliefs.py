"""Internal actions that ask about beliefs, or remove them."""

from teamcollab.agentspeak.library.declaring import (
    internal,
)
from teamcollab.agentspeak.logic.unifier import Ways
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.terms import (
    FALSE,
    TRUE,
    Term,
    as_set,
)


@internal
def _findall(agent: Agent, term: Term, query: Term, found: Term) -> bool:
    solver = agent.solver
    return solver.unify(found, tuple(solver.gather(query, lambda: solver.copy(term, {}))))


@internal
def _setof(agent: Agent, term: Term, query: Term, found: Term) -> bool:
    solver = agent.solver
    return solver.unify(found, as_set(tuple(solver.gather(query, lambda: solver.copy(term, {})))))


@internal
def _count(agent: Agent, query: Term, count: Term) -> bool:
    return agent.solver.unify(count, len(agent.solver.gather(query, bool)))


@internal
def _eval(agent: Agent, truth: Term, query: Term) -> bool:
    return agent.solver.unify(truth, TRUE if agent.solver.gather(query, bool, most=1) else FALSE)


@internal
def _belief(agent: Agent, pattern: Term) -> Ways:
    return (None for _ in agent.solver.believed(agent.solver.copy(pattern)))


@internal
def _abolish(agent: Agent, pattern: Term) -> bool:
    for belief in list(agent.solver.believed(agent.solver.copy(pattern))):
        agent.forget(belief)
    return True
