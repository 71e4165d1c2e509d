import re
from colorsys import rgb_to_hsv
from math import atan2, pi
from pathlib import Path
from random import Random

import numpy as np
import pytest

from teamcollab.controllers.perception import Camera, colours
from teamcollab.protocol import Drive
from teamcollab.world import build_scenario, load_scenario
from tests.world.yard import Game, antics, yard


def picture(game, size=(320, 240)):
    camera = Camera(game.world.scenario.public(()), size)
    camera.update(game.logs["A"])
    return camera.render(game.state("A"))


def looking_east(robots=(), objects=(), walls=(), **settings):
    """A's picture from the origin. Object 1 is always behind it."""
    return picture(Game(yard([(0, 0), *robots], [(-9, -9), *objects], walls, **settings)))


def changed(one, other):
    return (one != other).any(axis=2)


def hue(pixel):
    return 360 * rgb_to_hsv(*map(float, pixel))[0]


def test_a_box_is_where_perspective_puts_it():
    image = looking_east(objects=[(2.2, -1)]).astype(int)
    rows, columns = np.nonzero((image - looking_east()).max(axis=2) > 30)
    # At 160 pixels to the metre one metre away, with the eye 0.9 m up and the horizon at row 80.
    assert (columns.min(), columns.max()) == pytest.approx((160 + 128 / 2.4, 160 + 192 / 2), abs=4)
    assert (rows.min(), rows.max()) == pytest.approx((80 + 80 / 2.4, 80 + 144 / 2), abs=4)


def test_boxes_bear_their_numbers():
    second, third = [(1.5, 0), (-8, 0)], [(-8, 0), (1.5, 0)]
    assert 20 < changed(looking_east(objects=second), looking_east(objects=third)).sum() < 400


def test_a_wall_hides_all_that_is_behind_it_and_nothing_before_it():
    wall = [(3, -2, 3, 2)]
    bare = looking_east(walls=wall)
    assert not changed(bare, looking_east([(3.36, 1)], [(3.31, 0)], wall)).any()
    assert changed(bare, looking_east([], [(2.69, 0)], wall)).sum() > 400


def test_a_box_half_behind_a_wall_is_half_seen():
    wall = [(3, 0.1, 3, 2)]
    seen = changed(looking_east(walls=wall), looking_east([], [(4, 0)], wall))
    assert seen[:, 160:].any()
    assert not seen[:, :160].any()


def test_the_nearer_of_two_things_hides_the_farther():
    robot, box = (110, 160), (130, 160)
    both = looking_east([(2, 0)], [(2.6, 0)])
    assert (both[box] == looking_east([(2, 0)])[box]).all()
    both = looking_east([(2.6, 0)], [(2, 0)])
    assert (both[box] == looking_east([], [(2, 0)])[box]).all()
    assert (both[robot] == looking_east([(2.6, 0)])[robot]).all()


def test_robots_wear_their_colours_and_show_which_way_they_face():
    game = Game(yard([(0, 0), (2, 1), (2, -1)]))
    image = picture(game)
    assert hue(image[135, 80]) == pytest.approx(hue(colours.robot_colour("B")), abs=4)
    assert hue(image[135, 240]) == pytest.approx(hue(colours.robot_colour("C")), abs=4)
    assert changed(image, picture(game.do(B=Drive(0, 0, heading=pi)))).sum() > 50


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_each_room_has_its_hue_on_floor_and_walls(number):
    x, y = load_scenario("paper").map.rooms[number - 1].centre
    settings = {"robots": 1, "objects": 1, "scripted_objects.1.position": (0, 9)}
    game = Game(load_scenario("paper", {**settings, "scripted_robots.A.position": (x, y)}))
    image = picture(game.do(A=Drive(0, 0, heading=atan2(y, x))))
    for pixel in (image[80, 100], image[200, 160]):
        assert hue(pixel) == pytest.approx(colours.ROOM_HUES[number - 1], abs=6)


def test_the_goal_has_a_bright_rim_at_its_radius():
    assert looking_east()[90:, 160].sum(axis=1).argmax() + 90 == pytest.approx(80 + 144 / 3, abs=1)


def test_a_load_rides_on_its_carrier_and_ones_own_shows_even_against_a_wall():
    game = Game(yard([(0, 0), (3, 0)], [(-0.8, 0), (3.8, 0)], [(-1, 0.38, 0.5, 0.38)]))
    before = picture(game)
    assert changed(before, picture(game.lift("B", 2)))[75:85, 155:165].all()
    before = picture(game.do(A=Drive(0, 0, heading=pi / 2)))
    assert changed(before, picture(game.lift("A", 1)))[200:, 145:175].all()


def test_a_limited_view_shows_nothing_beyond_it_even_if_seen_before():
    game = Game(yard([(4, 0), (6, 1)], [(6, 0)], view_radius=3)).travel("A", 0, 0)
    never_saw = Game(yard([(4, 0)], view_radius=3)).travel("A", 0, 0)
    east = Drive(0, 0, heading=0)
    assert not changed(picture(game.do(A=east)), picture(never_saw.do(A=east))).any()


@pytest.mark.parametrize("size", [(16, 16), (33, 101), (1920, 16)])
@pytest.mark.parametrize("bodies", [{}, {"robot_radius": 0.15, "object_size": 2, "reach": 2}])
def test_any_pose_renders_a_fresh_image_at_any_size_without_a_warning(size, bodies):
    scenario = build_scenario({"objects": 4, "max_speed": 4, "pick_up_s": 0}, bodies)
    game, rng = Game(scenario), Random(0)
    camera = Camera(scenario.public(()), size)
    images = []
    for _ in range(15):
        for _ in range(20):
            game.do(**antics(game.world, rng))
        camera.update(game.logs["A"])
        images.append(camera.render(game.state("A")))
    assert {(image.shape, image.dtype.name) for image in images} == {((*size[::-1], 3), "uint8")}
    assert len({image.tobytes() for image in images}) > 5


def test_the_colours_are_the_browsers():
    palette = (Path(__file__).parents[3] / "web/src/map/palette.ts").read_text()
    robots, hues = (
        re.search(rf"{name} = \[(.*?)\]", palette, re.DOTALL)[1]
        for name in ("ROBOT_COLOURS", "ROOM_HUES")
    )
    assert tuple(re.findall(r"#\w+", robots)) == colours.ROBOT_COLOURS
    assert tuple(map(int, re.findall(r"\d+", hues))) == colours.ROOM_HUES
