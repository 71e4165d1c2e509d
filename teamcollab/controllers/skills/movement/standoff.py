"""A robot that stands in the way and does not move: when to ask it, and when to stop trying."""

from math import dist

from teamcollab import cnl
from teamcollab.controllers.skills.knowledge.picture import Picture
from teamcollab.protocol import RobotView

_ASK_AT_S = (0, 6)
_GIVE_UP_S = 12
_REMIND_S = 60
_MOVED_M = 0.4


class Standoff:
    def __init__(self, picture: Picture, other: RobotView) -> None:
        self.name = other.name
        self._picture = picture
        self._place = other.x, other.y
        self._asked_at: list[int] = []

    @property
    def is_over(self) -> bool:
        """Whether the other has been seen to move."""
        view = self._picture.others.get(self.name)
        return view is not None and dist((view.x, view.y), self._place) > _MOVED_M

    @property
    def is_hopeless(self) -> bool:
        picture = self._picture
        has_asked = len(self._asked_at) >= len(_ASK_AT_S)
        return has_asked and picture.tick - self._asked_at[0] > picture.ticks_for(0, _GIVE_UP_S)

    def request(self) -> cnl.MakeWay | None:
        """Twice at first, and then once a minute."""
        picture, count = self._picture, len(self._asked_at)
        gap_s = _ASK_AT_S[count] if count < len(_ASK_AT_S) else _REMIND_S
        if count and picture.tick - self._asked_at[-1] < picture.ticks_for(seconds=gap_s):
            return None
        self._asked_at.append(picture.tick)
        return cnl.MakeWay(to=self.name)
