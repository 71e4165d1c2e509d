"""What a round's supervisor knows of its people.

It is saved with the session and not in the database, so that it outlasts a restart in an outage.
"""

import contextlib
from collections.abc import Iterable
from enum import StrEnum, auto
from math import ceil
from typing import Literal, Self

from pydantic import BaseModel

from teamcollab.protocol import InputError
from teamcollab.recording.reader import read_lines
from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.server.storage.stored_session import StoredSession
from teamcollab.server.study.supervision.losses import Loss

SAVE_EVERY_S = 1


class Stage(StrEnum):
    PLAYING = auto()
    """There, or away for less than the grace period."""
    AWAITED = auto()
    GONE = auto()
    RETURNING = auto()
    """Their page has been told to take the seat again."""
    WITHDRAWN = auto()


class Attendance(BaseModel):
    stage: Stage = Stage.PLAYING
    has_come: bool = False
    """They pressed Ready, or joined once play had begun."""
    away_s: float = 0
    awaited_s: float = 0

    @property
    def has_dropped_out(self) -> bool:
        return self.stage is not Stage.PLAYING

    @property
    def has_left(self) -> bool:
        """Their grace period may still be running."""
        return self.has_dropped_out or self.away_s > 0


class RoundState(BaseModel):
    format: Literal[1] = 1
    people: dict[str, Attendance]
    """By robot."""
    unstarted_s: float = 0
    """How long the round has waited for everyone to be ready."""
    on_screen_s: dict[str, dict[int, float]] = {}
    """For each robot, how long the probe with this id has been showing."""
    losses: list[Loss] = []
    """Of wizards and fleets."""

    @classmethod
    def new(cls, robots: Iterable[str]) -> Self:
        return cls(people={robot: Attendance() for robot in robots})

    def roughly(self) -> object:
        """It changes when the state is worth saving again."""
        people = self.people.values()
        seconds = [
            self.unstarted_s,
            *(each.away_s + each.awaited_s for each in people),
            *(shown_s for each in self.on_screen_s.values() for shown_s in each.values()),
        ]
        stages = [(each.stage, each.has_come) for each in people]
        return stages, [ceil(each / SAVE_EVERY_S) for each in seconds]


def recall(data: DataFolder, stored: StoredSession, robots: Iterable[str]) -> RoundState:
    """The recording also says who came: it is written first, so a crash may leave it ahead."""
    if stored.supervision:
        state = RoundState.model_validate(stored.supervision)
    else:
        state = RoundState.new(robots)
        for seat in stored.info.seats:
            is_gone = seat.presence == "abandoned" or seat.kind == "controller"
            if is_gone and seat.robot in state.people:
                state.people[seat.robot].stage = Stage.GONE
    unseen = {robot: each for robot, each in state.people.items() if not each.has_come}
    with contextlib.suppress(InputError):
        for _, line in read_lines(data.recording(stored.info.id)) if unseen else ():
            if line.get("presence") == "connected" and line["robot"] in unseen:
                unseen[line["robot"]].has_come = True
    return state
