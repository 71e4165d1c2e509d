"""The cheapest edits that turn typed words into a phrase of the grammar."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from teamcollab.cnl.declaration import Kind
from teamcollab.cnl.parsing.grammar import Grammar
from teamcollab.cnl.parsing.graph import Bindings, Capture, Names, Node, State
from teamcollab.cnl.parsing.synonyms import (
    DEFINING_WORDS,
    NEGATIONS,
    REVERSALS,
)
from teamcollab.cnl.parsing.tokens import Tokens, is_letter
from teamcollab.cnl.parsing.typos import corrections

# What each edit costs. Dropping a telling word is the unit.
_TYPO = 0.3
_ADD = 1.3
_ADD_MINOR = 0.6
_ADD_OBJECT = 0.4
_DROP = 1.0
_DROP_MINOR = 0.3
_DROP_QUESTION = 1.5
_DROP_NAME = 2.0
_DROP_VALUE = 10.0
_ADDRESS_WITHIN = 0.5

_MAX_ADDED_IN_A_ROW = 2
_BEAM = 120
#: Signs that people use for "not", and the grammar does not.
_NEGATING_SIGNS = frozenset("!~\u2260\u00ac")
_NEVER_DROPPED = REVERSALS | _NEGATING_SIGNS


def edited_phrases(grammar: Grammar, tokens: Tokens) -> Iterator[tuple[float, Bindings, Kind]]:
    """Each phrase found, with its cost. An object that was not named is bound to None.

    A beam search. Paths that have used no telling word yet are kept apart, and never end.
    """
    minor = grammar.lexicon.minor_words
    idle: dict[State, float] = {(grammar.suggestible, ()): 0.0}
    engaged: dict[State, float] = {}
    quiet = minor | {"?"} if set(tokens) - minor else frozenset()
    for index, token in enumerate(tokens):
        telling = token not in quiet
        next_idle: dict[State, float] = {}
        next_engaged: dict[State, float] = {}
        passes = list(_passes(grammar, tokens, index))
        for beam, stays in ((idle, next_idle), (engaged, next_engaged)):
            for (node, bindings), cost in beam.items():
                for extra, sets, after in _uses(grammar, node, token):
                    _keep(next_engaged if telling else stays, after, bindings + sets, cost + extra)
                for extra, sets in passes:
                    if not (sets and "to" in dict(bindings)):
                        _keep(stays, node, bindings + sets, cost + extra)
        unstarted = {
            state: cost for state, cost in next_idle.items() if state[0] is grammar.suggestible
        }
        idle, engaged = _best(next_idle) | unstarted, _best(next_engaged)
    for (node, bindings), cost in engaged.items():
        for extra, sets, kind in _ahead(grammar, node).endings:
            yield cost + extra, bindings + sets, kind


def _keep(beam: dict[State, float], node: Node, bindings: Bindings, cost: float) -> None:
    beam[node, bindings] = min(cost, beam.get((node, bindings), cost))


def _best(beam: dict[State, float]) -> dict[State, float]:
    return dict(heapq.nsmallest(_BEAM, beam.items(), key=lambda item: item[1]))


def _uses(grammar: Grammar, node: Node, token: str) -> Iterator[tuple[float, Bindings, Node]]:
    """The ways to take a token as part of the phrase."""
    ahead, minor = _ahead(grammar, node), grammar.lexicon.minor_words
    for word, slip in _spellings(grammar, token):
        for cost, sets, after in ahead.words.get(word, ()):
            yield cost + slip, sets, after
        for cost, sets, names in ahead.names:
            for named, after in names.begun_by(word):
                yield cost + slip, sets + named, after
    if token[-1].isdigit() or (is_letter(token) and token not in minor - {"a"}):
        for cost, sets, capture, after in ahead.captures:
            if (value := capture.read(token)) is not None:
                yield cost, (*sets, (capture.field, value)), after


def _passes(grammar: Grammar, tokens: Tokens, index: int) -> Iterator[tuple[float, Bindings]]:
    """The ways to leave a token out of the phrase: as the addressee, or by dropping it."""
    token, before, following = tokens[index], tokens[:index], tokens[index + 1 :]
    lexicon, minor = grammar.lexicon, grammar.lexicon.minor_words
    titled = before[-1:] in (("robot",), ("@",))
    at_edge = not before or following in ((), ("?",))
    if token == "i":
        name = titled or (not before and following[:1] == (",",))
    else:
        name = is_letter(token) and (token not in minor or titled or at_edge)
    if (*before[-1:], token) in lexicon.lettered:
        name = False
    if name:
        yield 0 if titled or at_edge else _ADDRESS_WITHIN, (("to", token.upper()),)
    words = {word for word, _ in _spellings(grammar, token)}
    if words & _NEVER_DROPPED or words & lexicon.verdict_words:
        return
    telling = [word for word in before if word not in minor]
    negated = bool(telling) and telling[-1] in REVERSALS
    if negated and token.isalpha() and token not in minor and not name:
        return  # Without this word, the "not" would fall on another: "don't leave 7".
    if name or token[-1].isdigit():
        yield _DROP_VALUE, ()
    elif token == "?":
        yield _DROP_QUESTION, ()
    elif token in lexicon.name_words:
        yield _DROP_NAME, ()
    else:
        yield _DROP_MINOR if token in minor else _DROP, ()


def _spellings(grammar: Grammar, token: str) -> list[tuple[str, float]]:
    """The grammar's words that a token may stand for, each with its cost."""
    others = ("not", "no") if token in NEGATIONS else corrections(grammar, token)
    return [(token, 0), *((word, _TYPO) for word in others if word != token)]


def _cost_of_adding(grammar: Grammar, word: str, after: Node) -> float | None:
    if word in REVERSALS or word in grammar.lexicon.verdict_words or word in DEFINING_WORDS:
        return None
    if word in ("can", "will") and "not" in after.moves.words:
        return None  # It would turn any "not" into a refusal.
    minor = grammar.lexicon.minor_words
    return _ADD_MINOR if word in minor and word not in ("ok", "hey") else _ADD


class _Ahead(NamedTuple):
    """A node's moves, and those reached by adding words, each with the cost of what was added."""

    words: dict[str, list[tuple[float, Bindings, Node]]]
    captures: list[tuple[float, Bindings, Capture, Node]]
    names: list[tuple[float, Bindings, Names]]
    endings: list[tuple[float, Bindings, Kind]]


def _ahead(grammar: Grammar, start: Node) -> _Ahead:
    if start.ahead is None:
        start.ahead = _look_ahead(grammar, start)
    ahead: _Ahead = start.ahead
    return ahead


def _look_ahead(grammar: Grammar, start: Node) -> _Ahead:
    ahead = _Ahead({}, [], [], [])
    layer: dict[State, float] = {(start, ()): 0.0}
    seen = set(layer)
    for added in range(_MAX_ADDED_IN_A_ROW + 1):
        further: dict[State, float] = {}
        for (node, bindings), cost in layer.items():
            for word, targets in node.moves.words.items():
                for sets, after in targets:
                    ahead.words.setdefault(word, []).append((cost, bindings + sets, after))
                    if added == _MAX_ADDED_IN_A_ROW:
                        continue
                    if extra := _cost_of_adding(grammar, word, after):
                        _keep(further, after, bindings + sets, cost + extra)
            for sets, capture, after in node.moves.captures:
                ahead.captures.append((cost, bindings + sets, capture, after))
                if capture.field == "object":
                    _keep(further, after, (*bindings, *sets, ("object", None)), cost + _ADD_OBJECT)
            ahead.names.extend((cost, bindings + sets, names) for sets, names in node.moves.names)
            ahead.endings.extend((cost, bindings + sets, kind) for sets, kind in node.moves.endings)
        layer = {state: cost for state, cost in further.items() if state not in seen}
        seen.update(layer)
    return ahead
