"""Putting a model's own words on the air, whole, and with the meaning that it chose."""

import re
from collections import deque
from collections.abc import Callable, Sequence

from teamcollab import cnl
from teamcollab.controllers.llm.choice import SILENCE, Nonsense
from teamcollab.controllers.skills.radio.outbox import ALLOWANCE_TICKS
from teamcollab.protocol import Action, Rules, Say
from teamcollab.protocol.codecs import language_for

_MOST_UTTERANCES = 3
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|(?<=[。！？])")  # noqa: RUF001
# The radio looks for a meaning in `text`. It finds none in this, whatever the words sound like.
_NO_MEANING = "…"


class Speaker:
    """Sentences with no words go to `say`, the robot's usual way to the radio."""

    def __init__(self, rules: Rules, say: Callable[[cnl.Message], None]) -> None:
        self._rules, self._say = rules, say
        self._language = language_for(rules)
        self._waiting: deque[Say] = deque()
        takes_turns = rules.hearing == "one"
        self._window = rules.turn_ticks if takes_turns else ALLOWANCE_TICKS
        self._spoken: deque[int] = deque(maxlen=1 if takes_turns else rules.utterances_per_second)
        self._has_used_words = False

    def speak(self, words: str | None, messages: Sequence[cnl.Message]) -> None:
        """Raises Nonsense, with nothing said, for words that are far too long."""
        limit, rest = self._rules.utterance_characters, list(messages)
        words = (words or "").encode(errors="replace").decode().strip()
        if self._rules.chat == "free" and words not in ("", "null", "…", "...", SILENCE):
            self._has_used_words = True
            for part in _parts(words, limit):
                meant: list[cnl.Message] = []
                while rest and len(self._language.encode([*meant, rest[0]])) <= limit:
                    meant.append(rest.pop(0))
                self._waiting.append(Say(self._language.encode(meant) or _NO_MEANING, typed=part))
        for message in rest:
            self._say(message)

    def pace(self, actions: list[Action], tick: int) -> list[Action]:
        """A turn's actions with its words added. Speech waits, rather than exceed the allowance."""
        speech = [action for action in actions if isinstance(action, Say)]
        if not self._has_used_words:
            self._spoken.extend([tick] * len(speech))
            return actions
        self._waiting += speech
        actions = [action for action in actions if not isinstance(action, Say)]
        spoken = self._spoken
        while self._waiting and (len(spoken) != spoken.maxlen or tick - spoken[0] >= self._window):
            spoken.append(tick)
            actions.append(self._waiting.popleft())
        return actions


def _parts(words: str, limit: int) -> list[str]:
    """
    >>> _parts("One. Two! Three?", 10)
    ['One. Two!', 'Three?']
    """
    parts: list[str] = []
    while len(words) > limit and len(parts) < _MOST_UTTERANCES - 1:
        ends = [end.start() for end in _SENTENCE_END.finditer(words, 0, limit + 1)]
        cut = max((end for end in ends if end <= limit), default=0)
        parts.append(words[:cut])
        words = words[cut:].lstrip()
    if len(words) > limit:
        raise Nonsense(f"your words were not sent; keep them to {limit} characters")
    return [*parts, words]
