"""A graph of phrases, which is walked a token at a time.

A walk keeps every path at once and never backtracks, so its time is linear in the text.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from teamcollab.cnl.declaration import Kind
from teamcollab.cnl.parsing.tokens import Tokens, is_letter

#: Fields and their values, in the order met. `helpers` appears once for each name.
Bindings = tuple[tuple[str, Any], ...]

ROBOT_FIELDS = ("to", "source", "carrier", "robot", "helpers")

_DECIMAL = re.compile(r"-?[0-9]{1,4}(\.[0-9]+)?")


class Capture(NamedTuple):
    """An edge that takes one token as a field's value."""

    field: str
    sigil: str

    def read(self, token: str) -> Any:
        """The value, or None if the token is not one."""
        if self.field in ROBOT_FIELDS:
            pronoun = self.sigil == "^" and token in ("i", "u")
            return token.upper() if is_letter(token) and not pronoun else None
        if self.field in ("x", "y"):
            return float(token) if _DECIMAL.fullmatch(token) else None
        if len(token) > 3 or not (token.isascii() and token.isdigit()):
            return None
        return 100 - int(token) if self.sigil == "~" else int(token)


class Names:
    """An edge that takes one of a scenario's names. A name gets nodes only once it is typed.

    `spellings` has, by first word, the rest of each name and its value. The field is set with
    the first word, so that a completion knows what has been begun.
    """

    def __init__(
        self, field: str, spellings: Mapping[str, list[tuple[Tokens, Any]]], after: "Node"
    ) -> None:
        self.field, self.after, self._spellings = field, after, spellings
        self._begun: dict[str, list[tuple[Bindings, Node]]] = {}

    @property
    def phrases(self) -> list[Tokens]:
        return [(word, *rest) for word, rests in self._spellings.items() for rest, _ in rests]

    def begun_by(self, word: str) -> list[tuple[Bindings, "Node"]]:
        if word in self._spellings and word not in self._begun:
            rests = self._spellings[word]
            nodes = {rest: phrase(rest, self.after) for rest, _ in rests}
            self._begun[word] = [(((self.field, value),), nodes[rest]) for rest, value in rests]
        return self._begun.get(word, [])


class Moves(NamedTuple):
    """What can come next, and the fields that are set on the way."""

    words: dict[str, list[tuple[Bindings, "Node"]]]
    captures: list[tuple[Bindings, Capture, "Node"]]
    names: list[tuple[Bindings, Names]]
    endings: list[tuple[Bindings, Kind]]


class Node:
    """Takes one token, by `edge`, or none; then goes on to any of `after`."""

    def __init__(
        self,
        *after: "Node",
        edge: str | Capture | Names | None = None,
        sets: Bindings = (),
        ends: Kind | None = None,
    ) -> None:
        self.after, self.edge, self.sets, self.ends = after, edge, sets, ends
        # Completion keeps its table here, so that it goes when the graph does.
        self.endings: Any = None

    @cached_property
    def moves(self) -> Moves:
        moves = Moves({}, [], [], [])
        pending: list[tuple[Node, Bindings]] = [(self, ())]
        seen = set(pending)
        for node, bindings in pending:
            bindings += node.sets
            if node.ends:
                moves.endings.append((bindings, node.ends))
            elif isinstance(node.edge, str):
                moves.words.setdefault(node.edge, []).append((bindings, node.after[0]))
            elif isinstance(node.edge, Names):
                moves.names.append((bindings, node.edge))
            elif node.edge:
                moves.captures.append((bindings, node.edge, node.after[0]))
            else:
                fresh = [(each, bindings) for each in node.after if (each, bindings) not in seen]
                seen.update(fresh)
                pending.extend(fresh)
        return moves


def phrase(words: Tokens, after: Node) -> Node:
    for word in reversed(words):
        after = Node(after, edge=word)
    return after


State = tuple[Node, Bindings]


def walk(start: Node, tokens: Tokens) -> list[State]:
    """Everywhere that these tokens lead, in the order of declaration."""
    states: list[State] = [(start, ())]
    for token in tokens:
        states = list(dict.fromkeys(_advance(states, token)))
        if not states:
            break
    return states


def _advance(states: Iterable[State], token: str) -> Iterator[State]:
    for node, bindings in states:
        for sets, after in node.moves.words.get(token, ()):
            yield after, bindings + sets
        for sets, names in node.moves.names:
            for named, after in names.begun_by(token):
                yield after, bindings + sets + named
        for sets, capture, after in node.moves.captures:
            if (value := capture.read(token)) is not None:
                yield after, (*bindings, *sets, (capture.field, value))


def values_from(bindings: Bindings) -> dict[str, Any]:
    values = dict(bindings)
    if names := tuple(name for field, name in bindings if field == "helpers" and name):
        values["helpers"] = names
    return values
