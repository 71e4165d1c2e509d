"""What is typed at a person's pace: promptly, in order, and only while it is true."""

from random import Random

import pytest

from teamcollab import cnl
from teamcollab.controllers.partner.conduct.pace.keyboard import Keyboard
from teamcollab.protocol import Heard, ObjectSeen
from teamcollab.protocol.codecs import language_for
from teamcollab.world import load_scenario
from tests.controllers.partner.conduct.bench import Bench

BLOCKED, CALL = cnl.Blocked(3, "rock", 9), cnl.NeedHelpTo("clear", 9)
SEARCHING = cnl.Status("sensing", room=4)


def typed(*steps):
    """Each step is something thought of or an event, half a second after the last."""
    keyboard = Keyboard("B", language_for(load_scenario("rescue")), 2.5, Random(1))
    lines = []
    for tick in range(600):
        step = steps[tick // 10] if tick % 10 == 0 and tick // 10 < len(steps) else None
        if isinstance(step, Heard | ObjectSeen):
            keyboard.see(step, tick)
        elif step:
            keyboard.add((step,), tick)
        lines += keyboard.lines(tick, ("A",))
    return [message for line in lines for message in line]


def from_a(message):
    return Heard(0, "A", "", (message,))


def test_news_and_talk_keep_the_order_in_which_they_happened():
    story = [cnl.Did("clear", 2), cnl.Done(room=1), cnl.Found("mild victim", 5, 2), BLOCKED, CALL]
    assert typed(*story) == story
    assert typed(*story[:-1]) == story[:-1]


def test_every_thing_in_a_line_gets_its_place():
    places = [cnl.Location(5, 1, 1), cnl.Location(6, 2, 2)]
    finds = [cnl.Found("mild victim", 5, 2), cnl.Found("mild victim", 6, 2)]
    assert typed(finds[0], places[0], finds[1], places[1], SEARCHING)[:4] == places + finds


def test_an_answer_goes_ahead_of_other_talk():
    here = cnl.Whereabouts(4)
    assert typed(CALL, from_a(cnl.AskWhereabouts()), here) == [here, CALL]


@pytest.mark.parametrize(
    ("stale", "cause"),
    [
        (SEARCHING, cnl.Done(room=4)),
        (SEARCHING, cnl.WillDo("clear", 9)),
        (CALL, cnl.CancelHelp(9)),
        (CALL, ObjectSeen(0, 9, 0, 0, "gone")),
        (cnl.NeedSomeone("carry", 5), ObjectSeen(0, 5, 0, 0, "carried", "A")),
        (cnl.TakeOver(4, to="A"), from_a(SEARCHING)),
    ],
)
def test_what_is_overtaken_goes_unsaid(stale, cause):
    assert stale in typed(stale)
    assert stale not in typed(stale, cause)


def test_questions_are_answered_within_five_seconds_amid_its_work():
    bench = Bench("rescue", {"pace": "person"})
    bench.wait(6)
    asked = [("where are you?", cnl.Whereabouts), ("what is left?", cnl.Remaining)]
    for question, kind in asked * 3:
        before = len(bench.heard(kind))
        bench.say(question)
        bench.wait(5)
        assert len(bench.heard(kind)) > before, bench.chat()
        bench.wait(4)


@pytest.mark.parametrize("seed", "12")
def test_two_partners_propose_one_split(seed):
    bench = Bench("blocks", {"pace": "person"}, robots=3, seed=seed)
    bench.wait(15)
    assert len([order for _, order in bench.heard(cnl.SenseRoom) if order.to == "A"]) == 1


def test_one_of_two_partners_checks_in():
    bench = Bench("blocks", {"pace": "person"}, robots=3)
    bench.until(lambda: bench.heard(cnl.TakeOver))
    assert len(bench.heard(cnl.CheckIn)) == 1
