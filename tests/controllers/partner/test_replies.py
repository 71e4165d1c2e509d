"""Every kind of message gets a sensible reaction, from `partner` and from those built on it."""

import pytest

from teamcollab import cnl
from teamcollab.controllers.registry import Registry
from teamcollab.controllers.teams import load_team
from teamcollab.session import Session
from tests.controllers.partner.table import GYM, KITCHEN, OFFICE, Rescue, thing

NEAR = (0, 0)
VICTIM = cnl.Found("critical victim", 1)


def table_with(*team, **settings):
    """Object 1 lies in view, and only A can carry it."""
    table = Rescue(thing("critical victim", NEAR), team=team or ["partner"], **settings)
    table.wait(0.6)
    return table


def has(said, wanted):
    """`wanted` is a message, whoever it is said to, or a kind of message."""
    if isinstance(wanted, type):
        return any(isinstance(each, wanted) for each in said)
    return any(vars(each) | {"to": None} == vars(wanted) for each in said)


REPLIES = [
    ("Where are you?", [cnl.Whereabouts]),
    ("What do you know about object 1?", [VICTIM, cnl.ObjectIn(1), cnl.Weight(1, 1)]),
    ("Where is a mild victim?", [cnl.NotSeen("mild victim")]),
    ("Who has object 1?", [cnl.Has(1)]),
    ("I am collecting object 1. Who has object 1?", [cnl.Has(1, "A")]),
    ("What is left?", [cnl.Remaining(1)]),
    ("How sure are you about object 1?", [cnl.Certainty("sure")]),
    ("How good is your sensor?", [cnl.Sensor("none")]),
    ("Say again?", [cnl.Sensor("none")]),
    ("Are you ready?", [cnl.Ready]),
    ("Good job", [cnl.Thanks]),
    ("Thanks", [cnl.NoWorries]),
    ("Sorry", [cnl.NoWorries]),
    ("We should hurry", [cnl.Yes]),
    ("Do you trust me?", [cnl.Trust("high"), cnl.TrustReason]),
    ("I am in the kitchen. I am stuck", [cnl.OnMyWay]),
]


@pytest.mark.parametrize("name", ["partner", "slow"])
def test_each_gets_its_reply(name):
    table = table_with(name)
    table.say("B, go to the gym")
    table.wait(20)
    for text, wanted in REPLIES:
        if name == "slow" and text == "Say again?":
            continue  # It has gone on to other things by the time that it is asked.
        said = table.ask(text, 1 if name == "partner" else 5)
        assert all(has(said, each) for each in wanted), (text, said)


def test_of_several_only_one_replies():
    table = table_with(*["partner"] * 3)
    table.say("Go to the goal")
    table.wait(3)
    for text, kind in [
        ("Who has object 1?", cnl.Has),
        ("Say again?", cnl.Has),
        ("How good is your sensor?", cnl.Sensor),
        ("Good job", cnl.Thanks),
        ("Go to the goal", cnl.Yes),
    ]:
        assert sum(isinstance(each, kind) for each in table.ask(text, 2.5)) == 1, text


def test_a_program_that_relays_also_answers_plain_questions(tmp_path):
    (path := tmp_path / "b.asl").write_text("!start. +!start <- relay(true).")
    table, registry = table_with(), Registry()
    seats = load_team(f"human,{path}", 2, registry)
    table.session = Session(table.session.world.scenario, "1", seats, registry=registry)
    for text, wanted in REPLIES:
        if "stuck" not in text:  # Whether to go is the program's choice.
            assert has(table.ask(text, 1), wanted[0]), text


def numbered(table, place):
    return next(t.number for t in table.session.world.things if t.position == place)


def test_a_slip_is_undone_and_what_was_meant_is_done():
    table = Rescue(thing("mild victim", NEAR), thing("mild victim", (2, 1)), thing("rock", "gym"))
    slip, meant = numbered(table, NEAR), numbered(table, (2, 1))
    table.say(f"Leave object {slip}")
    table.wait(0.3)
    table.say(f"I meant object {meant}")
    table.wait(25)
    assert (table.is_collected(slip), table.is_collected(meant)) == (True, False)


@pytest.mark.parametrize(("slip", "rooms"), [("Search the gym", {1}), ("The gym is clear", {4})])
def test_a_slip_about_a_room_is_undone(slip, rooms):
    table = Rescue(thing("critical victim", GYM), thing("critical victim", KITCHEN))
    table.say(slip)
    table.wait(0.5)
    table.say("I meant the kitchen")
    table.until(lambda: table.heard(cnl.Found), 90)
    assert {found.room for _, found in table.heard(cnl.Found)} == rooms


def test_it_puts_a_load_down_when_told_and_leaves_it_a_while():
    table = Rescue(thing("mild victim", OFFICE))
    table.say("The office has a mild victim")
    table.until(lambda: table.session.state("B").me.carrying)
    assert cnl.Yes(to="A") in table.ask("Put it down", 15)
    assert [(each.fell, each.collected) for each in table.unloads()] == [(False, False)]


def test_it_fetches_a_thing_from_the_room_that_it_is_said_to_be_in():
    table = Rescue(thing("mild victim", KITCHEN))
    table.say("Object 1 is in the kitchen. Collect object 1")
    table.until(lambda: table.session.finished, 25)


def test_it_repeats_the_news_that_a_refusal_shows_was_missed():
    table = Rescue(thing("tree", "library"), thing("critical victim", (3, 7.5)))
    tree, victim = table.thing("tree").number, table.thing("critical victim").number
    table.wait(45)
    refusal = f"I can't help with object {victim}: there is no way to get there"
    assert cnl.Did("clear", tree) in table.ask(refusal, 1)


def test_told_that_it_was_wrong_it_apologises_and_looks_again():
    table = table_with()
    table.say("B, go to the gym")
    table.wait(18)
    said = table.ask("You were wrong about object 1", 15)
    assert said[0] == cnl.Sorry(to="A")
    assert said.index(cnl.Status("sensing", 1)) < said.index(VICTIM)


@pytest.mark.parametrize("pace", ["full", "person"])
def test_a_question_asked_a_third_time_is_not_met_with_silence(pace):
    table = table_with({"controller": "partner", "options": {"pace": pace}})
    table.wait(3)
    answers = [table.ask("How good is your sensor?", 6) for _ in range(3)]
    assert [has(each, cnl.Sensor) for each in answers] == [True, True, False]
    assert [has(each, cnl.SameAnswer) for each in answers] == [False, False, True]


def test_why_is_about_what_it_has_just_asked_for():
    table = table_with()
    assert has(table.ask("What should I do?", 1), cnl.Collect(1))
    assert has(table.ask("Why?"), cnl.Reason("earns"))


def test_it_does_not_talk_of_finishing_while_a_teammate_has_the_rest_in_hand():
    table = table_with()
    table.say("I am collecting object 1")
    table.wait(25)
    assert not table.heard(cnl.AskFinish)
    table.until(lambda: table.heard(cnl.AskFinish), 120)


def test_it_does_not_deny_having_seen_a_kind_that_it_has_delivered():
    table = Rescue(thing("mild victim", NEAR), thing("critical victim", KITCHEN))
    table.say("B, get a mild victim")
    number = table.thing("mild victim").number
    table.until(lambda: table.is_collected(number))
    said = table.ask("Where is a mild victim?")
    assert has(said, cnl.Collected(number))
    assert not has(said, cnl.NotSeen)
