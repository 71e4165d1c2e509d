"""Answering in turn, so that what is said to all gets one answer, from the best placed robot.

Everyone works out the same queue from where the robots stand. Each waits for its place in it, and
keeps quiet if it has heard an answer by then.
"""

from collections.abc import Callable
from enum import IntEnum
from math import dist, inf
from typing import NamedTuple

from teamcollab import cnl
from teamcollab.controllers.skills.knowledge.picture import Picture
from teamcollab.controllers.skills.knowledge.recent import Recent, Remark
from teamcollab.controllers.skills.knowledge.teammates import Teammates
from teamcollab.physics import Point
from teamcollab.protocol import to_ticks

_ASKED_AGAIN_S = 30

Reply = Callable[[list[cnl.Message]], None]
"""Called at a robot's turn, with what the others have said in the meantime."""


class Footing(IntEnum):
    """How well placed a robot is to answer. The better go first."""

    CONCERNED = 0
    """It is about this robot, or about its words."""
    ABLE = 1
    BUSY = 2
    UNABLE = 3


class _Waiting(NamedTuple):
    due: int
    asked: Remark
    reply: Reply
    ahead: list[str]
    takes_work: bool


class Turns:
    def __init__(self, picture: Picture, teammates: Teammates, recent: Recent, ticks: int) -> None:
        self._picture = picture
        self._teammates = teammates
        self._recent = recent
        self._ticks = ticks
        self._waiting: list[_Waiting] = []

    def take(
        self, asked: Remark, footing: Footing, reply: Reply, work_at: Point | None = None
    ) -> None:
        """Reply at our turn. For work, the nearest to it goes first; or else to the speaker."""
        picture = self._picture
        rivals = [] if asked.message.to else self._rivals(asked.speaker)
        if not rivals or footing == Footing.CONCERNED:
            reply([])
            return
        place = work_at or picture.locate(asked.speaker) or picture.here

        def order(name: str) -> tuple[bool, float, str]:
            view = picture.me if name == picture.robot else picture.others.get(name)
            if view is None:
                return False, inf, name
            return bool(work_at and view.carrying), dist(place, (view.x, view.y)), name

        ahead = [name for name in rivals if order(name) < order(picture.robot)]
        turn = 1 + (footing - 1) * (len(rivals) + 1) + len(ahead)
        takes_work = work_at is not None and footing < Footing.UNABLE
        due = picture.tick + turn * self._ticks
        self._waiting.append(_Waiting(due, asked, reply, ahead, takes_work))

    def drop(self, asked: Remark) -> None:
        self._waiting = [each for each in self._waiting if each.asked != asked]

    def run(self) -> None:
        if not self._waiting:
            return
        picture = self._picture
        due = [each for each in self._waiting if each.due <= picture.tick]
        self._waiting = [each for each in self._waiting if each.due > picture.tick]
        for each in due:
            if not self._leaves_it_to(each.ahead, each.asked, each.takes_work):
                each.reply(self._recent.replies(each.asked, but=picture.robot))

    def _rivals(self, speaker: str) -> list[str]:
        """The others who heard the speaker too, as far as this robot can tell."""
        picture, radio = self._picture, self._picture.scenario.communication_radius or inf
        origin = picture.locate(speaker) or picture.here
        return [
            name
            for name in self._teammates.mates
            if name != speaker
            and (
                dist(origin, (view.x, view.y)) <= radio
                if (view := picture.others.get(name))
                else name in picture.me.hearers
            )
        ]

    def _leaves_it_to(self, ahead: list[str], asked: Remark, takes_work: bool) -> bool:
        """One ahead of us but out of our earshot is trusted to answer, until we are asked again."""
        teammates, hearers = self._teammates, self._picture.me.hearers
        if not any(
            name not in hearers
            and teammates.mates[name].last_heard >= 0
            and teammates.is_reliable(name)
            and not (takes_work and teammates.is_busy(name))
            for name in ahead
        ):
            return False
        lately = self._recent.by(asked.speaker, asked.tick - to_ticks(_ASKED_AGAIN_S))
        return not any(each.message == asked.message and each != asked for each in lately)
