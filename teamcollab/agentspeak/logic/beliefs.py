"""The belief base: ground literals with their annotations, and rules."""

from collections.abc import Iterator, Sequence

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Overrun
from teamcollab.agentspeak.program import Key, Rule
from teamcollab.agentspeak.terms import SELF, Structure, Term, Terms

Entry = Structure | Rule
_SIMPLE = (int, float, str)


class _Table:
    """One predicate's entries. The lists that it hands out never change under a query."""

    def __init__(self) -> None:
        self.entries: dict[Terms | Rule, Entry] = {}
        self.listed: list[Entry] | None = None
        self.by_first: dict[Term, list[Entry]] | None = None
        self.has_rules = False


class BeliefBase:
    """The newest belief is tried first, as in Jason."""

    def __init__(self) -> None:
        self.version = 0
        """Rises with every change."""
        self._tables: dict[Key, _Table] = {}
        self._parts = 0

    def __iter__(self) -> Iterator[Structure]:
        for key in self._tables:
            yield from (entry for entry in self.candidates(key) if type(entry) is Structure)

    def candidates(self, key: Key, first: Term | None = None) -> Sequence[Entry]:
        """The entries that might match a literal with this first argument."""
        table = self._tables.get(key)
        if table is None:
            return ()
        if table.listed is None:
            table.listed = [*reversed(table.entries.values())]
        is_simple = type(first) in _SIMPLE or (type(first) is Structure and not first.args)
        if first is None or table.has_rules or not is_simple:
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

    def add(self, belief: Structure) -> bool:
        """False if it was held already, with all of these annotations."""
        held = self._held(belief)
        merged = held.annotated(*belief.annotations) if held else belief
        if held and len(merged.annotations) == len(held.annotations):
            return False
        parts = self._parts + _size(merged) - (_size(held) if held else 0)
        if parts > limits.STORED_PARTS or len(merged.annotations) > limits.ANNOTATIONS:
            raise Overrun("there is no room for more beliefs; remove those that are done with")
        self._parts = parts
        self._changed(belief.key).entries[belief.args] = merged
        return True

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
    return Structure(literal.name, literal.args, (*literal.annotations, SELF))


def _index(term: Term) -> Term:
    return term.name if type(term) is Structure else term


def _size(term: Term) -> int:
    if type(term) is Structure:
        return 1 + sum(map(_size, term.args + term.annotations))
    if type(term) is tuple:
        return 1 + sum(map(_size, term))
    return 1 + len(term) // 20 if type(term) is str else 1
