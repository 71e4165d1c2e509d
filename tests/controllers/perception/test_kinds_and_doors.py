import re
from math import pi
from pathlib import Path
from typing import get_args

import numpy as np
import pytest

from teamcollab.controllers.perception import Camera, Cell, OccupancyMap, colours
from teamcollab.protocol import Drive, PickUp
from teamcollab.protocol.scenario.kinds import Colour, Shape
from tests.tasks.ward import EAST, EAST_DOOR, WARD, Ward

IN_THE_EAST = "things: [{kind: crate, at: [6, 0]}]\n"
PRIVATE = WARD.split("max_speed")[0].replace("e: east", "e: {room: east, private: true}")


def views(game, name="A"):
    """The map as a function of a point, and the picture."""
    scenario = game.world.scenario.public(())
    grid, camera = OccupancyMap(scenario), Camera(scenario, (160, 120))
    for each in grid, camera:
        each.update(game.logs[name])
    cells = grid.render(game.state(name))
    assert cells.max() <= grid.highest
    return lambda x, y: cells[grid.cell(x, y)], camera.render(game.state(name))


def facing_east(changes):
    game = Ward(changes).travel("B", -3, 2).travel("A", 2.5, 0)
    return game.do(A=Drive(0, 0, 0)).wait(5)


def reddish(image):
    red, green, blue = image.astype(int).transpose(2, 0, 1)
    return ((red > 2 * green) & (red > 2 * blue)).sum()


def test_zones_doors_and_obstacles_are_on_the_map_and_in_the_picture():
    rock = "kinds.rock: {shape: rock, colour: red, actions: {clear: {}}}\n"
    cell, image = views(facing_east(rock + "things: [crate, {kind: rock, blocks: east}]"))
    assert [cell(0, 0), cell(-4, 0), cell(4, 1)] == [Cell.ZONE, Cell.OPEN_DOOR, Cell.WALL]
    assert cell(*EAST_DOOR) == Cell.OBSTACLE + 1
    assert reddish(image) > 1000


def test_every_shape_looks_like_no_other_but_the_two_cubes():
    game = facing_east(IN_THE_EAST)
    scenario, images = game.world.scenario.public(()), set()
    for shape in get_args(Shape):
        kind = scenario.kinds["crate"].model_copy(update={"shape": shape, "colour": "red"})
        camera = Camera(scenario.model_copy(update={"kinds": {"crate": kind}}), (160, 120))
        camera.update(game.logs["A"])
        image = camera.render(game.state("A"))
        assert reddish(image) > 3
        images.add(image.tobytes())
    assert len(images) == len(get_args(Shape)) - 1


def test_a_kind_that_the_robot_cannot_tell_looks_like_its_sort():
    def seen(by, kind):
        hot = f"kinds.hot crate: {{sort_of: crate, colour: red, told_apart: {{by: {by}}}}}\n"
        return views(facing_east(hot + f"things: [{{kind: {kind}, at: [6, 0]}}]"))

    (cell, image), (told_cell, told_image) = seen("B", "hot crate"), seen("A", "hot crate")
    assert (cell(*EAST), told_cell(*EAST)) == (Cell.THING, Cell.THING + 1)
    assert np.array_equal(image, seen("B", "crate")[1])
    assert reddish(told_image) > 20


@pytest.mark.parametrize(
    "hiding",
    [
        PRIVATE,
        "events: [{at_s: 8, close: east}]",
        "profiles.A.sight: 2.5",
    ],
    ids=["private room", "closed door", "short sight"],
)
def test_a_thing_leaves_both_views_when_it_goes_out_of_sight(hiding):
    game = Ward(f"{IN_THE_EAST}kinds.crate.colour: red\n{hiding}").travel("B", -3, 2)
    cell, image = views(game.travel("A", 4.8, 0).do(A=Drive(0, 0, 0)).wait(5))
    assert (cell(*EAST), reddish(image) > 100) == (Cell.THING, True)
    cell, image = views(game.travel("A", 2.5, 0).do(A=Drive(0, 0, 0)).wait(160))
    assert (cell(*EAST), reddish(image)) == (Cell.UNSEEN, 0)
    assert cell(*EAST_DOOR) == (Cell.CLOSED_DOOR if "close" in hiding else Cell.OPEN_DOOR)


def test_a_load_keeps_its_look_in_the_hands_and_on_a_teammate():
    game = Ward("kinds.crate: {shape: star, colour: red}\nthings: [{kind: crate, at: [3, 0]}]")
    game.travel("B", -1, 0).visit("A", "crate").do(A=PickUp(1)).wait(2)
    game.do(A=Drive(0, 0, pi / 2), B=Drive(0, 0, 0)).wait(5)
    assert all(reddish(views(game, name)[1]) > 10 for name in "AB")


def test_the_kinds_colours_are_the_browsers():
    shades = (Path(__file__).parents[3] / "web/src/map/looks/colours.ts").read_text()
    for name in get_args(Colour):
        codes = re.findall(r"#\w+", re.search(rf"  {name}: {{(.*?)ink", shades)[1])
        assert tuple(codes) == colours.KIND_COLOURS[name][-len(codes) :]
