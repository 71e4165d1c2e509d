"""A policy's choices: which there are, which are possible now, and what each sends the robot."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from math import cos, sin, tau
from operator import index as as_index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teamcollab.learning.encoding.memory import TeamMemory
from teamcollab.learning.interface import Interface
from teamcollab.physics import Point
from teamcollab.protocol import STOP, Action, Drive, Finish, GoTo, InputError, State
from teamcollab.protocol.user_input.settings import quote

COMPASS = ("east", "northeast", "north", "northwest", "west", "southwest", "south", "southeast")
CHOICE = "teamcollab.choice"
"""The kind of note that names a policy's action, where another would have sent the same."""


def action_names(
    interface: Interface, deeds: Sequence[str], robots: int, objects: int, rooms: int
) -> tuple[str, ...]:
    """With continuous movement, these follow the two numbers of the velocity."""
    moves = {
        "discrete": ["stop", *COMPASS],
        "continuous": ["move"],
        "targets": [
            *("carry_on", "stop", "to_goal"),
            *(f"to_teammate{mate}" for mate in range(1, robots)),
            *(f"to_object{number}" for number in range(1, objects + 1)),
            *(f"to_room{number}" for number in range(1, rooms + 1)),
        ],
    }[interface.movement]
    return *moves, *deeds, *["vote"] * interface.voting


class Commands(ABC):
    """The moves and the vote, which every task shares. A subclass adds the deeds between them.

    Call `mask` with the newest state, then `actions` with the choice made in it.
    """

    _state: State
    _possible: list[bool]

    def __init__(
        self,
        interface: Interface,
        deeds: Sequence[str],
        knowledge: TeamMemory,
        objects: int,
        rooms: Sequence[Point],
    ) -> None:
        scenario = knowledge.scenario
        self.names = action_names(interface, deeds, scenario.robots, objects, len(rooms))
        self._movement = interface.movement
        self._voting = interface.voting
        self._objects = objects
        self._rooms = rooms
        self._knowledge = knowledge
        self._after_deeds = len(self.names) - interface.voting
        self._moves = self._after_deeds - len(deeds)
        self.deeds = range(self._moves, len(self.names))
        """The choices that are no moves."""
        self._speed = speed = scenario.speed_of(knowledge.robot)
        angles = [tau * step / len(COMPASS) for step in range(len(COMPASS))]
        self._drives = [
            STOP,
            *(Drive(round(speed * cos(a), 6), round(speed * sin(a), 6)) for a in angles),
        ]
        self._masks: dict[tuple[bool, ...], tuple[list[bool], NDArray[np.int8]]] = {}
        self._is_still = False

    @abstractmethod
    def possible_deeds(self, state: State) -> tuple[bool, ...]: ...

    @abstractmethod
    def deed(self, index: int, state: State) -> Action:
        """Asked only for one that is possible."""

    def news(self, index: int) -> Collection[int]:
        """For a deed that reports, all the objects that it has yet to tell of."""
        return ()

    def goal(self, state: State) -> Point:
        return self._knowledge.scenario.centre_of(None)

    def mask(self, state: State) -> NDArray[np.int8]:
        """1 for each action that, as far as the seat knows, can do something."""
        self._state, deeds = state, self.possible_deeds(state)
        if self._movement == "targets":
            self._possible = [*self._targets(), *deeds, *[True] * self._voting]
            return np.array(self._possible, np.int8)
        if not (known := self._masks.get(deeds)):
            possible = [*[True] * self._moves, *deeds, *[True] * self._voting]
            known = self._masks[deeds] = possible, np.array(possible, np.int8)
        self._possible, mask = known
        return mask.copy()

    def read(self, choice: Any) -> tuple[int, Drive]:
        """The chosen action's number, and the velocity to hold. Raises InputError."""
        if self._movement == "continuous":
            return self._read_scores(choice)
        try:
            chosen = as_index(choice)
        except TypeError:
            chosen = -1
        if not 0 <= chosen < len(self.names):
            last = len(self.names) - 1
            raise InputError(f"an action is a whole number from 0 to {last}, not {quote(choice)}")
        is_move = chosen < self._moves and self._movement == "discrete"
        return chosen, self._drives[chosen] if is_move else STOP

    def actions(self, chosen: int, drive: Drive) -> list[Action]:
        """A choice that the mask rules out does nothing."""
        actions: list[Action] = []
        if self._movement != "targets":
            if not (drive is STOP and self._is_still):
                actions.append(drive)
            self._is_still = drive is STOP
        if self._possible[chosen] and (action := self.sends(chosen)):
            actions.append(action)
        if vote := self.seconding():
            actions.append(vote)
        return actions

    def sends(self, chosen: int) -> Action | None:
        """What a possible choice sends, apart from any velocity."""
        if chosen == self._after_deeds:
            return Finish(not self._state.me.voted)
        if chosen >= self._moves:
            return self.deed(chosen - self._moves, self._state)
        if self._movement != "targets" or chosen == 0:
            return None
        return STOP if chosen == 1 else GoTo(*self.place(chosen))

    def seconding(self) -> Finish | None:
        """Without `voting`, the vote that goes with whatever is chosen now."""
        if self._voting:
            return None
        knowledge = self._knowledge
        agrees = bool(knowledge.proposers) or len(knowledge.collected) == self._objects
        return None if agrees == self._state.me.voted else Finish(agrees)

    def place(self, chosen: int) -> Point:
        """Where a possible route leads."""
        mates = self._knowledge.teammates
        if chosen == 2:
            return self.goal(self._state)
        if chosen < 3 + len(mates):
            return next((v.x, v.y) for v in self._state.robots if v.name == mates[chosen - 3])
        if (number := chosen - 2 - len(mates)) <= self._objects:
            return self._knowledge.resting[number]
        return self._rooms[number - self._objects - 1]

    def news_for(self, chosen: int) -> Collection[int]:
        return self.news(chosen - self._moves)

    def has_twin(self, chosen: int) -> bool:
        """Whether an earlier choice sends the same, so that a recording needs a `CHOICE` note."""
        possible = self._possible
        if not possible[chosen]:
            return False
        if chosen < self._moves:
            routes = range(2, chosen if self._movement == "targets" else 0)
            return any(possible[n] and self.place(n) == self.place(chosen) for n in routes)
        sent = self.sends(chosen)
        return any(possible[n] and self.sends(n) == sent for n in range(self._moves, chosen))

    def _targets(self) -> list[bool]:
        in_view = {view.name for view in self._state.robots}
        resting = self._knowledge.resting
        return [
            *(True, True, True),
            *(name in in_view for name in self._knowledge.teammates),
            *(number in resting for number in range(1, self._objects + 1)),
            *[True] * len(self._rooms),
        ]

    def _read_scores(self, choice: Any) -> tuple[int, Drive]:
        size = 2 + len(self.names)
        try:
            numbers = np.asarray(choice, np.float64)
        except (TypeError, ValueError):
            numbers = np.empty(0)
        if numbers.shape != (size,) or not np.isfinite(numbers).all():
            raise InputError(f"an action is {size} finite numbers, not {quote(choice)}")
        vx, vy = (numbers[:2].clip(-1, 1) * self._speed).tolist()
        return int(np.where(self._possible, numbers[2:], -np.inf).argmax()), Drive(vx, vy)
