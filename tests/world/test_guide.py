from teamcollab.world import load_scenario
from teamcollab.world.guide import Way, guide
from tests.tasks.ward import ward


def test_the_guide_says_who_can_do_what_in_rescue():
    told = guide(load_scenario("rescue"), "A")
    assert {name: kind.ways for name, kind in told.kinds.items()} == {
        "victim": (),
        "mild victim": (Way("carry", ("A", "B"), 0, (), is_faster_together=False),),
        "critical victim": (Way("carry", ("A",), 0, (), is_faster_together=False),),
        "rock": (Way("clear", ("A", "B"), 1, (), is_faster_together=False),),
        "stones": (Way("clear", ("A", "B"), 0, (), is_faster_together=True),),
        "tree": (Way("clear", ("B",), None, (), is_faster_together=False),),
    }
    assert (told.kinds["rock"].one, told.kinds["stones"].one) == ("a rock", "stones")
    assert told.places["kitchen"] == "the kitchen"


def test_the_fewest_helpers_are_the_one_who_must_be_there_and_then_the_strongest():
    scenario = ward("""
    robots: 4
    profiles: {D: {strength: 3}}
    kinds: {crate: {carry: {weight: 5, helped_by: digging}}}
    """)
    [way] = guide(scenario, "A").kinds["crate"].ways
    assert (way.helpers, way.helped_by, way.able) == (2, ("B",), ("A", "C", "D"))
