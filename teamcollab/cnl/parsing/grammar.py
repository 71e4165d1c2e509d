"""Compiles the kinds' patterns into one graph, which is walked a token at a time.

| Notation | Matches |
| --- | --- |
| `word` | that token, as `tokenize` spells it |
| `a b \\| c`, `( )`, `[ ]` | either; a group; an optional group |
| `,` | a comma or none. No other comma is passed over: "no, help" is not "no help" |
| `<name>` | an entry of `vocabulary.SYNONYMS` |
| `{object}` | a field's value, with the words that go with it ("box number 7") |
| `{#object}` | the bare value |
| `{^source}` | a robot's name other than I, where that would be the pronoun |
| `{~percent}` | a number, stored as 100 minus it |
| `{activity=waiting}` | nothing, and sets the field |
| a leading `!` | an imperative, which may also be put as "can you ...?" |

A walk keeps every path at once and never backtracks, so its time is linear in the text.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

from teamcollab.cnl.declaration import KINDS, Form, Kind
from teamcollab.cnl.parsing.tokens import Tokens, is_letter, tokenize
from teamcollab.cnl.parsing.vocabulary import SHORTHAND, SLOT_PATTERNS, SYNONYMS
from teamcollab.cnl.slots import Choice

#: Fields and their values, in the order met. `helpers` appears once for each name.
Bindings = tuple[tuple[str, Any], ...]

_PIECE = re.compile(r"\{[^}]+\}|<\w+>|[()\[\]|]|[^\s()\[\]|]+")
_DECIMAL = re.compile(r"-?[0-9]{1,4}(\.[0-9]+)?")


class Capture(NamedTuple):
    """An edge that takes one token as a field's value."""

    field: str
    sigil: str

    def read(self, token: str) -> Any:
        """The value, or None if the token is not one."""
        if self.field in ("source", "carrier", "robot", "helpers"):
            pronoun = self.sigil == "^" and token == "i"
            return token.upper() if is_letter(token) and not pronoun else None
        if self.field in ("x", "y"):
            return float(token) if _DECIMAL.fullmatch(token) else None
        if len(token) > 3 or not (token.isascii() and token.isdigit()):
            return None
        return 100 - int(token) if self.sigil == "~" else int(token)


class Moves(NamedTuple):
    """What can come next, and the fields that are set on the way."""

    words: dict[str, list[tuple[Bindings, "Node"]]]
    captures: list[tuple[Bindings, Capture, "Node"]]
    endings: list[tuple[Bindings, Kind]]


class Node:
    """Takes one token, by `edge`, or none; then goes on to any of `after`."""

    def __init__(
        self,
        *after: "Node",
        edge: str | Capture | None = None,
        sets: Bindings = (),
        ends: Kind | None = None,
    ) -> None:
        self.after, self.edge, self.sets, self.ends = after, edge, sets, ends

    @cached_property
    def moves(self) -> Moves:
        moves = Moves({}, [], [])
        pending: list[tuple[Node, Bindings]] = [(self, ())]
        seen = set(pending)
        for node, bindings in pending:
            bindings += node.sets
            if node.ends:
                moves.endings.append((bindings, node.ends))
            elif isinstance(node.edge, str):
                moves.words.setdefault(node.edge, []).append((bindings, node.after[0]))
            elif node.edge:
                moves.captures.append((bindings, node.edge, node.after[0]))
            else:
                fresh = [(each, bindings) for each in node.after if (each, bindings) not in seen]
                seen.update(fresh)
                pending.extend(fresh)
        return moves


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
        for sets, capture, after in node.moves.captures:
            if (value := capture.read(token)) is not None:
                yield after, (*bindings, *sets, (capture.field, value))


def values_from(bindings: Bindings) -> dict[str, Any]:
    values = dict(bindings)
    if names := tuple(name for field, name in bindings if field == "helpers" and name):
        values["helpers"] = names
    return values


@cache
def accepted() -> Node:
    """The graph of every phrase that has one meaning. It is built on first use."""
    return Node(*(each for kind in KINDS.values() for each in accepted_by(kind)))


@cache
def suggestible() -> Node:
    """`accepted`, and the phrases that might mean something."""
    doubtful = (compile_pattern(each, kind) for kind in KINDS.values() for each in kind.maybe)
    return Node(accepted(), *doubtful)


@cache
def known_words() -> tuple[str, ...]:
    """Every word of the grammar, sorted."""
    nodes = [suggestible()]
    seen = set(nodes)
    for node in nodes:
        nodes += [each for each in node.after if each not in seen]
        seen.update(node.after)
    return tuple(sorted({node.edge for node in nodes if isinstance(node.edge, str)}))


def accepted_by(kind: Kind) -> list[Node]:
    patterns = (*map(_pattern_of, kind.forms), *kind.hears)
    return [compile_pattern(pattern, kind) for pattern in patterns]


def _pattern_of(form: Form) -> str:
    """A canonical sentence as a pattern, so that it too is forgiven its case and punctuation."""
    pieces = [f"{{{name}={value}}}" for name, value in form.fixed.items()]
    for literal, slot in zip(form.literals, [*form.slots, None], strict=True):
        # The guards keep `tokenize` from trimming a comma that stands beside a slot.
        words = tokenize(f"x {literal} x")[1:-1]
        pieces += words[:-1] if words[-1:] == (slot,) else words  # A slot has its own noun.
        pieces += [f"{{{slot}}}"] if slot else []
    return " ".join("[?]" if piece == "?" else piece for piece in pieces)


def compile_pattern(pattern: str, kind: Kind) -> Node:
    if pattern.startswith("!"):
        order = f"({pattern[1:]}) <now>"
        pattern = f"<you_must> {order} | <can_you> {order} [?]"
    return _compile(pattern, Node(ends=kind), kind)


def _compile(pattern: str, after: Node, kind: Kind) -> Node:
    """Build from the last piece to the first, since each node needs what follows it."""
    # Each open group keeps what follows it, and the alternatives finished so far.
    groups: list[tuple[Node, list[Node]]] = []
    head = after
    for piece in reversed(_PIECE.findall(f"({pattern})")):
        if piece in (")", "]"):
            groups.append((head, [head] if piece == "]" else []))
        elif piece == "|":
            groups[-1][1].append(head)
            head = groups[-1][0]
        elif piece in ("(", "["):
            others = groups.pop()[1]
            head = Node(head, *reversed(others)) if others else head
        else:
            head = _compile_piece(piece, head, kind)
    return head


def _compile_piece(piece: str, after: Node, kind: Kind) -> Node:
    if piece == ",":
        return Node(after, Node(after, edge=","))
    if piece[0] == "<":
        return _compile(SYNONYMS[piece[1:-1]], after, kind)
    if piece[0] == "{":
        return _compile_slot(piece[1:-1], after, kind)
    if piece in SHORTHAND:
        return Node(Node(after, edge=piece), Node(after, edge=SHORTHAND[piece]))
    return Node(after, edge=piece)


def _compile_slot(slot: str, after: Node, kind: Kind) -> Node:
    name, fixed, value = slot.partition("=")
    if fixed:
        return Node(after, sets=((name, int(value) if value.isdigit() else value),))
    if name[0] in "#^~":
        return Node(after, edge=Capture(name[1:], name[0]))
    if name in SLOT_PATTERNS:
        return _compile(SLOT_PATTERNS[name], after, kind)
    if name == "helpers":
        return _compile_names(after, kind)
    if isinstance(choice := kind.fillers[name], Choice):
        options = (
            f"{{{name}={value}}} ({' '.join(tokenize(each.says))} | {each.hears})"
            for value, each in choice.options.items()
        )
        return _compile(" | ".join(options), after, kind)
    return Node(after, edge=Capture(name, "#"))


def _compile_names(after: Node, kind: Kind) -> Node:
    """A list of robots. Only "and" continues it after an "and", so ", B" is then the addressee."""
    name = "[robot|robots|@] {#helpers}"
    listing, closing = Node(), Node()
    last = _compile(f", and {name}", closing, kind)
    listing.after = (after, last, _compile(f", {name}", listing, kind))
    closing.after = (after, last)
    return _compile(name, listing, kind)
