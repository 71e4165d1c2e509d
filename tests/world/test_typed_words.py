"""The words as typed: who gets them, and what they may lean on."""

import pytest

from teamcollab import cnl
from teamcollab.protocol import Heard, InputError, PickUp, Refused, Said, Say, read_action
from teamcollab.world.situation import situation_of
from tests.session.bench import run, start
from tests.world.yard import Game, yard

PAIR = [(0, 0), (0, -4)]
TRIO = [*PAIR, (4, 0)]
WORDS = "  1 is  DANGEROUS!"


@pytest.mark.parametrize(
    ("settings", "is_passed_on"),
    [
        ({"chat": "free"}, True),
        ({"chat": "free", "hearing": "one"}, True),
        ({}, False),
        ({"codec": "commlang"}, False),
    ],
)
@pytest.mark.parametrize("say", [Say(WORDS), Say("Object 1 is dangerous", typed="run 🙀")])
def test_the_speaker_keeps_its_words_and_only_free_chat_passes_them_on(settings, is_passed_on, say):
    game = Game(yard(PAIR, **settings)).do(A=say).wait(5)
    (said,), (heard,) = game.told("A", Said), game.told("B", Heard)
    assert (said.typed, heard.typed) == (say.words, say.words if is_passed_on else None)
    assert said.text == heard.text == "Object 1 is dangerous"
    assert heard.messages == (cnl.Claim(1, "dangerous"),)


@pytest.mark.parametrize(
    "say",
    [
        Say("1 is safe. " * 9),
        Say("99 is dangerous"),
        Say("Z, come here"),
        Say("Go to room 9"),
        Say("Object 99 is dangerous", typed="ninety-nine!"),
        Say("Object 1 is benign. " * 9, typed="fine, fine"),
        Say("purple monkey dishwasher"),
    ],
)
def test_free_chat_sends_words_that_can_have_no_meaning(say):
    game = Game(yard(PAIR, chat="free", utterance_characters=100)).do(A=say)
    (heard,) = game.told("B", Heard)
    assert (heard.typed, heard.text, heard.messages) == (say.words, say.words, ())


def test_free_chat_counts_the_typed_words_against_the_limit():
    game = Game(yard(PAIR, chat="free", utterance_characters=100)).do(A=Say("Yes", typed="y" * 101))
    assert [refusal.code for refusal in game.told("A", Refused)] == ["too_long"]


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("collect 99", "unknown_object", "There is no object 99."),
        ("Hello. Collect object 2", "unknown_object", "There is no object 2."),
        ("Go to room 9", "unknown_room", "There is no room 9."),
        ("z, come here", "unknown_robot", "There is no robot Z."),
        ("B, collect object 1 with C", "unknown_robot", "There is no robot C."),
    ],
)
def test_what_does_not_exist_is_refused_under_templates(text, code, message):
    game = Game(yard(PAIR)).do(A=Say(text))
    (refusal,) = game.told("A", Refused)
    assert (refusal.code, refusal.message, refusal.typed) == (code, message, text)
    assert not game.told("B", Heard)


def test_typed_words_are_checked_as_they_come_in():
    assert read_action({"type": "say", "text": "Yes", "typed": " "}) == Say("Yes")
    with pytest.raises(InputError, match="typed"):
        read_action({"type": "say", "text": "Yes", "typed": 7})


@pytest.mark.parametrize(
    ("objects", "more", "beside"),
    [
        ([(0.8, 0), (0, 1.6)], {}, 1),
        ([(0.8, 0), (0, 0.9)], {}, None),
        ([(2.5, 0)], {}, None),
        ([(1.5, 0)], {"walls": [(0.8, -1, 0.8, 1)]}, None),
        ([(1.5, 0)], {"view_radius": 1.2, "sensing_radius": 1}, None),
    ],
    ids=["nearest", "between two", "far", "behind a wall", "out of sight"],
)
def test_a_speaker_stands_by_one_thing_that_it_can_see_or_by_none(objects, more, beside):
    assert situation_of(Game(yard(PAIR, objects, **more)).world, "A").beside == beside


def test_a_speaker_knows_its_load_and_its_room():
    known = situation_of(Game(yard(PAIR, [(0.8, 0)])).lift("A", 1).world, "A")
    assert (known.carried, known.beside, known.room, known.centres) == (1, None, 1, ((0, 0),))


@pytest.mark.parametrize(
    ("speaker", "text", "mentioned"),
    [
        ("A", "Is object 2 dangerous?", 2),
        ("A", "2 weighs 3", 2),
        ("B", "A, sense object 2", 2),
        ("B", "I need help to carry object 2", 2),
        ("A", "Object 2 weighs 3", 1),
        ("B", "A, object 2 weighs 3", 1),
        ("B", "C, sense object 2", 1),
        ("B", "Object 2 is dangerous", 1),
        ("D", "A, sense object 2", 1),
    ],
)
def test_the_last_object_of_its_own_conversations_stays_in_mind(speaker, text, mentioned):
    game = Game(yard([*TRIO, (9, 9)], [(-9, -9), (-9, 9)])).do(A=Say("sense 1"))
    game.do(**{speaker: Say(text)})
    assert game.told(speaker, Said)[-1].messages
    assert situation_of(game.world, "A").mentioned == mentioned


def test_it_is_forgotten_after_half_a_minute():
    game = Game(yard(PAIR)).do(B=Say("1 is dangerous"))
    assert situation_of(game.wait(590).world, "A").mentioned == 1
    assert situation_of(game.wait(20).world, "A").mentioned is None


@pytest.mark.parametrize("write", [None, [].append], ids=["unrecorded", "recorded"])
def test_words_are_read_as_things_stood_when_the_tick_began(write, monkeypatch):
    def understand(text, situation=None):
        number = situation and situation.beside
        return cnl.Understanding((cnl.AskObject(number),) if number else ())

    monkeypatch.setattr(cnl.PLAIN, "understand", understand)
    session = start("human", scenario=yard([(0, 0)], [(0.8, 0)]), write=write)
    session.submit("A", PickUp(1))
    run(session, A=Say(f"what about yonder thing {bool(write)}"))
    assert [e.messages for e in session.logs["A"] if e.type == "said"] == [(cnl.AskObject(1),)]
