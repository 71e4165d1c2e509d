"""The whole floor from above, with the truth: dangerous objects are red."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from teamcollab.controllers.perception import colours
from teamcollab.physics import Point
from teamcollab.physics.floor import WALL_RADIUS
from teamcollab.world import World

_LONGER_SIDE = 640
_DANGEROUS = (255, 107, 107)


def draw_top_view(world: World) -> NDArray[np.uint8]:
    rules = world.scenario
    scale = _LONGER_SIDE / max(rules.map.width, rules.map.height)
    # Video encoders want even sides.
    width, height = (2 * round(side * scale / 2) for side in (rules.map.width, rules.map.height))
    image = Image.new("RGB", (width, height), _ink(colours.HALL_FLOOR))
    pen, font = (
        ImageDraw.Draw(image),
        ImageFont.load_default(max(rules.object_size * scale * 0.7, 8)),
    )

    def at(x: float, y: float) -> Point:
        return width / 2 + x * scale, height / 2 - y * scale

    def around(x: float, y: float, radius: float) -> tuple[Point, Point]:
        return at(x - radius, y + radius), at(x + radius, y - radius)

    for number, room in enumerate(rules.map.rooms, 1):
        corners = at(room.x[0], room.y[1]), at(room.x[1], room.y[0])
        pen.rectangle(corners, _ink(colours.room_colour(number, 0.25, 0.28)))
    pen.ellipse(around(0, 0, rules.goal_radius), _ink(colours.GOAL), _ink(colours.GOAL_RIM))
    floor = world.ground.floor
    for x1, y1, x2, y2 in (*floor.outer_walls, *floor.walls):
        thickness = max(round(2 * WALL_RADIUS * scale), 1)
        pen.line((at(x1, y1), at(x2, y2)), _ink(colours.HALL_TRIM), thickness)
    for box in world.things:
        x, y = box.place
        y += rules.object_size if box.status == "carried" else 0
        colour = _DANGEROUS if box.start.dangerous else _ink(colours.BOX)
        is_solid = box.status != "collected"
        pen.rectangle(around(x, y, rules.object_size / 2), colour if is_solid else None, colour)
        pen.text(at(x, y), str(box.number), _ink(colours.DARK) if is_solid else colour, font, "mm")
    for robot in world.robots:
        colour = _ink(colours.robot_colour(robot.name))
        pen.ellipse(around(*robot.position, rules.robot_radius), colour)
        pen.text(at(*robot.position), robot.name, _ink(colours.DARK), font, "mm")
    return np.array(image)


def _ink(colour: colours.Floats) -> tuple[int, int, int]:
    red, green, blue = map(int, colour)
    return red, green, blue
