"""Internal actions written in Python."""

from collections.abc import Callable, Iterator
from inspect import signature
from typing import Any

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Failure, Place, ProgramError
from teamcollab.agentspeak.logic.python_values import from_python, to_python
from teamcollab.agentspeak.logic.unifier import Ways
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.terms import Term, Terms

_CALL_WORK = 10


class PythonAction:
    """The function takes the first arguments, and its result is unified with the others."""

    def __init__(self, name: str, function: Callable[..., object]) -> None:
        self._name = name
        self._function = function
        parameters = signature(function).parameters
        self._inputs = sum(each.kind <= each.POSITIONAL_OR_KEYWORD for each in parameters.values())
        agent = parameters.get("agent")
        self._wants_agent = agent is not None and agent.kind == agent.KEYWORD_ONLY

    def check(self, count: int, place: Place) -> None:
        if count < self._inputs:
            raise ProgramError(place, f"{self._name} needs {self._inputs} arguments, not {count}")

    def __call__(self, agent: Agent, *args: Term) -> Ways:
        solver, outputs = agent.solver, args[self._inputs :]
        inputs = [to_python(solver.ground(arg)) for arg in args[: self._inputs]]
        for answer in self._answers(agent, inputs, len(outputs)):
            yield from solver.matches(outputs, answer)

    def _answers(self, agent: Agent, inputs: list[Any], outputs: int) -> Iterator[Terms]:
        try:
            result = self._function(*inputs, **({"agent": agent} if self._wants_agent else {}))
            for each in result if isinstance(result, Iterator) else [result]:
                agent.solver.spend(_CALL_WORK)
                if not outputs:
                    if each is None or each:
                        yield ()
                elif each is not None:
                    answer = agent.solver.copy(from_python(each))
                    yield answer if outputs > 1 and type(answer) is tuple else (answer,)
        except Failure:
            raise
        except Exception as error:
            cause = f"{self._name} raised {type(error).__name__}: {error}"
            raise Failure("ia_failed", cause[: limits.STRING_CHARACTERS]) from error
