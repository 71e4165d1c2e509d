"""Internal actions that send messages, or print."""

from typing import cast, get_args

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Failure, LeftOut
from teamcollab.agentspeak.library.declaring import (
    LIBRARY,
    internal,
    number_in,
    text_in,
    wrong,
)
from teamcollab.agentspeak.library.waiting import Timer
from teamcollab.agentspeak.state import messages
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.state.host import Performative
from teamcollab.agentspeak.state.intentions import Pause
from teamcollab.agentspeak.terms import (
    FALSE,
    Structure,
    Term,
    Terms,
    Variable,
    brief,
    is_literal,
)
from teamcollab.protocol.user_input.settings import did_you_mean

_OUTPUT_WORK = 400
_ANSWER_MS = 5000
_LEFT_OUT = ("askAll", "askHow", "tellHow", "untellHow", "signal")


class _Question(Timer):
    """An answer is the belief, or `false`. Asking a list of agents gives a list of them."""

    def __init__(
        self,
        agent: Agent,
        asked: list[str],
        question: Structure,
        answer: Term,
        limit: float,
        is_list: bool,
    ) -> None:
        super().__init__(agent, limit)
        self._silent = dict.fromkeys(asked)
        self._question = Structure(question.name, question.args)
        self._answer = answer
        self._is_list = is_list
        self._replies: list[Term] = []

    def take_answer(self, sender: str, literal: Structure, is_believed: bool) -> bool:
        if sender not in self._silent or not self._fits(self._question, literal):
            return False
        del self._silent[sender]
        self._replies.append(messages.signed_by(sender, literal) if is_believed else FALSE)
        return True

    def is_over(self) -> bool:
        if self._silent and not super().is_over():
            return False
        replies = tuple(self._replies)
        reply = replies if self._is_list else replies[0] if replies else Structure("timeout")
        if not (self._agent.solver.unify(self._answer, reply) or self._silent):
            raise Failure("ask_failed", f"the answer {brief(reply)} is not of the form asked for")
        return True


def performative_named(name: str) -> Performative:
    known = list(get_args(Performative))
    if name in _LEFT_OUT:
        raise LeftOut(f"the performative {name}")
    if name not in known:
        hint = did_you_mean(name, known)
        raise Failure("wrong_arguments", f"there is no performative {name[:40]}: {hint}")
    return cast(Performative, name)


def _contents(agent: Agent, force: Performative, content: Term) -> list[Structure]:
    """A list of beliefs or goals goes as one message for each."""
    found = agent.solver.ground(content) if force == "tell" else agent.solver.copy(content, {})
    is_many = type(found) is tuple and force != "askOne"
    literals = []
    for each in cast(Terms, found) if is_many else (found,):
        agent.solver.spend(_OUTPUT_WORK)
        if not (type(each) is Structure and is_literal(each)):
            raise wrong(each, "a literal to send")
        literals.append(each)
    return literals


@internal
def _send(
    agent: Agent,
    to: Term,
    performative: Term,
    content: Term,
    answer: Term | None = None,
    timeout: Term = _ANSWER_MS,
) -> bool | Pause:
    force = performative_named(text_in(agent, performative))
    literals, to = _contents(agent, force, content), agent.solver.ground(to)
    names = [text_in(agent, name) for name in (to if type(to) is tuple else (to,))]
    names = [agent.name if name == "self" else name for name in names]
    question = None
    if answer is not None:
        if force != "askOne":
            raise LeftOut(f"a fourth argument to {force}, which names a message to reply to")
        limit = number_in(agent, timeout)
        question = _Question(agent, names, literals[0], answer, limit, type(to) is tuple)
    for literal in literals:
        messages.send(agent, names, force, literal)
    return question or True


@internal
def _broadcast(agent: Agent, performative: Term, content: Term) -> bool:
    force = performative_named(text_in(agent, performative))
    for literal in _contents(agent, force, content):
        agent.host.send(None, force, literal)
    return True


@internal
def _my_name(agent: Agent, name: Term) -> bool:
    return agent.solver.unify(name, Structure(agent.name))


@internal
def _print(agent: Agent, *terms: Term) -> bool:
    agent.solver.spend(_OUTPUT_WORK)
    parts = agent.solver.copy_each(terms)
    shown = (f"{part.name}<no-value>" if type(part) is Variable else part for part in parts)
    agent.host.print(text_in(agent, *shown)[: limits.STRING_CHARACTERS])
    return True


LIBRARY[".println"] = _print
