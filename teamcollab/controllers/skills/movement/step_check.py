"""A last check on each step, for squads that crowd through doors and gaps between boxes."""

from collections.abc import Sequence
from math import atan2, cos, sin
from random import Random

from teamcollab.controllers.skills.knowledge.picture import Picture
from teamcollab.controllers.skills.movement.travel import Travel
from teamcollab.physics import Point
from teamcollab.protocol import STOP, TICK_S, Action, GoTo, RobotView

_IN_TOUCH = 0.9
"""The share of the strength radius that a step must stay within."""
_WEDGED_STALLS = 10
_BACK_OFF_CHANCE = 0.2


class StepCheck:
    def __init__(self, picture: Picture, travel: Travel, rng: Random, period: int) -> None:
        self._picture = picture
        self._travel = travel
        self._rng = rng
        self._step_s = (period + 2) * TICK_S
        self._held_at: Point | None = None
        self._hold_ends = 0

    def moves(self, squad: Sequence[str]) -> list[Action]:
        """What the travel skill wants, unless that would let the squad's load fall."""
        picture = self._picture
        self._unwedge()
        moves = self._travel.actions()
        if not self._would_lose_touch(moves, self._partners(squad)):
            return moves
        if self._held_at is None or picture.distance_to(self._held_at) > 0.5:
            self._held_at, self._hold_ends = picture.here, picture.deadline(metres=10, seconds=10)
        # Where there is no other way, a risk is better than waiting for ever.
        return [STOP] if picture.tick < self._hold_ends else moves

    def _unwedge(self) -> None:
        """Two robots can jam in the mouth of a gap. Chance decides which one backs off."""
        picture, travel = self._picture, self._travel
        is_wedged = travel.stalls >= _WEDGED_STALLS and picture.others
        if is_wedged and self._rng.random() < _BACK_OFF_CHANCE:
            nearest = min(picture.others.values(), key=lambda r: picture.distance_to((r.x, r.y)))
            travel.step_aside(nearest.name)

    def _partners(self, squad: Sequence[str]) -> list[RobotView]:
        """Those whom this robot must keep in touch with, while the load is in the air."""
        others = self._picture.others
        if self._picture.me.carrying is not None:
            return [others[name] for name in squad if name in others]
        carrier = others.get(self._travel.anchor or "")
        return [carrier] if carrier and carrier.carrying is not None else []

    def _would_lose_touch(self, moves: list[Action], partners: list[RobotView]) -> bool:
        picture, rules = self._picture, self._picture.scenario
        if not partners:
            return False
        (x, y), heading = picture.here, picture.me.heading
        if goal := next(((move.x, move.y) for move in moves if isinstance(move, GoTo)), None):
            is_a_step = picture.distance_to(goal) < 2 * rules.robot_radius
            route = None if is_a_step else picture.router.route(picture.here, goal, squeeze=False)
            to_x, to_y = (route or [goal])[0]
            heading = atan2(to_y - y, to_x - x)
        elif picture.me.destination is None:
            return False
        step = (
            self._step_s
            * rules.max_speed
            * (rules.loaded_speed_factor if picture.me.carrying else 1)
        )
        then = x + step * cos(heading), y + step * sin(heading)
        within, full = picture.floor.within, rules.strength_radius
        # A carrier sets its own margin.
        margin = full if picture.me.carrying else _IN_TOUCH * full
        for view in partners:
            vx, vy = picture.velocity(view.name)
            soon = view.x + vx * self._step_s, view.y + vy * self._step_s
            for place in (view.x, view.y), soon:
                gap = picture.distance_to(place)
                radius = margin if gap <= margin else full
                if not within(then, place, radius) and within(picture.here, place, radius):
                    return True
        return False
