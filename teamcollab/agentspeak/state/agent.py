"""An agent: its beliefs, its events and its intentions."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from heapq import heappush
from itertools import count
from random import Random
from typing import Any, NamedTuple

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Failure, Overrun, Place
from teamcollab.agentspeak.logic.beliefs import BeliefBase, sourced
from teamcollab.agentspeak.logic.python_values import from_python, to_python
from teamcollab.agentspeak.logic.solver import Solver
from teamcollab.agentspeak.logic.unifier import Ways
from teamcollab.agentspeak.program import Program, Rule
from teamcollab.agentspeak.state.host import Host, Performative
from teamcollab.agentspeak.state.intentions import Event, Intention, Pause
from teamcollab.agentspeak.terms import Structure, Term, Variable, brief


class _Scheduled(NamedTuple):
    due_ms: float
    number: int
    event: Event
    load: int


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
        self.solver = Solver(
            self.beliefs, self._ask, lambda message: host.warn(self.place, message)
        )
        self.intentions: dict[Intention, None] = {}
        self.current: Intention | None = None
        """The intention whose step is being taken."""
        self.place: Place | None = None
        """The step that is being taken, or the plan that is being tried."""
        self.scheduled: list[_Scheduled] = []
        """Events to come, as a heap."""
        self.mailbox: deque[tuple[Performative, Structure]] = deque()
        """What it has sent to itself."""
        self.wakings = 0
        """Rises whenever a pause ends for another reason than time or a change of belief."""
        self._numbers = count(1)
        self.events: deque[Intention] = deque()
        self.ready: deque[Intention] = deque()
        self.paused: dict[Intention, None] = {}
        self.atomic: Intention | None = None
        self.credit = limits.CYCLE_WORK
        self.unaudited = 0
        initial = [*((belief.key, sourced(belief)) for belief in beliefs), *program.beliefs]
        # Last to first, as in Jason, so that the first is tried first. Their events come so too.
        for key, entry in reversed(initial):
            if isinstance(entry, Rule):
                self.beliefs.add_rule(key, entry)
            else:
                self.believe(entry)
            self.refuel()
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

    def call(self, call: Structure) -> bool | Ways | Pause:
        """Run an internal action."""
        outcome: bool | Ways | Pause = self.program.internal[call.name](self, *call.args)
        return outcome

    def believe(
        self,
        belief: Structure,
        focus: Intention | None = None,
        last: bool = False,
        is_ground: bool = True,
    ) -> None:
        """A plan for the event goes on top of `focus`, or else starts an intention."""
        if news := self.beliefs.add(belief, last, is_ground):
            self._announce("+", news, focus)

    def forget(self, belief: Structure, focus: Intention | None = None) -> None:
        if self.beliefs.remove(belief):
            self._announce("-", belief, focus)

    def retract(self, pattern: Structure, focus: Intention | None = None) -> None:
        """Takes the pattern's annotations from the first belief that fits it, if any does."""
        solver = self.solver
        for belief in solver.believed(pattern):
            wanted = pattern.annotations
            gone = (a for a in belief.annotations if any(solver.fits(w, a) for w in wanted))
            self.forget(Structure(belief.name, belief.args, tuple(gone)), focus)
            return

    def post(self, event: Event, intention: Intention | None = None) -> Intention:
        if intention is None:
            self._check_room()
            intention = Intention(next(self._numbers), place=event.place)
            self.intentions[intention] = None
            self.events.append(intention)
        if event.sign not in ("+", "-"):
            self._tell_waiters(event.sign, event.literal)
        intention.event, intention.load = event, self.work_in_cycle()
        return intention

    def schedule(self, due_ms: float, event: Event) -> None:
        self._check_room()
        load = self.work_in_cycle()
        if load + sum(each.load for each in self.scheduled) > limits.STORED_PARTS:
            raise Overrun("the events that are still to come hold too much data")
        heappush(self.scheduled, _Scheduled(due_ms, next(self._numbers), event, load))

    def signal(self, event: Event) -> None:
        """Raise an event that no step and no change of belief has caused."""
        if event.sign in ("+", "-"):
            self._tell_waiters(event.sign, event.literal)
        self.post(event)

    def interrupt(self, intention: Intention, pause: Pause | None = None) -> None:
        """Stop whatever the intention is doing or waiting for. It goes on after `pause`."""
        self.paused.pop(intention, None)
        for queue in (self.events, self.ready):
            self.solver.fuel -= len(queue) // 50
            if intention in queue:
                queue.remove(intention)
        if intention.pause:
            intention.pause.cancel()
        intention.pause = pause
        if pause:
            self.paused[intention] = None
            self.wakings += 1

    def drop(self, intention: Intention, why: str) -> None:
        if intention not in self.intentions:
            return
        if self.trace and (intention.stack or why != "done"):
            self.trace(f"intention {intention.number} {why}")
        del self.intentions[intention]
        if why != "done":
            self.interrupt(intention)
        intention.stack, intention.event = [], None
        if intention is self.atomic:
            self.atomic = None

    def goals_matching(self, goal: Term, *, planned_only: bool) -> Iterator[Intention]:
        for intention in tuple(self.intentions):
            goals = intention.goals(planned_only=planned_only)
            self.solver.spend(1 + len(goals))
            if any(self.solver.fits(goal, held) for held in goals):
                yield intention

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
        self._tell_waiters(sign, belief)
        if focus or self.program.relevant(sign, belief.key):
            if self.beliefs.has_variables(belief.key) or sign == "-":
                belief = self.solver.literal(belief, {})
            self.post(Event(sign, belief), focus)

    def _tell_waiters(self, sign: str, literal: Structure) -> None:
        self.solver.fuel -= len(self.paused)
        for intention in self.paused:
            if intention.pause and intention.pause.notice(sign, literal):
                self.wakings += 1

    def _check_room(self) -> None:
        if len(self.intentions) + len(self.scheduled) >= limits.INTENTIONS:
            raise Overrun(f"there are already {limits.INTENTIONS:,} intentions and events")

    def _ask(self, call: Structure) -> bool | Ways:
        outcome = self.call(call)
        if isinstance(outcome, Pause):
            raise Failure("wrong_arguments", "waiting is a step of a plan, not part of a condition")
        return outcome
