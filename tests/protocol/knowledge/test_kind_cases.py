"""Cases for things that have kinds, which the pages' knowledge must also pass.

Each gives robot A's events on `rescue`, and what A then knows of the objects and of the rooms.
"""

import json
from pathlib import Path

import pytest

from teamcollab import cnl
from teamcollab.protocol.knowledge import SeatKnowledge
from teamcollab.protocol.wire import read_event
from teamcollab.world import load_scenario

CASES = json.loads(Path(__file__).with_name("kind_cases.json").read_text())


def summary(known, number):
    facts = {
        "status": known.status.get(number),
        "place": list(known.resting.get(number, ())),
        "reported": number in known.reported,
        "kind": known.kinds.get(number),
        "room": known.hearsay.rooms.get(number),
        "door": known.blocking.get(number),
    }
    return {name: value for name, value in facts.items() if value}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_what_a_seat_knows(case):
    known = SeatKnowledge("A", load_scenario("rescue").public(team=()))
    for step in case["steps"]:
        if step["type"] == "look":
            known.look(step["objects"])
        else:
            known.take(read_event(step | {"text": ""} if step["type"] == "heard" else step))
    assert {str(n): facts for n in range(1, 99) if (facts := summary(known, n))} == case["known"]
    rooms = {
        "tips": [list(tip) for tip in known.hearsay.tips],
        "blocked": {str(room): kind for room, kind in known.hearsay.blocked.items()},
        "searched": sorted(known.hearsay.searched),
    }
    assert {name: value for name, value in rooms.items() if value} == case["rooms"]


def test_a_job_that_is_reported_changes_the_kind_once():
    kinds = {"critical victim": {"actions": {"treat": {"becomes": "mild victim"}}}}
    known = SeatKnowledge("A", load_scenario("rescue", {"kinds": kinds}).public(team=()))
    for message in cnl.Found("critical victim", 3), cnl.Did("treat", 3), cnl.Did("treat", 3):
        known.hear("B", message, 0)
    assert (known.kinds, known.status) == ({3: "mild victim"}, {})
