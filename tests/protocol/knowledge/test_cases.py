"""`web/src/common/knowledge.test.ts` runs the same cases.

Each gives robot A's events on `paper`, and what A then knows. A `look` lists the objects in view.
"""

import json
from pathlib import Path

import pytest

from teamcollab.protocol.knowledge import SeatKnowledge
from teamcollab.protocol.wire import read_event
from teamcollab.world import load_scenario

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())


def summary(known, number):
    evidence, truth = known.evidence, known.revealed.get(number)
    readings = evidence.readings(number).items()
    facts = {
        "status": known.status.get(number),
        "place": list(known.resting.get(number, ())),
        "robot": known.carrier(number),
        "reported": number in known.reported,
        "weight": evidence.weight(number),
        "readings": {source: [each.verdict, each.confidence] for source, each in readings},
        "claims": evidence.claims(number),
        "percent": evidence.percent(number),
        "truth": {True: "dangerous", False: "benign"}.get(truth),
    }
    return {name: value for name, value in facts.items() if value}


def known_after(steps, view_radius):
    scenario = load_scenario("paper", {"view_radius": view_radius})
    known = SeatKnowledge("A", scenario.public(team=()))
    for step in steps:
        if step["type"] == "look":
            known.look(step["objects"])
        else:
            known.take(read_event(step | {"text": ""} if step["type"] == "heard" else step))
    return {str(number): facts for number in range(1, 30) if (facts := summary(known, number))}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_what_a_seat_knows(case):
    assert known_after(case["steps"], case["view_radius"]) == case["known"]
