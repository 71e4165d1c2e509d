"""Whom to listen to, where one speaker is heard at a time."""

from dataclasses import replace

from teamcollab import cnl
from teamcollab.controllers.skills.knowledge.picture import Picture
from teamcollab.protocol import Heard, Listen
from teamcollab.protocol.knowledge import NEVER

_ANSWER_TURNS = 2
_REPEAT_TURNS = 5


class Attention:
    def __init__(self, picture: Picture) -> None:
        self.chosen: str | None = None
        self._picture = picture
        self._turn = picture.scenario.turn_ticks
        self._answers_due: dict[str, int] = {}
        self._last: dict[str, tuple[int, tuple[cnl.Message, ...]]] = {}

    def expect_answer(self, name: str, tick: int) -> None:
        self._answers_due[name] = tick + _ANSWER_TURNS * self._turn

    def without_repeats(self, heard: Heard) -> Heard:
        """A speaker says a thing again for those who missed it. We need not act on it twice."""
        self._answers_due.pop(heard.sender, None)
        tick, before = self._last.get(heard.sender, (NEVER, ()))
        self._last[heard.sender] = heard.tick, heard.messages
        if heard.tick - tick > _REPEAT_TURNS * self._turn:
            return heard
        me = self._picture.robot
        fresh = tuple(each for each in heard.messages if each.to == me or each not in before)
        return replace(heard, messages=fresh)

    def choose(self, carrier: str | None) -> list[Listen]:
        """Whoever owes us an answer; else our carrier, if it has halted; else nobody."""
        picture = self._picture
        wanted = [name for name, due in self._answers_due.items() if due >= picture.tick]
        view = picture.others.get(carrier or "")
        if view and view.carrying is not None and not picture.is_moving(view.name):
            wanted.append(view.name)
        choice = next((name for name in wanted if name in picture.me.hearers), None)
        if choice == self.chosen:
            return []
        self.chosen = choice
        return [Listen(choice)]
