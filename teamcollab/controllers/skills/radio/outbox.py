"""Typed messages waiting for the radio. Nothing here assumes that anyone will hear them."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from teamcollab.cnl import Message, Note
from teamcollab.controllers.skills.knowledge.picture import Picture
from teamcollab.controllers.skills.radio.consistency import contradict, takes_back
from teamcollab.controllers.skills.radio.repeats import Repeats
from teamcollab.protocol import TICKS_PER_SECOND, Say
from teamcollab.protocol.codecs import language_for

# A remote robot's utterances can bunch up on the way, so its second is a little longer.
ALLOWANCE_TICKS = TICKS_PER_SECOND + 4
_MOST_WAITING = 200


class Outbox:
    def __init__(self, picture: Picture) -> None:
        rules = picture.scenario
        self._picture = picture
        self._limit = rules.utterance_characters
        self._language = language_for(rules)
        self._allowance = rules.utterances_per_second
        self._talk: deque[Message] = deque(maxlen=_MOST_WAITING)
        self._reports: deque[Message] = deque(maxlen=_MOST_WAITING)
        self._spoken: deque[int] = deque()
        self._repeats = Repeats()
        self._verbatim: set[Message] = set()
        self.is_held_up = False
        """Whether its reports wait in a further queue, which then minds repeats in its place."""

    def say(self, *messages: Message) -> None:
        for message in messages:
            if message not in self._talk:
                for old in [old for old in self._talk if takes_back(message, old)]:
                    self.unsay(old)
                self._talk.append(message)

    def say_verbatim(self, message: Message) -> None:
        """For a user's own program, which says what it likes and as often."""
        if message not in self._talk:
            self._talk.append(message)
        self._verbatim.add(message)

    def unsay(self, message: Message) -> None:
        if message in self._talk and message not in self._verbatim:
            self._talk.remove(message)

    def is_saying(self, message: Message) -> bool:
        """Whether it is about to go out already, to anyone."""
        return any(replace(each, to=message.to) == message for each in self._talk)

    def can_say(self, message: Message) -> bool:
        """False if all whom it is for have had it twice in the last half minute."""
        return self._repeats.allows(message, self._picture.me.hearers, self._picture.tick)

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
        utterances = [taken for queue in reversed(queues) if (taken := self._utterance(queue))]
        self._spoken.extend([tick] * len(utterances))
        return [Say(self._language.encode(taken)) for taken in utterances]

    def _admit(self, message: Message) -> list[Message]:
        if isinstance(message, Note) or (self._verbatim and message in self._verbatim):
            self._verbatim.discard(message)
            return [message]
        return self._repeats.admit(message, self._picture.me.hearers, self._picture.tick)

    def _utterance(self, queue: deque[Message]) -> list[Message]:
        taken: list[Message] = []
        room = self._limit + 2
        while queue:
            length = len(self._language.render(queue[0])) + 2
            clashes = queue is self._talk and any(contradict(queue[0], each) for each in taken)
            if taken and (length > room or clashes):
                break
            message = queue.popleft()
            for copy in (
                [message] if self.is_held_up and queue is self._reports else self._admit(message)
            ):
                # An address takes three characters. A copy that will not fit is left unsaid.
                size = length + 3 * (copy is not message)
                if size <= room or (copy is message and not taken):
                    taken.append(copy)
                    room -= size
        return taken
