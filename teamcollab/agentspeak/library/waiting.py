"""Waiting for a time, a condition, an event or an answer."""

from teamcollab.agentspeak.errors import Failure
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.state.intentions import Pause
from teamcollab.agentspeak.terms import FALSE, Structure, Term, number, source


class Timer(Pause):
    def __init__(self, agent: Agent, milliseconds: float) -> None:
        self._agent = agent
        self._started = agent.now_ms
        self._milliseconds = milliseconds

    def is_over(self) -> bool:
        return self._agent.now_ms - self._started >= self._milliseconds


class Watch(Timer):
    """For a condition, or an event in braces. With nowhere to put the time, running out fails."""

    def __init__(self, agent: Agent, awaited: Term, limit: float, elapsed: Term | None) -> None:
        super().__init__(agent, limit)
        self._elapsed = elapsed
        self._awaited, self._sign = awaited, None
        if type(awaited) is Structure and awaited.name.startswith("{"):
            self._awaited, self._sign = awaited.args[0], awaited.name[1:-1]
        self._seen: Structure | None = None

    def notice(self, sign: str, literal: Structure) -> None:
        if sign == self._sign and not self._seen and _fits(self._agent, self._awaited, literal):
            self._seen = literal

    def is_over(self) -> bool:
        solver = self._agent.solver
        if self._sign is None:
            has_happened = solver.holds(self._awaited)
        else:
            seen = self._seen and solver.copy(self._seen, {})
            has_happened = seen is not None and solver.unify(self._awaited, seen)
        if not (has_happened or super().is_over()):
            return False
        if self._elapsed is not None:
            solver.unify(self._elapsed, number(self._agent.now_ms - self._started))
        elif not has_happened:
            raise Failure("wait_timeout", f".wait gave up after {self._milliseconds:g} ms")
        return True


class Question(Timer):
    """The answer is the belief, `false` if the other agent lacks it, or `timeout`."""

    def __init__(
        self, agent: Agent, asked: str, question: Structure, answer: Term, limit: float
    ) -> None:
        super().__init__(agent, limit)
        self._question = question.annotated(source(asked))
        self._answer = answer
        self._reply: Term | None = None

    def notice(self, sign: str, literal: Structure) -> None:
        is_reply = sign in ("tell", "untell") and self._reply is None
        if is_reply and _fits(self._agent, self._question, literal):
            self._reply = literal if sign == "tell" else FALSE

    def is_over(self) -> bool:
        if self._reply is None and not super().is_over():
            return False
        if not self._agent.solver.unify(self._answer, self._reply or Structure("timeout")):
            raise Failure("ia_failed", "the answer to askOne is not of the form asked for")
        return True


def _fits(agent: Agent, pattern: Term, literal: Structure) -> bool:
    """A waiter's faulty pattern must not fail whichever intention raised the event."""
    try:
        return agent.solver.fits(pattern, literal)
    except Failure:
        return False
