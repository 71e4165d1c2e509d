import textwrap

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from teamcollab.physics import Floor
from teamcollab.protocol import InputError
from teamcollab.world import build_scenario, load_scenario

TWO_ROOMS = """\
#########
#o#...#o#
#o.....o#
#o#...#o#
#########
"""


def drawn(drawing, **more):
    return build_scenario({"map": {"drawing": drawing, **more}}).map


def walled(*rows):
    edge = "#" * (len(rows[0]) + 2)
    return "\n".join([edge, *(f"#{row}#" for row in rows), edge])


def test_a_drawing_is_the_map_that_could_have_been_written_out():
    written = {
        "width": 16,
        "height": 8,
        "walls": [[-4, 4, -4, 2], [4, 4, 4, 2], [-4, -2, -4, -4], [4, -2, 4, -4]],
        "rooms": [{"x": [-8, -4], "y": [-4, 4]}, {"x": [4, 8], "y": [-4, 4]}],
    }
    assert drawn(TWO_ROOMS, cell=2) == build_scenario({"map": written}).map


def test_slants_pillars_and_rooms_without_walls():
    plan = drawn(
        walled(".......", ".#...o.", "..#....", ".......", ".....#.", ".......", ".......")
    )
    assert plan.walls == ((-2, 2, -1, 1), (1.75, -1, 2.25, -1))
    assert [(room.x, room.y) for room in plan.rooms] == [((1.5, 2.5), (1.5, 2.5))]


@given(
    st.lists(st.text("#...", min_size=6, max_size=6), min_size=5, max_size=5),
    st.sampled_from([0.35, 1, 1.1, 10 / 3]),
)
def test_walls_stand_on_every_mark_and_never_between_two_floors(rows, cell):
    rows[2] = rows[2][:2] + "oo" + rows[2][4:]
    assume("#" in "".join(rows))
    plan = drawn(walled(*rows), cell=cell)
    floor, step = Floor(plan.width, plan.height, plan.walls), plan.width / 7
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}

    def place(row, column):
        return (column - 2.5) * step, (2 - row) * step

    for (row, column), mark in marks.items():
        assert floor.has_room(place(row, column), 0) == (mark != "#")
        for beside in (row + 1, column), (row, column + 1):
            if "#" not in (mark, marks.get(beside, "#")):
                assert floor.sees(place(row, column), place(*beside))
        across = row + 1, column + 1
        if marks.get((row + 1, column)) == marks.get((row, column + 1)) == "#":
            (x, y), (to_x, to_y) = place(row, column), place(*across)
            assert not floor.sees((x - 0.01, y + 0.02), (to_x + 0.02, to_y - 0.01))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.upper(),
        lambda text: text.replace(".", " "),
        lambda text: text.replace(".", "\N{NO-BREAK SPACE}"),
        lambda text: text.replace("\n", "  \n\n"),
    ],
)
def test_a_drawing_as_people_save_it_is_the_same_map(tmp_path, saved, caplog):
    path = tmp_path / "mine.yaml"
    path.write_bytes(saved("map:\n  drawing: |\n" + textwrap.indent(TWO_ROOMS, "    ")).encode())
    assert load_scenario(path).map == drawn(TWO_ROOMS)
    assert caplog.records == []


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        (TWO_ROOMS.replace("o", "0"), "row 2, column 2 is '0'; use # for a wall, the letter o"),
        (TWO_ROOMS.replace("#o.....o#", "#o....o#"), "row 3 has 8 characters, but row 1 has 9"),
        (TWO_ROOMS.replace("#o.....o#", ".o.....o#"), "row 3, column 1 is a gap in the outer wall"),
        (TWO_ROOMS.replace(".....", "..#.."), "row 3, column 5 is a wall, but the goal is there"),
        (TWO_ROOMS.replace(".....", "....#"), "the room at row 2, column 8 is walled in"),
        (TWO_ROOMS.replace(".....", "o...."), "the room at row 2, column 2 is no rectangle"),
        (TWO_ROOMS.replace("o", "."), "it has 0 rooms"),
        (walled("o" * 200), "it is 201 x 2 m"),
        (walled("o." * 99, "." * 198, "o." * 99), "it has 198 rooms"),
        (walled(*["." * 199, ".#" * 99 + "."] * 3, *["." * 199, *["o" * 199] * 9]), "297 straight"),
        (walled(*["o" * 250] * 250), "should have at most 50000 characters"),
        (None, "write 'drawing: |', with the lines indented below it"),
        (TWO_ROOMS.replace("\n", " "), "write 'drawing: |', with the lines indented below it"),
    ],
    ids=lambda value: "" if not value or "##" in value else value,
)
def test_a_wrong_drawing_is_refused_with_the_place_and_the_cause(drawing, cause):
    with pytest.raises(InputError) as refused:
        drawn(drawing)
    assert cause in str(refused.value)
    assert str(refused.value).startswith(("scenario: map: drawing: ", "scenario: map.drawing: "))


def test_a_drawing_replaces_the_map_in_force_and_is_not_mixed_with_it():
    changes = {"map.drawing": TWO_ROOMS, "map.cell": 2}
    assert load_scenario("pair", changes).map == drawn(TWO_ROOMS, cell=2)
    backwards = dict(reversed(changes.items()))
    assert load_scenario("paper", backwards).map == drawn(TWO_ROOMS, cell=2)
    with pytest.raises(InputError, match="unknown key 'width': a drawing gives the size"):
        load_scenario("pair", {"map.width": 30} | changes)


def test_other_changes_start_from_the_walls_and_rooms_of_a_drawing():
    settings = {"map": {"drawing": TWO_ROOMS, "cell": 2}}
    widened = drawn(TWO_ROOMS, cell=2).model_copy(update={"width": 30})
    assert build_scenario(settings, {"map.width": 30}).map == widened
    with pytest.raises(InputError, match="as a 'drawing', with its 'cell'"):
        build_scenario(settings, {"map.cell": 3})
