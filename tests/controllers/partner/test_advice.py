"""What the partner tells a person to do fits the person's role."""

import pytest

from teamcollab import cnl
from teamcollab.protocol import Work
from tests.controllers.partner.table import Rescue, thing

PROFILES = {name: {"name": role} for name, role in zip("ABC", ("Ay", "Bee", "Cee"), strict=True)}


def farm(kind, place=(0, -2)):
    settings = {"profiles": PROFILES, "kinds": {"sheep": kind}, "view_radius": 6}
    table = Rescue(
        thing("sheep", place), team=["partner"] * 2, scenario="rescue-baseline", **settings
    )
    table.wait(8)
    return table


def job(by, helped_by):
    return {"actions": {"shear": {"by": by, "helped_by": helped_by, "seconds": 1, "points": 1}}}


def load(by, helped_by):
    return {"carry": {"by": by, "helped_by": helped_by}, "points": 1}


def told(table, text):
    table.say(text)
    before = len(table.heard())
    table.wait(5)
    return [(name, message) for name, message in table.heard()[before:] if message.to == "A"]


def test_a_person_who_needs_help_is_given_the_work_and_its_helper_comes():
    table = farm(job("A", "C"))
    answers = told(table, "what should I do")
    assert answers == [("C", cnl.Do("shear", 1, to="A")), ("C", cnl.OfferHelp(1, to="A"))]
    table.walk(*table.thing("sheep").position)
    table.until(lambda: table.apart("C") < 2, 20)
    table.do(Work(1))
    table.until(lambda: table.session.finished, 5)


@pytest.mark.parametrize("text", ["what should I do", "B, what should I do"])
def test_a_person_who_can_only_help_hears_from_the_one_who_needs_it(text):
    assert ("C", cnl.NeedHelpTo("shear", 1, to="A")) in told(farm(job("C", "A")), text)


def test_a_third_robot_names_the_carrier_to_help():
    assert ("B", cnl.HelpCarry("C", 1, to="A")) in told(farm(load("C", "A")), "B, what should I do")


def test_a_person_is_not_asked_for_help_that_only_another_can_give():
    table = Rescue(
        thing("sheep", (0, -2)),
        team=["partner", "idle"],
        scenario="rescue-baseline",
        profiles=PROFILES,
        kinds={"sheep": job("B", "C")},
    )
    table.until(lambda: table.heard(cnl.NeedHelpTo))
    assert [type(message) for _, message in told(table, "what should I do")] == [cnl.SenseRoom]
