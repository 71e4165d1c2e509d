"""The `qrm` controller: policies learned in the grid world, played in the physics world."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from teamcollab.controllers import Controller
from teamcollab.controllers.skills.limits import require_open_hazards
from teamcollab.learning.machines.grid import (
    CARRIED,
    COLLECTED,
    HELD,
    PAIR,
    PICK_UP,
    RESTING,
    Terrain,
    is_pair,
)
from teamcollab.learning.machines.handshake import Handshake
from teamcollab.learning.machines.legs import Legs
from teamcollab.learning.machines.machine import PARTS, Part
from teamcollab.learning.machines.policies import Policies
from teamcollab.learning.machines.tables import possible_actions
from teamcollab.learning.saved import read_saved
from teamcollab.protocol import (
    STOP,
    Action,
    Finish,
    InputError,
    ObjectSeen,
    Observation,
    Role,
    Rules,
    Say,
    State,
    to_ticks,
)
from teamcollab.protocol.knowledge import SeatKnowledge

SHIPPED_POLICIES = Path(__file__).with_name("carry.qrm")
_OBJECT = 1
_LONGEST_MOVE_M = 4


@cache
def _shipped() -> Policies:
    return read_saved(SHIPPED_POLICIES, Policies)


class Qrm(Controller):
    """Plays the lifter's or the follower's machine, by its seat's role."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._policies = policies = self.policies()
        part = self._part()
        self._machine = policies.parsed.of(part)
        other = policies.parsed.of(PARTS[1 - PARTS.index(part)])
        self._handshake = Handshake(self.robot, self._machine, other)
        self._legs = Legs(policies.grid, self.scenario)
        self._possible = possible_actions(self._machine, policies.grid)
        self._machine_state = 0
        self._known = SeatKnowledge(self.robot, self.scenario)
        self._move: tuple[int, int, object, int] | None = None

    @classmethod
    def policies(cls) -> Policies:
        return _shipped()

    @classmethod
    def check_scenario(cls, scenario: Rules) -> None:
        require_open_hazards(scenario)
        policies = cls.policies()
        if not is_pair(scenario) or Terrain.of(scenario) != policies.terrain:
            raise InputError(
                f"these qrm policies need the map and radii of the scenario {policies.scenario}, "
                f"{PAIR}; play that scenario, or train for this one"
            )

    @classmethod
    def default_roles(cls, seats: int) -> list[Role | None]:
        return [PARTS[min(seat, 1)] for seat in range(seats)]

    def act(self, observation: Observation) -> list[Action]:
        state, grid = observation.state, self._policies.grid
        for event in observation.events:
            self._handshake.listen(event)
            self._known.take(event)
        if (seen := self._known.seen.get(_OBJECT)) is None:
            return []
        _, _, status, _ = viewpoint = self._viewpoint(state, seen)
        actions = self._advance(int(grid.label(*viewpoint)), state)
        if status == COLLECTED or self._machine.is_final(self._machine_state):
            return actions if state.me.voted else [*actions, STOP, Finish()]
        if state.me.handling:
            return actions
        chosen, cell = self._choose(viewpoint, state.tick)
        resting = (seen.x, seen.y) if status == RESTING else None
        return actions + self._legs.carry_out(chosen, state, cell, _OBJECT, resting)

    def _part(self) -> Part:
        own, other = sorted(self.scenario.team, key=lambda mate: mate.name != self.robot)
        if (own.role == "lifter") != (other.role == "lifter"):
            return "lifter" if own.role == "lifter" else "follower"
        if (own.role == "follower") != (other.role == "follower"):
            return "follower" if own.role == "follower" else "lifter"
        return "lifter" if own.name < other.name else "follower"

    def _viewpoint(self, state: State, seen: ObjectSeen) -> tuple[int, int, int, bool]:
        grid, me = self._policies.grid, state.me
        mate = next(view for view in state.robots if view.name != self.robot)
        own, beside = grid.cell_at(me.x, me.y), grid.cell_at(mate.x, mate.y)
        if me.carrying:
            return own, own, HELD, bool(grid.escorts[own, beside])
        if mate.carrying:
            return own, beside, CARRIED, False
        status = COLLECTED if seen.status == "collected" else RESTING
        return own, grid.cell_at(seen.x, seen.y), status, False

    def _advance(self, label: int, state: State) -> list[Action]:
        """Step the machine, and say what it has to say."""
        machine, handshake = self._machine, self._handshake
        offer = machine.offer(self._machine_state, label)
        agreed = offer if handshake.fires(offer) else None
        taken = machine.transition(self._machine_state, label, agreed)
        if taken is None:
            if offer:
                return [*handshake.offer(offer, state, _OBJECT)]
            is_past = self._machine_state not in machine.unaided
            return [*handshake.reassure(state, _OBJECT)] if is_past else []
        if taken.target != self._machine_state:
            self.note("machine", state=machine.states[taken.target], on=taken.condition)
        self._machine_state = taken.target
        return [Say(taken.announcement.text(_OBJECT))] if taken.announcement else []

    def _choose(self, viewpoint: tuple[int, int, int, bool], tick: int) -> tuple[int, int]:
        """An action, and the cell that it was chosen in.

        A move stands until it is done or something changes, as the way round a teammate or
        up to the object may cross other cells.
        """
        grid, (own, box, status, escorted) = self._policies.grid, viewpoint
        circumstances = self._machine_state, status, escorted, None if status == HELD else box
        if self._move:
            action, cell, chosen_in, until = self._move
            is_done = action != PICK_UP and own == grid.after[cell, action]
            if chosen_in == circumstances and tick < until and not is_done:
                return action, cell
        where = self._machine_state, int(grid.situation(*viewpoint))
        learned = self._policies.action(self._machine.part, *where)
        possible = np.flatnonzero(self._possible[where]).tolist()
        action = self.rng.choice(possible) if learned is None else learned
        until = tick + to_ticks(_LONGEST_MOVE_M / self.scenario.max_speed)
        takes_time = action == PICK_UP or grid.after[own, action] != own
        self._move = (action, own, circumstances, until) if takes_time else None
        return action, own


def load_qrm(path: str | Path) -> type[Qrm]:
    """The controller that plays a `.qrm` file."""
    loaded = read_saved(Path(path), Policies)

    class SavedQrm(Qrm):
        @classmethod
        def policies(cls) -> Policies:
            return loaded

    return SavedQrm
