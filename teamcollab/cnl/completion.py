"""Completion: the canonical sentences that half-typed text may be the start of."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import count, islice
from typing import Any, NamedTuple

from teamcollab.cnl.composer import sensible_options
from teamcollab.cnl.declaration import Form, Kind, Values, addressed
from teamcollab.cnl.dialect import is_sensible
from teamcollab.cnl.english import SENTENCE_BREAK, Sentences
from teamcollab.cnl.parsing.addressing import leading_address
from teamcollab.cnl.parsing.grammar import Grammar
from teamcollab.cnl.parsing.graph import Bindings, Node, values_from, walk
from teamcollab.cnl.parsing.tokens import MAX_CHARACTERS, SPELLINGS, Tokens
from teamcollab.cnl.slots import NamedRoom, checked

#: The kinds that people want most, in the order that they are offered.
_LIKELIEST = (
    "found",
    "fetch",
    "need_help",
    "claim",
    "ask_object",
    "collect",
    "follow_me",
    "ask_findings",
)
_UNFINISHED = (" ", "(")
_LAST_WORD = re.compile(r"(?<![^\W\d_]|['\u2019])(?:[^\W\d_]|['\u2019])+$")
_MAX_TOKENS = 32
_MAX_CANDIDATES = 80


class _Candidate(NamedTuple):
    """A way to finish a phrase that begins with `tokens`."""

    to: str | None
    tokens: Tokens
    kind: Kind
    bindings: Bindings
    words_left: int


def completions(language: Sentences, text: str, limit: int, object: int | None) -> list[str]:
    object = None if object is None else checked("object", object)
    if len(text) > MAX_CHARACTERS:
        return []
    tokenize = cache(language.grammar.lexicon.tokenize)
    order = {name: n for n, name in enumerate(dict.fromkeys((*_LIKELIEST, *language.kinds)))}
    typed = SENTENCE_BREAK.split(text)[-1]
    earlier, typed = text[: len(text) - len(typed)], typed.lstrip()
    if len(tokenize(typed)) > _MAX_TOKENS:
        return []
    beginnings = list(_beginnings(language.grammar, typed))
    candidates = [each for start in beginnings for each in _candidates(language, *start)]
    is_plain = language.grammar.lexicon.is_plain
    if not is_plain:
        candidates = _most_promising(candidates, typed, order)
    ranks: dict[str, tuple[int, ...]] = {}
    for to, tokens, kind, bindings, words_left in candidates:
        if not kind.is_offered:
            continue
        for sentence in islice(_write(language, kind, bindings, to, object), limit):
            if sentence.endswith(_UNFINISHED) and _starts(f"{typed} ", sentence):
                continue  # It adds nothing.
            place = order[kind.name]
            if _starts(sentence, typed):
                rank: tuple[int, ...] = (0, place, words_left)
            else:
                same_words = tokenize(sentence)[2 if to else 0 :][: len(tokens)] == tokens
                # Among many names, one that goes on from the last letters typed is the likeliest.
                strays = not is_plain and not set(tokens[-1:]) & set(tokenize(sentence))
                rank = (3 - same_words, strays, words_left, place)
            # With no word to go by, "Ple" may still continue as "Please wait".
            if tokens or (rank[0] == 0 and to is None and typed):
                ranks[sentence] = min(rank, ranks.get(sentence, rank))
    for to, tokens in beginnings:
        if not tokens and (to or not typed):
            for place, sentence in enumerate(_openers(language, to, object)):
                ranks[sentence] = min((1, place), ranks.get(sentence, (1, place)))
    return [earlier + each for each in sorted(ranks, key=ranks.__getitem__)[:limit]]


def _most_promising(
    candidates: list[_Candidate], typed: str, order: Mapping[str, int]
) -> list[_Candidate]:
    """Names multiply the candidates, and writing them all out would hold up a server."""

    @cache
    def opens_alike(kind: Kind, to: str | None) -> bool:
        openings = (addressed(form.literals[0], to) for form in kind.forms)
        return any(_starts(typed, each) or _starts(each, typed) for each in openings)

    def promise(each: _Candidate) -> tuple[bool, bool, int, int]:
        alike = opens_alike(each.kind, each.to)
        return not each.tokens, not alike, each.words_left, order[each.kind.name]

    # Each kind takes its turn, so that one with many names does not crowd out the others.
    turns = {kind: count() for kind in {each.kind for each in candidates}}
    ranked = sorted(candidates, key=promise)
    return sorted(ranked, key=lambda each: (promise(each)[1], next(turns[each.kind])))[
        :_MAX_CANDIDATES
    ]


def _openers(language: Sentences, to: str | None, selected: int | None) -> Iterator[str]:
    """What an empty box offers: the likeliest kinds, about the selected object if there is one."""
    for kind in (language.kinds[name] for name in _LIKELIEST if name in language.kinds):
        subject = {"object": selected} if selected and "object" in kind.fillers else {}
        form = kind.form_for(subject) or kind.forms[0]
        samples = form.samples() if subject and "verdict" in form.slots else ()
        for choice in list(samples) or [{}]:
            yield form.write(choice | subject | {"to": to})


def _candidates(language: Sentences, to: str | None, tokens: Tokens) -> Iterator[_Candidate]:
    shortest: dict[tuple[Kind, Bindings], int] = {}
    for node, bindings in walk(language.grammar.accepted, tokens):
        for (kind, sets), words_left in _endings(node, language.kinds["collect"]).items():
            key = (kind, bindings + sets)
            shortest[key] = min(words_left, shortest.get(key, words_left))
    for (kind, bindings), words_left in shortest.items():
        yield _Candidate(to, tokens, kind, bindings, words_left)


def _starts(text: str, beginning: str) -> bool:
    return text.lower().startswith(beginning.lower())


def _beginnings(grammar: Grammar, typed: str) -> Iterator[tuple[str | None, Tokens]]:
    """The text as it stands, and with its last word finished in each possible way."""
    tokenize = grammar.lexicon.tokenize
    options = [tokenize(typed)]
    if last := _LAST_WORD.search(typed):
        stem = re.sub("['\u2019]", "", last[0].lower())
        stem = stem if stem.isascii() else "".join(tokenize(stem)) or stem
        words = (word for word in (*grammar.known_words, *SPELLINGS) if word.startswith(stem))
        options += [tokenize(typed[: last.start()] + word) for word in words]
    for tokens in dict.fromkeys(options):
        yield None, tokens
        for to, body, _ in leading_address(grammar.lexicon.with_letters(tokens)):
            yield to, body


def _write(
    language: Sentences, kind: Kind, bindings: Bindings, to: str | None, selected: int | None
) -> Iterator[str]:
    """As much of the sentence as is known, unless that would leave out a value already typed.

    Where a name comes next, there is a sentence for each.
    """
    noun = dict(bindings).get("noun")
    bindings = tuple(each for each in bindings if each[0] in kind.fillers)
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
        return
    if form is None:
        return
    typed = {name for name, value in bindings if value is not None} - {"verdict", "reason"}
    for filled in _with_next_name(language, form, known):
        names = list(form.slots)
        gap = next((place for place, name in enumerate(names) if name not in filled), len(names))
        if typed.intersection(names[gap:]):
            continue
        if form.has_names and not kind.build_if_valid(form.sample | filled):
            continue
        if is_sensible(kind, filled | {"noun": noun}, language.vocabulary):
            yield form.write(filled)


def _with_next_name(language: Sentences, form: Form, known: Values) -> Iterator[dict[str, Any]]:
    name = next((name for name in form.slots if name not in known), "")
    if name in ("what", "verb") or isinstance(form.slots.get(name), NamedRoom):
        for value in sensible_options(form, name, language.vocabulary):
            yield {**known, name: value}
    else:
        yield dict(known)


def _endings(node: Node, listing: Kind) -> dict[tuple[Kind, Bindings], int]:
    """How a phrase can end from here, with the fewest tokens each takes. Open slots are None.

    A list of robots is the graph's only loop, and always ends a sentence of the kind `listing`.
    """
    if node.endings is not None:
        known: dict[tuple[Kind, Bindings], int] = node.endings
        return known
    endings = {(kind, _opened(sets)): 0 for sets, kind in node.moves.endings}
    steps = [(_opened(sets), after) for each in node.moves.words.values() for sets, after in each]
    steps += [
        ((*sets, (capture.field, None)), after) for sets, capture, after in node.moves.captures
    ]
    steps += [(_opened((*sets, (each.field, None))), each.after) for sets, each in node.moves.names]
    for sets, after in dict.fromkeys(steps):
        if ("helpers", None) in sets:
            endings.setdefault((listing, sets), 1)
            continue
        for (kind, later), length in _endings(after, listing).items():
            key = (kind, sets + later)
            endings[key] = min(length + 1, endings.get(key, length + 1))
    # A completion invents no number.
    endings = {key: n for key, n in endings.items() if not any(type(v) is int for _, v in key[1])}
    node.endings = endings
    return endings


def _opened(sets: Bindings) -> Bindings:
    """A verb that was only guessed is an open slot, and a kind that is only a hint is no slot."""
    return tuple(
        (field, None if field == "verb" else value)
        for field, value in sets
        if field not in ("noun", "guessed")
    )
