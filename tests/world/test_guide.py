from teamcollab.world import load_scenario
from teamcollab.world.guide import Way, guide
from tests.tasks.ward import ward


def test_the_guide_says_who_can_do_what_in_rescue():
    told = guide(load_scenario("rescue"), "A")
    assert {name: kind.ways for name, kind in told.kinds.items()} == {
        "victim": (),
        "mild victim": (Way("carry", ("A", "B"), 0, (), is_faster_together=False),),
        "critical victim": (Way("carry", ("A",), 0, (), is_faster_together=False),),
        "rock": (Way("clear", ("A", "B"), 1, (), False, others_need=1, is_needed=True),),
        "stones": (Way("clear", ("A", "B"), 0, (), is_faster_together=True),),
        "tree": (Way("clear", ("B",), None, (), is_faster_together=False),),
    }
    assert (told.kinds["rock"].one, told.kinds["stones"].one) == ("a rock", "stones")
    assert (told.kinds["rock"].is_plural, told.kinds["stones"].is_plural) == (False, True)
    assert told.places["kitchen"] == "the kitchen"


def test_the_fewest_helpers_are_the_one_who_must_be_there_and_then_the_strongest():
    scenario = ward("""
    robots: 4
    profiles: {D: {strength: 3}}
    kinds: {crate: {carry: {weight: 5, helped_by: digging}}}
    """)
    [way] = guide(scenario, "A").kinds["crate"].ways
    assert (way.helpers, way.helped_by, way.able) == (2, ("B",), ("A", "C", "D"))


def test_a_robot_that_cannot_do_a_job_is_told_whether_it_must_help():
    scenario = ward("""
    robots: 3
    kinds: {crate: {actions: {pry: {by: digging, helped_by: medic}, tip: {by: digging, robots: 2}}}}
    """)
    told = {
        robot: [(way.helped_by, way.others_need, way.is_needed) for way in ways[:2]]
        for robot in "AC"
        for ways in [guide(scenario, robot).kinds["crate"].ways]
    }
    assert told == {"A": [((), 1, True), ((), 1, False)], "C": [(("A",), 1, False), ((), 1, False)]}
