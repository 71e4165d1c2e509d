"""A program as it is run. Every agent that runs it shares it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from teamcollab.agentspeak.errors import Place
from teamcollab.agentspeak.terms import Structure, Term

Scope = Sequence[Term]
"""The variables of one use of a rule or a plan."""
Template = Callable[[Scope], Term]
InternalAction = Callable[..., Any]
"""Takes the agent and the arguments. Gives a truth value, each way that it holds, or a Pause."""
Key = tuple[str, int]

Verb = Literal[
    "do", "!", "!!", "?", "+", "+<", "+>", "++", "-", "--", "-+",
    "if", "jump", "loop", "while", "for", "next",
]  # fmt: skip


@dataclass(slots=True)
class Step:
    """A body is a flat list of these. Branches and loops go on from step number `target`."""

    verb: Verb
    term: Template
    place: Place
    size: int = 0
    target: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    head: Template
    body: Template
    variables: tuple[str, ...]
    size: int


@dataclass(frozen=True, slots=True)
class Plan:
    sign: str
    """What the trigger starts with: `+`, `-`, `+!`, `-!`, `+?` or `-?`."""
    key: Key | None
    """None where the trigger is a variable."""
    trigger: Template
    context: Template | None
    body: tuple[Step, ...]
    variables: tuple[str, ...]
    size: int
    """Of the trigger, the context and the variables: what trying the plan costs."""
    label: str | None
    atomic: bool
    place: Place


@dataclass
class Program:
    beliefs: list[tuple[Key, Structure | Rule]] = field(default_factory=list)
    goals: list[tuple[Structure, Place]] = field(default_factory=list)
    plans: list[Plan] = field(default_factory=list)
    actions: list[tuple[Key, Place]] = field(default_factory=list)
    """Each use of an action in the environment."""
    internal: dict[str, InternalAction] = field(default_factory=dict)
    """The internal actions that it calls."""
    names: set[str] = field(default_factory=set)
    """Every atom and functor in it."""
    awaited: dict[Key, Place] = field(default_factory=dict)
    """What it asks about or reacts to but never makes itself, so expects from outside."""
    files: list[Path] = field(default_factory=list)
    """Its own, those that it includes, and those of its internal actions."""
    _relevant: dict[tuple[str, Key], list[Plan]] = field(default_factory=dict)

    def relevant(self, sign: str, key: Key) -> list[Plan]:
        found = self._relevant.get((sign, key))
        if found is None:
            found = [plan for plan in self.plans if plan.sign == sign and plan.key in (key, None)]
            # Names can be made up while running, and must not fill the memory.
            if key[0] in self.names:
                self._relevant[sign, key] = found
        return found
