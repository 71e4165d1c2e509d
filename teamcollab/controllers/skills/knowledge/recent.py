"""What each robot has lately said, for the messages that refer back to it."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from teamcollab import cnl
from teamcollab.protocol import to_ticks

_UTTERANCES = 40
_SLIP_S = 90
_ADDRESSED_TICKS = to_ticks(15)


class Remark(NamedTuple):
    speaker: str
    message: cnl.Message
    tick: int


class Recent:
    def __init__(self, names: Iterable[str]) -> None:
        self._said: dict[str, deque[tuple[int, Sequence[cnl.Message]]]] = {
            name: deque(maxlen=_UTTERANCES) for name in names
        }

    def note(self, speaker: str, messages: Sequence[cnl.Message], tick: int) -> None:
        self._said[speaker].append((tick, messages))

    def by(self, speaker: str, since: int) -> Iterator[Remark]:
        """Newest first."""
        for tick, messages in reversed(self._said[speaker]):
            if tick < since:
                return
            yield from (Remark(speaker, message, tick) for message in reversed(messages))

    def alongside(self, remark: Remark) -> list[cnl.Message]:
        """The whole utterance that a remark was part of."""
        lately = self.by(remark.speaker, remark.tick)
        return [each.message for each in lately if each.tick == remark.tick][::-1]

    def replies(self, remark: Remark, but: str) -> list[cnl.Message]:
        """What others have since said to its speaker, or to all."""
        return [
            each.message
            for name in self._said
            if name not in (remark.speaker, but)
            for each in self.by(name, remark.tick + 1)
            if each.message.to in (None, remark.speaker)
        ]

    def last_words(self, speaker: str, hearer: str, before: int) -> list[Remark]:
        """The last talk that went to one robot or to all, without the routine reports."""
        found: list[Remark] = []
        for tick, messages in reversed(self._said[speaker]):
            if found and tick + _ADDRESSED_TICKS <= _freshness(found):
                break
            talk = [Remark(speaker, m, tick) for m in messages if _is_talk_for(hearer, m)]
            if talk and tick < before and (not found or _freshness(talk) > _freshness(found)):
                found = talk
        return found

    def last_to_speak(self, hearer: str, before: int) -> str | None:
        """Whose words a bare "why?" or "say again" is about."""
        last = [self.last_words(name, hearer, before) for name in self._said if name != hearer]
        return max(filter(None, last), key=_freshness)[0].speaker if any(last) else None

    def corrections(self, meant: Remark) -> list[tuple[Remark, cnl.Message]]:
        """For "I meant 8": each message that had the slip, and what it should have been."""
        field = "object" if getattr(meant.message, "object", None) else "room"
        right = getattr(meant.message, field)
        history = list(self.by(meant.speaker, meant.tick - to_ticks(_SLIP_S)))
        earlier = history[history.index(meant) + 1 :] if meant in history else []
        named = [each for each in earlier if getattr(each.message, field, None)]
        if not named or (wrong := getattr(named[0].message, field)) == right:
            return []
        if isinstance(named[0].message, cnl.Meant):
            slips = [slip._replace(message=fixed) for slip, fixed in self.corrections(named[0])]
        else:
            last = (each for each in reversed(named) if each.tick == named[0].tick)
            slips = [each for each in last if getattr(each.message, field) == wrong]
        return [(slip, replace(slip.message, **{field: right})) for slip in slips]


def _freshness(words: list[Remark]) -> int:
    """What was said to a robot stays in its mind longer than what was said to all."""
    return words[0].tick + _ADDRESSED_TICKS * any(each.message.to for each in words)


def _is_talk_for(hearer: str, message: cnl.Message) -> bool:
    return message.to == hearer or not (message.to or cnl.kind_of(message).routine)
