"""Reads a whole utterance, a sentence at a time."""

import re
from functools import cached_property
from typing import NamedTuple

from teamcollab.cnl.declaration import values_of
from teamcollab.cnl.english import SENTENCE_BREAK, Sentences
from teamcollab.cnl.message import Message
from teamcollab.cnl.parsing.forgiving import read_clauses, read_sentence
from teamcollab.cnl.parsing.tokens import Tokens
from teamcollab.cnl.situation import Situation, Understanding
from teamcollab.cnl.understanding.ellipsis import spelled_out
from teamcollab.cnl.understanding.frames import Clause
from teamcollab.cnl.understanding.items import POINTERS, Item, items_of
from teamcollab.cnl.understanding.judging import judged
from teamcollab.cnl.understanding.model import Model, shipped
from teamcollab.cnl.understanding.references import Messages
from teamcollab.cnl.understanding.rooms import with_room_numbers
from teamcollab.cnl.understanding.sentences import Run, best_runs, runs_of
from teamcollab.cnl.understanding.spelling import Speller
from teamcollab.cnl.understanding.tidying import without_faces, without_fillers

MAX_LOOSE_WORDS = 40
"""Of one utterance, the most words that are read beyond the grammar. It bounds the time taken."""
_TRAILING_OFF = re.compile(r"(?<=\w) ?(?:\.{2,}|\u2026)\s*(?=\w)")


class _Sentence(NamedTuple):
    tokens: Tokens
    #: What the grammar makes of the words as they stand.
    known: Messages
    may_point: bool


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
        sentences = [self._sentence(each) for each in SENTENCE_BREAK.split(text.strip())]
        # Words that the grammar knows mean the same whatever sentence comes before them.
        are_apart = all(each.known for each in sentences)
        if not are_apart and (joined := _TRAILING_OFF.sub(", ", text)) != text:
            return self.understand(joined, situation)
        runs, words_left = [Run()], MAX_LOOSE_WORDS
        for tokens, known, may_point in sentences:
            further = [Run(tuple(Clause((each,), 1, is_sure=True) for each in known))]
            if not known or (may_point and len(tokens) <= words_left):
                if (words_left := words_left - len(tokens)) < 0:
                    return Understanding()
                if not (items := tidied_items(tokens, self._speller, situation)):
                    continue
                loose = runs_of(items, self._grammar, self._model)
                fuller = [each for each in loose if _agrees(each, known)][:1]
                further = (fuller or further) if known else loose
            further = [each.ended() if are_apart else each for each in further]
            runs = best_runs([run.then(each) for run in runs for each in further])
        return judged([each.ended() for each in runs], situation, self._language.kinds)

    def _sentence(self, text: str) -> _Sentence:
        if exact := self._language.read_canonical(text):
            return _Sentence((), (exact,), may_point=False)
        tokens = self._grammar.lexicon.tokenize(without_faces(text))
        message = read_sentence(self._grammar, tokens)
        known = (message,) if message else read_clauses(self._grammar, tokens) or ()
        return _Sentence(tokens, known, may_point=not POINTERS.isdisjoint(tokens))


def tidied_items(tokens: Tokens, speller: Speller, situation: Situation) -> list[Item]:
    # Before the spelling too, or "haha" would be corrected to a word.
    tokens = without_fillers(speller.respell(without_fillers(tokens)))
    return items_of(spelled_out(with_room_numbers(tokens, situation)), speller.lexicon)


def _agrees(run: Run, known: Messages) -> bool:
    """Whether a reading only adds to the grammar's what "it" stands for."""

    def facts(message: Message) -> object:
        return message.kind, values_of(message) | {"object": None, "to": None}

    said = [each for clause in run.clauses for each in clause.messages]
    addressees = [{each.to for each in messages} - {None} for messages in (said, known)]
    is_alike = list(map(facts, said)) == list(map(facts, known)) and addressees[0] == addressees[1]
    return run.is_sure and is_alike
