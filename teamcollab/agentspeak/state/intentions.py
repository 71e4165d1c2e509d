"""Events, intentions, and what an intention can be waiting for."""

from dataclasses import dataclass, field
from typing import NamedTuple

from teamcollab.agentspeak.errors import Failure, Place
from teamcollab.agentspeak.program import Plan, Scope
from teamcollab.agentspeak.terms import Structure, Term, Terms, Variable, brief


class Event(NamedTuple):
    sign: str
    literal: Structure
    """A copy, so that a plan which fails leaves nothing bound in its caller."""
    place: Place | None = None
    """The step that raised it."""
    caller: Term | None = None
    """The goal as its caller has it, if that awaits values for its variables."""
    failure: Failure | None = None

    def __str__(self) -> str:
        return self.sign + brief(self.literal)


class Pause:
    """Suspends an intention. This one lasts until it is cancelled."""

    def is_over(self) -> bool:
        """Asked once a turn, and when beliefs change. Raises Failure to fail the step."""
        return False

    def notice(self, sign: str, literal: Structure) -> None:
        """Told of each event as it is raised, and of each message, by its performative."""

    def cancel(self) -> None:
        """The intention has been dropped."""


@dataclass(slots=True)
class Loop:
    variables: tuple[Variable, ...]
    """Those with no value on entry. Each round starts with them unbound again."""
    answers: list[Terms]
    """Their values for the rounds of a `for` that are still to come, last first."""
    load: int


@dataclass(slots=True)
class Frame:
    """A plan being carried out."""

    plan: Plan
    event: Event
    scope: Scope
    atomic: bool
    load: int
    """The work spent on it, which bounds the memory that it holds."""
    next_step: int = 0
    loops: list[Loop] = field(default_factory=list)

    def is_spent(self) -> bool:
        """Whether no step is left, once any jumps are taken."""
        body = self.plan.body
        while self.next_step < len(body) and body[self.next_step].verb == "jump":
            self.next_step = body[self.next_step].target
        return self.next_step >= len(body)


@dataclass(slots=True, eq=False)
class Intention:
    """A stack of plans. It has none yet while its first event awaits one."""

    number: int
    stack: list[Frame] = field(default_factory=list)
    event: Event | None = None
    pause: Pause | None = None
    place: Place | None = None
    """Its latest step."""
    load: int = 0
    """The work that went into its event."""
    atomic: bool = False

    def goals(self, *, planned_only: bool) -> list[Structure]:
        events = [frame.event for frame in self.stack]
        if self.event and not planned_only:
            events.append(self.event)
        return [event.literal for event in events if event.sign == "+!"]

    def push(self, frame: Frame) -> None:
        """A goal that ends by raising itself again, even through others, takes no more room."""
        for depth in range(len(self.stack) - 1, -1, -1):
            below = self.stack[depth]
            if not below.is_spent() or below.event.caller is not None:
                break
            if (below.plan.sign, below.plan.key) == (frame.plan.sign, frame.plan.key):
                del self.stack[depth:]
                frame.event = frame.event._replace(caller=None)
                break
        self.stack.append(frame)
