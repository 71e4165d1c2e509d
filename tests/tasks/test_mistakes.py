import re

import pytest

from teamcollab.protocol import InputError
from teamcollab.world import build_scenario, draw_scene, load_scenario
from tests.tasks.test_doors_and_rooms import drawn
from tests.tasks.ward import ward

ROCK = "things: [{kind: crate, where: east}, {kind: rock, blocks: %s}]\nkinds.rock: %s"


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ("task: delivry", "task: none called 'delivry' is installed; did you mean 'delivery'?"),
        ("task: hazards", "kinds.crate: this task counts no points"),
        ("danger_probability: 0.5", "danger_probability: only hazards has this setting"),
        ("ordr: [crate]", "unknown key 'ordr': did you mean 'order'?"),
        ("kinds.crate.colour: mauve", "kinds.crate.colour: "),
        ("order: [mauve crate]", "order: no kind is called 'mauve crate'"),
        ("order: [crate, crate]", "order: it takes 2 of 'crate', and 'things' has 1"),
        ("random_order: 2", "random_order: 'things' has only 1"),
        ("kinds.crate.carry: medik", "kinds.crate.carry.by: no robot or ability is called 'medik'"),
        ("kinds.crate.carry: {robots: 3}", "kinds.crate.carry.robots: it takes 3"),
        ("kinds.crate.carry: {weight: 3}", "kinds.crate.carry.weight: it is 3"),
        ("kinds.crate.carry: {by: a, helped_by: medic}", "kinds.crate.carry.helped_by: nobody"),
        ("kinds.crate.carry: nobody", "kinds.crate.points: nobody can deliver it"),
        ("kinds.crate.points: 0", "kinds: nothing is worth anything"),
        ("kinds.crate.clear: {}", "unknown key 'clear': verbs belong under 'actions'"),
        ("kinds.crate.goes_to: bey", "kinds.crate.goes_to: no room or zone is called 'bey'"),
        ("kinds.crate.sort_of: crate", "kinds.crate.sort_of: that would make 'crate' a sort of"),
        ("kinds.crate.told_apart: {within: 1}", "kinds.crate.told_apart: say what it looks like"),
        ("kinds.crate.actions.rub: {becomes: crate, points: 1}", "earned again and again"),
        ("kinds.crate.actions.rub: {in: east}", "write a task in Python"),
        ("kinds.crate.actions.rub: {becomes: [a, b]}", "a thing becomes one kind"),
        (drawn("", "", "E: annex"), "'E' and 'e' are one character"),
        ("kinds.<b>: {}", "cannot be said on the radio"),
        ("kinds: {crate: {badge: X}, sack: {badge: X}}", "kinds.sack.badge: 'crate' has the same"),
        ("things: []", "things: there is nothing to deliver"),
        ("things: [{kind: crate, in: east}]", "unknown key 'in': write 'where'"),
        ("things: [{kind: crate, count: 600}, {kind: crate, count: 600}]", "999 is the most"),
        ("things: [{kind: crate, count: 200}]", "things.0: no place for object"),
        ("things: [{kind: crate, at: [4, 0]}]", "things.0.at: [4.0, 0.0] is in a doorway"),
        (f"things: [{'crate, ' * 201}]", "things: should have at most 200"),
        (f"events: [{'{at_s: 1, announce: a}, ' * 101}]", "events: should have at most 100"),
        (f"kinds: {{{''.join(f'k{n}: {{}}, ' for n in range(51))}}}", "kinds: should have at most"),
        (ROCK % ("east", "{}"), "things.1.blocks: nobody can clear or carry 'rock', so nobody"),
        (ROCK % ("any", "{}"), "could get to 'east'"),
        (ROCK % ("bay", "{}"), "things.1.blocks: 'bay' has no door"),
        (ROCK % ("east, count: 2", "{carry: a}"), "things.1.blocks: there are more obstacles"),
        (drawn("www+", "wwwd", "d: {open: false}"), "map.doors.0.opens_for: nothing opens"),
        (drawn("+..Z", ".+.Z"), "the door at row 4, column 6 needs a # at each end"),
        (drawn("", "", "q: lost"), "the legend has 'q', but it is drawn nowhere"),
        (drawn("", "").replace("e: east", "e: west"), "2 rooms, zones or doors are called 'west'"),
        ("profiles.Medic: {}", "profiles.MEDIC: use one of A, B, C"),
        ("profiles.B.name: medic", "profiles.B.name: 'medic' already means a robot"),
        ("view_radius: null\nprofiles.B.sight: 2", "profiles.B.sight: with no view_radius"),
        ("events: [{close: east}]", "events.0: give either at_s or when"),
        ("events: [{at_s: 1}]", "events.0: nothing happens"),
        ("events: [{at_s: 1, close: eest}]", "events.0.close: no door or room is called 'eest'"),
        ("events: [{when: {seen: cat}, open: any}]", "events.0.when.seen: no kind is called"),
        ("words: {dangerus: hot}", "did you mean 'dangerous'?"),
        ("words: {refusal.no_route: 'No {way}'}", "words.refusal.no_route: there is no gap {way}"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_scenario_that_cannot_be_finished_is_refused_with_its_key(changes, error):
    with pytest.raises(InputError, match=re.escape(error)):
        draw_scene(ward(changes), "0")


def test_an_obstacle_that_nobody_can_clear_is_allowed_where_it_shuts_no_work_away():
    assert len(draw_scene(ward(ROCK % ("west", "{}")), "0").objects) == 2


def test_obstacles_find_their_doors_on_every_seed():
    scenario = ward(ROCK % ("any}, {kind: rock, blocks: east", "{carry: a}"))
    for seed in range(10):
        doors = {start.door for start in draw_scene(scenario, str(seed)).objects}
        assert doors == {None, "east door", "west door"}


def test_a_file_may_be_based_on_a_shipped_scenario_and_changes_reach_its_sorts():
    scenario = build_scenario({"based_on": "Blocks", "kinds": {"block": {"carry": "A"}}})
    assert (scenario.name, scenario.kinds["red block"].carry.by) == ("custom", ("a",))
    assert scenario.map == load_scenario("blocks").map
    with pytest.raises(InputError, match="based_on: no shipped scenario is called '/etc/mine'"):
        build_scenario({"based_on": "/etc/mine"})
