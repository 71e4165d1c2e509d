"""Finds the words of a scenario that would make one sentence mean two things, or nothing."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from teamcollab.cnl.declaration import Form, Kind, values_of
from teamcollab.cnl.dialect import dialect
from teamcollab.cnl.english import Sentences
from teamcollab.cnl.message import Message
from teamcollab.cnl.vocabulary import Vocabulary

Sort = Literal["term", "room", "kind", "verb", "goal"]

# Sentences set names apart with these, so a name that has one could be split in two ways.
_AROUND_VERBS = frozenset({"i", "a", "an", "the", "it", "object"})
_AFTER_KINDS = re.compile(r" (?:in|from)\b")


class Clash(NamedTuple):
    """`name` is the usual word of a term, and otherwise the name that is at fault."""

    sort: Sort
    name: str
    reason: str


def clashes(vocabulary: Vocabulary) -> tuple[Clash, ...]:
    """One for each word at fault. With none, every message is read back as it was meant."""
    found: dict[tuple[Sort, str], Clash] = {}
    for clash in (*_splittable(vocabulary), *_misread(vocabulary)):
        found.setdefault((clash.sort, clash.name), clash)
    return tuple(found.values())


def _splittable(vocabulary: Vocabulary) -> Iterator[Clash]:
    own = vocabulary.own_terms.get("object", "object").lower()
    for verb in vocabulary.verbs:
        for word in verb.split():
            if word in _AROUND_VERBS or word == own:
                yield Clash("verb", verb, f"a verb cannot hold the word '{word}'")
    for kind in vocabulary.kinds:
        for place in _AFTER_KINDS.finditer(kind):
            if (shorter := kind[: place.start()]) in vocabulary.kinds:
                yield Clash("kind", kind, f"it reads as the kind '{shorter}' and a place")


def _misread(vocabulary: Vocabulary) -> Iterator[Clash]:
    language = Sentences(vocabulary)
    for kinds in (language.kinds, dialect(vocabulary, reworded=False)):
        for text, meant in _sentences(kinds):
            readings = set(language.reader.readings(text))
            if readings != {meant}:
                fault = "would have two meanings" if readings else "could not be understood"
                sort, name = _culprit(vocabulary, text, [meant, *readings - {meant}])
                yield Clash(sort, name, f'"{text}" {fault}')


def _sentences(kinds: Mapping[str, Kind]) -> Iterator[tuple[str, Message]]:
    for kind in kinds.values():
        for form in kind.forms:
            for place, values in enumerate(_each_wording(form)):
                # An address changes only the first word.
                for to in (None, "B") if not place or not form.literals[0] else (None,):
                    if message := kind.build_if_valid(values | {"to": to}):
                        yield form.write(values | {"to": to}), message


def _each_wording(form: Form) -> Iterator[dict[str, Any]]:
    """Each value of each slot once. All their combinations would be too many."""
    first = form.sample
    yield first
    for name, filler in form.slots.items():
        yield from (first | {name: each} for each in filler.samples if each != first[name])


def _culprit(vocabulary: Vocabulary, text: str, messages: list[Message]) -> tuple[Sort, str]:
    """The word that the readings disagree on. A term is blamed only if no name is."""
    rooms = dict(enumerate(vocabulary.rooms, 1))
    named: list[set[tuple[Sort, Any]]] = [
        {
            ("verb", each.get("verb")),
            ("kind", each.get("what")),
            ("room", rooms.get(each.get("room", 0))),
        }
        for each in map(values_of, messages)
    ]
    terms = [
        (usual, word)
        for usual, word in vocabulary.own_terms.items()
        if word.lower() in text.lower()
    ]
    disputed = set.union(*named) - (set.intersection(*named) if named[1:] else set())
    own_verbs = {("verb", verb) for verb in vocabulary.verbs}
    for sort in ("verb", "room", "kind"):
        for each in sorted(each for each in disputed if each[0] == sort and each[1]):
            if sort != "verb" or each in own_verbs:
                return each
    usual = max(terms, key=lambda term: len(term[1]))[0] if terms else ""
    is_goal = usual == "goal" and "goal" not in dict(vocabulary.terms)
    return ("goal", vocabulary.goal or "") if is_goal else ("term", usual)
