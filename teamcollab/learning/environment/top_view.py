"""The whole floor from above, with the truth about every thing."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from teamcollab.controllers.perception import colours
from teamcollab.controllers.perception.figures import draw_shape
from teamcollab.learning.features import Features
from teamcollab.physics import Point
from teamcollab.physics.floor import WALL_RADIUS
from teamcollab.world import World

_LONGER_SIDE = 640
_CLOSED_DOOR = "#a9794c"
_FIGURE_SCALE = 1.5


def draw_top_view(world: World, features: Features) -> NDArray[np.uint8]:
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
    for zone in rules.map.zones:
        fill = colours.GOAL if zone.name == rules.goal else colours.ZONE
        corners = at(zone.x[0], zone.y[1]), at(zone.x[1], zone.y[0])
        pen.rectangle(corners, _ink(fill), _ink(colours.GOAL_RIM))
    if rules.goal is None:
        pen.ellipse(around(0, 0, rules.goal_radius), _ink(colours.GOAL), _ink(colours.GOAL_RIM))
    floor, thickness = world.ground.floor, max(round(2 * WALL_RADIUS * scale), 1)
    for x1, y1, x2, y2 in (*floor.outer_walls, *floor.walls):
        pen.line((at(x1, y1), at(x2, y2)), _ink(colours.HALL_TRIM), thickness)
    for doorway in world.ground.doorways.values():
        ends = at(*doorway.door.span[:2]), at(*doorway.door.span[2:])
        pen.line(ends, _CLOSED_DOOR, 1 if doorway.is_open else 2 * thickness)
    for box in world.things:
        if box.status == "gone":
            continue
        x, y = box.place
        y += rules.object_size if box.status == "carried" else 0
        colour, is_solid = features.true_colour(box) or _ink(colours.BOX), box.status != "collected"
        if box.kind:
            kind, half = rules.kinds[box.kind], rules.object_size * _FIGURE_SCALE / 2
            shades = colours.shades(kind.colour)
            colour = _ink(colours.rgb(shades.body))
            if is_solid:
                draw_shape(pen, kind.shape, shades, *at(x - half, y + half), 2 * half * scale)
                pen.text(at(x + half, y), str(box.number), _ink(colours.BOX), font, "lm")
                continue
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
