"""Suggestions for text that does not parse."""

from collections.abc import Iterator
from itertools import pairwise

from teamcollab.cnl.english import SENTENCE_BREAK, decode, encode
from teamcollab.cnl.message import Message
from teamcollab.cnl.parsing.edits import edited_phrases
from teamcollab.cnl.parsing.forgiving import read_clauses, read_sentence
from teamcollab.cnl.parsing.grammar import (
    values_from,
)
from teamcollab.cnl.parsing.tokens import MAX_CHARACTERS, Tokens, tokenize
from teamcollab.cnl.parsing.typos import corrections, restore_negations
from teamcollab.cnl.parsing.vocabulary import (
    REVERSALS,
)
from teamcollab.cnl.slots import checked

# In the units of `edits`: the cost of a missing comma, and how much worse than the best may be.
_RUN_TOGETHER = 1.0
_MARGIN = 1.05

_MAX_TOKENS = 24
_MAX_REPAIRED = 3


def suggest(text: str, limit: int = 5, *, object: int | None = None) -> list[str]:
    """The canonical sentences nearest to some text, best first; none if nothing is near.

    `object` is the one that the person has selected, for sentences in which they named none.

    >>> suggest("B, 7 is not dangrous")[0]
    'B, object 7 is benign'
    >>> suggest("this one is safe", object=4)[0]
    'Object 4 is benign'
    """
    object = None if object is None else checked("object", object)
    if len(text) > MAX_CHARACTERS:
        return []
    sentences = SENTENCE_BREAK.split(text.strip())
    decoded = [decode(sentence) for sentence in sentences]
    faulty = [place for place, messages in enumerate(decoded) if messages is None]
    options = {place: _nearest(sentences[place], object) for place in faulty[:_MAX_REPAIRED]}
    if len(faulty) > _MAX_REPAIRED or not all(options.values()):
        return []
    # The alternatives are for the first faulty sentence. The rest stay, so that none is lost.
    parts = [messages or options[place][0] for place, messages in enumerate(decoded)]
    first = faulty[0] if faulty else 0
    texts = []
    for option in options.get(first, parts[:1]):
        parts[first] = option
        texts.append(encode(message for part in parts for message in part))
    return [each for each in texts if len(each) <= MAX_CHARACTERS][: max(limit, 0)]


def _nearest(sentence: str, selected: int | None) -> list[tuple[Message, ...]]:
    tokens = tokenize(sentence)
    if len(tokens) > _MAX_TOKENS:
        return []
    tokens = restore_negations(tokens)
    costs = dict.fromkeys(_run_together(tokens), _RUN_TOGETHER)
    has_number = any(token[-1].isdigit() for token in tokens)
    rooms = _room_numbers(tokens)
    for cost, bindings, kind in edited_phrases(tokens):
        values = values_from(bindings)
        if has_number and not any(isinstance(value, int) for value in values.values()):
            continue
        if any(value in rooms for name, value in values.items() if name != "room"):
            continue
        if values.get("object", 0) is None:
            values["object"] = selected
        values = {name: value for name, value in values.items() if value is not None}
        if message := kind.build_if_valid(values):
            costs[message,] = min(cost, costs.get((message,), cost))
    worst = min(costs.values(), default=0) + _MARGIN
    return sorted((each for each in costs if costs[each] <= worst), key=costs.__getitem__)


def _room_numbers(tokens: Tokens) -> list[int]:
    """The numbers that were typed only as a room's, and so can be nothing else."""
    numbered = [(word, token) for word, token in pairwise(("", *tokens)) if token.isdecimal()]
    others = {number for word, number in numbered if word not in ("room", "rm")}
    return [int(number) for _, number in numbered if number not in others]


def _run_together(tokens: Tokens) -> Iterator[tuple[Message, ...]]:
    """Text that is several messages, but for typos or a comma: "7 is safe need hlep with 8"."""
    tokens = tuple((*corrections(token), token)[0] for token in tokens)
    if len(numbers := list(filter(str.isdigit, tokens))) == 1:
        tokens = tuple(numbers[0] if token == "it" else token for token in tokens)
    if clauses := read_clauses(tokens):
        yield clauses
        return
    for gap in range(1, len(tokens)):
        if tokens[gap - 1] not in REVERSALS and tokens[-1] != "?":
            rest = tokens[gap + (tokens[gap] in ("and", "so", "but")) :]
            first, second = read_sentence(tokens[:gap]), read_sentence(rest)
            if first and second:
                yield first, second
