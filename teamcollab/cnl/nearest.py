"""Suggestions for text that does not parse."""

from collections.abc import Iterator
from itertools import pairwise

from teamcollab.cnl.english import SENTENCE_BREAK, Sentences
from teamcollab.cnl.message import Message
from teamcollab.cnl.parsing.edits import edited_phrases
from teamcollab.cnl.parsing.forgiving import read_clauses, read_sentence
from teamcollab.cnl.parsing.grammar import Grammar
from teamcollab.cnl.parsing.graph import values_from
from teamcollab.cnl.parsing.synonyms import (
    REVERSALS,
)
from teamcollab.cnl.parsing.tokens import MAX_CHARACTERS, Tokens
from teamcollab.cnl.parsing.typos import corrections, restore_negations
from teamcollab.cnl.slots import checked

# In the units of `edits`: the cost of a missing comma, how much worse than the best may be, and
# the cost of a verb that does not suit the thing.
_RUN_TOGETHER = 1.0
_MARGIN = 1.05
_SENSELESS = 1.1

_MAX_TOKENS = 24
_MAX_REPAIRED = 3


def suggestions(language: Sentences, text: str, object: int | None) -> list[str]:
    object = None if object is None else checked("object", object)
    if len(text) > MAX_CHARACTERS:
        return []
    grammar = language.grammar
    sentences = SENTENCE_BREAK.split(text.strip())
    decoded = [language.decode(sentence) for sentence in sentences]
    faulty = [place for place, messages in enumerate(decoded) if messages is None]
    options = {
        place: _nearest(grammar, sentences[place], object) for place in faulty[:_MAX_REPAIRED]
    }
    if len(faulty) > _MAX_REPAIRED or not all(options.values()):
        return []
    # The alternatives are for the first faulty sentence. The rest stay, so that none is lost.
    parts = [messages or options[place][0] for place, messages in enumerate(decoded)]
    first = faulty[0] if faulty else 0
    texts = []
    for option in options.get(first, parts[:1]):
        parts[first] = option
        texts.append(language.encode(message for part in parts for message in part))
    return [each for each in texts if len(each) <= MAX_CHARACTERS]


def _nearest(grammar: Grammar, sentence: str, selected: int | None) -> list[tuple[Message, ...]]:
    tokens = grammar.lexicon.tokenize(sentence)
    if len(tokens) > _MAX_TOKENS:
        return []
    costs: dict[tuple[Message, ...], float] = {}
    # A robot's name may be an ordinary word too.
    for variant in dict.fromkeys((grammar.lexicon.with_letters(tokens), tokens)):
        for messages, cost in _costs(grammar, variant, selected).items():
            costs[messages] = min(cost, costs.get(messages, cost))
    worst = min(costs.values(), default=0) + _MARGIN
    return sorted((each for each in costs if costs[each] <= worst), key=costs.__getitem__)


def _costs(
    grammar: Grammar, tokens: Tokens, selected: int | None
) -> dict[tuple[Message, ...], float]:
    tokens = restore_negations(grammar, tokens)
    costs = dict.fromkeys(_run_together(grammar, tokens), _RUN_TOGETHER)
    has_number = any(token[-1].isdigit() for token in tokens)
    rooms = _room_numbers(tokens)
    for cost, bindings, kind in edited_phrases(grammar, tokens):
        values = values_from(bindings)
        if has_number and not any(map(_holds_number, values.values())):
            continue
        if any(value in rooms for name, value in values.items() if name != "room"):
            continue
        if values.get("object", 0) is None:
            values["object"] = selected
        values = {name: value for name, value in values.items() if value is not None}
        message, is_sensible = grammar.message(kind, values)
        if message:
            cost += 0 if is_sensible else _SENSELESS
            costs[message,] = min(cost, costs.get((message,), cost))
    return costs


def _holds_number(value: object) -> bool:
    return isinstance(value, int) or (isinstance(value, str) and any(map(str.isdigit, value)))


def _room_numbers(tokens: Tokens) -> list[int]:
    """The numbers that were typed only as a room's, and so can be nothing else."""
    numbered = [(word, token) for word, token in pairwise(("", *tokens)) if token.isdecimal()]
    others = {number for word, number in numbered if word not in ("room", "rm")}
    return [int(number) for _, number in numbered if number not in others]


def _run_together(grammar: Grammar, tokens: Tokens) -> Iterator[tuple[Message, ...]]:
    """Text that is several messages, but for typos or a comma: "7 is safe need hlep with 8"."""
    tokens = tuple((*corrections(grammar, token), token)[0] for token in tokens)
    if len(numbers := list(filter(str.isdigit, tokens))) == 1:
        tokens = tuple(numbers[0] if token == "it" else token for token in tokens)
    if clauses := read_clauses(grammar, tokens):
        yield clauses
        return
    for gap in range(1, len(tokens)):
        if tokens[gap - 1] not in REVERSALS and tokens[-1] != "?":
            rest = tokens[gap + (tokens[gap] in ("and", "so", "but")) :]
            first, second = read_sentence(grammar, tokens[:gap]), read_sentence(grammar, rest)
            if first and second:
                yield first, second
