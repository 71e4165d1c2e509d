"""Reading a team's reward machines from a `.rm` file."""

from pathlib import Path
from typing import Any

from lark import Token

from teamcollab.learning.machines.machine import (
    LOCAL_EVENTS,
    PARTS,
    Machine,
    Machines,
    Part,
    Transition,
)
from teamcollab.learning.machines.syntax import located, parse_tree
from teamcollab.learning.saved import read_limited
from teamcollab.learning.sentences import Sentence
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import did_you_mean, quote

FORMAT = 1
SHIPPED_MACHINES = Path(__file__).with_name("carry.rm")
MAX_CHARACTERS = 20_000
MAX_STATES = 16
MAX_REWARD = 1_000_000


def read_machines(path: str | Path = SHIPPED_MACHINES) -> Machines:
    """
    >>> read_machines().follower.states
    ('approach', 'escort', 'offer', 'done')
    """
    return parse_machines(read_limited(Path(path), MAX_CHARACTERS), Path(path).name)


def parse_machines(text: str, source: str) -> Machines:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{source}: longer than the limit of {MAX_CHARACTERS:,} characters")
    return _Reader(source).read("\n".join(text.splitlines()))


class _Reader:
    def __init__(self, source: str) -> None:
        self._source = source
        self._shared: dict[str, tuple[Token, dict[Part, tuple[Sentence, ...]]]] = {}

    def read(self, text: str) -> Machines:
        tree: Any = parse_tree(text, self._source)
        for (number,) in _all(tree, "version"):
            if number != str(FORMAT):
                raise self._error(number, f"this TeamCollab reads format {FORMAT}")
        for name, *voices in _all(tree, "shared"):
            self._declare(name, voices)
        machines: dict[Part, Machine] = {}
        for name, start, *transitions, otherwise in _all(tree, "machine"):
            if (part := self._part(name)) in machines:
                raise self._error(name, f"there is already a machine {part}")
            machines[part] = self._machine(part, start, transitions, otherwise)
        for part in PARTS:
            if part not in machines:
                raise InputError(f"{self._source}: there is no 'machine {part}'; write both")
            for event, (name, _) in self._shared.items():
                if all(each.shared != event for each in machines[part].transitions):
                    raise self._error(name, f"{event} can never fire: {part} has no use of it")
        return Machines(machines["lifter"], machines["follower"], text)

    def _declare(self, name: Token, voices: list[Any]) -> None:
        if name.lower() in (*LOCAL_EVENTS, *self._shared):
            raise self._error(name, f"there is already an event {name.lower()}")
        spoken: dict[Part, tuple[Sentence, ...]] = {}
        for speaker, *texts in (voice.children for voice in voices):
            if (part := self._part(speaker)) in spoken:
                raise self._error(speaker, f"put the {part}'s sentences on one line, with 'or'")
            spoken[part] = tuple(map(self._sentence, texts))
        for part in PARTS:
            if part not in spoken:
                raise self._error(name, f"add a line for what the {part} says")
        self._shared[name.lower()] = name, spoken

    def _machine(self, part: Part, start: Token, lines: list[Any], otherwise: Any) -> Machine:
        first_named = {start.lower(): start}
        for name in (name for line in lines for name in line.children[:2]):
            first_named.setdefault(name.lower(), name)
            if len(first_named) > MAX_STATES:
                raise self._error(name, f"a machine may have at most {MAX_STATES} states")
        states = tuple(first_named)
        transitions = [self._transition(states, *line.children) for line in lines]
        reachable = Machine.reachable(transitions)
        if reachable == {0} and all(each.source for each in transitions):
            raise self._error(start, f"no transition leaves the start, {start}")
        for number, name in enumerate(first_named.values()):
            if number not in reachable:
                raise self._error(name, f"no transitions lead from {start} to {name}")
        sentences = {event: spoken[part] for event, (_, spoken) in self._shared.items()}
        idle_reward = self._reward(otherwise and otherwise.children[0])
        machine = Machine(part, states, tuple(transitions), idle_reward, sentences)
        for line, transition in zip(lines, transitions, strict=True):
            self._check_use(machine, transition, line.children[0])
        return machine

    def _check_use(self, machine: Machine, transition: Transition, start: Token) -> None:
        taken = machine.taken_for(transition)
        if not taken:
            raise self._error(start, f"{quote(transition.condition)} can never hold")
        if all(each is not transition for each in taken):
            first = quote(taken[0].condition)
            raise self._error(start, f"never taken, as {first} fits first; put this line above it")

    def _transition(self, states: tuple[str, ...], *parts: Any) -> Transition:
        source, target, condition, reward, announcement = parts
        bits, shared, words = {False: 0, True: 0}, None, []
        for negation, name in (literal.children for literal in condition.children):
            event = name.lower()
            words.append(f"not {event}" if negation else event)
            if event in LOCAL_EVENTS:
                bits[not negation] |= 1 << LOCAL_EVENTS.index(event)
                if bits[True] & bits[False]:
                    raise self._error(name, f"{event} cannot both hold and not hold")
            elif event not in self._shared:
                hint = did_you_mean(event, [*LOCAL_EVENTS, *self._shared])
                raise self._error(name, f"no event is called {quote(event)}: {hint}")
            elif negation or shared:
                raise self._error(name, "a condition takes one shared event, and without 'not'")
            else:
                shared = event
        return Transition(
            source=states.index(source.lower()),
            target=states.index(target.lower()),
            present=bits[True],
            absent=bits[False],
            shared=shared,
            reward=None if reward is None else self._reward(reward),
            announcement=announcement and self._sentence(announcement),
            condition=" and ".join(words),
        )

    def _part(self, name: Token) -> Part:
        for part in PARTS:
            if part == name.lower():
                return part
        raise self._error(name, f"expected {' or '.join(PARTS)}, but found {quote(str(name))}")

    def _reward(self, number: Token | None) -> float:
        if number and abs(float(number)) > MAX_REWARD:
            raise self._error(number, f"a reward may be at most {MAX_REWARD:,} either way")
        return float(number or 0)

    def _sentence(self, quoted: Token) -> Sentence:
        try:
            return Sentence(quoted[1:-1])
        except InputError as error:
            raise self._error(quoted, str(error)) from None

    def _error(self, token: Token, problem: str) -> InputError:
        return located(self._source, token.line, token.column, problem)


def _all(tree: Any, rule: str) -> list[list[Any]]:
    return [child.children for child in tree.children if child.data == rule]
