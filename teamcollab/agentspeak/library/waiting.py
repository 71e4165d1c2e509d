"""Waiting for a time, a condition or an event, and raising an event later."""

import re
from math import inf

from teamcollab.agentspeak.errors import Failure
from teamcollab.agentspeak.library.declaring import (
    internal,
    number_in,
    term_from,
    text_in,
    wrong,
)
from teamcollab.agentspeak.state.agent import Agent
from teamcollab.agentspeak.state.intentions import Event, Pause
from teamcollab.agentspeak.terms import (
    Structure,
    Tagged,
    Term,
    number,
)

_FROM_NOW = re.compile(r"now *\+ *([0-9]{1,10})(?: +([a-z]+))? *")
_UNITS_MS = {
    "millisecond": 1,
    "second": 1000,
    "minute": 60_000,
    "hour": 3_600_000,
    "day": 86_400_000,
}
_SHORT_UNITS = {"ms": "millisecond", "s": "second", "m": "minute", "h": "hour", "d": "day"}


class Timer(Pause):
    def __init__(self, agent: Agent, milliseconds: float) -> None:
        self._agent = agent
        self._started = agent.now_ms
        self._milliseconds = milliseconds

    def is_over(self) -> bool:
        return self._agent.now_ms - self._started >= self._milliseconds

    def _fits(self, pattern: Term, literal: Structure) -> bool:
        """A waiter's faulty pattern must not fail whichever intention raised the event."""
        try:
            return self._agent.solver.fits(pattern, literal)
        except Failure:
            return False


class _Watch(Timer):
    """For a condition, or an event in braces. With nowhere to put the time, running out fails."""

    def __init__(self, agent: Agent, awaited: Term, limit: float, elapsed: Term | None) -> None:
        super().__init__(agent, limit)
        self._elapsed = elapsed
        event = _event_in(agent, awaited)
        self._sign = event[0] if event else None
        self._awaited = event[1] if event else awaited
        self._seen: Structure | None = None

    def notice(self, sign: str, literal: Structure) -> bool:
        if sign == self._sign and not self._seen and self._fits(self._awaited, literal):
            self._seen = literal
            return True
        return False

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


def _event_in(agent: Agent, term: Term) -> tuple[str, Term] | None:
    """The sign and the literal of `{+b}`, or of `"+b"`."""
    if type(term) is str:
        term = term_from(agent, f"{{{term}}}")
    if type(term) is Structure and term.name.startswith("{"):
        return term.name[1:-1], term.args[0]
    return None


@internal
def _wait(
    agent: Agent, what: Term, timeout: Term = inf, elapsed: Term | None = None
) -> bool | Pause:
    what = agent.solver.value(what)
    if isinstance(what, int | float):
        return Timer(agent, what)
    if not isinstance(what, Structure | Tagged | str):
        raise wrong(agent.solver.copy(what), "a time, a condition or an event")
    limit = number_in(agent, timeout)
    watch = _Watch(agent, what, inf if limit < 0 else limit, elapsed)
    return watch.is_over() or watch


@internal
def _at(agent: Agent, when: Term, event: Term) -> bool:
    time = _FROM_NOW.fullmatch(text_in(agent, when))
    unit = (time and time[2]) or "ms"
    unit_ms = _UNITS_MS.get(_SHORT_UNITS.get(unit, unit.removesuffix("s")))
    if time is None or unit_ms is None:
        raise wrong(agent.solver.copy(when), 'a time such as "now +3 seconds"')
    found = _event_in(agent, agent.solver.copy(event, {}))
    if found is None:
        raise wrong(agent.solver.copy(event), "an event such as {+!goal}")
    raised = Event(found[0], agent.solver.literal(found[1]), agent.place)
    agent.schedule(agent.now_ms + int(time[1]) * unit_ms, raised)
    return True
