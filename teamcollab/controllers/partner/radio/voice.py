"""Getting messages on the air, in the scenario's words and within its radio's limits."""

from teamcollab import cnl
from teamcollab.controllers.skills.radio.outbox import ALLOWANCE_TICKS
from teamcollab.protocol import Rules, Say, to_ticks
from teamcollab.protocol.codecs import codec_for, language_for
from teamcollab.protocol.knowledge import NEVER

_STALE_S = 8
_MOST_SENTENCES = 5


class Voice:
    """What nobody is in range to hear is dropped."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._language = language_for(rules)
        self._codec = None if rules.codec in ("english", "silent") else codec_for(rules)
        self._gap = ALLOWANCE_TICKS / max(rules.utterances_per_second - 1, 1)
        self._waiting: dict[cnl.Message, int] = {}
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
        return message.kind in self._language.kinds and self._fits([message])

    def wants_answer(self, message: cnl.Message) -> bool:
        return self._language.kinds[message.kind].request

    def say(self, *messages: cnl.Message, unless_within_s: float = 0) -> None:
        self.queued += len(messages)
        for message in messages:
            if self._tick - self._said.get(message, NEVER) >= to_ticks(unless_within_s):
                self._waiting.setdefault(message, self._tick)

    def flush(self, tick: int, is_heard: bool) -> list[Say]:
        self._tick = tick
        if not self._waiting or tick < self._free_at:
            return []
        oldest = tick - to_ticks(_STALE_S)
        waiting = [m for m, at in self._waiting.items() if is_heard and at >= oldest]
        waiting = [message for message in waiting if self.can_say(message)]
        # Routine reports travel apart from talk, so that a chat can fold them away. They go
        # first, as the talk may be about a thing whose place they give.
        routine = [message for message in waiting if self._is_routine(message)]
        groups = [each for each in (routine, [m for m in waiting if m not in routine]) if each]
        utterances = [self._first_of(group) for group in groups[-self._at_once :]]
        taken = [message for utterance in utterances for message in utterance]
        self._waiting = {m: self._waiting[m] for m in waiting if m not in taken}
        self._said |= dict.fromkeys(taken, tick)
        self._free_at = tick + self._gap * len(utterances)
        return [Say(self._language.encode(utterance)) for utterance in utterances]

    def _first_of(self, messages: list[cnl.Message]) -> list[cnl.Message]:
        taken = messages[:_MOST_SENTENCES]
        while not self._fits(taken):
            taken.pop()
        return taken

    def _is_routine(self, message: cnl.Message) -> bool:
        return self._language.kinds[message.kind].routine

    def _fits(self, messages: list[cnl.Message]) -> bool:
        try:
            text = (self._codec or self._language).encode(messages) if messages else ""
        except cnl.CodecError:
            return False
        return len(text) <= self._rules.utterance_characters
