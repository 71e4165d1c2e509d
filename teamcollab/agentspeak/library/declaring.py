"""Declaring a standard internal action, and reading its arguments."""

from typing import TypeVar

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Failure, Overrun, ProgramError
from teamcollab.agentspeak.logic.arithmetic import whole
from teamcollab.agentspeak.program import InternalAction
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.syntax.data import read_term
from teamcollab.agentspeak.terms import Term, Terms, brief, write

LIBRARY: dict[str, InternalAction] = {}
_Action = TypeVar("_Action", bound=InternalAction)
_READING_WORK = 20


def internal(function: _Action) -> _Action:
    """`_name` becomes `.name`. The loader checks each call against the function's parameters."""
    LIBRARY["." + function.__name__.strip("_")] = function
    return function


def wrong(term: Term, wanted: str) -> Failure:
    return Failure("wrong_arguments", f"expected {wanted}, not {brief(term)}")


def list_in(agent: Agent, term: Term) -> Terms:
    found = agent.solver.copy(term)
    if type(found) is not tuple:
        raise wrong(found, "a list")
    return found


def number_in(agent: Agent, term: Term) -> float:
    found = agent.solver.copy(term)
    if not isinstance(found, int | float):
        raise wrong(found, "a number")
    return found


def whole_in(agent: Agent, term: Term) -> int:
    return whole(number_in(agent, term))


def text_in(agent: Agent, *terms: Term) -> str:
    """A string gives its characters, and any other term what it prints as."""
    return "".join(t if type(t) is str else write(t) for t in agent.solver.copy_each(terms))


def string(text: str) -> str:
    if len(text) > limits.STRING_CHARACTERS:
        raise Overrun(f"a string may have at most {limits.STRING_CHARACTERS:,} characters")
    return text


def term_from(agent: Agent, text: str) -> Term:
    agent.solver.spend(_READING_WORK * len(text))
    try:
        return read_term(text, "the string")
    except ProgramError as error:
        raise Failure("wrong_arguments", str(error)) from None
