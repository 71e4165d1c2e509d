"""The belief base: literals with their annotations, and rules."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Overrun
from teamcollab.agentspeak.program import Key, Rule
from teamcollab.agentspeak.terms import SELF, OpenList, Operation, Structure, Tagged, Term, Terms

Entry = Structure | Rule
_SIMPLE = (int, float, str)


class _Table:
    """One predicate's entries. The lists that it hands out never change under a query."""

    def __init__(self) -> None:
        self.entries: OrderedDict[Terms | Rule, Entry] = OrderedDict()
        self.listed: list[Entry] | None = None
        self.by_first: dict[Term, list[Entry]] | None = None
        self.has_rules = False
        self.has_variables = False


class BeliefBase:
    """The newest belief is tried first, as in Jason."""

    def __init__(self) -> None:
        self.version = 0
        """Rises with every change."""
        self._tables: dict[Key, _Table] = {}
        self._parts = 0

    def __iter__(self) -> Iterator[Structure]:
        for key in self.predicates():
            yield from (entry for entry in self.candidates(key) if type(entry) is Structure)

    def predicates(self) -> list[Key]:
        return list(self._tables)

    def has_variables(self, key: Key) -> bool:
        """If so, each use of a belief needs its own copy."""
        return key in self._tables and self._tables[key].has_variables

    def candidates(self, key: Key, first: Term | None = None) -> Sequence[Entry]:
        """The entries that might match a literal with this first argument."""
        table = self._tables.get(key)
        if table is None:
            return ()
        if table.listed is None:
            table.listed = [*reversed(table.entries.values())]
        is_simple = type(first) in _SIMPLE or (type(first) is Structure and not first.args)
        if first is None or table.has_rules or table.has_variables or not is_simple:
            return table.listed
        if table.by_first is None:
            table.by_first = {}
            for entry in table.listed:
                assert type(entry) is Structure
                table.by_first.setdefault(_index(entry.args[0]), []).append(entry)
        return table.by_first.get(_index(first), ())

    def add_rule(self, key: Key, rule: Rule) -> None:
        table = self._changed(key)
        table.entries[rule] = rule
        table.has_rules = True

    def add(
        self, belief: Structure, last: bool = False, is_ground: bool = True
    ) -> Structure | None:
        """The belief with only those annotations that are new, or None if none is."""
        held = self._held(belief)
        merged = held.annotated(*belief.annotations) if held else belief
        if held and len(merged.annotations) == len(held.annotations):
            return None
        parts = self._parts + _size(merged) - (_size(held) if held else 0)
        if parts > limits.STORED_PARTS or len(merged.annotations) > limits.ANNOTATIONS:
            raise Overrun("there is no room for more beliefs; remove those that are done with")
        self._parts = parts
        table = self._changed(belief.key)
        table.entries[belief.args] = merged
        table.has_variables |= not is_ground
        if held is None:
            table.entries.move_to_end(belief.args, last=not last)
            return belief
        new = tuple([each for each in belief.annotations if each not in held.annotations])
        return Structure(belief.name, belief.args, new)

    def remove(self, belief: Structure) -> bool:
        """Takes these annotations away, and the belief too if that leaves it no source."""
        held = self._held(belief)
        if held is None:
            return False
        left = tuple([each for each in held.annotations if each not in belief.annotations])
        if len(left) == len(held.annotations):
            return False
        entries = self._changed(belief.key).entries
        self._parts -= _size(held)
        if any(map(is_source, left)):
            entries[belief.args] = kept = Structure(held.name, held.args, left)
            self._parts += _size(kept)
        else:
            del entries[belief.args]
            if not entries:
                del self._tables[belief.key]
        return True

    def _held(self, belief: Structure) -> Structure | None:
        table = self._tables.get(belief.key)
        held = table and table.entries.get(belief.args)
        return held if type(held) is Structure else None

    def _changed(self, key: Key) -> _Table:
        self.version += 1
        table = self._tables.get(key) or self._tables.setdefault(key, _Table())
        table.listed = table.by_first = None
        return table


def is_source(annotation: Term) -> bool:
    return type(annotation) is Structure and annotation.name == "source"


def sourced(literal: Structure) -> Structure:
    """What names no source comes from the agent itself."""
    if any(map(is_source, literal.annotations)):
        return literal
    return literal.annotated(SELF)


def _index(term: Term) -> Term:
    return term.name if type(term) is Structure else term


def _size(term: Term) -> int:
    if type(term) is Structure:
        return 1 + sum(map(_size, term.args + term.annotations))
    if type(term) is tuple:
        return 1 + sum(map(_size, term))
    if type(term) is OpenList:
        return _size(term.items)
    if type(term) is Operation:
        return _size(term.operands)
    if type(term) is Tagged:
        return _size(term.annotations)
    return 1 + len(term) // 20 if type(term) is str else 1
