"""The picture through a robot's eyes, cast ray by ray on the CPU."""

import numpy as np
from numpy.typing import NDArray

from teamcollab.controllers.perception.building import Building
from teamcollab.controllers.perception.lens import EYE_HEIGHT_M, Frame, Lens
from teamcollab.controllers.perception.solids import (
    ROBOT_HEIGHT_M,
    draw_box,
    draw_robot,
    draw_shadow,
)
from teamcollab.controllers.perception.viewer import Viewer
from teamcollab.protocol import PublicScenario, RobotView, State
from teamcollab.protocol.user_input.settings import quote

_PIXELS = range(16, 1921)
_COLLECTED_HEIGHT_M = 0.02
_HELD_SIZE_M = 0.2
_HELD_AHEAD_M = 0.7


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
        for seen in objects:
            if seen.status == "resting":
                draw_shadow(frame, seen.x, seen.y, size)
        for robot in others:
            draw_shadow(frame, robot.x, robot.y, 1.5 * radius)
        for seen in objects:
            bottom = 0 if seen.status == "resting" else _COLLECTED_HEIGHT_M - size
            draw_box(frame, seen.object, (seen.x, seen.y, 0), size, bottom)
        for robot in others:
            draw_robot(frame, robot, radius)
            if robot.carrying:
                pose = robot.x, robot.y, robot.heading
                draw_box(frame, robot.carrying, pose, size, ROBOT_HEIGHT_M)
        if state.me.carrying:
            self._draw_own_load(frame, state.me, state.me.carrying)
        return frame.image

    def _draw_own_load(self, frame: Frame, me: RobotView, number: int) -> None:
        """Small, at the foot of the picture, and in front of everything: it never collides."""
        frame.depth[:] = np.inf
        x = me.x + _HELD_AHEAD_M * frame.rays.ahead_x
        y = me.y + _HELD_AHEAD_M * frame.rays.ahead_y
        foot = EYE_HEIGHT_M + float(self._lens.upward[-1]) * (_HELD_AHEAD_M - _HELD_SIZE_M / 2)
        draw_box(frame, number, (x, y, me.heading), _HELD_SIZE_M, max(foot, 0))
