"""The picture through a robot's eyes, cast ray by ray on the CPU."""

from math import dist

import numpy as np
from numpy.typing import NDArray

from teamcollab.controllers.perception.building import WALL_HEIGHT_M, Building
from teamcollab.controllers.perception.figures import LABEL_SHARE, door_figure, figure
from teamcollab.controllers.perception.lens import EYE_HEIGHT_M, Frame, Lens
from teamcollab.controllers.perception.solids import (
    ROBOT_HEIGHT_M,
    draw_box,
    draw_panel,
    draw_robot,
    draw_shadow,
)
from teamcollab.controllers.perception.viewer import Viewer
from teamcollab.protocol import Door, Kind, PublicScenario, RobotView, State
from teamcollab.protocol.user_input.settings import quote

_PIXELS = range(16, 1921)
_COLLECTED_HEIGHT_M = 0.02
_HELD_SIZE_M = 0.2
_HELD_AHEAD_M = 0.7
_CUBES = ("box", "block")
_FIGURE_SCALE = 1.25
_OBSTACLE_M = 1.0


class Camera(Viewer):
    """`size` is the width and height in pixels."""

    def __init__(self, scenario: PublicScenario, size: tuple[int, int] = (320, 240)) -> None:
        super().__init__(scenario)
        if len(size) != 2 or not all(isinstance(n, int) and n in _PIXELS for n in size):
            raise ValueError(
                f"camera_size: give a width and a height from {_PIXELS[0]} to {_PIXELS[-1]} "
                f"pixels, not {quote(size)}"
            )
        self._lens = Lens(*size)
        self._building = Building(scenario, self._floor, self._lens)

    def render(self, state: State) -> NDArray[np.uint8]:
        """A new RGB image, shaped (height, width, 3)."""
        frame = self._building.draw(self._lens.rays(state.me))
        size, radius = self._scenario.object_size, self._scenario.robot_radius
        objects = self._grounded(state)
        others = [robot for robot in state.robots if robot.name != state.me.name]
        for door in self._closed:
            draw_panel(frame, door_figure(), door.span, 0, WALL_HEIGHT_M)
        for seen in objects:
            if seen.status == "resting":
                draw_shadow(frame, seen.x, seen.y, size)
        for robot in others:
            draw_shadow(frame, robot.x, robot.y, 1.5 * radius)
        for seen in objects:
            pose, kind = (seen.x, seen.y, 0.0), self._kind(seen.object)
            if seen.status == "collected":
                draw_box(frame, seen.object, pose, size, _COLLECTED_HEIGHT_M - size, kind)
            elif seen.door and kind:
                _draw_obstacle(frame, seen.object, kind, self._doors[seen.door])
            else:
                self._draw_thing(frame, seen.object, pose, size, 0)
        for robot in others:
            draw_robot(frame, robot, radius)
            if robot.carrying:
                pose = robot.x, robot.y, robot.heading
                self._draw_thing(frame, robot.carrying, pose, size, ROBOT_HEIGHT_M)
        if state.me.carrying:
            self._draw_own_load(frame, state.me, state.me.carrying)
        return frame.image

    def _kind(self, number: int) -> Kind | None:
        """What this seat was last shown the thing as, which may be wider than the truth."""
        seen = self._knowledge.seen.get(number)
        return self._scenario.kinds[seen.kind] if seen and seen.kind else None

    def _draw_thing(
        self, frame: Frame, number: int, pose: tuple[float, float, float], size: float, foot: float
    ) -> None:
        kind = self._kind(number)
        if kind is None or kind.shape in _CUBES:
            draw_box(frame, number, pose, size, foot, kind)
            return
        (x, y, _), side = pose, size * _FIGURE_SCALE
        dx, dy = frame.rays.ahead_y * side / 2, -frame.rays.ahead_x * side / 2
        picture = figure(kind.shape, kind.colour, kind.badge, number)
        top = foot + side * (1 + LABEL_SHARE)
        draw_panel(frame, picture, (x - dx, y - dy, x + dx, y + dy), foot, top)

    def _draw_own_load(self, frame: Frame, me: RobotView, number: int) -> None:
        """Small, at the foot of the picture, and in front of everything: it never collides."""
        frame.depth[:] = np.inf
        x = me.x + _HELD_AHEAD_M * frame.rays.ahead_x
        y = me.y + _HELD_AHEAD_M * frame.rays.ahead_y
        foot = EYE_HEIGHT_M + float(self._lens.upward[-1]) * (_HELD_AHEAD_M - _HELD_SIZE_M / 2)
        self._draw_thing(frame, number, (x, y, me.heading), _HELD_SIZE_M, max(foot, 0))


def _draw_obstacle(frame: Frame, number: int, kind: Kind, door: Door) -> None:
    """A row of its shape from post to post. The one in the middle has the number."""
    start, end = door.span[:2], door.span[2:]
    count = max(round(dist(start, end) / _OBSTACLE_M), 1)
    posts = np.linspace(start, end, count + 1).tolist()
    for index in range(count):
        picture = figure(
            kind.shape, kind.colour, kind.badge, number if index == count // 2 else None
        )
        span = (*posts[index], *posts[index + 1])
        draw_panel(frame, picture, span, 0, _OBSTACLE_M * (1 + LABEL_SHARE))
