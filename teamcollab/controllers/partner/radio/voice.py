"""Getting messages on the air, in the scenario's words and within its radio's limits."""

from collections.abc import Iterator
from contextlib import contextmanager

from teamcollab import cnl
from teamcollab.controllers.skills.radio.consistency import contradict, takes_back
from teamcollab.controllers.skills.radio.outbox import ALLOWANCE_TICKS
from teamcollab.controllers.skills.radio.repeats import Repeats
from teamcollab.protocol import Rules, Say, to_ticks
from teamcollab.protocol.codecs import fits_radio, language_for
from teamcollab.protocol.knowledge import NEVER

_STALE_S = 8
_MOST_SENTENCES = 5


class Voice:
    """What nobody is in range to hear is dropped."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._language = language_for(rules)
        self._gap = ALLOWANCE_TICKS / max(rules.utterances_per_second - 1, 1)
        self._waiting: dict[cnl.Message, int] = {}
        self._held: dict[cnl.Message, int] = {}
        """Replies that wait until a tick, in case a teammate gives the same."""
        self._hold_ticks = 0
        self._answer: list[cnl.Message] | None = None
        self._repeats = Repeats()
        self._hearers: tuple[str, ...] = ()
        self._said: dict[cnl.Message, int] = {}
        self._at_once = 2 if rules.hearing == "all" and rules.utterances_per_second > 2 else 1
        self._free_at = 0.0
        self._tick = 0
        self.queued = 0
        """How many messages it has been given."""

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting)

    def can_say(self, message: cnl.Message) -> bool:
        return message.kind in self._language.kinds and fits_radio(self._rules, [message])

    def wants_answer(self, message: cnl.Message) -> bool:
        return self._language.kinds[message.kind].request

    def awaits_go_ahead(self, name: str) -> bool:
        """Whether it has lately asked a teammate to wait, and not said since that it is ready."""
        asked_at = self._said.get(cnl.Wait(to=name), NEVER)
        return asked_at > max(self._said.get(cnl.Ready(to=name), NEVER), self._tick - to_ticks(15))

    def say(self, *messages: cnl.Message, unless_within_s: float = 0) -> None:
        self.queued += len(messages)
        for message in messages:
            if self._tick - self._said.get(message, NEVER) < to_ticks(unless_within_s):
                continue
            if self._answer is not None:
                self._answer.append(message)
            if self._hold_ticks:
                self._held.setdefault(message, self._tick + self._hold_ticks)
            else:
                self._queue(message)

    def say_one_of(self, *ways: cnl.Message) -> None:
        """The first way to put it that has not been heard too often."""
        fresh = (each for each in ways if self._repeats.allows(each, self._hearers, self._tick))
        self.say(next(fresh, ways[0]))

    @contextmanager
    def in_turn(self, after_s: float) -> Iterator[None]:
        """What is said within waits its turn, and goes unsaid if a teammate says it first."""
        self._hold_ticks = to_ticks(after_s)
        try:
            yield
        finally:
            self._hold_ticks = 0

    @contextmanager
    def answering(self, asker: str) -> Iterator[None]:
        """If all that is said within has been heard too often, it says so in place of nothing."""
        self._answer = []
        yield
        talk = [each for each in self._answer if not self._is_routine(each)]
        self._answer = None
        if talk and not any(self._repeats.allows(m, self._hearers, self._tick) for m in talk):
            self.say(cnl.SameAnswer(to=asker))

    def note_heard(self, message: cnl.Message) -> None:
        """What a teammate says of itself does not speak for this robot."""
        is_personal = isinstance(message, cnl.Status | cnl.Whereabouts) and not message.to
        if self._held and not is_personal:
            self._held.pop(message, None)

    def flush(self, tick: int, hearers: tuple[str, ...]) -> list[Say]:
        self._tick, self._hearers = tick, hearers
        for message in [each for each, due in self._held.items() if due <= tick]:
            del self._held[message]
            self._queue(message)
        if not self._waiting or tick < self._free_at:
            return []
        oldest = tick - to_ticks(_STALE_S)
        waiting = [m for m, at in self._waiting.items() if hearers and at >= oldest]
        waiting = [m for m in waiting if self.can_say(m) and self._repeats.allows(m, hearers, tick)]
        # Routine reports travel apart from talk, so that a chat can fold them away. They go
        # first, as the talk may be about a thing whose place they give.
        routine = [message for message in waiting if self._is_routine(message)]
        groups = [each for each in (routine, [m for m in waiting if m not in routine]) if each]
        utterances = [self._first_of(group) for group in groups[-self._at_once :]]
        taken = [message for utterance in utterances for message in utterance]
        self._waiting = {m: self._waiting[m] for m in waiting if m not in taken}
        self._said |= dict.fromkeys(taken, tick)
        self._free_at = tick + self._gap * len(utterances)
        admit = self._repeats.admit
        copies = ([m for each in said for m in admit(each, hearers, tick)] for said in utterances)
        admitted = map(self._first_of, copies)
        return [Say(self._language.encode(utterance)) for utterance in admitted if utterance]

    def _queue(self, message: cnl.Message) -> None:
        self._waiting = {m: t for m, t in self._waiting.items() if not takes_back(message, m)}
        self._waiting.setdefault(message, self._tick)

    def _first_of(self, messages: list[cnl.Message]) -> list[cnl.Message]:
        taken: list[cnl.Message] = []
        for message in messages[:_MOST_SENTENCES]:
            if any(contradict(each, message) for each in taken):
                break
            taken.append(message)
        while not fits_radio(self._rules, taken):
            taken.pop()
        return taken

    def _is_routine(self, message: cnl.Message) -> bool:
        """A weight is given only in answer, and so belongs with the talk."""
        return self._language.kinds[message.kind].routine and not isinstance(message, cnl.Weight)
