"""Events, intentions, and what an intention can be waiting for."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from teamcollab.agentspeak.errors import Failure, Place
from teamcollab.agentspeak.logic.unifier import Renaming
from teamcollab.agentspeak.program import Plan, Scope
from teamcollab.agentspeak.terms import Structure, Term, Terms, Variable, brief


class Event(NamedTuple):
    sign: str
    literal: Structure
    """A copy, so that a plan which fails leaves nothing bound in its caller."""
    place: Place | None = None
    """The step that raised it."""
    results: Renaming | None = None
    """Each variable that the caller awaits a value for, with its stand-in in the literal."""
    failure: Failure | None = None
    failed: tuple[Structure, ...] = ()
    """The goals that the failure ended. They count as intended until it has been handled."""

    @property
    def goals(self) -> tuple[Structure, ...]:
        return (self.literal,) if self.sign == "+!" else self.failed

    def __str__(self) -> str:
        return self.sign + brief(self.literal)


class Pause:
    """Suspends an intention. This one lasts until it is cancelled."""

    def is_over(self) -> bool:
        """Asked once a turn, and when beliefs change. Raises Failure to fail the step."""
        return False

    def notice(self, sign: str, literal: Structure) -> bool:
        """Told of each event as it is raised. True if it was waiting for that."""
        return False

    def take_answer(self, sender: str, literal: Structure, is_believed: bool) -> bool:
        """Offered each `tell` and `untell`. One that it takes changes no belief."""
        return False

    def cancel(self) -> None:
        """The intention has been dropped."""


@dataclass(slots=True)
class Loop:
    variables: tuple[Variable, ...]
    """Those with no value on entry. Each round starts with them unbound again."""
    load: int
    answers: Iterator[Terms] | None = None
    """Their values for each round of a `for`, worked out when that round comes."""
    trail: list[Variable] = field(default_factory=list)
    """What the search for those has bound so far."""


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
    step: Term | None = None
    """The term of that step."""
    load: int = 0
    """The work that went into its event."""
    atomic: bool = False
    question: tuple[str, Structure] | None = None
    """Who asked what, if it was started to answer an `askOne`."""

    def goals(self, *, planned_only: bool) -> list[Structure]:
        """The newest first."""
        events = [frame.event for frame in self.stack]
        if self.event and (self.event.failed or not planned_only):
            events.append(self.event)
        return [goal for event in reversed(events) for goal in event.goals]

    def push(self, frame: Frame) -> None:
        """A goal that ends by raising itself again, even through others, takes no more room."""
        stack = self.stack
        for depth in range(len(stack) - 1, -1, -1):
            below = stack[depth]
            if not below.is_spent() or below.event.results or (self.question and not depth):
                break
            if (below.plan.sign, below.plan.key) == (frame.plan.sign, frame.plan.key):
                # Those in between stay, as their failure plans still apply.
                del stack[depth]
                frame.event = frame.event._replace(results=None)
                break
        frame.atomic |= bool(stack) and stack[-1].atomic
        stack.append(frame)
