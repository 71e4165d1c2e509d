"""Draws boxes, robots and upright figures, each only in the part of the picture it can cover."""

from dataclasses import dataclass
from math import ceil, cos, floor, hypot, sin, sqrt

import numpy as np
from numpy.typing import NDArray

from teamcollab.controllers.perception import colours
from teamcollab.controllers.perception.colours import Floats, hazy, sunlight
from teamcollab.controllers.perception.figures import Figure
from teamcollab.controllers.perception.lens import EYE_HEIGHT_M, Frame
from teamcollab.controllers.perception.stencil import stencil
from teamcollab.physics.floor import Segment
from teamcollab.protocol import Kind, RobotView

ROBOT_HEIGHT_M = 0.72
_HEAD_RADIUS_M = 0.15
_NEAR_M = 0.02
# On anything smaller than this, markings and shadows are only specks.
_LEGIBLE_PIXELS = 11

Mask = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class _Window:
    """Part of a frame, with its rays taken from the solid's own centre."""

    image: NDArray[np.uint8]
    depth: Floats
    x: float
    y: float
    dx: Floats
    dy: Floats
    dz: Floats
    distance: float

    def paint(self, hit: Mask, depth: Floats, colour: Floats) -> None:
        hit = hit & (depth > _NEAR_M) & (depth < self.depth)
        np.copyto(self.depth, depth, where=hit)
        np.copyto(self.image, hazy(colour, self.distance), "unsafe", where=hit[..., None])

    def level(self, height: float) -> tuple[Floats, Floats, Floats]:
        """The depth, x and y at which each pixel's ray is at a height."""
        depth = (height - EYE_HEIGHT_M) / self.dz
        return depth, self.x + depth * self.dx, self.y + depth * self.dy


def draw_box(
    frame: Frame,
    number: int,
    pose: tuple[float, float, float],
    size: float,
    bottom: float,
    kind: Kind | None = None,
) -> None:
    """A cube at x, y and a heading. A `bottom` below zero sinks it into the floor."""
    half, top = size / 2, bottom + size
    window = _window(frame, pose[0], pose[1], size * sqrt(0.5), max(bottom, 0), top)
    if window is None:
        return
    paint, marks = colours.BOX, colours.DARK
    if kind:
        own = colours.shades(kind.colour)
        paint, marks = colours.rgb(own.body), colours.rgb(own.ink)
    c, s = cos(pose[2]), sin(pose[2])
    x, y = c * window.x + s * window.y, c * window.y - s * window.x
    dx, dy = c * window.dx + s * window.dy, c * window.dy - s * window.dx
    dx[dx == 0] = dy[dy == 0] = 1e-9
    # A ray is inside the box while it is between both pairs of opposite faces.
    half_x, half_y = half / abs(dx), half / abs(dy)
    middle_x, middle_y = -x / dx, -y / dy
    enter_x, enter_y = middle_x - half_x, middle_y - half_y
    depth, leave = np.maximum(enter_x, enter_y), np.minimum(middle_x + half_x, middle_y + half_y)
    on_x_face = enter_x > enter_y
    out_x, out_y = -np.sign(dx) * on_x_face, -np.sign(dy) * ~on_x_face
    side = paint * sunlight(c * out_x - s * out_y, s * out_x + c * out_y)[:, None]
    height = EYE_HEIGHT_M + window.dz * depth
    lid_depth, lid = (top - EYE_HEIGHT_M) / window.dz, paint
    if size * frame.lens.focal > _LEGIBLE_PIXELS * window.distance:
        ink = stencil(number, kind.badge if kind else "")
        across = ((y + depth * dy) * out_x - (x + depth * dx) * out_y + half) / size
        inked = ink[_dot((top - height) / size, len(ink)), _dot(across, len(ink))]
        side = np.where(inked[..., None], marks, side)
        from_middle = np.maximum(abs(x + lid_depth * dx), abs(y + lid_depth * dy))
        lid = np.where(from_middle[..., None] > half * (1 - 2 / len(ink)), marks, lid)
    window.paint((depth < leave) & (height >= max(bottom, 0)) & (height <= top), depth, side)
    if top < EYE_HEIGHT_M:
        window.paint((lid_depth >= depth) & (lid_depth <= leave), lid_depth, lid)


def draw_panel(frame: Frame, figure: Figure, span: Segment, bottom: float, top: float) -> None:
    """A picture that stands on a line. It reads the right way round from either side."""
    x1, y1, x2, y2 = span
    along_x, along_y = x2 - x1, y2 - y1
    window = _window(frame, (x1 + x2) / 2, (y1 + y2) / 2, hypot(along_x, along_y) / 2, bottom, top)
    if window is None:
        return
    turn = window.dx * along_y - window.dy * along_x
    turn[turn == 0] = 1e-9
    depth = (window.y * along_x - window.x * along_y) / turn
    across = 0.5 - (window.y * window.dx - window.x * window.dy) / abs(turn)
    down = (top - EYE_HEIGHT_M - window.dz * depth) / (top - bottom)
    dots = figure[_dot(down, figure.shape[0]), _dot(across, figure.shape[1])]
    hit = (across >= 0) & (across <= 1) & (down >= 0) & (down <= 1) & (dots[..., 3] > 127)
    window.paint(hit, depth, dots[..., :3].astype(np.float32))


def draw_robot(frame: Frame, robot: RobotView, radius: float) -> None:
    window = _window(frame, robot.x, robot.y, radius, 0, ROBOT_HEIGHT_M)
    if window is None:
        return
    paint = colours.robot_colour(robot.name)
    _draw_drum(window, radius, 0, 0.1, colours.DARK)
    _draw_drum(window, 0.85 * radius, 0.1, ROBOT_HEIGHT_M - 1.9 * _HEAD_RADIUS_M, paint)
    _draw_head(window, robot.heading, paint)


def draw_shadow(frame: Frame, x: float, y: float, radius: float) -> None:
    """Darken the floor about a point. Call it before any solid is drawn."""
    distance = hypot(x - frame.rays.x, y - frame.rays.y)
    legible = radius * frame.lens.focal > _LEGIBLE_PIXELS * distance / 1.5
    if legible and (window := _window(frame, x, y, radius, 0, 0)):
        depth, x_offset, y_offset = window.level(0)
        shade = 0.7 * (1 - (x_offset**2 + y_offset**2) / radius**2).clip(0)
        shade[(depth < 0) | (depth > window.depth)] = 0
        window.image[:] = window.image * (1 - shade[..., None])


def _draw_drum(window: _Window, radius: float, bottom: float, top: float, paint: Floats) -> None:
    x, y, dx, dy = window.x, window.y, window.dx, window.dy
    hit, depth = _enter(dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - radius**2)
    height = EYE_HEIGHT_M + window.dz * depth
    light = sunlight((x + depth * dx) / radius, (y + depth * dy) / radius)
    side = paint * (0.95 * light.clip(0, 1))[:, None]
    window.paint(hit & (height >= bottom) & (height <= top), depth, side)
    lid, lid_x, lid_y = window.level(top)
    window.paint(lid_x**2 + lid_y**2 <= radius**2, lid, paint)


def _draw_head(window: _Window, heading: float, paint: Floats) -> None:
    x, y, z = window.x, window.y, EYE_HEIGHT_M - ROBOT_HEIGHT_M + _HEAD_RADIUS_M
    dx, dy, dz = window.dx, window.dy, window.dz
    hit, depth = _enter(
        dx * dx + dy * dy + dz * dz,
        x * dx + y * dy + z * dz,
        x * x + y * y + z * z - _HEAD_RADIUS_M**2,
    )
    out_x, out_y, up = ((p + depth * d) / _HEAD_RADIUS_M for p, d in ((x, dx), (y, dy), (z, dz)))
    light = (sunlight(out_x, out_y) + 0.16 * up).clip(0, 1)
    visor = (out_x * cos(heading) + out_y * sin(heading) > 0.55) & (abs(up - 0.2) < 0.25)
    window.paint(hit, depth, np.where(visor[..., None], colours.DARK, paint * light[..., None]))


def _enter(a: Floats, half_b: Floats, c: float) -> tuple[Mask, Floats]:
    """Whether a ray meets a round solid, and at what depth: a quadratic's smaller root."""
    discriminant = half_b * half_b - a * c
    return discriminant >= 0, (-half_b - np.sqrt(discriminant.clip(0))) / a


def _dot(share: Floats, dots: int) -> NDArray[np.intp]:
    return (share * dots).clip(0, dots - 1).astype(np.intp)


def _window(
    frame: Frame, x: float, y: float, radius: float, bottom: float, top: float
) -> _Window | None:
    """The pixels that an upright cylinder could cover; None if it is out of shot or hidden."""
    lens, rays = frame.lens, frame.rays
    ahead = (x - rays.x) * rays.ahead_x + (y - rays.y) * rays.ahead_y
    aside = (x - rays.x) * rays.ahead_y - (y - rays.y) * rays.ahead_x
    depths = near, far = max(ahead - radius, _NEAR_M), ahead + radius
    if far <= near or abs(aside) > far + radius:
        return None
    across = [lens.focal * (1 + (aside + r) / d) for r in (-radius, radius) for d in depths]
    down = [
        lens.horizon + lens.focal * (EYE_HEIGHT_M - z) / d for z in (bottom, top) for d in depths
    ]
    rows, columns = (slice(max(floor(min(e)), 0), max(ceil(max(e)), 0)) for e in (down, across))
    depth = frame.depth[rows, columns]
    if not depth.size or depth.max() < near:
        return None
    return _Window(
        frame.image[rows, columns],
        depth,
        rays.x - x,
        rays.y - y,
        rays.dx[columns],
        rays.dy[columns],
        lens.upward[rows, None],
        max(ahead, 0),
    )
