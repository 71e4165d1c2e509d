"""Internal actions on strings."""

import re

from teamcollab.agentspeak.errors import LeftOut
from teamcollab.agentspeak.library.declaring import (
    internal,
    string,
    term_from,
    text_in,
    whole_in,
    wrong,
)
from teamcollab.agentspeak.logic.unifier import Ways
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.terms import (
    Term,
    Variable,
    brief,
    write,
)

_SPECIAL = re.compile(r"[\\^$.|?*+()\[\]{}]")
_ESCAPED = re.compile(r"\\(\W)")


def plain_pattern(agent: Agent, pattern: Term) -> str:
    """Jason reads these as regular expressions, whose matching no limit of ours could stop."""
    text = text_in(agent, pattern)
    if _SPECIAL.search(_ESCAPED.sub("", text)):
        raise LeftOut(f"regular expressions, such as {brief(text)}")
    return _ESCAPED.sub(r"\1", text)


@internal
def _substring(
    agent: Agent, part: Term, text: Term, start: Term | None = None, end: Term | None = None
) -> bool | Ways:
    solver, within = agent.solver, text_in(agent, text)
    if start is not None and (end is not None or type(solver.value(part)) is Variable):
        first, last = whole_in(agent, start), len(within) if end is None else whole_in(agent, end)
        if not 0 <= first <= last <= len(within):
            raise wrong((first, last), f"positions within {brief(within)}")
        if type(solver.value(part)) is Variable:
            return solver.unify(part, string(within[first:last]))
        return within.startswith(text_in(agent, part), first)
    sought = text_in(agent, part)
    if start is None:
        return sought in within
    solver.spend(len(within) // 4)
    found = [n for n in range(len(within)) if within.startswith(sought, n)]
    return (way for position in found for way in solver.matches(start, position))


@internal
def _replace(agent: Agent, text: Term, old: Term, new: Term, replaced: Term) -> bool:
    before, put = string(text_in(agent, text)), string(text_in(agent, new))
    return agent.solver.unify(replaced, string(before.replace(plain_pattern(agent, old), put)))


@internal
def _upper_case(agent: Agent, text: Term, upper: Term) -> bool:
    return agent.solver.unify(upper, string(text_in(agent, text).upper()))


@internal
def _lower_case(agent: Agent, text: Term, lower: Term) -> bool:
    return agent.solver.unify(lower, string(text_in(agent, text).lower()))


@internal
def _term2string(agent: Agent, term: Term, text: Term) -> bool:
    found, written = agent.solver.copy_each((term, text))
    if type(found) is not Variable:
        return agent.solver.unify(written, string(write(found)))
    if type(written) is not str:
        raise wrong(written, "a string")
    return agent.solver.unify(found, term_from(agent, written))
