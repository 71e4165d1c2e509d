"""What a scenario's author is warned of, and its near neighbours that are let be."""

import pytest

from teamcollab.world import load_scenario, shipped
from teamcollab.world.cautions import cautions
from tests.tasks.installing import fires_installed
from tests.tasks.ward import ward

ROCK = "kinds.rock: {actions: {clear: {}}}"
TWO_KINDS = "kinds.sack: {carry: anyone}, kinds.crate.points: 0, out_of_order: lost"
EAST = "{x: [4, 8], y: [-3, 3], name: east, admits: 1}"
SMALL_ROOM = f"map.rooms: [{EAST}], things: crate"
CLOSING = "{at_s: 9, close: west}"


def warnings(changes):
    return cautions(ward(f"{{{changes}}}"))


@pytest.mark.parametrize(
    ("wrong", "warning", "right"),
    [
        (
            ROCK,
            "kinds.rock: there is never one",
            "kinds.rock: {}, kinds.crate: {deadline_s: 99, expires_into: rock}",
        ),
        (
            "kinds.crate.carry: medic",
            "profiles.B: it can neither carry, work nor help",
            "kinds.crate.carry: {by: medic, together_speed: 1}",
        ),
        (
            "kinds.crate.actions.smash: {}",
            "kinds.crate.actions.smash: it removes the thing",
            "kinds.crate.actions.smash: {points: 1}",
        ),
        (
            "events: [{at_s: 590, after_s: 10, announce: Hi}]",
            "events.0.at_s: it is not due before 600 s",
            "events: [{at_s: 599, announce: Hi}]",
        ),
        (
            "events: [{when: {delivered: crate, count: 2}, appear: crate}]",
            "events.0.when.count: it takes 2 of 'crate', of 1 in all",
            "events: [{when: {seen: crate, count: 2}, name: x}, {at_s: 1, appear: crate}]",
        ),
        (
            "events: [{when: {worked_on: crate}, name: x}]",
            "events.0.when.worked_on: nobody can work on 'crate'",
            "events: [{when: {picked_up: crate, by: medic}, name: x}]",
        ),
        (
            "events: [{when: {expired: crate}, name: x}]",
            "events.0.when.expired: 'crate' has no deadline_s",
            "events: [{when: {expired: crate}, name: x}, {at_s: 99, expire: crate}]",
        ),
        (
            "events: [{when: {entered: west, by: medic, count: 2}, name: x}]",
            "events.0.when.count: it takes 2 robots",
            "events: [{when: {entered: west, count: 2}, name: x}]",
        ),
        (
            f"events: [{CLOSING}, {{at_s: 5, open: west}}], profiles.A.starts_in: west",
            "events.0.close: nothing opens 'west door' again, so nobody can then get to things.0",
            f"events: [{CLOSING}, {{at_s: 15, open: west}}, {{at_s: 9, close: east}}]",
        ),
        (
            "kinds.rock: {}, events: [{at_s: 1, appear: {kind: rock, blocks: west}}]",
            "events.0.appear.0.blocks: nobody can clear or carry 'rock'",
            f"{ROCK}, events: [{{at_s: 1, appear: {{kind: rock, blocks: west}}}}]",
        ),
        (
            f"{SMALL_ROOM}, kinds.crate.carry: {{weight: 2}}",
            "kinds.crate.carry: it takes 2 robots, and 'east' admits 1",
            f"{SMALL_ROOM}, kinds.crate.carry: {{weight: 2}}, profiles.A.strength: 2",
        ),
        (
            "kinds.crate.deadline_s: 2, max_speed: 1",
            "kinds.crate.deadline_s: one at [-7.0, 2.0] takes at least",
            "kinds.crate.deadline_s: 20, max_speed: 1",
        ),
        ("duration_s: 5, max_speed: 1", "duration_s: the work takes at least", "duration_s: 5"),
        (
            f"{TWO_KINDS}, things: [crate, sack, sack], order: [sack, crate]",
            "order: it takes every 'crate' there is",
            f"{TWO_KINDS}, things: [crate, crate, sack, sack], order: [sack, crate]",
        ),
        (
            f"{TWO_KINDS}, things: [crate, sack, sack], random_order: 2",
            "random_order: it can take every 'crate' there is",
            f"{TWO_KINDS}, things: [crate, crate, sack, sack], random_order: 2",
        ),
        (
            "map.doors: [{name: hatch, span: [4, 0, 4, 0.5]}]",
            "map.doors.0: 'hatch' is 0.5 m wide",
            "map.doors: [{name: hatch, span: [4, 0, 4, 0.9]}]",
        ),
    ],
)
def test_a_likely_mistake_is_warned_of_by_its_key(wrong, warning, right):
    (found,) = warnings(wrong)
    assert found.startswith(warning)
    assert warnings(right) == []


def test_no_shipped_scenario_is_warned_of_nor_a_kind_that_a_users_task_makes(tmp_path):
    with fires_installed(tmp_path):
        assert "fires" in shipped()
        assert [each for name in shipped() for each in cautions(load_scenario(name))] == []
