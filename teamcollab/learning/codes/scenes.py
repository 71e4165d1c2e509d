"""Layouts of objects to learn and to try a code on, and what a code does with them."""

from dataclasses import dataclass
from math import ceil

from teamcollab.physics import Point
from teamcollab.world import draw_scene
from teamcollab.world.setup.learned_code import LearnedCode
from teamcollab.world.setup.scenario import Scenario

Layout = dict[int, Point]
_MOST_LAYOUTS = 1000


def draw_layouts(scenario: Scenario, purpose: str, objects: int) -> list[Layout]:
    """About so many objects in all. Each purpose has seeds that no numbered session shares."""
    count = min(ceil(objects / scenario.objects), _MOST_LAYOUTS)
    scenes = (draw_scene(scenario, f"{purpose}-{index}") for index in range(count))
    return [{box.object: (box.x, box.y) for box in scene.objects} for scene in scenes]


@dataclass(frozen=True, slots=True)
class Reference:
    place: Point
    symbol: int
    understood: bool


def refer_to_all(code: LearnedCode, layouts: list[Layout]) -> list[Reference]:
    """Name each object to a hearer who sees the same layout."""
    references = []
    for layout in layouts:
        for number, place in layout.items():
            symbol = code.name(place, (at for other, at in layout.items() if other != number))
            references.append(Reference(place, symbol, code.resolve(symbol, layout) == number))
    return references
