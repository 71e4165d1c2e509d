"""From examples to a model."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from statistics import mean
from typing import NamedTuple

from rapidfuzz.distance import OSA

from teamcollab.cnl.declaration import KINDS, NAMING_KINDS
from teamcollab.cnl.english import SENTENCE_BREAK
from teamcollab.cnl.message import Message
from teamcollab.cnl.parsing.tokens import SPELLINGS
from teamcollab.cnl.training.alignment import Aligned, aligned, parted
from teamcollab.cnl.training.examples import LANGUAGES, Example, from_patterns
from teamcollab.cnl.training.fitting import Row, fit
from teamcollab.cnl.understanding import features, guards
from teamcollab.cnl.understanding.items import Item
from teamcollab.cnl.understanding.model import BREAK, NONE, Classifier, Model
from teamcollab.cnl.understanding.spelling import Speller, english_words
from teamcollab.cnl.understanding.tidying import without_faces
from teamcollab.cnl.understanding.utterances import tidied_items

_DECAY = 0.05
_PHRASES_A_PATTERN = 10
_PATTERN_WEIGHT = 0.4
_USUAL_SHARE = 0.25
_OFTEN = 3
_JOINS = ("", "", "", ",", ",", ",", ",", "and", "and", ", and", "but", "so", "then", "and then")
_LEAST_USES_OF_SLANG = 2


class Sample(NamedTuple):
    """An example's words as items, with one of its meanings."""

    items: list[Item]
    messages: tuple[Message, ...]
    is_sensing: bool
    weight: float


def train(written: Sequence[Example]) -> Model:
    random = Random(0)
    made = [
        example
        for name in ("paper", "rescue")
        for example in from_patterns(LANGUAGES[name], random, _PHRASES_A_PATTERN)
    ]
    counts = _word_counts(written)
    samples = list(_samples([*written, *made], counts))
    simple = [(each, aligned(each.items, each.messages)) for each in samples]
    clauses = [(sample, clause) for sample, clause in simple if clause]
    # A first model, of the examples with one clause, says where the clauses of the others lie.
    first = fit(list(_frame_rows(clauses)), _DECAY, least_count=3)
    gaps = list(_gap_rows(clauses, random))
    for sample, clause in simple:
        if clause is None and len(sample.messages) > 1:
            parts = _parts(sample, first)
            clauses += [(sample, each) for each in parts]
            gaps += _gaps(sample.items, {each.start for each in parts}, 2) if parts else ()
    return Model(
        frames=fit(list(_frame_rows(clauses)), _DECAY, least_count=2),
        roles=fit(list(_role_rows(clauses)), decay=0.1),
        gaps=fit(gaps, decay=1, least_count=5),
        seen=_seen(clause for _, clause in clauses),
        counts=counts,
    )


def _word_counts(examples: Iterable[Example]) -> dict[str, int]:
    """A rare word that is not English is one of the examples' own typos."""
    counts = Counter(
        token
        for each in examples
        for token in each.language.grammar.lexicon.tokenize(each.text)
        if token.isalpha() and token[1:]
    )
    names = frozenset().union(*(each.grammar.lexicon.name_words for each in LANGUAGES.values()))

    def is_slang(word: str, count: int) -> bool:
        if count < _LEAST_USES_OF_SLANG:
            return False
        commoner = (each for each in (*SPELLINGS, *counts) if counts.get(each, count + 1) > count)
        near = (each for each in commoner if OSA.distance(word, each, score_cutoff=1) == 1)
        return not any(len(word) > 3 or set(each) == set(word) for each in near)

    return {
        word: count
        for word, count in sorted(counts.items())
        if word in english_words() or (word not in names and is_slang(word, count))
    }


def _samples(examples: Iterable[Example], counts: dict[str, int]) -> Iterator[Sample]:
    spellers = {each: Speller(each.grammar, counts) for each in LANGUAGES.values()}
    for example in examples:
        language, items = example.language, list[Item]()
        for sentence in SENTENCE_BREAK.split(example.text.strip()):
            tokens = language.grammar.lexicon.tokenize(without_faces(sentence))
            items += _words(",") if items else ()
            items += tidied_items(tokens, spellers[language], example.situation)
        weight = (_PATTERN_WEIGHT if example.category == "pattern" else 1) / len(example.meanings)
        for messages in example.meanings if items else ():
            yield Sample(items, messages, language.vocabulary.sensing, weight)


def _words(text: str) -> list[Item]:
    return [Item((word,), word, word) for word in text.split()]


def _parts(sample: Sample, frames: Classifier) -> list[Aligned]:
    def chance(clause: Aligned) -> float:
        return frames.chances(features.of_clause(clause.items, sample.is_sensing)).get(
            clause.frame, 0
        )

    return parted(sample.items, sample.messages, chance)


Clauses = Sequence[tuple[Sample, Aligned]]


def _frame_rows(clauses: Clauses) -> Iterator[Row]:
    for sample, clause in clauses:
        yield Row(features.of_clause(clause.items, sample.is_sensing), clause.frame, sample.weight)


def _role_rows(clauses: Clauses) -> Iterator[Row]:
    for sample, clause in clauses:
        for place, role in clause.roles.items():
            yield Row(features.of_role(clause.items, place, clause.frame), role, sample.weight)


def _gap_rows(clauses: Clauses, random: Random) -> Iterator[Row]:
    """Each clause by itself, and pairs of them run together."""
    said = [sample for sample, _ in clauses if sample.messages]
    shares = [each.weight**3 for each in said]
    for sample, _ in clauses:
        yield from _gaps(sample.items, set(), sample.weight)
    for first, second in zip(
        *(random.choices(said, shares, k=len(said)) for _ in "12"), strict=True
    ):
        join = _words(random.choice(_JOINS))
        yield from _gaps([*first.items, *join, *second.items], {len(first.items)}, 0.25)


def _gaps(items: Sequence[Item], starts: set[int], weight: float) -> Iterator[Row]:
    for place in range(1, len(items)):
        yield Row(features.of_gap(items, place), BREAK if place in starts else NONE, weight)


def _seen(clauses: Iterable[Aligned]) -> dict[str, frozenset[str]]:
    seen: dict[str, set[str]] = {}
    turns: defaultdict[str, Counter[str]] = defaultdict(Counter)
    negated: defaultdict[str, list[bool]] = defaultdict(list)
    verdicts = Counter[tuple[str, str]]()
    for clause in clauses:
        words = seen.setdefault(clause.frame, set())
        words.update(word for each in clause.items for word in features.words_of(each))
        negated[clause.frame].append(any(guards.turns(clause.items)))
        for turn in guards.turns(clause.items):
            turns[turn][clause.frame] += 1
        verdicts.update((clause.frame, each) for each in guards.verdict_words(clause.items))
        for place, role in clause.roles.items():
            if role == NONE and clause.items[place].name != "a":
                words.update(features.neighbours(clause.items, place, clause.frame))
    for turn, frames in turns.items():
        for frame, count in frames.items():
            if count >= _USUAL_SHARE * frames.total() or count >= _OFTEN:
                seen[frame].add(turn)
    for frame, shares in negated.items():
        kind = (KINDS | NAMING_KINDS).get(frame.partition(" ")[0])
        # "Don't leave 7" must not be offered as an order, nor "2 isn't clear" as a report.
        is_mild = kind and kind.group in ("courtesies", "help", "questions", "ending")
        if is_mild and mean(shares) >= _USUAL_SHARE:
            seen[frame].add(guards.ANY_TURN)
    for (frame, verdict), count in verdicts.items():
        if count >= _OFTEN:
            seen[frame].add(verdict)
    return {
        frame: frozenset(words if frame != NONE else ()) for frame, words in sorted(seen.items())
    }
