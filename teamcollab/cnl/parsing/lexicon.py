"""The ways to type a scenario's own words, as tokens."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations, pairwise

from teamcollab.cnl.inflection import is_plural, noun_of, other_number, place, with_ending
from teamcollab.cnl.parsing.synonyms import (
    CARRIED,
    MINOR_WORDS,
    NOUN_SYNONYMS,
    REVERSALS,
    SYNONYMS,
    VERB_SYNONYMS,
    VERDICT_WORDS,
)
from teamcollab.cnl.parsing.tokens import CODE, Tokens, is_letter, tokenize
from teamcollab.cnl.slots import CARRY
from teamcollab.cnl.vocabulary import Vocabulary

#: Each way to type a name, with every value that it may stand for.
Spellings = dict[Tokens, list[str | int]]

_NOT_A_NAME = (MINOR_WORDS - {"box"}) | REVERSALS | {"room", "with", "will", "help"}
_MOST_WORDS_TO_PICK_FROM = 4


class Lexicon:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.is_plain = vocabulary == Vocabulary()
        names = (
            *vocabulary.kinds,
            *vocabulary.rooms,
            vocabulary.goal,
            *dict(vocabulary.robots).values(),
        )
        self._codes = any(CODE.search(name) for name in names if name)
        self._adjectives = frozenset(colour for _, colour in vocabulary.colours) | frozenset(
            word
            for kind in vocabulary.kinds
            for word in tokenize(kind, any_letters=True)
            if word != noun_of(kind)
        )
        own = vocabulary.own_terms
        #: By usual word, what may be typed instead.
        self.terms = {usual: list(self._spelled([(usual, [word])])) for usual, word in own.items()}
        if "dangerous" in own:
            opposite = self._spelled([("benign", [f"non{own['dangerous']}"])])
            self.terms["benign"] = [*self.terms.get("benign", ()), *opposite]
        kinds = self._with_parts((kind, kind, _with_any_noun(kind)) for kind in vocabulary.kinds)
        looks = ((kind, _parts(f"{colour} {noun_of(kind)}")) for kind, colour in vocabulary.colours)
        kinds = self._telling(self._spelled(looks)) | kinds
        rooms = [(n, name) for n, name in enumerate(vocabulary.rooms, 1) if name]
        self._verb_forms = verb_forms = {
            form
            for verb in vocabulary.verbs
            for form in (verb, *with_ending(verb, "ing"), *with_ending(verb, "ed"))
        }
        #: By the slot that takes them.
        self.names: dict[str, Spellings] = {
            "what": kinds,
            "kind": kinds,
            "whats": {each: values for each, values in kinds.items() if is_plural(" ".join(each))},
            "noun": {each: values for each, values in kinds.items() if self._is_noun(each)},
            "room": self._with_parts((n, name, self._room_names(name)) for n, name in rooms),
            "verb": self._verbs(""),
            "verbing": self._verbs("ing"),
            "verbed": {
                **{each: verbs for each, verbs in self._verbs("ed").items() if CARRY not in verbs},
                **self._spelled([(CARRY, [each for each in CARRIED if each not in verb_forms])]),
            },
            "robot": self._spelled((letter, [name]) for letter, name in vocabulary.robots),
        }
        self.names["verbed_only"] = {
            each: verbs
            for each, verbs in self.names["verbed"].items()
            if each not in self.names["verb"]
        }
        self.name_words = self._words_of(*kinds, *self.names["room"]) - MINOR_WORDS
        #: Each word that a single letter follows in a name, with that letter: "ward b".
        self.lettered = {
            pair
            for name in (*kinds, *self.names["room"])
            for pair in pairwise(name)
            if is_letter(pair[1])
        }
        self.verdict_words = VERDICT_WORDS | self._own_words("dangerous", "danger", "benign")
        self.synonyms = {name: self._unshadowed(group) for name, group in SYNONYMS.items()}
        unnamed = SYNONYMS["unnamed"].split("|")
        self.synonyms["unnamed"] = "|".join(each for each in unnamed if (each,) not in kinds)

    @cached_property
    def kind_list(self) -> re.Pattern[str]:
        """Matches two or more kinds in a row, among tokens that are joined by spaces."""
        names = sorted(map(" ".join, self.names["what"]), key=len, reverse=True)
        kind = rf"(?:an? |some )?(?:{'|'.join(map(re.escape, names))})(?!\S)"
        return re.compile(rf"(?<!\S){kind}(?: (?:, and|,|and) {kind}){{1,9}}")

    @cached_property
    def names_from(self) -> dict[str, list[tuple[Tokens, str, str | int]]]:
        """By first word, the longest first: each name with one meaning, its slot and its value."""
        named = [(words, "term", usual) for usual, each in self.terms.items() for words in each]
        named += [
            (words, slot, values[0])  # type: ignore[misc]
            for slot in ("room", "what", "verb", "verbing", "verbed", "robot")
            for words, values in self.names[slot].items()
            if len(values) == 1 and values[0] != CARRY
        ]
        index: dict[str, list[tuple[Tokens, str, str | int]]] = {}
        for each in sorted(named, key=lambda each: -len(each[0])):
            index.setdefault(each[0][0], []).append(each)
        return index

    def tokenize(self, text: str) -> Tokens:
        if self.is_plain:
            return tokenize(text)
        return tokenize(text, any_letters=True, codes=self._codes, adjectives=self._adjectives)

    def with_letters(self, tokens: Tokens) -> Tokens:
        """With "robot b" for a robot's name or own title at either end of a sentence."""
        if self.is_plain:
            return tokens
        titles: dict[Tokens, Tokens] = {
            name: ("robot", str(letters[0]).lower())
            for name, letters in self.names["robot"].items()
            if len(letters) == 1 and not is_letter("".join(name))
        }
        for own in self.terms.get("robot", ()):
            titles |= {(*own, each): ("robot", each) for each in filter(is_letter, tokens)}
        for own in self.terms.get("robots", ()):
            titles[own] = ("everyone",)
        names = sorted(titles, key=len, reverse=True)
        for start in (0, 1, 2) if tokens[:1] in (("hey",), ("ok",), ("@",)) else (0,):
            if name := next((n for n in names if tokens[start : start + len(n)] == n), None):
                title = titles[name][-1:] if tokens[0] == "@" else titles[name]
                return (*tokens[:start], *title, *tokens[start + len(name) :])
        end = len(tokens) - (tokens[-1:] == ("?",))
        if name := next((n for n in names if tokens[:end][-len(n) :] == n), None):
            before = tokens[: end - len(name)]
            return (*before, *titles[name][-1 if before[-1:] == ("@",) else 0 :], *tokens[end:])
        return tokens

    def _room_names(self, name: str) -> list[str]:
        numbered = (f"{noun} {name}" for noun in {"room", self.vocabulary.own_terms.get("room")})
        return [place(name), *numbered, f"{name} room", *([name] if len(name) > 1 else [])]

    def _verbs(self, ending: str) -> Spellings:
        def forms(verbs: Iterable[str]) -> list[str]:
            return [
                form for verb in verbs for form in (with_ending(verb, ending) if ending else [verb])
            ]

        verbs = (*self.vocabulary.verbs, CARRY)
        groups = [group.split("|") for group in VERB_SYNONYMS]
        alike = ((v, forms(group)) for v in verbs for group in groups if v in group)
        return self._spelled(alike) | self._spelled((verb, forms([verb])) for verb in verbs)

    def _with_parts(self, names: Iterable[tuple[str | int, str, list[str]]]) -> Spellings:
        """A whole name stands for nothing else. A part stands for each name that has it."""
        named = list(names)
        parts = self._spelled((value, _parts(name)) for value, name, _ in named)
        alike = self._spelled((value, whole) for value, _, whole in named)
        exact = self._spelled((value, [name]) for value, name, _ in named if len(name) > 1)
        return self._telling(parts) | alike | exact

    def _telling(self, parts: Spellings) -> Spellings:
        return {
            tokens: values
            for tokens, values in parts.items()
            if any(
                len(word) > 1 and not word.isdigit() and word not in _NOT_A_NAME for word in tokens
            )
        }

    def _spelled(self, names: Iterable[tuple[str | int, Iterable[str]]]) -> Spellings:
        spellings: Spellings = {}
        for value, texts in names:
            for text in texts:
                joined = re.sub(
                    r"^(\w{3,} |\w+-)(\w{3,})$",
                    lambda name: name[1][:-1] + name[2],
                    text.removeprefix("the "),
                )
                for variant in (text, text.replace("'", ""), text.replace("grey", "gray"), joined):
                    tokens = self.tokenize(variant)
                    if tokens and value not in spellings.setdefault(tokens, []):
                        spellings[tokens].append(value)
        return spellings

    def _is_noun(self, tokens: Tokens) -> bool:
        """A number after it is an object's: "rock 3", but not "the red 1"."""
        return tokens[-1] not in self._adjectives or " ".join(tokens) in self.vocabulary.kinds

    def _own_words(self, *usual: str) -> frozenset[str]:
        return self._words_of(*(own for each in usual for own in self.terms.get(each, ())))

    def _words_of(self, *phrases: Tokens) -> frozenset[str]:
        return frozenset(word for phrase in phrases for word in phrase if not word.isdigit())

    def _unshadowed(self, group: str) -> str:
        """A scenario's own word loses its usual meaning: "lift" may be a verb of its own."""
        if re.search(r"[(\[]", group):
            return group
        words = [word.strip() for word in group.split("|")]
        own = self.vocabulary.own_terms
        taken = {word.lower() for usual, word in own.items() if usual not in words}
        taken |= self._verb_forms
        return "|".join(words[:1] + [word for word in words[1:] if word not in taken])


def _with_any_noun(name: str) -> list[str]:
    """The name with its noun and that noun's synonyms, in the singular and the plural."""
    noun = noun_of(name)
    before, _, after = name.rpartition(noun)
    groups = (group.split("|") for group in NOUN_SYNONYMS)
    nouns = next((group for group in groups if noun in group), [noun])
    return [before + word + after for each in nouns for word in (each, other_number(each))]


def _parts(name: str) -> Iterator[str]:
    """Some of its words, in order: "critical victim" for "critically injured victim"."""
    yield from (other_number(word) for word in name.split() if word not in _NOT_A_NAME)
    for text in _with_any_noun(name):
        for words in (text.split(), [re.sub("(?<=...)ly$", "", word) for word in text.split()]):
            most = len(words) if len(words) <= _MOST_WORDS_TO_PICK_FROM else 1
            for length in range(1, most + 1):
                yield from map(" ".join, combinations(words, length))
