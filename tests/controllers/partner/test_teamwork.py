"""The partner shares the work with a person, and learns how far to trust them."""

from math import dist

import pytest

from teamcollab import cnl
from teamcollab.protocol import TICKS_PER_SECOND, Finish, GoTo, Heard
from tests.controllers.partner.table import GYM, KITCHEN, OFFICE, Rescue, thing
from tests.controllers.transcripts import Transcript

LIBRARY = (3, 7.5)
FAR_WORK = thing("critical victim", (9, -7.5))
BY_LETTER = {"kinds.critical victim.carry": "A", "kinds.tree.actions.clear.by": "B"}


def partner(**options):
    return [{"controller": "partner", "options": options}]


def first(table, kind):
    """The time at which such a message was first heard, and the utterance that had it."""
    table.until(lambda: table.heard(kind), 120)
    heard = (event for event in table.session.logs["A"] if isinstance(event, Heard))
    event = next(e for e in heard if any(isinstance(each, kind) for each in e.messages))
    return event.tick / TICKS_PER_SECOND, event.messages


def searched(table):
    return [done.room for _, done in table.heard(cnl.Done)]


def test_it_proposes_a_split_and_takes_back_an_ignored_share_after_asking():
    table = Rescue()
    transcript = Transcript(table.session)
    offered_at, offer = first(table, cnl.SplitUp)
    rooms = {each.room for each in offer if isinstance(each, cnl.SenseRoom)}
    assert 3 <= offered_at <= 15
    assert len(rooms) == 2
    assert isinstance(offer[-1], cnl.AskAgreement)
    asked_at, taken_at = first(table, cnl.CheckIn)[0], first(table, cnl.TakeOver)[0]
    assert asked_at + 10 < taken_at < offered_at + 45
    assert not rooms & {*searched(table)}
    assert not transcript.faults()


def test_it_takes_a_split_and_leaves_a_share_for_as_long_as_it_is_wanted():
    table = Rescue(thing("mild victim", LIBRARY), thing("mild victim", GYM))
    table.say("Let's split up. Search the gym. I am searching the library")
    first(table, cnl.CheckIn)
    assert (searched(table)[0], len(table.unloads("B"))) == (4, 1)
    table.ask("yes", 20)
    assert 3 not in searched(table)
    assert not table.heard(cnl.SenseRoom | cnl.TakeOver)
    table.until(lambda: len(table.heard(cnl.CheckIn)) == 2)
    table.say("no")
    table.until(lambda: table.session.finished, 30)


def test_it_goes_elsewhere_when_a_silent_person_makes_for_its_room():
    def first_room(walks):
        profiles = {"A": {"speed": 2.5}, "B": {"speed": 1}}
        table = Rescue(FAR_WORK, profiles=profiles, **BY_LETTER)
        table.do(GoTo(*(LIBRARY if walks else table.place("A")), around_robots=True))
        table.until(lambda: searched(table), 30)
        return searched(table)[0]

    assert first_room(walks=False) == 3
    assert first_room(walks=True) != 3


@pytest.mark.parametrize(("reply", "carries"), [("yes", True), ("no", False)])
def test_it_asks_about_a_victim_that_the_person_could_take_as_well(reply, carries):
    table = Rescue(thing("mild victim", OFFICE))
    table.say("Let's split up. Search the office")
    table.walk(9, 1)
    first(table, cnl.AskPermission)
    table.ask(reply, 12)
    assert bool(table.unloads("B")) == carries


def test_it_asks_before_it_votes_with_work_left_and_goes_on_if_told_to():
    table = Rescue(thing("critical victim", (0, 0)))
    table.do(Finish())
    assert cnl.Remaining(1) in first(table, cnl.AskFinish)[1]
    table.ask("no", 30)
    assert not table.session.finished
    table.until(lambda: table.session.finished, 45)


def test_one_that_leads_gives_the_next_order_when_the_last_is_done():
    table = Rescue(FAR_WORK, team=partner(initiative="leads"))
    _, orders = first(table, cnl.SenseRoom)
    assert not table.heard(cnl.AskAgreement)
    for order in (each for each in orders if isinstance(each, cnl.SenseRoom)):
        table.ask(f"Room {order.room} is clear", 0.5)
    said = table.ask("thanks", 10)
    assert any(isinstance(each, cnl.SenseRoom | cnl.Collect) and each.to == "A" for each in said)


def test_one_that_follows_waits_for_orders_but_not_for_long():
    table = Rescue(thing("mild victim", KITCHEN), FAR_WORK, team=partner(initiative="follows"))
    start = table.place("B")
    first(table, cnl.AskWork)
    table.wait(10)
    assert table.place("B") == start
    table.say("search the kitchen")
    first(table, cnl.AskPermission)
    table.say("yes")
    table.until(lambda: len(table.heard(cnl.AskWork)) == 2, 25)
    assert len(table.unloads("B")) == 1
    table.until(lambda: len(searched(table)) == 2, 40)


@pytest.mark.parametrize(
    ("options", "degree", "grounds"),
    [({}, "some", "proved_wrong"), ({"trust": 1}, "high", "fixed")],
)
def test_a_false_report_costs_trust_and_the_next_is_checked(options, degree, grounds):
    table = Rescue(
        thing("mild victim", LIBRARY), thing("mild victim", GYM), team=partner(**options)
    )
    table.say("The library is clear")
    table.ask("go to the library", 5)
    said = table.ask("Do you trust me?", 1)
    assert cnl.Trust(degree, to="A") in said
    assert cnl.TrustReason(grounds) in said
    table.ask("you can go", 0.5)
    table.say(". ".join(f"Room {room} is clear" for room in (1, 2, 4)))
    table.until(lambda: len(searched(table)) > 5, 90)
    if not options:
        table.until(lambda: 4 in searched(table), 40)
    assert (4 in searched(table)) == (not options)


@pytest.mark.parametrize(
    ("kind", "grounds"), [("mild", "proved_right"), ("critical", "proved_wrong")]
)
def test_a_find_that_is_told_by_kind_and_room_is_judged_too(kind, grounds):
    table = Rescue(thing("mild victim", LIBRARY), FAR_WORK)
    table.say(f"I found a {kind} victim in the library. Search the library")
    table.wait(38 if kind == "critical" else 4)
    assert cnl.TrustReason(grounds) in table.ask("Do you trust me?", 1)


def test_one_that_trusts_nobody_goes_to_see_what_is_said_to_be_collected():
    table = Rescue(thing("mild victim", (0, 0)), team=partner(trust=0.1, initiative="follows"))
    table.ask("go to the gym", 7)
    table.ask("Object 1 has been collected. You can go now", 0.5)
    table.say("You can go now")
    table.until(lambda: table.session.finished, 20)
    assert ("B", cnl.Status("sensing", 1)) in table.heard()


@pytest.mark.acceptance
def test_it_stops_waiting_for_someone_who_promises_and_never_comes():
    def is_at_the_rock():
        return dist(table.place("B"), (6, 0)) < 2

    def seconds_waited():
        calls = len(table.heard(cnl.NeedHelpTo))
        table.until(lambda: len(table.heard(cnl.NeedHelpTo)) > calls)
        table.ask("on my way", 1)
        start = table.session.tick
        table.until(is_at_the_rock, 10)
        table.until(lambda: not is_at_the_rock(), 120)
        return (table.session.tick - start) / TICKS_PER_SECOND

    things = thing("rock", "office"), thing("mild victim", OFFICE)
    table = Rescue(*things)
    table.do(GoTo(*KITCHEN))
    table.say("Let's split up. Search the office")
    assert seconds_waited() > 40
    assert cnl.TrustReason("broken") in table.ask("Do you trust me?", 1)
    assert seconds_waited() < 25


def test_a_carrier_says_whom_it_waits_for_and_lets_them_go_afterwards():
    table = Rescue(thing("mild victim", OFFICE), FAR_WORK, scenario="rescue-required")
    table.walk(11.5, 0)
    first(table, cnl.WaitingFor)
    assert table.session.state("B").me.carrying
    while not table.unloads():
        table.do(GoTo(*table.place("B")))
        table.wait(0.5)
    table.wait(1)
    assert ("B", cnl.Release(to="A")) in table.heard()


@pytest.mark.parametrize("seed", "12")
def test_one_of_several_answers_a_call_that_names_nothing(seed):
    table = Rescue(FAR_WORK, team=["partner"] * 3, seed=seed)
    table.wait(1)
    assert table.ask("help me", 4).count(cnl.Yes(to="A")) == 1
