"""Binding variables, and undoing that. Every operation is paid for from `fuel`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import combinations
from typing import cast

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Failure, Overrun
from teamcollab.agentspeak.terms import (
    OpenList,
    Operation,
    Structure,
    Tagged,
    Term,
    Terms,
    Variable,
    as_set,
    brief,
)

Ways = Iterator[None]
"""Each way that something can hold, with the bindings in force until the next is asked for."""

Renaming = dict[Variable, Variable]


class Unifier(ABC):
    def __init__(self) -> None:
        self.trail: list[Variable] = []
        self.fuel = limits.CYCLE_WORK

    @abstractmethod
    def evaluate(self, operation: Operation, depth: int) -> Term:
        """The operation's value, or itself while an operand has none."""

    def spend(self, work: int, depth: int = 0) -> None:
        self.fuel -= work
        if self.fuel < 0:
            raise Overrun("this takes too much work for one step; is a rule or a term endless?")
        if depth > limits.NESTING:
            raise Overrun(f"a term is nested more than {limits.NESTING} levels deep")

    def undo(self, mark: int) -> None:
        trail = self.trail
        while len(trail) > mark:
            trail.pop().value = None

    def value(self, term: Term, depth: int = 0) -> Term:
        """What a term stands for now, at its outermost level."""
        while type(term) is Variable:
            if term.value is None:
                return term
            term = term.value
            self.fuel -= 1
        if type(term) is Operation:
            return self.evaluate(term, depth)
        if type(term) is Tagged:
            self.spend(1, depth)
            inner = self.value(term.term, depth + 1)
            if type(inner) is Structure:
                self.spend(len(inner.annotations) + len(term.annotations))
                return Structure(inner.name, inner.args, inner.annotations + term.annotations)
        return term

    def unify(self, left: Term, right: Term, depth: int = 0) -> bool:
        """The left's annotations must be among the right's. The caller undoes a failure."""
        left, right = self.value(left, depth), self.value(right, depth)
        if left is right:
            return True
        if type(left) is Variable:
            left.value = right
            self.trail.append(left)
            return True
        if type(right) is Variable:
            right.value = left
            self.trail.append(right)
            return True
        if type(left) is Structure and type(right) is Structure:
            return (
                left.name == right.name
                and self.unify_each(left.args, right.args, depth)
                and (
                    not left.annotations
                    or self._includes(left.annotations, right.annotations, depth)
                )
            )
        if type(left) is tuple and type(right) is tuple:
            return self.unify_each(left, right, depth)
        if type(left) is OpenList or type(right) is OpenList:
            return self._unify_lists(left, right, depth)
        if type(left) is Tagged and type(right) is Structure:
            fits = self._includes(left.annotations, right.annotations, depth)
            return fits and self.unify(left.term, Structure(right.name, right.args), depth + 1)
        if type(right) is Tagged and isinstance(left, Structure | Tagged):
            bare = left.term if isinstance(left, Tagged) else Structure(left.name, left.args)
            fits = self._includes(left.annotations, right.annotations, depth)
            return fits and self.unify(bare, right.term, depth + 1)
        if type(left) is Operation:
            # Arithmetic is never solved backwards: with no value yet, it matches only itself.
            return self.copy(left, None, depth) == self.copy(right, None, depth)
        return type(left) is not tuple and left == right

    def unify_each(self, lefts: Terms, rights: Terms, depth: int = 0) -> bool:
        if len(lefts) != len(rights):
            return False
        self.spend(len(lefts), depth)
        for left, right in zip(lefts, rights, strict=False):
            if not self.unify(left, right, depth + 1):
                return False
        return True

    def matches(self, left: Term, right: Term) -> Ways:
        mark = len(self.trail)
        self.spend(1)
        if self.unify(left, right):
            yield
        self.undo(mark)

    def fits(self, left: Term, right: Term) -> bool:
        """Whether two terms would unify. Nothing is bound."""
        mark = len(self.trail)
        try:
            return self.unify(left, right)
        finally:
            self.undo(mark)

    def among(self, wanted: Terms, annotations: Terms) -> Ways:
        """One way for each choice of annotations that gives every wanted one its own."""
        mark = len(self.trail)
        if len(wanted) > 1:
            wanted = as_set(self.copy_each(wanted))
            self.spend(len(annotations) * len(wanted))
            annotations = tuple(a for a in annotations if any(self.fits(w, a) for w in wanted))
        for chosen in combinations(annotations, len(wanted)):
            if self._includes(wanted, chosen, 0):
                yield
            self.undo(mark)

    def settled(self, term: Term, depth: int = 0) -> Term:
        """The term with its own arithmetic worked out now, and not again at each use."""
        if type(term) is Operation:
            return self.evaluate(term, depth)
        if type(term) is Structure and term.args:
            args = cast(Terms, self.settled(term.args, depth))
            return Structure(term.name, args, term.annotations)
        if type(term) is OpenList:
            return OpenList(cast(Terms, self.settled(term.items, depth)), term.tail)
        if type(term) is tuple:
            self.spend(len(term), depth)
            return tuple([self.settled(item, depth + 1) for item in term])
        return term

    def copy(self, term: Term, renaming: Renaming | None = None, depth: int = 0) -> Term:
        """The term with its values written in. `renaming` collects stand-ins for the rest."""
        term = self.value(term, depth)
        if type(term) is int or type(term) is float:
            return term
        if type(term) is Structure:
            if not (term.args or term.annotations):
                return term
            args = self.copy_each(term.args, renaming, depth)
            annotations = term.annotations and self.copy_each(term.annotations, renaming, depth)
            return Structure(term.name, args, annotations and as_set(annotations))
        match term:
            case tuple():
                return self.copy_each(term, renaming, depth)
            case str():
                self.spend(len(term) // 20)
            case Variable() if renaming is not None:
                return renaming.setdefault(term, Variable(term.name))
            case OpenList():
                items, tail = self._spread(term, depth)
                items = self.copy_each(items, renaming, depth)
                return (
                    items if tail == () else OpenList(items, self.copy(tail, renaming, depth + 1))
                )
            case Operation():
                return Operation(term.name, self.copy_each(term.operands, renaming, depth))
            case Tagged():
                annotations = self.copy_each(term.annotations, renaming, depth)
                return Tagged(self.copy(term.term, renaming, depth + 1), annotations)
        return term

    def copy_each(self, terms: Terms, renaming: Renaming | None = None, depth: int = 0) -> Terms:
        self.spend(len(terms) + 1, depth)
        return tuple([self.copy(term, renaming, depth + 1) for term in terms])

    def literal(self, term: Term, renaming: Renaming | None = None) -> Structure:
        found = self.copy(term, renaming)
        if type(found) is not Structure:
            raise Failure("wrong_arguments", f"{brief(found)} is not a literal such as at(1, 2)")
        return found

    def ground(self, term: Term) -> Term:
        """A copy of a term in which every variable must have a value."""
        unbound: Renaming = {}
        found = self.copy(term, unbound)
        if unbound:
            where = "" if type(found) is Variable else f" in {brief(found)}"
            raise Failure("unbound", f"{next(iter(unbound)).name} has no value{where}")
        return found

    def _includes(self, wanted: Terms, annotations: Terms, depth: int) -> bool:
        """Each wanted annotation uses up the first that it fits. Bare variables choose last."""
        self.spend(len(wanted) * len(annotations), depth)
        if len(wanted) > 1:
            wanted = as_set(self.copy_each(wanted, None, depth))
        if len(annotations) > 1:
            annotations = as_set(self.copy_each(annotations, None, depth))
        unused = list(annotations)
        for each in wanted:
            for annotation in unused:
                mark = len(self.trail)
                if self.unify(each, annotation, depth + 1):
                    unused.remove(annotation)
                    break
                self.undo(mark)
            else:
                return False
        return True

    def _spread(self, term: Term, depth: int) -> tuple[Terms, Term]:
        """A list's known items, and what follows them: () if that is all."""
        items: list[Term] = []
        while type(term) is OpenList:
            self.spend(len(term.items))
            items += term.items
            term = self.value(term.tail, depth)
        return ((*items, *term), ()) if type(term) is tuple else (tuple(items), term)

    def _unify_lists(self, left: Term, right: Term, depth: int) -> bool:
        while type(left) is OpenList or type(right) is OpenList:
            if type(left) is Variable or type(right) is Variable:
                break
            lefts, rights = _head_and_tail(left), _head_and_tail(right)
            if lefts is None or rights is None:
                return False
            rests = (r.items if type(r) is OpenList else r for r in (lefts[1], rights[1]))
            copied = sum(len(rest) for rest in rests if type(rest) is tuple)
            self.spend(2 + copied // 16, depth)
            if not self.unify(lefts[0], rights[0], depth + 1):
                return False
            left, right = self.value(lefts[1], depth), self.value(rights[1], depth)
        return self.unify(left, right, depth)


def _head_and_tail(term: Term) -> tuple[Term, Term] | None:
    if type(term) is OpenList:
        head, *rest = term.items
        return head, OpenList(tuple(rest), term.tail) if rest else term.tail
    return (term[0], term[1:]) if type(term) is tuple and term else None
