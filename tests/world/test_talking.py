import pytest

from teamcollab.cnl import Claim
from teamcollab.protocol import Drive, Heard, Refused, Said, Say
from tests.world.yard import Game, yard

ROBOTS = [(0, 0), (5, 0), (0, 5.01)]


def test_an_utterance_passes_through_walls_to_the_edge_of_range_and_no_further():
    game = Game(yard(ROBOTS, walls=[(2, -3, 2, 3)]))
    assert game.me("A").hearers == ("B",)
    before = list(game.logs["C"])
    game.do(A=Say("1 is DANGEROUS!"))
    text, messages = "Object 1 is dangerous", (Claim(object=1, verdict="dangerous"),)
    assert game.told("A", Said) == [Said(0, text, messages, ("B",))]
    assert game.told("B", Heard) == [Heard(0, "A", text, messages)]
    assert game.logs["C"] == before


def test_range_is_judged_before_anyone_moves_in_that_tick():
    game = Game(yard(ROBOTS)).do(A=Say("hello"), B=Drive(1, 0), C=Drive(0, -1))
    assert game.do(A=Say("hello")).told("A", Said)[0].heard_by == ("B",)
    assert game.told("A", Said)[1].heard_by == ("C",)


def test_a_radio_may_be_unlimited():
    game = Game(yard([(-9, 9), (9, -9)], communication_radius=None)).do(A=Say("hello"))
    assert game.told("B", Heard)


@pytest.mark.parametrize(("chat", "text"), [("templates", "lovely weather"), ("free", " \n")])
def test_text_that_is_not_allowed_reaches_nobody(chat, text):
    game = Game(yard(ROBOTS, chat=chat)).do(A=Say(text))
    assert [refusal.code for refusal in game.told("A", Refused)] == ["not_understood"]
    assert (game.told("B", Heard), game.world.utterances) == ([], 0)


def test_free_chat_sends_other_text_as_it_is_and_sentences_as_messages():
    game = Game(yard(ROBOTS, chat="free")).do(A=[Say("<b>lovely</b> weather"), Say("hi")])
    plain, sentence = game.told("B", Heard)
    assert (plain.text, plain.messages) == ("<b>lovely</b> weather", ())
    assert sentence.messages


@pytest.mark.parametrize(("chat", "text"), [("free", "x" * 101), ("templates", "1 is safe. " * 9)])
def test_a_long_utterance_is_refused(chat, text):
    game = Game(yard(ROBOTS, chat=chat, utterance_characters=100)).do(A=Say(text))
    assert [refusal.code for refusal in game.told("A", Refused)] == ["too_long"]


def test_a_robot_speaks_at_most_five_times_in_any_second():
    game = Game(yard(ROBOTS))
    for _ in range(30):
        game.do(A=Say("hello"))
    assert [heard.tick for heard in game.told("B", Heard)] == [*range(5), *range(20, 25)]
    assert {refusal.code for refusal in game.told("A", Refused)} == {"too_fast"}
    assert game.do(B=Say("hello")).told("A", Heard)
