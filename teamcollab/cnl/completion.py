"""Completion: the canonical sentences that half-typed text may be the start of."""

import re
from collections.abc import Iterator
from functools import cache

from teamcollab.cnl.declaration import KINDS, Kind
from teamcollab.cnl.english import SENTENCE_BREAK
from teamcollab.cnl.parsing.addressing import leading_address
from teamcollab.cnl.parsing.grammar import Bindings, Node, accepted, known_words, values_from, walk
from teamcollab.cnl.parsing.tokens import MAX_CHARACTERS, SPELLINGS, Tokens, tokenize
from teamcollab.cnl.slots import checked

#: The kinds that people want most, in the order that they are offered.
_LIKELIEST = ("need_help", "claim", "ask_object", "collect", "follow_me", "ask_findings")
_UNFINISHED = (" ", "(")
_LAST_WORD = re.compile(r"(?<![a-z'\u2019])[a-z'\u2019]+$", re.IGNORECASE)
_MAX_TOKENS = 32


def complete(text: str, limit: int = 6, *, object: int | None = None) -> list[str]:
    """Canonical texts to put in place of what has been typed so far, best first.

    Each is a whole sentence, or ends in a space or "(" where the next value is to be typed.
    `object` is the one that the person has selected.

    >>> complete("b, foll")
    ['B, follow me']
    >>> complete("collec")[0], complete("collec", object=7)[0]
    ('Collect object ', 'Collect object 7')
    """
    object = None if object is None else checked("object", object)
    if len(text) > MAX_CHARACTERS:
        return []
    typed = SENTENCE_BREAK.split(text)[-1]
    earlier, typed = text[: len(text) - len(typed)], typed.lstrip()
    if len(tokenize(typed)) > _MAX_TOKENS:
        return []
    ranks: dict[str, tuple[int, ...]] = {}
    for to, tokens in _beginnings(typed):
        for sentence, kind, words_left in _sentences(tokens, to, object):
            if sentence.endswith(_UNFINISHED) and _starts(f"{typed} ", sentence):
                continue  # It adds nothing.
            place = _order()[kind.name]
            continues = _starts(sentence, typed)
            same_words = tokenize(sentence)[2 if to else 0 :][: len(tokens)] == tokens
            rank = (0, place, words_left) if continues else (3 - same_words, words_left, place)
            # With no word to go by, "Ple" may still continue as "Please wait".
            if tokens or (continues and to is None and typed):
                ranks[sentence] = min(rank, ranks.get(sentence, rank))
        if not tokens and (to or not typed):
            for place, sentence in enumerate(_openers(to, object)):
                ranks.setdefault(sentence, (1, place))
    return [earlier + each for each in sorted(ranks, key=ranks.__getitem__)[: max(limit, 0)]]


def _openers(to: str | None, selected: int | None) -> Iterator[str]:
    """What an empty box offers: the likeliest kinds, about the selected object if there is one."""
    for kind in map(KINDS.__getitem__, _LIKELIEST):
        subject = {"object": selected} if selected and "object" in kind.fillers else {}
        form = kind.form_for(subject) or kind.forms[0]
        choices = [each for each in form.samples() if subject and "verdict" in each] or [{}]
        for choice in choices:
            yield form.write(choice | subject | {"to": to})


@cache
def _order() -> dict[str, int]:
    return {name: place for place, name in enumerate(dict.fromkeys((*_LIKELIEST, *KINDS)))}


def _sentences(
    tokens: Tokens, to: str | None, selected: int | None
) -> Iterator[tuple[str, Kind, int]]:
    """What these tokens may begin, each with the number of words still to be typed."""
    for node, bindings in walk(accepted(), tokens):
        for (kind, sets), words_left in _endings(node).items():
            invents_number = any(isinstance(value, int) for _, value in sets)
            if not invents_number and (sentence := _write(kind, bindings + sets, to, selected)):
                yield sentence, kind, words_left


def _starts(text: str, beginning: str) -> bool:
    return text.lower().startswith(beginning.lower())


def _beginnings(typed: str) -> Iterator[tuple[str | None, Tokens]]:
    """The text as it stands, and with its last word finished in each possible way."""
    options = [tokenize(typed)]
    if last := _LAST_WORD.search(typed):
        stem = re.sub("['\u2019]", "", last[0].lower())
        words = (word for word in (*known_words(), *SPELLINGS) if word.startswith(stem))
        options += [tokenize(typed[: last.start()] + word) for word in words]
    for tokens in dict.fromkeys(options):
        yield None, tokens
        for to, body, _ in leading_address(tokens):
            yield to, body


def _write(kind: Kind, bindings: Bindings, to: str | None, selected: int | None) -> str | None:
    """As much of the sentence as is known. None if that would leave out a value already typed."""
    values = values_from(bindings)
    form = kind.form_for(values)
    if values.get("object", 0) is None:
        values["object"] = selected
    try:
        known = {
            name: kind.fillers[name].check(value)
            for name, value in (values | {"to": to}).items()
            if value is not None
        }
    except ValueError:
        return None
    if form is None:
        return None
    names = list(form.slots)
    gap = next((place for place, name in enumerate(names) if name not in known), len(names))
    typed = {name for name, value in bindings if value is not None} - {"verdict", "reason"}
    return None if typed.intersection(names[gap:]) else form.write(known)


@cache
def _endings(node: Node) -> dict[tuple[Kind, Bindings], int]:
    """How a phrase can end from here, with the fewest tokens each takes. Open slots are None."""
    endings = {(kind, sets): 0 for sets, kind in node.moves.endings}
    steps = [step for targets in node.moves.words.values() for step in targets]
    for sets, capture, after in node.moves.captures:
        if capture.field == "helpers":
            # The list of names is the graph's only loop, and always ends its sentence.
            endings.setdefault((KINDS["collect"], (*sets, ("helpers", None))), 1)
        else:
            steps.append(((*sets, (capture.field, None)), after))
    for sets, after in dict.fromkeys(steps):
        for (kind, later), length in _endings(after).items():
            key = (kind, sets + later)
            endings[key] = min(length + 1, endings.get(key, length + 1))
    return endings
