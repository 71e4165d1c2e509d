from teamcollab.controllers.perception import Cell, OccupancyMap
from teamcollab.protocol import ObjectSeen
from tests.world.yard import Game, yard

SIGNS = dict(zip(Cell, "?.#orC@z_+tb", strict=True))
SMALL = {"width": 8, "height": 6, "walls": [(1, 0, 1, 3)], "rooms": [{"x": (-4, 4), "y": (-3, 3)}]}


def game_with(**settings):
    robots, objects = [(-0.4, 1.2), (3, 1), (-2, -1)], [(3, 2), (-2, 2), (-2.8, -1), (0, -2)]
    return Game(yard(robots, objects, map=SMALL, goal_radius=1, **settings))


def drawn(game, events=None):
    grid = OccupancyMap(game.world.scenario.public(()))
    grid.update(game.logs["A"] if events is None else events)
    return ["".join(SIGNS[cell] for cell in row) for row in grid.render(game.state("A"))]


def test_the_map_shows_walls_objects_robots_and_carriers_with_north_up():
    assert drawn(game_with().lift("C", 3)) == [
        "#########",
        "#.o..#.o#",
        "#...@#.r#",
        "#....#..#",
        "#.C.....#",
        "#...o...#",
        "#########",
    ]


def test_a_limited_view_leaves_the_far_and_the_hidden_unseen():
    assert drawn(game_with(view_radius=3)) == [
        "#########",
        "#.o..#??#",
        "#...@#??#",
        "#....#??#",
        "#?r...??#",
        "#???????#",
        "#########",
    ]


def test_an_object_leaves_the_map_with_the_view_of_it():
    game = game_with(view_radius=3).travel("A", 2, -2)
    assert any(seen.object == 2 for seen in game.told("A", ObjectSeen))
    assert drawn(game)[1] == "#????#??#"


def test_a_collected_object_frees_its_cell():
    game = game_with().travel("C", 0, -2).lift("C", 4).travel("C", 0, -0.7).lower("C")
    assert drawn(game.travel("C", 3, -2))[4:6] == ["#o......#", "#......r#"]


def test_a_load_is_not_shown_twice_while_its_event_is_on_the_way():
    game = game_with()
    before = list(game.logs["A"])
    assert drawn(game.lift("C", 3), before) == drawn(game)


def test_cells_and_points_convert_both_ways():
    grid = OccupancyMap(game_with().world.scenario.public(()))
    assert grid.cell(2.6, -1.4) == (4, 7)
    assert grid.centre(4, 7) == (3, -1)
