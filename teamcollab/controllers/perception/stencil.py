"""The markings on a box: its number and any badge, in a frame."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

# Each digit is five rows of three dots, a row to an octal figure.
_DIGITS = ("75557", "26227", "71747", "71717", "55711", "74717", "74757", "71122", "75757", "75717")
_DOT = 3


@lru_cache(maxsize=2048)
def stencil(number: int, badge: str = "") -> NDArray[np.bool_]:
    """A square that is true where there is ink."""
    rows = ["0".join(f"{int(_DIGITS[int(d)][row]):03b}" for d in str(number)) for row in range(5)]
    dots = np.array([[dot == "1" for dot in row] for row in rows])
    side = max(dots.shape[1] + 4, 11)
    dots = np.pad(dots, [((side - extent) // 2,) for extent in dots.shape])
    ink = dots.repeat(_DOT, axis=0).repeat(_DOT, axis=1)
    if badge:
        below = Image.new("1", ink.shape)
        place = len(ink) / 2, len(ink) / 2 + 3 * _DOT
        ImageDraw.Draw(below).text(place, badge, 1, ImageFont.load_default(4 * _DOT), "mm")
        ink = np.roll(ink, -2 * _DOT, axis=0) | np.array(below)
    return np.pad(ink, 1, constant_values=True)
