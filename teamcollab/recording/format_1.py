"""What the words in a format 1 recording meant. Its actions do not say, but their outcomes do.

Two things are left open. Under free chat, words that were never sent may have been a sentence or
free text. Where one speaker is heard at a time, any of a tick's utterances may have been the one
that was sent later. Today's parser gives a first guess at both, and the next hash the answer.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from itertools import chain, combinations, islice
from typing import NamedTuple

from teamcollab import cnl
from teamcollab.protocol import TICKS_PER_SECOND, InputError, RefusalCode, Refused, Rules, Said, Say
from teamcollab.protocol.scenario import MAX_OBJECTS
from teamcollab.recording.reader import Line, checked_record
from teamcollab.recording.records import ActionRecord, EventRecord
from teamcollab.world.hashing import History, spell_refused_speech, spell_speech
from teamcollab.world.radio.blanks import is_blanked
from teamcollab.world.radio.speech import FREE_TEXT, Interpretation, InterpretedSay, interpret
from teamcollab.world.setup.scene import Scene

_Outcome = Said | Refused | None

_ANY_SENTENCE = Interpretation((cnl.Yes(),), cnl.render(cnl.Yes()))
_MOST_GUESSES = 4096
_REFUSED_AFTER_HASHING = ("too_fast", "unknown_object")


class Alternative(NamedTuple):
    hashed_line: str
    is_sentence: bool


class Guess(NamedTuple):
    text: str
    meaning: Interpretation
    alternatives: dict[Hashable, Alternative]
    """By the mistake that the guess would then be. Several guesses can share one."""


class GuessedHistory(History):
    """Holds back the lines since the first doubtful guess, so that they can be hashed again."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.was_sentence: dict[str, bool] = {}
        """For each doubtful text that has been settled."""
        self.expected: dict[str, deque[Guess]] = {}
        """What each robot is about to say."""
        self._settled = self._digest
        self._since: list[tuple[str, Guess | None]] = []

    def add_speech(self, tick: int, robot: str, say: InterpretedSay) -> None:
        """Format 1 took a sentence as it was typed. What is said after an upgrade has no guess."""
        if self.expected.get(robot):
            self._add(spell_speech(tick, robot, say.action.text, bool(say.meaning.messages)), robot)
        else:
            super().add_speech(tick, robot, say)

    def add_refused_speech(self, tick: int, robot: str, code: RefusalCode) -> None:
        self._add(spell_refused_speech(tick, robot, code), robot)

    def settle(self, is_right: Callable[[], bool]) -> None:
        """Keep the guesses that make the hash right, changing as few as possible."""
        mistakes = dict.fromkeys(m for _, guess in self._since if guess for m in guess.alternatives)
        sets = (combinations(mistakes, n) for n in range(len(mistakes) + 1)) if mistakes else ()
        for made in islice(chain.from_iterable(sets), _MOST_GUESSES):
            was_sentence = self._redo(made)
            if is_right():
                self.was_sentence |= was_sentence
                break
        self._since = []

    def _add(self, line: str, speaker: str = "") -> None:
        guess = expected.popleft() if (expected := self.expected.get(speaker)) else None
        if guess and guess.alternatives:
            if not self._since:
                self._settled = self._digest.copy()
            self._since.append((line, guess))
        elif self._since:
            self._since.append((line, None))
        super()._add(line)

    def _redo(self, mistakes: Sequence[Hashable]) -> dict[str, bool]:
        self._digest, was_sentence = self._settled.copy(), {}
        for line, guess in self._since:
            if guess:
                others = (guess.alternatives[m] for m in mistakes if m in guess.alternatives)
                line, was_sentence[guess.text] = next(others, (line, bool(guess.meaning.messages)))
            super()._add(line)
        return was_sentence


def guesses(
    rules: Rules, tick: int, robot: str, texts: Sequence[str], later: Iterable[Line]
) -> list[Guess]:
    """For all that a robot said in one tick, given the lines that follow."""

    def alternative(text: str, outcome: _Outcome) -> Alternative:
        is_sentence = bool(_meaning(rules, text, outcome).messages)
        if isinstance(outcome, Refused) and outcome.code not in _REFUSED_AFTER_HASHING:
            return Alternative(spell_refused_speech(tick, robot, outcome.code), is_sentence)
        return Alternative(spell_speech(tick, robot, text, is_sentence), is_sentence)

    likeliest, *others = _orders(rules, tick, robot, texts, later)
    found = []
    for index, (text, outcome) in enumerate(zip(texts, likeliest, strict=False)):
        guess = Guess(text, _meaning(rules, text, outcome), {})
        for number, other in enumerate(others):
            if other[index] is not outcome:
                guess.alternatives[tick, robot, number] = alternative(text, other[index])
        if rules.chat == "free" and (not outcome or getattr(outcome, "code", "") == "too_fast"):
            flipped = not guess.meaning.messages
            line = spell_speech(tick, robot, text, flipped)
            guess.alternatives[text] = Alternative(line, flipped)
        found.append(guess)
    return found


def typed_words(rules: Rules, lines: Iterable[Line]) -> dict[int, str]:
    """The words behind each `said` and `refused` event, by its line's number, up to any damage."""
    speech: list[Line] = []
    groups: dict[tuple[int, str], tuple[int, list[str]]] = {}
    numbers: dict[tuple[str, type], deque[int]] = defaultdict(deque)
    with suppress(InputError):
        for number, data in filter(_is_speech, lines):
            match checked_record(number, data):
                case ActionRecord(action=Say(text=text), meaning=None) as said:
                    groups.setdefault((said.tick, said.robot), (len(speech), []))[1].append(text)
                case EventRecord(event=event, to=[robot]):
                    numbers[robot, type(event)].append(number)
            speech.append((number, data))
    typed = {}
    for (tick, robot), (start, texts) in groups.items():
        later = map(speech.__getitem__, range(start, len(speech)))
        for text, outcome in zip(texts, _orders(rules, tick, robot, texts, later)[0], strict=False):
            if unmatched := numbers[robot, type(outcome)]:
                typed[unmatched.popleft()] = text
    return typed


def _is_speech(line: Line) -> bool:
    match line[1]:
        case {"action": {"type": "say"}} | {"event": {"type": "said"} | {"action": "say"}}:
            return True
    return False


def _orders(
    rules: Rules, tick: int, robot: str, texts: Sequence[str], later: Iterable[Line]
) -> list[list[_Outcome]]:
    """Each way of giving the texts their outcomes, the likeliest first."""
    outcomes: list[_Outcome] = []
    sent = None
    for event in _outcomes(tick, robot, later):
        if isinstance(event, Said) and rules.hearing == "one":
            sent = event
            break
        if event.tick == tick:
            outcomes.append(event)
        if len(outcomes) == len(texts):
            break
    missing: list[_Outcome] = [None] * (len(texts) - len(outcomes))
    if rules.hearing != "one" or not missing:
        return [outcomes + missing]
    # The text that waited for the end of the turn came before any that was too fast.
    codes = [getattr(refusal, "code", None) for refusal in outcomes]
    places = list(range([*codes, "too_fast"].index("too_fast") + 1))
    if places[1:]:
        places.sort(key=lambda place: _likeness(rules, texts[place], sent), reverse=True)
    return [[*outcomes[:place], sent, *outcomes[place:], *missing] for place in places]


def _outcomes(tick: int, robot: str, later: Iterable[Line]) -> Iterable[Said | Refused]:
    """No utterance waits longer than a second for its turn."""
    for number, data in later:
        if not isinstance(at := data.get("tick"), int | float) or at >= tick + TICKS_PER_SECOND:
            return
        if data.get("to") == [robot]:
            match checked_record(number, data):
                case EventRecord(event=Said() | Refused(action="say") as event):
                    yield event


def _likeness(rules: Rules, text: str, sent: Said | None) -> tuple[bool, ...]:
    """How well the text fits what was sent, the strongest signs first."""
    is_short = rules.codec != "english" or len(text) <= rules.utterance_characters
    can_be_sent, messages = is_short and not text.isspace(), interpret(text).messages
    if sent is None:
        return can_be_sent, bool(messages)
    kinds = [message.kind for message in messages] == [each.kind for each in sent.messages]
    return can_be_sent, text == sent.text, bool(messages) and messages == sent.messages, kinds


def _meaning(rules: Rules, text: str, outcome: _Outcome) -> Interpretation:
    """A refusal does not give the meaning, so any that earns the same refusal stands in for it."""
    limit = rules.utterance_characters
    match outcome:
        case Said():
            return Interpretation(outcome.messages, outcome.text) if outcome.messages else FREE_TEXT
        case Refused(code="not_understood" | "radio_off"):
            return FREE_TEXT
        case Refused(code="too_long") if rules.codec == "english" and len(text) > limit:
            return FREE_TEXT
        case Refused(code="too_long"):
            too_many = (cnl.Yes(),) * (limit + 1)
            return Interpretation(too_many, cnl.encode(too_many))
        case Refused(code="no_code"):
            note = cnl.Note("tell", "x")
            return Interpretation((note,), cnl.render(note))
        case Refused(code="unknown_object", object=int(number)) if 1 <= number <= MAX_OBJECTS:
            question = cnl.AskObject(number)
            return Interpretation((question,), cnl.render(question))
    guess = interpret(text)
    # Words that waited for a turn were a sentence, unless chat is free.
    if outcome is None and not is_blanked(text):
        return guess
    return _ANY_SENTENCE if guess.messages or rules.chat != "free" else FREE_TEXT
