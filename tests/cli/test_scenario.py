from pathlib import Path

import pytest
from PIL import Image

from teamcollab.protocol.words.catalogue import usual_sentences, usual_terms
from teamcollab.world import load_scenario, shipped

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


MINE = """\
task: delivery
map:
  drawing: |
    #############
    #aaa#...#bbb#
    #aaa+ZZZGbbb#
    #aaa#ZZZ#bbb#
    #############
  legend: {Z: {zone: lift}, a: {room: shaft, admits: 1}, b: vault, G: {open: false, opens_for: key}}
profiles: {A: {name: Digger, abilities: key, speed: 0.5}, B: {radio: 0}}
kinds:
  lump: {shape: rock}
  ore: {sort_of: lump, colour: yellow, told_apart: {by: b, within: 2}, carry: key, points: 5}
  rubble: {shape: stones, actions: {clear: {robots: 2, seconds: 9}}, deadline_s: 400}
things: [{kind: ore, count: 2, where: vault}, {kind: rubble, blocks: shaft}]
events:
  - {when: {delivered: ore}, after_s: 5, appear: ore, announce: "More!\\e[2J"}
  - {at_s: 900, close: shaft}
words: {object: find}
"""


def test_any_scenario_is_explained_drawn_and_warned_of(teamcollab):
    Path("mine.yaml").write_text(MINE)
    checked = teamcollab("scenario check mine.yaml --picture plan.svg")
    text = " ".join(checked.out.split())
    for sentence in (
        "At most 1 robot at a time may be in the shaft.",
        "Doors that start closed, and open for A (Digger): vault door.",
        "A is called Digger, has the ability key and drives at 0.5 m/s. B cannot speak.",
        "Only B can tell it from any other lump, from within 2 m.",
        "Only A (Digger) can carry it. It goes to the lift, for 5 points.",
        "Anyone can clear it, with 1 helper. That takes 9 s. It is then gone. After 400 s it is",
        "vault: 2 x ore. shaft door: rubble.",
        "5 s after the first ore has been delivered: add 1 x ore, dealt among all rooms;",
        "The most points that a team can earn is 10, or 15 if every event is set off.",
        "Take care events.1.at_s: ",
    ):
        assert sentence in text
    assert not any(word in checked.out for word in ("anger", "ensor", "\x1b"))
    drawn = "".join(line for line in checked.out.splitlines() if line.endswith("#"))
    assert {"r", "o", "="} <= set(drawn)
    assert "ore (O), appears later" in Path("plan.svg").read_text()


def test_the_words_are_listed_as_a_scenario_would_take_them(teamcollab):
    Path("mine.yaml").write_text(MINE)
    found = teamcollab("scenario words mine.yaml --find UNKNOWN_OBJECT").out
    assert 'refusal.unknown_object: "There is no find {object}."' in found
    assert "refusal.no_route" not in found
    lines = teamcollab("scenario words").out.splitlines()
    assert 'dangerous: "dangerous"' in lines
    Path("all.yaml").write_text("\n  ".join(["words:", *lines]), "utf-8")
    assert load_scenario("all.yaml").words.keys() == {*usual_terms(), *usual_sentences()}
    assert "no term or sentence has" in teamcollab("scenario words --find zzz").refusal()
