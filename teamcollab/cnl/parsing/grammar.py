"""Compiles the kinds' patterns into one graph, in a scenario's words.

| Notation | Matches |
| --- | --- |
| `word` | that token, as `tokenize` spells it |
| `a b \\| c`, `( )`, `[ ]` | either; a group; an optional group |
| `,` | a comma or none. No other comma is passed over: "no, help" is not "no help" |
| `<name>` | an entry of `synonyms.SYNONYMS` |
| `{object}` | a field's value, with the words that go with it ("box number 7") |
| `{#object}` | the bare value |
| `{^source}` | a robot's name other than I or U, where that would be a pronoun |
| `{~percent}` | a number, stored as 100 minus it |
| `{activity=waiting}` | nothing, and sets the field |
| `{*what}`, `{*room}`, `{*verb}`, `{*verbing}`, `{*verbed}` | one of the scenario's names |
| `{*verbed_only}` | a past tense that is not also the verb itself, as "put out" is |
| `{*whats}` | a kind's name in the plural |
| `{*noun}`, `{*kind}` | a kind's noun, or any name for it, that only settles what is meant |
| `{any_verb}` | nothing, and tries each verb, so that the thing's kind decides |
| a leading `!` | an imperative, which may also be put as "can you ...?" |
"""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from teamcollab.cnl.declaration import Form, Kind, Values
from teamcollab.cnl.dialect import is_sensible
from teamcollab.cnl.parsing.graph import ROBOT_FIELDS, Capture, Names, Node, phrase
from teamcollab.cnl.parsing.lexicon import Lexicon
from teamcollab.cnl.parsing.synonyms import SHORTHAND, SLOT_PATTERNS, VERDICT_WORDS
from teamcollab.cnl.parsing.tokens import Tokens, tokenize
from teamcollab.cnl.slots import CARRY, Choice
from teamcollab.cnl.vocabulary import Vocabulary

_PIECE = re.compile(r"\{[^}]+\}|<\w+>|[()\[\]|]|[^\s()\[\]|]+")
_NOWHERE = Node()
_FIELD_OF = {
    "verbing": "verb",
    "verbed": "verb",
    "verbed_only": "verb",
    "whats": "what",
    "kind": "noun",
}


class Grammar:
    def __init__(self, kinds: Mapping[str, Kind], vocabulary: Vocabulary) -> None:
        self.kinds, self.vocabulary = kinds, vocabulary
        self.lexicon = Lexicon(vocabulary)
        self._is_other_task = bool(vocabulary.kinds) or not vocabulary.sensing
        self._words: set[str] = set()
        self._sorts: set[str] = set()
        self._by_first_word: dict[str, dict[str, list[tuple[Tokens, Any]]]] = {}
        for sort, spellings in self.lexicon.names.items():
            index = self._by_first_word[sort] = {}
            for words, values in spellings.items():
                index.setdefault(words[0], []).extend((words[1:], value) for value in values)

    @cached_property
    def accepted(self) -> Node:
        """The graph of every phrase that has one meaning."""
        return Node(*(each for kind in self.kinds.values() for each in self.accepted_by(kind)))

    @cached_property
    def doubtful(self) -> Node:
        """The graph of the phrases that might mean something, and are always asked about."""
        starts = (
            self._start(each, kind)
            for kind in self.kinds.values()
            for each in (*kind.maybe, *(kind.maybe_in_tasks if self._is_other_task else ()))
        )
        return Node(*starts)

    @cached_property
    def known_words(self) -> tuple[str, ...]:
        """Every word of the grammar, sorted."""
        assert all((self.accepted, self.doubtful)), "compiling these gathers them"
        names = (name for sort in self._sorts for name in self.lexicon.names[sort])
        return tuple(sorted(self._words.union(*names)))

    def accepted_by(self, kind: Kind) -> list[Node]:
        usual: Kind = kind.build._declared  # type: ignore[attr-defined]
        forms = list(usual.forms)
        if not self.vocabulary.sensing:
            forms += [Form(usual, text, "", "") for _, text in usual.without_sensing.values()]
        further = kind.hears_in_tasks if self._is_other_task else ()
        patterns = (*map(_pattern_of, forms), *kind.hears, *further)
        return [self._start(pattern, kind) for pattern in patterns]

    def message(self, kind: Kind, values: Values) -> tuple[Any, bool]:
        """The message or None, and whether it suits the kind of thing that was named.

        A pattern may take values that the message has no field for, as in "2 victims".
        """
        if self.lexicon.is_plain:
            return kind.build_if_valid(values), True
        fields = {name: value for name, value in values.items() if name in kind.fillers}
        suits = is_sensible(kind, values, self.vocabulary)
        return (kind.build_if_valid(fields) if suits or "guessed" not in values else None), suits

    def _start(self, pattern: str, kind: Kind) -> Node:
        if pattern.startswith("!"):
            order = f"({pattern[1:]}) [for me] <now>"
            pattern = f"<you_must> {order} | <can_you> {order} [?]"
        return self._compile(pattern, Node(ends=kind), kind)

    def _compile(self, pattern: str, after: Node, kind: Kind) -> Node:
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
                live = [each for each in (head, *reversed(others)) if each is not _NOWHERE]
                head = Node(*live) if live[1:] else live[0] if live else _NOWHERE
            elif head is not _NOWHERE:
                head = self._piece(piece, head, kind)
        return head

    def _piece(self, piece: str, after: Node, kind: Kind) -> Node:
        if piece == ",":
            return Node(after, self._phrase((",",), after))
        if piece[0] == "<":
            return self._compile(self.lexicon.synonyms[piece[1:-1]], after, kind)
        if piece[0] == "{":
            return self._slot(piece[1:-1], after, kind)
        if piece in VERDICT_WORDS and not self.vocabulary.sensing:
            return _NOWHERE
        phrases: list[Tokens] = [(piece,)]
        if piece in SHORTHAND:
            phrases.append((SHORTHAND[piece],))
        phrases += self.lexicon.terms.get(piece, ())
        nodes = [self._phrase(each, after) for each in phrases]
        return Node(*nodes) if nodes[1:] else nodes[0]

    def _phrase(self, words: Tokens, after: Node) -> Node:
        self._words.update(words)
        return phrase(words, after)

    def _slot(self, slot: str, after: Node, kind: Kind) -> Node:
        name, fixed, value = slot.partition("=")
        if fixed:
            return Node(after, sets=((name, int(value) if value.isdigit() else value),))
        if name == "any_verb":
            verbs = (*self.vocabulary.verbs, CARRY)
            return Node(
                *(Node(after, sets=(("verb", verb), ("guessed", "verb"))) for verb in verbs)
            )
        if name[0] == "*":
            return self._names(name[1:], _FIELD_OF.get(name[1:], name[1:]), after)
        if name[0] in "#^~":
            typed = Node(after, edge=Capture(name[1:], name[0]))
            is_robot = name[1:] in ROBOT_FIELDS and self.vocabulary.robots
            return Node(typed, self._names("robot", name[1:], after)) if is_robot else typed
        if name in SLOT_PATTERNS:
            return self._compile(SLOT_PATTERNS[name], after, kind)
        if name == "helpers":
            return self._helpers(after, kind)
        if isinstance(choice := kind.fillers[name], Choice):
            usual = kind.build._declared.fillers[name].options  # type: ignore[attr-defined]
            options = (
                f"{{{name}={value}}} ({' '.join(tokenize(usual[value].says))} | {each.hears})"
                for value, each in choice.options.items()
            )
            return self._compile(" | ".join(options), after, kind)
        return Node(after, edge=Capture(name, "#"))

    def _names(self, sort: str, field: str, after: Node) -> Node:
        spellings = self._by_first_word[sort]
        self._sorts.add(sort)
        return Node(after, edge=Names(field, spellings, after)) if spellings else _NOWHERE

    def _helpers(self, after: Node, kind: Kind) -> Node:
        """A list of robots. Only "and" continues it after an "and", so ", B" is the addressee."""
        name = "[robot|robots|@] {#helpers}"
        listing, closing = Node(), Node()
        last = self._compile(f", and {name}", closing, kind)
        listing.after = (after, last, self._compile(f", {name}", listing, kind))
        closing.after = (after, last)
        return self._compile(name, listing, kind)


def _pattern_of(form: Form) -> str:
    """A canonical sentence as a pattern, so that it too is forgiven its case and punctuation."""
    pieces = [f"{{{name}={value}}}" for name, value in form.fixed.items()]
    for literal, slot in zip(form.literals, [*form.slots, None], strict=True):
        # The guards keep `tokenize` from trimming a comma that stands beside a slot.
        words = tokenize(f"x {literal} x")[1:-1]
        pieces += words[:-1] if words[-1:] == (slot,) else words  # A slot has its own noun.
        pieces += [f"{{{slot}}}"] if slot else []
    return " ".join("[?]" if piece == "?" else piece for piece in pieces)
