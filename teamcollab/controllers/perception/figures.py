"""A picture of each declared shape, and of a door, to stand upright in the camera's view."""

from functools import lru_cache
from math import cos, pi, sin

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from teamcollab.controllers.perception.colours import Shades, shades
from teamcollab.protocol.scenario.kinds import Colour, Shape

Figure = NDArray[np.uint8]
"""Red, green, blue and opacity."""

_SIDE = 96
_LABEL = 28
LABEL_SHARE = _LABEL / _SIDE
"""How much taller than wide a figure is, for the number above it."""

_WOOD, _GLOW, _INK, _PAPER = "#a9794c", "#fff3c4", "#1a2332", "#f1f5fb"
_STAR = [
    round(value)
    for n, radius in enumerate([52, 22] * 5)
    for value in (50 + radius * sin(n * pi / 5), 56 - radius * cos(n * pi / 5))
]
# Each part has a shade, and is an oval (four numbers) or a polygon, in a square of side 100.
_CUBE = [("body", [4, 22, 96, 22, 96, 99, 4, 99]), ("light", [16, 6, 84, 6, 96, 22, 4, 22])]
_PARTS: dict[Shape, list[tuple[str, list[int]]]] = {
    "box": _CUBE,
    "block": _CUBE,
    "ball": [("body", [4, 7, 96, 99]), ("light", [24, 22, 48, 44])],
    "barrel": [
        ("body", [20, 12, 80, 12, 87, 55, 80, 99, 20, 99, 13, 55]),
        ("dark", [16, 34, 84, 34, 85, 42, 15, 42]),
        ("dark", [15, 70, 85, 70, 84, 78, 16, 78]),
        ("light", [20, 3, 80, 20]),
    ],
    "person": [
        ("dark", [34, 62, 66, 62, 70, 99, 55, 99, 50, 76, 45, 99, 30, 99]),
        ("body", [34, 30, 66, 30, 86, 60, 76, 66, 66, 51, 66, 68, 34, 68, 34, 51, 24, 66, 14, 60]),
        ("light", [35, 1, 65, 31]),
    ],
    "animal": [
        ("dark", [18, 65, 30, 65, 30, 99, 18, 99]),
        ("dark", [58, 65, 70, 65, 70, 99, 58, 99]),
        ("dark", [1, 28, 20, 50, 12, 58]),
        ("body", [8, 42, 78, 80]),
        ("dark", [66, 12, 80, 28, 65, 36]),
        ("light", [63, 24, 98, 56]),
    ],
    "rock": [
        ("body", [2, 99, 5, 52, 28, 12, 64, 6, 92, 42, 98, 99]),
        ("light", [5, 52, 28, 12, 64, 6, 48, 44]),
        ("dark", [92, 42, 98, 99, 62, 99, 66, 62]),
    ],
    "stones": [
        ("dark", [0, 62, 38, 99]),
        ("body", [62, 62, 99, 99]),
        ("light", [30, 64, 70, 99]),
        ("body", [14, 36, 52, 70]),
        ("dark", [48, 38, 86, 70]),
        ("light", [33, 14, 67, 44]),
    ],
    "tree": [
        (_WOOD, [41, 50, 59, 50, 63, 99, 37, 99]),
        ("dark", [2, 26, 56, 72]),
        ("body", [44, 26, 98, 72]),
        ("light", [22, 1, 78, 50]),
    ],
    "flame": [
        ("body", [30, 99, 10, 72, 20, 32, 34, 48, 52, 1, 68, 42, 80, 28, 90, 72, 70, 99]),
        (_GLOW, [41, 97, 33, 78, 50, 50, 67, 78, 59, 97]),
    ],
    "drop": [
        ("body", [50, 1, 76, 46, 83, 68, 75, 89, 50, 99, 25, 89, 17, 68, 24, 46]),
        ("light", [30, 58, 44, 80]),
    ],
    "cross": [
        ("body", [34, 4, 66, 4, 66, 99, 34, 99]),
        ("body", [3, 35, 97, 35, 97, 67, 3, 67]),
    ],
    "star": [("body", _STAR)],
    "flag": [(_WOOD, [14, 2, 23, 2, 23, 99, 14, 99]), ("body", [23, 4, 96, 30, 23, 58])],
}


def draw_shape(
    pen: ImageDraw.ImageDraw, shape: Shape, own: Shades, left: float, top: float, side: float
) -> None:
    for shade, numbers in _PARTS[shape]:
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        points = [(left + x * side / 100, top + y * side / 100) for x, y in pairs]
        draw = pen.ellipse if len(points) == 2 else pen.polygon
        draw(points, getattr(own, shade, shade), own.edge, max(round(side / 48), 1))


@lru_cache(maxsize=512)
def figure(shape: Shape, colour: Colour, badge: str, number: int | None) -> Figure:
    image = Image.new("RGBA", (_SIDE, _SIDE + _LABEL))
    pen, font, own = ImageDraw.Draw(image), ImageFont.load_default(_LABEL - 4), shades(colour)
    draw_shape(pen, shape, own, 0, _LABEL, _SIDE)
    middle = _SIDE / 2
    pen.text((middle, _LABEL + 0.52 * _SIDE), badge, own.ink, font, "mm", stroke_width=1)
    if number:
        half = 8 * len(str(number)) + 8
        pen.rounded_rectangle((middle - half, 0, middle + half, _LABEL - 3), 6, _PAPER)
        pen.text((middle, _LABEL / 2 - 1), str(number), _INK, font, "mm", stroke_width=1)
    return np.array(image)


@lru_cache(maxsize=1)
def door_figure() -> Figure:
    image = Image.new("RGBA", (48, 96), _WOOD)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 47, 95), None, "#5d3f24", 3)
    for top, bottom in (10, 42), (54, 86):
        pen.rectangle((10, top, 37, bottom), "#96683d", "#7b532f")
    pen.ellipse((38, 45, 43, 50), _GLOW)
    return np.array(image)
