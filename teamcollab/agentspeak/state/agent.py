"""An agent: its beliefs, its events and its intentions."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from random import Random
from typing import Any

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Overrun
from teamcollab.agentspeak.logic.beliefs import BeliefBase, sourced
from teamcollab.agentspeak.logic.python_values import from_python, to_python
from teamcollab.agentspeak.logic.solver import Solver
from teamcollab.agentspeak.program import Program, Rule
from teamcollab.agentspeak.state.host import Host
from teamcollab.agentspeak.state.intentions import Event, Intention
from teamcollab.agentspeak.terms import Structure, Variable, brief


class Agent:
    """`beliefs` come ahead of the program's own. `trace` is given a line for each change."""

    def __init__(
        self,
        name: str,
        program: Program,
        host: Host,
        rng: Random,
        beliefs: Iterable[Structure] = (),
        trace: Callable[[str], None] | None = None,
    ) -> None:
        self.name = name
        self.program = program
        self.host = host
        self.rng = rng
        self.trace = trace
        self.now_ms = 0.0
        self.beliefs = BeliefBase()
        self.solver = Solver(self.beliefs, self._call)
        self.intentions: dict[Intention, None] = {}
        self.current: Intention | None = None
        """The intention whose step is being taken."""
        self._numbers = count(1)
        self.events: deque[Intention] = deque()
        self.ready: deque[Intention] = deque()
        self.paused: dict[Intention, None] = {}
        self.atomic: Intention | None = None
        self.credit = limits.CYCLE_WORK
        self.unaudited = 0
        initial = [*((belief.key, sourced(belief)) for belief in beliefs), *program.beliefs]
        for key, entry in reversed(initial):
            if isinstance(entry, Rule):
                self.beliefs.add_rule(key, entry)
            else:
                self.beliefs.add(entry)
        for _, entry in initial:
            if isinstance(entry, Structure):
                self._announce("+", entry, None)
        for goal, place in program.goals:
            self.post(Event("+!", self.solver.literal(goal, {}), place))
            self.refuel()

    @property
    def is_overdrawn(self) -> bool:
        return self.credit <= 0

    def query(self, name: str, *args: object) -> list[tuple[Any, ...]]:
        """The arguments of each answer, for Python's use. None stands for any value."""
        terms = tuple(Variable("_") if arg is None else from_python(arg) for arg in args)
        solver = self.solver
        return solver.gather(Structure(name, terms), lambda: to_python(solver.copy(terms)))

    def believe(self, belief: Structure, focus: Intention | None = None) -> None:
        """A plan for the event goes on top of `focus`, or else starts an intention."""
        if self.beliefs.add(belief):
            self._announce("+", belief, focus)

    def forget(self, belief: Structure, focus: Intention | None = None) -> None:
        if self.beliefs.remove(belief):
            self._announce("-", belief, focus)

    def post(self, event: Event, intention: Intention | None = None) -> None:
        if intention is None:
            if len(self.intentions) >= limits.INTENTIONS:
                raise Overrun(f"there are already {limits.INTENTIONS:,} intentions and events")
            intention = Intention(next(self._numbers), place=event.place)
            self.intentions[intention] = None
            self.events.append(intention)
        if event.sign not in "+-":
            self.tell_waiters(event.sign, event.literal)
        intention.event, intention.load = event, self.work_in_cycle()

    def tell_waiters(self, sign: str, literal: Structure) -> None:
        self.solver.fuel -= len(self.paused)
        for intention in self.paused:
            if intention.pause:
                intention.pause.notice(sign, literal)

    def drop(self, intention: Intention, why: str) -> None:
        if intention not in self.intentions:
            return
        if self.trace and (intention.stack or why != "done"):
            self.trace(f"intention {intention.number} {why}")
        del self.intentions[intention]
        self.paused.pop(intention, None)
        if why != "done":
            for queue in (self.events, self.ready):
                self.solver.fuel -= len(queue) // 50
                if intention in queue:
                    queue.remove(intention)
        if intention.pause:
            intention.pause.cancel()
        intention.stack, intention.event, intention.pause = [], None, None
        if intention is self.atomic:
            self.atomic = None

    def work_in_cycle(self) -> int:
        return limits.CYCLE_WORK - self.solver.fuel

    def refuel(self) -> None:
        """Pay for the work done, and start afresh. What is bound by now stays bound."""
        work = self.work_in_cycle()
        self.credit = max(self.credit - work, -limits.CYCLE_WORK)
        self.unaudited += work
        self.solver.fuel = limits.CYCLE_WORK
        self.solver.trail.clear()

    def _announce(self, sign: str, belief: Structure, focus: Intention | None) -> None:
        if self.trace:
            self.trace(f"belief {sign}{brief(belief)}")
        self.tell_waiters(sign, belief)
        if self.program.relevant(sign, belief.key):
            self.post(Event(sign, belief), focus)

    def _call(self, call: Structure) -> bool | Iterator[Any]:
        action = self.program.internal[call.name]
        return action(self, *call.args)
