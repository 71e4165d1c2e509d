"""Typed messages waiting for the radio. Nothing here assumes that anyone will hear them."""

from collections import deque
from collections.abc import Iterable

from teamcollab.cnl import Message
from teamcollab.protocol import TICKS_PER_SECOND, Rules, Say
from teamcollab.protocol.codecs import language_for

# A remote robot's utterances can bunch up on the way, so its second is a little longer.
ALLOWANCE_TICKS = TICKS_PER_SECOND + 4
_MOST_WAITING = 200


class Outbox:
    def __init__(self, rules: Rules) -> None:
        self._limit = rules.utterance_characters
        self._language = language_for(rules)
        self._allowance = rules.utterances_per_second
        self._talk: deque[Message] = deque(maxlen=_MOST_WAITING)
        self._reports: deque[Message] = deque(maxlen=_MOST_WAITING)
        self._spoken: deque[int] = deque()

    def say(self, *messages: Message) -> None:
        self._talk.extend(message for message in messages if message not in self._talk)

    def report(self, messages: Iterable[Message]) -> None:
        """Queue routine facts. They travel apart from talk, so that a chat can fold them away."""
        self._reports.extend(messages)

    @property
    def is_reporting(self) -> bool:
        return bool(self._reports)

    def flush(self, tick: int) -> list[Say]:
        if not (self._talk or self._reports):
            return []
        while self._spoken and tick - self._spoken[0] >= ALLOWANCE_TICKS:
            self._spoken.popleft()
        spare = self._allowance - len(self._spoken)
        queues = [queue for queue in (self._talk, self._reports) if queue][: max(spare, 0)]
        self._spoken.extend([tick] * len(queues))
        return [self._utterance(queue) for queue in reversed(queues)]

    def _utterance(self, queue: deque[Message]) -> Say:
        render = self._language.render
        taken = [queue.popleft()]
        length = len(render(taken[0]))
        while queue and (length := length + 2 + len(render(queue[0]))) <= self._limit:
            taken.append(queue.popleft())
        return Say(self._language.encode(taken))
