"""Answering queries by backtracking. Rules recurse on a list of ours, not on Python's stack."""

from collections.abc import Callable, Iterator
from math import nan
from typing import TypeAlias, TypeVar

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Failure, LeftOut, Overrun
from teamcollab.agentspeak.logic.arithmetic import calculate
from teamcollab.agentspeak.logic.beliefs import BeliefBase
from teamcollab.agentspeak.logic.unifier import Unifier, Ways
from teamcollab.agentspeak.program import Key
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
_DEFAULT_NAMESPACE = Structure("default")
_NUMBERS = (int, float)
_RELATIONS = frozenset(RELATIONS)
_NO_MORE = Variable("no more")
_GOAL_WORK = 3


class Solver(Unifier):
    """`call` runs an internal action. `warn` is told of faults that fail no step."""

    def __init__(
        self,
        beliefs: BeliefBase,
        call: Callable[[Structure], bool | Ways],
        warn: Callable[[str], None],
    ) -> None:
        super().__init__()
        self._beliefs = beliefs
        self._call = call
        self._warn = warn
        self._nesting = 0

    @classmethod
    def alone(cls) -> "Solver":
        """One with no beliefs and no internal actions, for working out constant terms."""

        def refuse(message: str) -> None:
            raise Failure("arithmetic", message)

        return cls(BeliefBase(), lambda _: False, refuse)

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
                    goal = self.value(goal)
                if type(goal) is Structure and goal.name == "&":
                    self.spend(1)
                    goals = goal.args[0], (goal.args[1], goals)
                    continue
                self.spend(_GOAL_WORK)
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

    def believed(self, pattern: Term) -> Iterator[Structure]:
        """The beliefs that unify with a literal or a variable, rules apart."""
        for key in self._predicates(pattern):
            is_open = self._beliefs.has_variables(key)
            for entry in self._beliefs.candidates(key):
                if type(entry) is Structure:
                    for _ in self.matches(pattern, self.copy(entry, {}) if is_open else entry):
                        yield entry

    def evaluate(self, operation: Operation, depth: int) -> Term:
        self.spend(2, depth + self._nesting)
        name = operation.name
        if name[0] == "." and (name == ".count" or not operation.operands):
            return self._result(operation)
        operands = []
        for each in operation.operands:
            operand = self.value(each, depth + 1)
            if type(operand) is Variable or type(operand) is Operation:
                return operation
            operands.append(operand)
        if name[0] == ".":
            return self._result(operation)
        if all(type(operand) in _NUMBERS for operand in operands):
            return calculate(name, tuple(operands))
        whole = Operation(name, self.copy_each(tuple(operands), None, depth))
        if "." in name:
            return calculate(name, whole.operands)
        self._warn(f"{brief(whole)} is NaN, as only numbers have arithmetic")
        return nan

    def _result(self, function: Operation) -> Term:
        result = Variable("Result")
        call = Structure(function.name, (*function.operands, result))
        for answer in self.gather(call, lambda: self.value(result), most=1):
            return answer
        raise Failure("arithmetic", f"{function.name} has no result here")

    def _predicates(self, pattern: Term) -> list[Key]:
        if type(pattern) is Structure:
            return [pattern.key]
        if type(pattern) is not Variable and type(pattern) is not Tagged:
            raise Failure("wrong_arguments", f"{brief(self.copy(pattern))} is not a condition")
        return self._beliefs.predicates()

    def _ways(self, goal: Term) -> bool | Iterator[Term | None]:
        if type(goal) is not Structure:
            return self._consult_all(goal)
        name = goal.name
        if "." in name:
            return self._attempt(goal)
        if name in _RELATIONS:
            return self._relate(name, *goal.args)
        if name == "not":
            return not self.gather(goal.args[0], bool, most=1)
        if name == "|":
            return self._either(goal)
        if name == "true" or name == "false":
            return name == "true"
        return self._consult(goal)

    def _attempt(self, goal: Structure) -> Ways:
        """An internal action, or `=..`. Wrong arguments make just this part false, as in Jason."""
        mark = len(self.trail)
        try:
            ways = self._take_apart(*goal.args) if goal.name == "=.." else self._call(goal)
            if not isinstance(ways, bool):
                yield from ways
            elif ways:
                yield
        except (Overrun, LeftOut):
            raise
        except Failure as failure:
            self._warn(f"{goal.name} counts as false here: {failure.message}")
        self.undo(mark)

    def _either(self, goal: Structure) -> Iterator[Term]:
        mark = len(self.trail)
        for part in goal.args:
            yield part
            self.undo(mark)

    def _consult(self, goal: Structure) -> Iterator[Term | None]:
        args, key, mark = goal.args, goal.key, len(self.trail)
        first = self.value(args[0]) if args else None
        is_open = self._beliefs.has_variables(key)
        for entry in self._beliefs.candidates(key, first):
            if isinstance(entry, Structure):
                belief = self.literal(entry, {}) if is_open else entry
                if self.unify_each(args, belief.args):
                    if goal.annotations:
                        yield from self.among(goal.annotations, belief.annotations)
                    else:
                        yield None
            else:
                self.spend(1 + entry.size)
                scope = [Variable(name) for name in entry.variables]
                if self.unify(goal, entry.head(scope)):
                    yield entry.body(scope)
            self.undo(mark)

    def _consult_all(self, pattern: Term) -> Iterator[Term | None]:
        """A variable with no value asks about every belief."""
        mark = len(self.trail)
        for key in self._predicates(pattern):
            if type(pattern) is Tagged:
                goal = Structure(key[0], tuple(Variable("_") for _ in range(key[1])))
                if self.unify(pattern.term, goal):
                    yield pattern
            else:
                for entry in self._beliefs.candidates(key):
                    if isinstance(entry, Structure):
                        yield from self.matches(pattern, self.copy(entry, {}))
                    else:
                        scope = [Variable(name) for name in entry.variables]
                        yield from (
                            entry.body(scope) for _ in self.matches(pattern, entry.head(scope))
                        )
            self.undo(mark)

    def _relate(self, relation: str, left: Term, right: Term) -> bool:
        if relation == "=":
            return self.unify(self.settled(left), self.settled(right))
        left, right = self.copy(left), self.copy(right)
        if relation == "==" or relation == "\\==":
            return (left == right) == (relation == "==")
        if relation[0] == ">":
            left, right = right, left
        # Asked this way round, NaN ties with every number, as it does in Jason.
        return not rank(right) < rank(left) if "=" in relation else rank(left) < rank(right)

    def _take_apart(self, whole: Term, parts: Term) -> bool:
        """The parts are a namespace, which may be left out, a name, arguments and annotations."""
        whole, parts = self.copy(whole), self.copy(parts)
        if type(whole) is Structure:
            found = _DEFAULT_NAMESPACE, Structure(whole.name), whole.args, whole.annotations
            return self.unify(
                found[1:] if type(parts) is tuple and len(parts) == 3 else found, parts
            )
        if type(parts) is tuple and len(parts) == 4:
            if parts[0] != _DEFAULT_NAMESPACE:
                raise LeftOut("namespaces")
            parts = parts[1:]
        match (*parts, (), ())[:3] if type(parts) is tuple and len(parts) < 4 else ():
            case (Structure(name=name) | str(name), tuple(args), tuple(annotations)):
                built = Structure(name, args).annotated(*annotations)
                if is_literal(built):
                    return self.unify(whole, built)
        raise Failure("wrong_arguments", "write Literal =.. [Name, Arguments, Annotations]")
