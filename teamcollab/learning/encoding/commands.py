"""A policy's choices: which there are, which are possible now, and what each sends the robot."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, sin, tau
from operator import index as as_index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teamcollab import cnl
from teamcollab.learning.encoding.features import Features
from teamcollab.learning.encoding.surroundings import Surroundings
from teamcollab.learning.interface import Interface
from teamcollab.learning.sentences import Sentence
from teamcollab.protocol import (
    STOP,
    Action,
    Drive,
    Finish,
    GoTo,
    InputError,
    PickUp,
    PublicScenario,
    PutDown,
    Say,
    Sense,
    State,
)
from teamcollab.protocol.user_input.settings import quote

_COMPASS = ("east", "northeast", "north", "northwest", "west", "southwest", "south", "southeast")
_SENSE, _PUT_DOWN = Sense(), PutDown()


@lru_cache(maxsize=4096)
def _say(sentence: Sentence, number: int) -> Say:
    return Say(sentence.text(number))


def action_names(interface: Interface, robots: int, objects: int) -> tuple[str, ...]:
    """With continuous movement, these follow the two numbers of the velocity."""
    moves = {
        "discrete": ["stop", *_COMPASS],
        "continuous": ["move"],
        "targets": [
            *("carry_on", "stop", "to_goal"),
            *(f"to_teammate{mate}" for mate in range(1, robots)),
            *(f"to_object{number}" for number in range(1, objects + 1)),
        ],
    }[interface.movement]
    speech = [f"say{index}" for index in range(len(interface.sentences))]
    vote = ["vote"] if interface.voting else []
    return *moves, "sense", "pick_up", "put_down", "report", *speech, *vote


class Commands:
    """Call `mask` with the newest state, then `actions` with the choice made in it."""

    _state: State
    _possible: list[bool]

    def __init__(
        self,
        interface: Interface,
        scenario: PublicScenario,
        sentences: Sequence[Sentence],
        knowledge: Features,
        near: Surroundings,
    ) -> None:
        self._names = action_names(interface, scenario.robots, scenario.objects)
        self._movement = interface.movement
        self._voting = interface.voting
        self._objects = scenario.objects
        self._scenario = scenario
        self._sentences = sentences
        self._knowledge = knowledge
        self._near = near
        self._moves = self._names.index("sense")
        speed = scenario.max_speed
        angles = [tau * step / len(_COMPASS) for step in range(len(_COMPASS))]
        self._drives = [
            STOP,
            *(Drive(round(speed * cos(a), 6), round(speed * sin(a), 6)) for a in angles),
        ]
        self._masks: dict[tuple[bool, ...], tuple[list[bool], NDArray[np.int8]]] = {}
        self._is_still = False

    def mask(self, state: State) -> NDArray[np.int8]:
        """1 for each action that, as far as the seat knows, can do something."""
        self._state = state
        me, near, knowledge = state.me, self._near, self._knowledge
        can_lift = False
        if near.nearest and near.in_reach and me.carrying is None:
            can_lift = knowledge.facts[near.nearest][1] <= me.strength / self._scenario.robots
        is_heard = me.hearers != ()
        key = (
            can_lift,
            me.carrying is not None and me.handling is None,
            is_heard and knowledge.unreported != {},
            is_heard,
            me.carrying is not None or near.nearest is not None,
        )
        if self._movement == "targets":
            self._possible = self._targets() + self._deeds(*key)
            return np.array(self._possible, np.int8)
        if not (known := self._masks.get(key)):
            possible = [True] * self._moves + self._deeds(*key)
            known = self._masks[key] = possible, np.array(possible, np.int8)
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
        if not 0 <= chosen < len(self._names):
            last = len(self._names) - 1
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
        elif 0 < chosen < self._moves and self._possible[chosen]:
            actions += self._set_off(chosen)
        if chosen >= self._moves and self._possible[chosen]:
            actions.append(self._deed(chosen - self._moves))
        if not self._voting:
            knowledge = self._knowledge
            agrees = bool(knowledge.proposers) or len(knowledge.collected) == self._objects
            if agrees != self._state.me.voted:
                actions.append(Finish(agrees))
        return actions

    def _deeds(self, lift: bool, lower: bool, report: bool, heard: bool, topic: bool) -> list[bool]:
        speech = [heard and (topic or not each.has_blank) for each in self._sentences]
        return [True, lift, lower, report, *speech, *[True] * self._voting]

    def _targets(self) -> list[bool]:
        in_view = {view.name for view in self._state.robots}
        resting = self._knowledge.resting
        return [
            *(True, True, True),
            *(name in in_view for name in self._knowledge.teammates),
            *(number in resting for number in range(1, self._objects + 1)),
        ]

    def _read_scores(self, choice: Any) -> tuple[int, Drive]:
        size = 2 + len(self._names)
        try:
            numbers = np.asarray(choice, np.float64)
        except (TypeError, ValueError):
            numbers = np.empty(0)
        if numbers.shape != (size,) or not np.isfinite(numbers).all():
            raise InputError(f"an action is {size} finite numbers, not {quote(choice)}")
        vx, vy = (numbers[:2].clip(-1, 1) * self._scenario.max_speed).tolist()
        return int(np.where(self._possible, numbers[2:], -np.inf).argmax()), Drive(vx, vy)

    def _set_off(self, chosen: int) -> list[Action]:
        if chosen == 1:
            return [STOP]
        mates = self._knowledge.teammates
        if chosen == 2:
            return [GoTo(0, 0)]
        if chosen < 3 + len(mates):
            views = self._state.robots
            return [GoTo(view.x, view.y) for view in views if view.name == mates[chosen - 3]]
        return [GoTo(*self._knowledge.resting[chosen - 2 - len(mates)])]

    def _deed(self, deed: int) -> Action:
        me, knowledge, nearest = self._state.me, self._knowledge, self._near.nearest or 0
        match deed:
            case 0:
                return _SENSE
            case 1:
                return PickUp(nearest)
            case 2:
                return _PUT_DOWN
            case 3:
                return Say(cnl.render(next(reversed(knowledge.unreported.values()))))
        if deed - 4 == len(self._sentences):
            return Finish(not me.voted)
        sentence = self._sentences[deed - 4]
        offered = knowledge.wanted if sentence.kind is cnl.OfferHelp else None
        return _say(sentence, offered or me.carrying or nearest)
