"""Answering queries by backtracking. Rules recurse on a list of ours, not on Python's stack."""

import operator
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias, TypeVar

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Failure, Overrun
from teamcollab.agentspeak.logic.arithmetic import calculate
from teamcollab.agentspeak.logic.beliefs import BeliefBase
from teamcollab.agentspeak.logic.unifier import Unifier, Ways
from teamcollab.agentspeak.terms import (
    RELATIONS,
    Operation,
    Structure,
    Tagged,
    Term,
    Variable,
    brief,
    is_literal,
    rank,
)

_Goals: TypeAlias = "tuple[Term, _Goals] | None"
_Found = TypeVar("_Found")
_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NUMBERS = (int, float)
_RELATIONS = frozenset(RELATIONS)
_NO_MORE = Variable("no more")
_GOAL_WORK = 3


class Solver(Unifier):
    def __init__(
        self, beliefs: BeliefBase, call: Callable[[Structure], bool | Iterator[Any]]
    ) -> None:
        super().__init__()
        self._beliefs = beliefs
        self._call = call
        self._nesting = 0

    @classmethod
    def alone(cls) -> "Solver":
        """One with no beliefs and no internal actions, for working out constant terms."""
        return cls(BeliefBase(), lambda _: False)

    @property
    def is_outermost(self) -> bool:
        return not self._nesting

    def holds(self, goal: Term) -> bool:
        """Keeps the first answer's bindings."""
        return next(self.solve(goal), False) is None

    def gather(self, goal: Term, read: Callable[[], _Found], most: int = -1) -> list[_Found]:
        """What `read` gives for each answer. Nothing stays bound."""
        if self._nesting >= limits.NESTING:
            raise Overrun(f"queries are nested more than {limits.NESTING} deep")
        mark, found = len(self.trail), []
        self._nesting += 1
        try:
            for _ in self.solve(goal):
                found.append(read())
                if len(found) == most:
                    break
        finally:
            self._nesting -= 1
            self.undo(mark)
        return found

    def solve(self, query: Term) -> Ways:
        start = len(self.trail)
        goals: _Goals = query, None
        # Each choice yields a goal that remains to be shown, or None, and undoes its own work.
        choices: list[tuple[Iterator[Term | None], _Goals]] = []
        while True:
            if goals is None:
                yield
            else:
                goal, goals = goals
                if type(goal) is not Structure:
                    goal = self._as_goal(goal)
                self.spend(_GOAL_WORK)
                if goal.name == "&":
                    for part in reversed(goal.args):
                        goals = part, goals
                    continue
                ways = self._ways(goal)
                if ways is True:
                    continue
                if ways is not False:
                    choices.append((ways, goals))
            while choices:
                ways, rest = choices[-1]
                remaining = next(ways, _NO_MORE)
                if remaining is not _NO_MORE:
                    goals = rest if remaining is None else (remaining, rest)
                    break
                choices.pop()
            else:
                self.undo(start)
                return

    def believed(self, literal: Structure) -> Iterator[Structure]:
        """The beliefs that unify with a literal, rules apart."""
        for entry in self._beliefs.candidates(literal.key):
            if type(entry) is Structure:
                for _ in self.matches(literal, entry):
                    yield entry

    def evaluate(self, operation: Operation, depth: int) -> Term:
        self.spend(2, depth + self._nesting)
        if operation.name[0] == ".":
            result = Variable("Result")
            call = Structure(operation.name, (*operation.operands, result))
            for answer in self.gather(call, lambda: self.value(result), most=1):
                return answer
            raise Failure("arithmetic", f"{operation.name} has no result here")
        operands = []
        for each in operation.operands:
            operand = self.value(each, depth + 1)
            if type(operand) is Variable or type(operand) is Operation:
                return operation
            operands.append(
                operand if type(operand) in _NUMBERS else self.copy(operand, None, depth)
            )
        return calculate(operation.name, tuple(operands))

    def _as_goal(self, term: Term) -> Structure:
        found = self.value(term)
        if type(found) is Structure:
            return found
        if type(found) is Variable or type(found) is Tagged:
            raise Failure("unbound", f"{brief(self.copy(found))} has no value to ask about")
        raise Failure("wrong_arguments", f"{brief(self.copy(found))} is not a condition")

    def _ways(self, goal: Structure) -> bool | Iterator[Term | None]:
        name = goal.name
        if name in _RELATIONS:
            return self._relate(name, *goal.args)
        if name == "not":
            return not self.gather(goal.args[0], bool, most=1)
        if name == "|":
            return self._either(goal)
        if "." in name:
            return self._call(goal)
        if name == "true" or name == "false":
            return name == "true"
        return self._consult(goal)

    def _either(self, goal: Structure) -> Iterator[Term]:
        mark = len(self.trail)
        for part in goal.args:
            yield part
            self.undo(mark)

    def _consult(self, goal: Structure) -> Iterator[Term | None]:
        args, mark = goal.args, len(self.trail)
        first = self.value(args[0]) if args else None
        for entry in self._beliefs.candidates((goal.name, len(args)), first):
            if isinstance(entry, Structure):
                if self.unify_each(args, entry.args):
                    if goal.annotations:
                        yield from self.among(goal.annotations, entry.annotations)
                    else:
                        yield None
            else:
                self.spend(1 + entry.size)
                scope = [Variable(name) for name in entry.variables]
                if self.unify(goal, entry.head(scope)):
                    yield entry.body(scope)
            self.undo(mark)

    def _relate(self, relation: str, left: Term, right: Term) -> bool:
        if relation == "=":
            return self.unify(left, right)
        if relation == "=..":
            return self._take_apart(left, right)
        left, right = self.copy(left), self.copy(right)
        if relation not in _ORDER:
            return (left == right) == (relation == "==")
        if type(left) in _NUMBERS and type(right) in _NUMBERS:
            return bool(_ORDER[relation](left, right))  # type: ignore[arg-type]
        return bool(_ORDER[relation](rank(left), rank(right)))

    def _take_apart(self, whole: Term, parts: Term) -> bool:
        match self.value(whole), self.copy(parts):
            case Structure(name=name, args=args, annotations=annotations), _:
                return self.unify(parts, (Structure(name), args, annotations))
            case _, (Structure(name=name), tuple(args), tuple(annotations)):
                built = Structure(name, args, annotations)
                if is_literal(built):
                    return self.unify(whole, built)
        raise Failure("wrong_arguments", "write Literal =.. [Name, Arguments, Annotations]")
