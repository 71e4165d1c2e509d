"""Who has been told what, so that each fact is passed to each teammate once."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from teamcollab.cnl import Collected, Location, Message, Reading

Fact = Reading | Location | Collected
_Key = tuple[str, int, str | None]


def _key(fact: Fact) -> _Key:
    return fact.kind, fact.object, fact.source if isinstance(fact, Reading) else None


class Told:
    def __init__(self, teammates: Iterable[str]) -> None:
        self._untold: dict[str, dict[_Key, Fact]] = {name: {} for name in teammates}
        self._keys: dict[int, set[_Key]] = {}

    def learn(self, fact: Fact) -> None:
        """Note a fact that teammates may lack."""
        key = _key(fact)
        self._keys.setdefault(fact.object, set()).add(key)
        for untold in self._untold.values():
            untold[key] = fact

    def note(self, robots: Iterable[str], messages: Iterable[Message]) -> None:
        """Note that these robots said or heard these messages. Readings name their source."""
        keys = {_key(message) for message in messages if isinstance(message, Fact)}
        for robot in robots if keys else ():
            if untold := self._untold.get(robot):
                for key in untold.keys() & keys:
                    del untold[key]

    def retract(self, fact: Fact) -> None:
        for untold in self._untold.values():
            untold.pop(_key(fact), None)

    def forget(self, number: int) -> None:
        """Stop passing on facts about an object."""
        for key in self._keys.pop(number, ()):
            for untold in self._untold.values():
                untold.pop(key, None)

    def news_for(self, robots: Iterable[str]) -> list[Fact]:
        news: dict[_Key, Fact] = {}
        for robot in robots:
            news |= self._untold[robot]
        return list(news.values())


def sourced(speaker: str, messages: tuple[Message, ...]) -> list[Message]:
    """The messages with each reading in its plain form: unaddressed, and naming its source."""
    return [
        _plain(speaker, message)
        if isinstance(message, Reading) and (message.to or not message.source)
        else message
        for message in messages
    ]


@lru_cache(maxsize=256)
def _plain(speaker: str, reading: Reading) -> Reading:
    # Every hearer of an utterance asks for the same thing.
    return replace(reading, source=reading.source or speaker, to=None)
