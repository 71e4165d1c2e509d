"""What the words in a format 1 recording meant. Its actions do not say, but their outcomes do."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, combinations, islice

from teamcollab import cnl
from teamcollab.protocol import TICKS_PER_SECOND, Refused, Rules, Said
from teamcollab.protocol.scenario import MAX_OBJECTS
from teamcollab.recording.reader import Line, checked_record
from teamcollab.recording.records import EventRecord
from teamcollab.world.hashing import History, spell_speech
from teamcollab.world.scene import Scene
from teamcollab.world.speech import FREE_TEXT, Interpretation, interpret

_ANY_SENTENCE = Interpretation((cnl.Yes(),), cnl.render(cnl.Yes()))
_MOST_GUESSES = 4096


class GuessedHistory(History):
    """The hash counts a sentence and free text differently, and format 1 does not always say which.

    That is so of words that were never sent under free chat: they came too fast, or still waited
    for their turn at the end. Today's parser gives a first guess, and the next hash the answer.
    """

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.was_sentence: dict[str, bool] = {}
        """For each doubtful text that has been settled."""
        self._guesses: dict[str, bool] = {}
        self._settled = self._digest
        self._since: list[str | tuple[int, str, str]] = []

    def doubt(self, text: str, is_sentence: bool) -> None:
        if not self._guesses:
            self._settled = self._digest.copy()
        self._guesses[text] = is_sentence

    def settle(self, is_right: Callable[[], bool]) -> None:
        """Keep the guesses that make the hash right, changing as few as possible."""
        if self._guesses:
            changes = (combinations(self._guesses, n) for n in range(len(self._guesses) + 1))
            for changed in islice(chain.from_iterable(changes), _MOST_GUESSES):
                self._redo(changed)
                if is_right():
                    self.was_sentence |= {t: s != (t in changed) for t, s in self._guesses.items()}
                    break
            self._guesses, self._since = {}, []

    def add_speech(self, tick: int, robot: str, text: str, is_sentence: bool) -> None:
        if text in self._guesses:
            self._since.append((tick, robot, text))
            super()._add(spell_speech(tick, robot, text, is_sentence))
        else:
            super().add_speech(tick, robot, text, is_sentence)

    def _add(self, line: str) -> None:
        if self._guesses:
            self._since.append(line)
        super()._add(line)

    def _redo(self, changed: Sequence[str]) -> None:
        self._digest = self._settled.copy()
        for line in self._since:
            if isinstance(line, tuple):
                line = spell_speech(*line, self._guesses[line[2]] != (line[2] in changed))
            super()._add(line)


def meanings(
    rules: Rules,
    tick: int,
    robot: str,
    texts: Sequence[str],
    later: Iterable[Line],
    doubt: Callable[[str, bool], None],
) -> list[Interpretation]:
    """For all that a robot said in one tick, given the lines that follow.

    `doubt` is told of each text that may have been either a sentence or free text, with a guess.
    """
    outcomes: list[Said | Refused | None] = []
    sent = None
    for event in _outcomes(tick, robot, later):
        if isinstance(event, Said) and rules.hearing == "one":
            sent = event
            break
        if event.tick == tick:
            outcomes.append(event)
        if len(outcomes) == len(texts):
            break
    if rules.hearing == "one" and len(outcomes) < len(texts):
        outcomes.insert(_accepted(texts, outcomes, sent), sent)
    outcomes += [None] * (len(texts) - len(outcomes))
    return [_meaning(rules, *pair, doubt) for pair in zip(texts, outcomes, strict=False)]


def _outcomes(tick: int, robot: str, later: Iterable[Line]) -> Iterable[Said | Refused]:
    """No utterance waits longer than a second for its turn."""
    for number, data in later:
        if not isinstance(at := data.get("tick"), int | float) or at >= tick + TICKS_PER_SECOND:
            return
        if data.get("to") == [robot]:
            match checked_record(number, data):
                case EventRecord(event=Said() | Refused(action="say") as event):
                    yield event


def _accepted(
    texts: Sequence[str], refusals: Sequence[Said | Refused | None], sent: Said | None
) -> int:
    """Which text waited for the end of the turn. It came before any that was too fast."""
    codes = [getattr(refusal, "code", None) for refusal in refusals]
    places = range([*codes, "too_fast"].index("too_fast") + 1)
    if len(places) == 1:
        return 0

    def likeness(place: int) -> tuple[bool, ...]:
        text, messages = texts[place], interpret(texts[place]).messages
        if sent is None:
            return (bool(messages),)
        kinds = [message.kind for message in messages] == [each.kind for each in sent.messages]
        return text == sent.text, bool(messages) and messages == sent.messages, kinds

    return max(places, key=likeness)


def _meaning(
    rules: Rules, text: str, outcome: Said | Refused | None, doubt: Callable[[str, bool], None]
) -> Interpretation:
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
    if rules.chat == "free":
        doubt(text, bool(guess.messages))
    if outcome is None:
        return guess
    return _ANY_SENTENCE if guess.messages or rules.chat != "free" else FREE_TEXT
