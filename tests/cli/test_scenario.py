from pathlib import Path

import pytest
from PIL import Image

from teamcollab.world import shipped

OFFICE = str(Path(__file__).parents[2] / "examples/office.yaml")
YARD = """\
map:
  drawing: |
    ###########
    #oo#......#
    #oo.......#
    #oo#......#
    ###########
robots: 1
objects: 2
goal_radius: 0.6
duration_s: 60
scripted_robots: {A: {position: [3, 1]}}
scripted_objects:
  1: {position: [-4, 1], dangerous: true, weight: 1}
  2: {position: [-4, -1], dangerous: false}
"""


@pytest.fixture(autouse=True)
def _yard(_in_a_users_folder):
    Path("yard.yaml").write_text(YARD)


def test_a_scenario_is_drawn_and_explained(teamcollab):
    checked = teamcollab("scenario check yard.yaml")
    assert (checked.code, checked.err) == (0, "")
    rows = [line[2:] for line in checked.out.splitlines() if line.endswith("#")]
    places = {mark: (r, c) for r, row in enumerate(rows) for c, mark in enumerate(row)}
    assert (len(rows), len(rows[0])) == (9, 41)
    assert [places[mark] for mark in "!*A1"] == [(2, 4), (6, 4), (2, 32), (4, 6)]
    assert "".join(row[12] for row in rows) == "###...###"
    assert rows[4][20] == ":"
    for sentence in ("Dangerous: 1.", "Fixed for A: position [3.0, 1.0].", "or after 60 s."):
        assert sentence in checked.out
    assert "Take care" not in checked.out


@pytest.mark.parametrize("name", sorted(set(shipped()) - {"large"}))
def test_a_shipped_scenario_gets_no_warning(teamcollab, name):
    checked = teamcollab(f"scenario check {name}")
    assert checked.code == 0
    assert "Take care" not in checked.out


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ("scripted_objects.1.weight=2", "scripted_objects.1.weight: the team's strength is 1"),
        ("duration_s=4", "duration_s: on 20 of 20 seeds, it is too short"),
        (
            "robots=2 --set scripted_objects.1.weight=2 --set strength_radius=0.3",
            "strength_radius: robots cannot get that close",
        ),
    ],
)
def test_what_no_team_could_finish_is_warned_of(teamcollab, changes, warning):
    checked = teamcollab(f"scenario check yard.yaml --set {changes}")
    assert checked.code == 0
    assert warning in checked.out.partition("Take care")[2]


def test_what_cannot_be_placed_is_refused_with_its_seed(teamcollab):
    refusal = teamcollab("scenario check yard.yaml --seed x --set robots=20").refusal()
    assert refusal.startswith("Error: yard.yaml, on seed x: robots: no place for robot")


def test_the_picture_is_saved_or_the_cause_is_named(teamcollab):
    assert teamcollab("scenario check yard.yaml --picture plan.PNG --set name=$^$").code == 0
    colours = {colour for _, colour in Image.open("plan.PNG").convert("RGB").getcolors(10**6)}
    assert (0xC0, 0x39, 0x2B) in colours
    assert ".png, .svg" in teamcollab("scenario check yard.yaml --picture plan.doc").refusal()
    assert "cannot write" in teamcollab("scenario check yard.yaml --picture no/plan.svg").refusal()


def test_a_team_plays_on_the_drawn_example_and_its_recording_verifies(teamcollab):
    words = "run --team bayes --json --record runs --set sensor_accuracy=[1,1] --scenario"
    (line,) = teamcollab(words, OFFICE).lines
    assert line["tqw"] == 1
    assert teamcollab("replay runs/office_bayes_0.jsonl --verify").code == 0
