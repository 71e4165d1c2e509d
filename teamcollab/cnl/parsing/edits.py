"""The cheapest edits that turn typed words into a phrase of the grammar."""

import heapq
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from teamcollab.cnl.declaration import Kind
from teamcollab.cnl.parsing.grammar import (
    Bindings,
    Capture,
    Node,
    State,
    suggestible,
)
from teamcollab.cnl.parsing.tokens import Tokens, is_letter
from teamcollab.cnl.parsing.typos import corrections
from teamcollab.cnl.parsing.vocabulary import (
    DEFINING_WORDS,
    MINOR_WORDS,
    NEGATIONS,
    REVERSALS,
    VERDICT_WORDS,
)

# What each edit costs. Dropping a telling word is the unit.
_TYPO = 0.3
_ADD = 1.3
_ADD_MINOR = 0.6
_ADD_OBJECT = 0.4
_DROP = 1.0
_DROP_MINOR = 0.3
_DROP_QUESTION = 1.5
_DROP_VALUE = 10.0
_ADDRESS_WITHIN = 0.5

_MAX_ADDED_IN_A_ROW = 2
_BEAM = 120
#: Signs that people use for "not", and the grammar does not.
_NEGATING_SIGNS = frozenset("!~\u2260\u00ac")
_NEVER_DROPPED = REVERSALS | VERDICT_WORDS | _NEGATING_SIGNS


def edited_phrases(tokens: Tokens) -> Iterator[tuple[float, Bindings, Kind]]:
    """Each phrase found, with its cost. An object that was not named is bound to None.

    A beam search. Paths that have used no telling word yet are kept apart, and never end.
    """
    idle: dict[State, float] = {(suggestible(), ()): 0.0}
    engaged: dict[State, float] = {}
    quiet = MINOR_WORDS | {"?"} if set(tokens) - MINOR_WORDS else frozenset()
    for index, token in enumerate(tokens):
        telling = token not in quiet
        next_idle: dict[State, float] = {}
        next_engaged: dict[State, float] = {}
        passes = list(_passes(tokens, index))
        for beam, stays in ((idle, next_idle), (engaged, next_engaged)):
            for (node, bindings), cost in beam.items():
                for extra, sets, after in _uses(node, token):
                    _keep(next_engaged if telling else stays, after, bindings + sets, cost + extra)
                for extra, sets in passes:
                    if not (sets and "to" in dict(bindings)):
                        _keep(stays, node, bindings + sets, cost + extra)
        unstarted = {state: cost for state, cost in next_idle.items() if state[0] is suggestible()}
        idle, engaged = _best(next_idle) | unstarted, _best(next_engaged)
    for (node, bindings), cost in engaged.items():
        for extra, sets, kind in _ahead(node).endings:
            yield cost + extra, bindings + sets, kind


def _keep(beam: dict[State, float], node: Node, bindings: Bindings, cost: float) -> None:
    beam[node, bindings] = min(cost, beam.get((node, bindings), cost))


def _best(beam: dict[State, float]) -> dict[State, float]:
    return dict(heapq.nsmallest(_BEAM, beam.items(), key=lambda item: item[1]))


def _uses(node: Node, token: str) -> Iterator[tuple[float, Bindings, Node]]:
    """The ways to take a token as part of the phrase."""
    ahead = _ahead(node)
    for word, slip in _spellings(token):
        for cost, sets, after in ahead.words.get(word, ()):
            yield cost + slip, sets, after
    if token[-1].isdigit() or (is_letter(token) and token not in MINOR_WORDS - {"a"}):
        for cost, sets, capture, after in ahead.captures:
            if (value := capture.read(token)) is not None:
                yield cost, (*sets, (capture.field, value)), after


def _passes(tokens: Tokens, index: int) -> Iterator[tuple[float, Bindings]]:
    """The ways to leave a token out of the phrase: as the addressee, or by dropping it."""
    token, before, following = tokens[index], tokens[:index], tokens[index + 1 :]
    titled = before[-1:] in (("robot",), ("@",))
    at_edge = not before or following in ((), ("?",))
    if token == "i":
        name = titled or (not before and following[:1] == (",",))
    else:
        name = is_letter(token) and (token not in MINOR_WORDS or titled or at_edge)
    if name:
        yield 0 if titled or at_edge else _ADDRESS_WITHIN, (("to", token.upper()),)
    if any(word in _NEVER_DROPPED for word, _ in _spellings(token)):
        return
    telling = [word for word in before if word not in MINOR_WORDS]
    negated = bool(telling) and telling[-1] in REVERSALS
    if negated and token.isalpha() and token not in MINOR_WORDS and not name:
        return  # Without this word, the "not" would fall on another: "don't leave 7".
    if name or token[-1].isdigit():
        yield _DROP_VALUE, ()
    elif token == "?":
        yield _DROP_QUESTION, ()
    else:
        yield _DROP_MINOR if token in MINOR_WORDS else _DROP, ()


def _spellings(token: str) -> list[tuple[str, float]]:
    """The grammar's words that a token may stand for, each with its cost."""
    others = ("not", "no") if token in NEGATIONS else corrections(token)
    return [(token, 0), *((word, _TYPO) for word in others if word != token)]


def _cost_of_adding(word: str, after: Node) -> float | None:
    if word in REVERSALS or word in VERDICT_WORDS or word in DEFINING_WORDS:
        return None
    if word in ("can", "will") and "not" in after.moves.words:
        return None  # It would turn any "not" into a refusal.
    return _ADD_MINOR if word in MINOR_WORDS and word not in ("ok", "hey") else _ADD


class _Ahead(NamedTuple):
    """A node's moves, and those reached by adding words, each with the cost of what was added."""

    words: dict[str, list[tuple[float, Bindings, Node]]]
    captures: list[tuple[float, Bindings, Capture, Node]]
    endings: list[tuple[float, Bindings, Kind]]


@cache
def _ahead(start: Node) -> _Ahead:
    ahead = _Ahead({}, [], [])
    layer: dict[State, float] = {(start, ()): 0.0}
    seen = set(layer)
    for added in range(_MAX_ADDED_IN_A_ROW + 1):
        further: dict[State, float] = {}
        for (node, bindings), cost in layer.items():
            for word, targets in node.moves.words.items():
                for sets, after in targets:
                    ahead.words.setdefault(word, []).append((cost, bindings + sets, after))
                    if added < _MAX_ADDED_IN_A_ROW and (extra := _cost_of_adding(word, after)):
                        _keep(further, after, bindings + sets, cost + extra)
            for sets, capture, after in node.moves.captures:
                ahead.captures.append((cost, bindings + sets, capture, after))
                if capture.field == "object":
                    _keep(further, after, (*bindings, *sets, ("object", None)), cost + _ADD_OBJECT)
            ahead.endings.extend((cost, bindings + sets, kind) for sets, kind in node.moves.endings)
        layer = {state: cost for state, cost in further.items() if state not in seen}
        seen.update(layer)
    return ahead
