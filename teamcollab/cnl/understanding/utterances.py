"""Understands a whole utterance, or finds what to ask about it."""

from collections.abc import Sequence
from functools import cached_property

from teamcollab.cnl.declaration import values_of
from teamcollab.cnl.english import SENTENCE_BREAK, Sentences
from teamcollab.cnl.message import Message
from teamcollab.cnl.parsing.forgiving import read_clauses, read_sentence
from teamcollab.cnl.parsing.tokens import Tokens
from teamcollab.cnl.situation import Situation, Understanding
from teamcollab.cnl.understanding.ellipsis import spelled_out
from teamcollab.cnl.understanding.frames import Clause
from teamcollab.cnl.understanding.items import Item, items_of
from teamcollab.cnl.understanding.model import Model, shipped
from teamcollab.cnl.understanding.references import Messages, settled
from teamcollab.cnl.understanding.rooms import with_room_numbers
from teamcollab.cnl.understanding.sentences import Run, best_runs, runs_of
from teamcollab.cnl.understanding.spelling import Speller
from teamcollab.cnl.understanding.tidying import without_faces, without_fillers

MAX_LOOSE_WORDS = 40
"""Of one utterance, the most words that are read beyond the grammar. It bounds the time taken."""
# A reading is sent unasked only if it is this many times likelier than any other.
_LEAD = 3
# A suggestion needs this chance, and this share of the likeliest reading's, small talk included.
_LEAST_CHANCE = 0.03
_LEAST_SHARE = 0.1
_MOST_SUGGESTIONS = 5
_POINTERS = frozenset({"it", "this", "that"})


class Reader:
    def __init__(self, language: Sentences, model: Model | None = None) -> None:
        self._language, self._grammar, self._given_model = language, language.grammar, model

    @cached_property
    def _model(self) -> Model:
        return self._given_model or shipped()

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._grammar, self._model.counts)

    def understand(self, text: str, situation: Situation) -> Understanding:
        runs, words_left = [Run()], MAX_LOOSE_WORDS
        for sentence in SENTENCE_BREAK.split(text.strip()):
            tokens = self._grammar.lexicon.tokenize(without_faces(sentence))
            known = self._as_it_stands(sentence, tokens)
            further = [Run(tuple(Clause((each,), 1, is_sure=True) for each in known))]
            may_point = not (
                _POINTERS.isdisjoint(tokens) or self._language.read_canonical(sentence)
            )
            if not known or (may_point and len(tokens) <= words_left):
                if (words_left := words_left - len(tokens)) < 0:
                    return Understanding()
                if not (items := self.items(tokens, situation)):
                    continue
                loose = runs_of(items, self._grammar, self._model)
                further = [e for e in loose if _agrees(e, known)][:1] or further if known else loose
            runs = best_runs([run.then(each.ended()) for run in runs for each in further])
        return self._judged(runs, situation)

    def items(self, tokens: Tokens, situation: Situation) -> list[Item]:
        tokens = without_fillers(self._speller.respell(without_fillers(tokens)))
        tokens = spelled_out(with_room_numbers(tokens, situation))
        return items_of(tokens, self._grammar.lexicon)

    def _as_it_stands(self, sentence: str, tokens: Tokens) -> Messages:
        message = self._language.read_canonical(sentence) or read_sentence(self._grammar, tokens)
        return (message,) if message else read_clauses(self._grammar, tokens) or ()

    def _judged(self, runs: Sequence[Run], situation: Situation) -> Understanding:
        chances: dict[Messages, float] = {}
        sure: set[Messages] = set()
        lost = 0.0
        for run in runs:
            options = settled(run.clauses, situation, self._language.kinds)
            for messages in options:
                chances[messages] = chances.get(messages, 0) + run.chance / len(options)
            if not options:
                lost = max(lost, run.chance)
            elif run.is_sure and not options[1:]:
                sure.add(options[0])
        ranked = sorted(chances, key=chances.__getitem__, reverse=True)
        rival = max([lost, *(chances[each] for each in ranked[1:])])
        if ranked and ranked[0] in sure and chances[ranked[0]] >= _LEAD * rival:
            return situation.checked(ranked[0])
        least = max(_LEAST_CHANCE, _LEAST_SHARE * max([lost, *chances.values()]))
        near = [each for each in ranked if chances[each] >= least]
        possible = [each for each in near if not situation.absent_from(each)]
        return Understanding(
            suggestions=tuple(possible[:_MOST_SUGGESTIONS]),
            absent=situation.absent_from(near[0]) if near and not possible else None,
            needs_object=any(
                run.chance == lost and run.clauses and run.is_sure for run in runs[:1]
            ),
        )


def _agrees(run: Run, known: Messages) -> bool:
    """Whether a reading only adds to the grammar's what "it" stands for."""

    def facts(message: Message) -> object:
        return message.kind, values_of(message) | {"object": None, "to": None}

    said = [each for clause in run.clauses for each in clause.messages]
    addressees = [{each.to for each in messages} - {None} for messages in (said, known)]
    is_alike = list(map(facts, said)) == list(map(facts, known)) and addressees[0] == addressees[1]
    return run.is_sure and is_alike
