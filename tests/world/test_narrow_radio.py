import pytest

from teamcollab.protocol import Heard, InputError, Listen, Listening, Refused, Said, Say
from tests.world.yard import Game, yard

NARROW = {
    "codec": "commlang",
    "hearing": "one",
    "utterance_characters": 10,
    "utterances_per_second": 1,
}
HELLO = Say("hello")


def narrow(**settings):
    """A, B and C are in range of each other, and D of nobody."""
    return Game(yard([(0, 0), (1, 0), (0, 1), (9, 9)], **NARROW | settings))


def senders(game, name):
    return "".join(heard.sender for heard in game.told(name, Heard))


def test_english_goes_in_and_comes_out_and_the_code_is_what_counts():
    game = narrow().do(A=Say("b, 1 is at 3.3, -4. help!")).wait(18)
    assert not game.told("B", Heard)
    (heard,) = game.do().told("B", Heard)
    assert (heard.text, heard.air) == ("B, object 1 is at (3.3, -4.1). I need help", "-170Mlf")
    assert game.told("A", Said) == [Said(19, heard.text, heard.messages, ("B", "C"), heard.air)]
    assert (game.world.utterances, game.world.characters) == (1, 7)


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("1 is safe. 1 is safe. 1 is safe. 1 weighs 2", "too_long", "takes 12 characters"),
        ("2 is safe", "unknown_object", "There is no object 2"),
        ("Z, hello", "unknown_robot", "There is no robot Z"),
        ("lovely weather", "not_understood", "not a sentence"),
    ],
)
def test_what_the_air_cannot_carry_is_refused_and_costs_no_turn(text, code, cause):
    game = narrow()
    assert game.world.check(Say(text)).code == code
    (refusal,) = game.do(A=[Say(text), HELLO]).wait(19).told("A", Refused)
    assert refusal.code == code
    assert cause in refusal.message
    assert senders(game, "B") == "A"


@pytest.mark.parametrize("hearing", ["one", "all"])
def test_a_robot_is_on_the_air_once_a_second(hearing):
    game = narrow(hearing=hearing)
    for _ in range(60):
        game.do(A=HELLO)
    assert [heard.tick // 20 for heard in game.told("B", Heard)] == [0, 1, 2]
    assert {refusal.code for refusal in game.told("A", Refused)} == {"too_fast"}


def test_with_nobody_chosen_the_speaker_unheard_for_longest_is_heard():
    game = narrow()
    for speakers in ("B", "B", "BC", "BC", "BC"):
        game.do(**dict.fromkeys(speakers, HELLO)).wait(19)
    assert senders(game, "A") == "BBCBC"
    assert [said.heard_by for said in game.told("C", Said)] == [("A", "B"), ("B",), ("A", "B")]


def test_a_chosen_robot_is_the_only_one_heard_while_it_is_in_range():
    game = narrow().do(A=Listen("c"))
    assert game.told("A", Listening) == [Listening(0, "C")]
    game.do(B=HELLO, C=HELLO).wait(19).do(B=HELLO).wait(19)
    assert senders(game, "A") == "C"
    game.do(A=Listen("D"), B=HELLO, D=HELLO).wait(19)
    game.do(A=[Listen("C"), Listen(None)], B=HELLO).wait(19)
    assert senders(game, "A") == "CBB"
    assert not game.told("C", Listening)


@pytest.mark.parametrize(
    ("settings", "chosen", "code"),
    [
        ({}, "A", "unknown_robot"),
        ({}, "E", "unknown_robot"),
        ({"hearing": "all"}, "B", "hears_all"),
        ({"codec": "silent"}, "B", "radio_off"),
    ],
)
def test_a_choice_that_makes_no_sense_is_refused(settings, chosen, code):
    game = narrow(**settings).do(A=Listen(chosen))
    assert [refusal.code for refusal in game.told("A", Refused)] == [code]
    assert not game.told("A", Listening)


def test_a_silent_radio_carries_nothing():
    game = Game(yard([(0, 0), (1, 0)], codec="silent")).do(A=HELLO).wait(20)
    assert [refusal.code for refusal in game.told("A", Refused)] == ["radio_off"]
    assert (game.me("A").hearers, game.told("B", Heard), game.world.characters) == ((), [], 0)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"codec": "english"}, "English needs at least 100"), ({"chat": "free"}, "no code for free")],
)
def test_a_radio_that_could_not_carry_the_talk_is_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        narrow(**settings)
