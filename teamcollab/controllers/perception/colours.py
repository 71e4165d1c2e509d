"""The camera's colours. Robots, rooms and kinds match the browser's, which a test checks."""

from colorsys import hls_to_rgb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]

ROBOT_COLOURS = ("#5cc8ff", "#ffd15c", "#c9a2ff", "#ffa3d7", "#c6e86b", "#ffb070", "#7fe9e2")
ROOM_HUES = (215, 32, 275, 175, 335, 85)
KIND_COLOURS = {
    "red": ("#d9363e", "#f4827f", "#9e2029"),
    "orange": ("#f78f2e", "#ffbf7d", "#c4630f"),
    "yellow": ("#fbdd45", "#fff3a8", "#cfa916"),
    "green": ("#47b85f", "#94e29b", "#27823f"),
    "blue": ("#2f6fe4", "#80adfb", "#1e49a3"),
    "purple": ("#8a49d6", "#bd92f2", "#5f2c9e"),
    "pink": ("#f99bc9", "#ffd0e6", "#d2649c"),
    "brown": ("#96633a", "#c6976b", "#684123"),
    "grey": ("#9aa3b0", "#cbd2dc", "#69727f"),
    "white": ("#f1f5fb", "#ffffff", "#bcc6d5"),
    "black": ("#2a2d35", "#565b68", "#15171c"),
}

_HAZE_M = 45
_SUN_X, _SUN_Y = 0.9, 0.44


def rgb(code: str) -> Floats:
    return np.array(list(bytes.fromhex(code[1:])), np.float32)


SKY = rgb("#101b2c")
HAZE = rgb("#2a3a54")
HALL_FLOOR = rgb("#39465c")
HALL_WALL = rgb("#8590a3")
HALL_TRIM = rgb("#dbe4f2")
SKIRTING = rgb("#2c3546")
GOAL = rgb("#66768f")
GOAL_RIM = rgb("#f1f5fb")
ZONE = rgb("#4d6f78")
BOX = rgb("#d3dbe8")
DARK = rgb("#1a2332")


class Shades(NamedTuple):
    body: str
    light: str
    dark: str
    ink: str
    """For letters on the body."""
    edge: str


def shades(colour: str) -> Shades:
    body, light, dark = KIND_COLOURS[colour]
    ink = "#ffffff" if rgb(body) @ (0.3, 0.6, 0.1) < 128 else "#1a2332"
    return Shades(body, light, dark, ink, "#c3cbd8" if colour == "black" else "#1a2332")


def robot_colour(name: str) -> Floats:
    return rgb(ROBOT_COLOURS[(ord(name) - ord("A")) % len(ROBOT_COLOURS)])


def room_colour(number: int, saturation: float, lightness: float) -> Floats:
    hue = ROOM_HUES[(number - 1) % len(ROOM_HUES)]
    return 255 * np.array(hls_to_rgb(hue / 360, lightness, saturation), np.float32)


def sunlight(normal_x: Floats, normal_y: Floats) -> Floats:
    """How bright an upright surface is, from the way that it faces."""
    return 0.82 + 0.18 * (normal_x * _SUN_X + normal_y * _SUN_Y)


def hazy(colours: Floats, depth: Floats | float) -> Floats:
    """Colours as they look from a distance."""
    clear = _HAZE_M / (_HAZE_M + depth)
    return colours * clear + HAZE * (1 - clear)
