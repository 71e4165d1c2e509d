import json
from dataclasses import dataclass

from teamcollab.protocol.hazards import SceneObject
from teamcollab.recording.records import SceneRecord
from teamcollab.recording.stored_fields import to_line
from teamcollab.world import Scenario, load_scenario
from tests.session.bench import start


def test_a_field_that_a_class_gains_is_not_stored():
    @dataclass(frozen=True, slots=True)
    class Coloured(SceneObject):
        colour: str = "red"

    plain, coloured = (kind(1, 2.0, 3.0, True, 4) for kind in (SceneObject, Coloured))
    assert to_line(SceneRecord(0, (), (coloured,))) == to_line(SceneRecord(0, (), (plain,)))


def test_a_new_setting_is_stored_only_where_it_is_used():
    class Foggy(Scenario):
        fog: float = 0

    def stored(scenario):
        lines = []
        start("human", *["idle"] * 4, scenario=scenario, write=lines.append)
        return json.loads(lines[0])["scenario"]

    quick = load_scenario("quick")
    assert stored(Foggy(**dict(quick))) == stored(quick)
    assert stored(Foggy(**dict(quick), fog=0.5)) == stored(quick) | {"fog": 0.5}
