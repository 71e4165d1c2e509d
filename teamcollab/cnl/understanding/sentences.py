"""The readings of one sentence, found by trying the likely places at which a clause may start."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod

from teamcollab.cnl.parsing.grammar import Grammar
from teamcollab.cnl.understanding import features, guards
from teamcollab.cnl.understanding.clauses import by_grammar, is_statement, readings, trimmed
from teamcollab.cnl.understanding.frames import Clause
from teamcollab.cnl.understanding.items import Item
from teamcollab.cnl.understanding.model import BREAK, Model

_LEAST_BREAK = 0.02
_LEAST_PARTING = 0.002
_MOST_BREAKS = 6
_LONGEST_CLAUSE = 20
_BEAM = 6
_QUESTION_WORDS = ", can could would should shall who what where which how why anyone someone you"
_ASKING = frozenset(_QUESTION_WORDS.split())
# A statement's last words may pass for one of these.
_TAG_QUESTIONS = ("ask_object", "ask_certainty", "say_again")
# What a reading's chance is multiplied by, for a clause of small talk and for one of the grammar's.
_PASSING_OVER = 0.15
_KNOWN_CLAUSE = 2


@dataclass(frozen=True, slots=True)
class Run:
    """One reading of several clauses."""

    clauses: tuple[Clause, ...] = ()
    chance: float = 1

    @property
    def is_sure(self) -> bool:
        return all(each.is_sure for each in self.clauses)

    def ended(self) -> "Run":
        last = (replace(each, ends_sentence=True) for each in self.clauses[-1:])
        return Run((*self.clauses[:-1], *last), self.chance)

    def then(self, other: "Run") -> "Run":
        return Run(self.clauses + other.clauses, self.chance * other.chance)


def best_runs(runs: Sequence[Run]) -> list[Run]:
    return sorted(runs, key=lambda run: -run.chance)[:_BEAM]


def runs_of(items: Sequence[Item], grammar: Grammar, model: Model) -> list[Run]:
    if whole := by_grammar(trimmed(items), grammar):
        return [Run((each,), each.chance) for each in whole]
    chances = {
        place: model.gaps.chances(features.of_gap(items, place))[BREAK]
        for place in range(1, len(items))
        if guards.may_break(items, place)
    }
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST_BREAKS]
    breaks = sorted(place for place in likeliest if chances[place] >= _LEAST_BREAK)
    runs = {0: [Run()]}
    for end in (*breaks, len(items)):
        ending = []
        for start, earlier in runs.items():
            within = [chances[place] for place in breaks if start < place < end]
            parting = chances.get(end, 1) * prod(1 - each for each in within)
            is_long = end - start > _LONGEST_CLAUSE
            if not earlier or is_long or (within[1:] and parting < _LEAST_PARTING):
                continue
            for clause in readings(items[start:end], grammar, model):
                is_whole = (start, end) == (0, len(items))
                if not (clause.messages or is_whole or guards.may_pass_over(items[start:end])):
                    continue
                chance = clause.chance * (1 if clause.messages or is_whole else _PASSING_OVER)
                chance *= _KNOWN_CLAUSE if clause.chance == 1 and end - start > 1 else 1
                ending += [run.then(Run((clause,), parting * chance)) for run in earlier]
        runs[end] = best_runs(ending)
    return [_unless_asked(run, items) for run in runs[len(items)]]


def _unless_asked(run: Run, items: Sequence[Item]) -> Run:
    """A question mark may reach back over statements: "7 safe, 8 dangerous?"."""
    said = [each for clause in run.clauses for each in clause.messages]
    if items[-1].name != "?" or not any(map(is_statement, said)):
        return run
    asks = not _ASKING.isdisjoint(each.name for each in items[1:])
    if asks and said[-1]._declared.request and said[-1].kind not in _TAG_QUESTIONS:
        return run
    return Run(tuple(replace(each, is_sure=False) for each in run.clauses), run.chance)
