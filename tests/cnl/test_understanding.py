import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teamcollab import cnl
from teamcollab.cnl.training.examples import FOLDER, read
from teamcollab.cnl.training.training import train
from teamcollab.cnl.understanding.utterances import MAX_LOOSE_WORDS, Reader
from tests.cnl.scoring import outcome
from tests.cnl.strategies import seeded
from tests.cnl.vocabularies import RESCUE

PAPER = cnl.Situation(
    centres=((-7, 7), (7, 7), (7, -7), (-7, -7)), robots=tuple("ABCDE"), last_object=20
)
HELD_OUT = [each for path in Path(__file__).parent.glob("held_out/*.tsv") for each in read(path)]


def meaning(text, **situation):
    return cnl.encode(cnl.understand(text, replace(PAPER, **situation)).messages)


def offered(text, **situation):
    found = cnl.understand(text, replace(PAPER, **situation))
    return [message for each in (found.messages, *found.suggestions) for message in each]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("get 2 guys", "I need 2 more robots to help"),
        ("no 3 is safe", "Object 3 is benign"),
        ("12 is dangerous and weighs 3", "Object 12 is dangerous. Object 12 weighs 3"),
        ("Good job! Where are you?", "Good job. Where are you?"),
        ("um so 4 is safe lol :)", "Object 4 is benign"),
        ("4 dangerous \N{GRIMACING FACE}", "Object 4 is dangerous"),
        ("wat should i do", "What should I do?"),
        ("hi evryone", "Hello"),
        ("heeelp", "I need help"),
        ("16 is nto safe", "Object 16 is dangerous"),
        ("5 is safe, 6 too", "Object 5 is benign. Object 6 is benign"),
        ("5 is safe but 6 isnt", "Object 5 is benign. Object 6 is dangerous"),
        ("3 is anything but safe", "Object 3 is dangerous"),
        ("12s in room 3", "Object 12 is in room 3"),
        ("c and d grab 9", "C, collect object 9 with D"),
        ("b take room 3, c 4", "B, sense room 3. C, sense room 4"),
        ("im in the bottom left room", "I am in room 4"),
        ("go to the north-east corner", "Go to room 2"),
        (
            "let's split up, you take the top left room and I take room 2",
            "Let's split up. Sense room 1. I am sensing room 2",
        ),
    ],
)
def test_words_are_understood_as_people_type_them(typed, meant):
    assert meaning(typed) == meant


@pytest.mark.parametrize("source", ["selected", "carried", "beside", "mentioned"])
@pytest.mark.parametrize("typed", ["this one is safe", "it is safe", "thats safe"])
def test_a_pronoun_is_the_object_in_mind(typed, source):
    assert meaning(typed, **{source: 6}) == "Object 6 is benign"


def test_an_object_in_the_words_outranks_the_situation():
    assert meaning("4 is safe, leave it", selected=6) == "Object 4 is benign. Leave object 4"
    assert meaning("4 is safe. leave it", selected=6) == "Object 4 is benign. Leave object 4"


def test_this_is_what_is_at_hand_before_what_was_mentioned():
    assert meaning("this one is safe", beside=6, mentioned=4) == "Object 6 is benign"


def test_two_objects_in_mind_are_asked_about():
    found = cnl.understand("leave this one", cnl.Situation(selected=4, carried=6))
    assert found == cnl.Understanding((), ((cnl.LeaveObject(4),), (cnl.LeaveObject(6),)))


def test_no_object_in_mind_is_said_to_be_the_trouble():
    assert cnl.understand("grab it") == cnl.Understanding(needs_object=True)
    assert not cnl.understand("i like it here in spain").needs_object


@pytest.mark.parametrize("saying", ["got it", "on it", "copy that"])
def test_a_saying_points_at_nothing(saying):
    assert meaning(saying, selected=6) == "Yes"


def test_a_canonical_sentence_means_the_same_in_any_situation():
    for message in (cnl.OnMyWay(), cnl.SetDown(), cnl.Dropped(), cnl.NeedHelp()):
        assert cnl.understand(cnl.render(message), cnl.Situation(selected=6)).messages == (message,)


def test_this_room_is_where_the_speaker_stands():
    assert meaning("this room is clear", room=3) == "Room 3 is clear"
    assert meaning("this room is clear") == ""


def test_a_place_that_fits_two_rooms_names_neither():
    assert offered("go to the top room") == []


@pytest.mark.parametrize(
    ("typed", "absent"),
    [
        ("99 is dangerous", ("object", 99)),
        ("Object 21 weighs 2", ("object", 21)),
        ("um go to room 9", ("room", 9)),
        ("z follow me", ("robot", "Z")),
        ("b collect 4 with f", ("robot", "F")),
    ],
)
def test_what_does_not_exist_is_named(typed, absent):
    assert cnl.understand(typed, PAPER) == cnl.Understanding(absent=absent)


@pytest.mark.parametrize(
    ("typed", "opposite"),
    [
        ("i wont take 4", cnl.Status("collecting", 4)),
        ("im not going to room 2", cnl.Status("sensing", room=2)),
        ("room 2 isnt clear", cnl.RoomClear(2)),
        ("dont put it down", cnl.SetDown()),
        ("bad job", cnl.Praise()),
        ("there are some left", cnl.Remaining()),
        ("all but 3 are safe", cnl.Claim(3, "benign")),
        ("i doubt 3 is safe", cnl.Claim(3, "benign")),
        ("3 is usafe", cnl.Claim(3, "benign")),
        ("3 was dangerous but now safe", cnl.Claim(3, "dangerous")),
        ("i suck", cnl.Stuck()),
    ],
)
def test_nothing_offered_turns_the_words_round(typed, opposite):
    assert opposite not in offered(typed)


OPENINGS = st.sampled_from(["", "no", "no,", "um", "i think", "wait", "sorry", "b", "zzz", "ok so"])
CLOSINGS = st.sampled_from(["", "lol", "i think", "btw", "need help", "and weighs 3", "idk", "zzz"])
VERDICTS = {"dangerous": "dangerous", "dangrous": "dangerous", "unsafe": "dangerous"}
VERDICTS |= {"safe": "benign", "saef": "benign", "harmless": "benign", "fine": "benign"}
LINKS = {"is": 0, "": 0, "looks": 0, "is probably": 0, "is not": 1, "isnt": 1, "doesnt look": 1}


@seeded(300)
@given(OPENINGS, st.sampled_from(list(LINKS)), st.sampled_from(list(VERDICTS)), CLOSINGS)
def test_nothing_offered_reverses_a_verdict_or_moves_it(opening, link, word, closing):
    is_dangerous = (VERDICTS[word] == "dangerous") != LINKS[link]
    for message in offered(f"{opening} 12 {link} {word} {closing}"):
        assert not isinstance(message, cnl.Belief | cnl.Reading)
        if isinstance(message, cnl.Claim):
            assert (message.object, message.verdict == "dangerous") == (12, is_dangerous)


TWO_NUMBERS = [
    "need {n} more for {object}",
    "{object} needs {n} guys",
    "{object} weighs {n}",
    "{object} is dangerous, weight {n}",
    "get {n} people to {object}",
    "{n} more ppl on box {object} pls",
]


@seeded(150)
@given(OPENINGS, st.sampled_from(TWO_NUMBERS), st.permutations([2, 3, 4]))
def test_nothing_offered_swaps_two_numbers(opening, layout, numbers):
    number, n, _ = numbers
    for message in offered(f"{opening} {layout.format(object=number, n=n)}"):
        values = vars(message)
        assert values.get("object") in (None, number)
        assert {values.get("count"), values.get("weight")} <= {None, n}


def test_a_task_without_danger_makes_nothing_of_it():
    assert RESCUE.understand("7 is dangerous") == cnl.Understanding()


def test_only_so_many_words_are_read_loosely():
    assert meaning("um " * (MAX_LOOSE_WORDS - 3) + "4 is safe") == "Object 4 is benign"
    assert meaning("um " * MAX_LOOSE_WORDS + "4 is safe") == ""
    assert len(cnl.decode("4 is safe. " * MAX_LOOSE_WORDS)) == MAX_LOOSE_WORDS


def check_held_out(understand):
    """The figures of docs/understanding.md."""
    outcomes = [(each, outcome(each, understand(each))) for each in HELD_OUT]
    sayable = Counter(result for each, result in outcomes if () not in each.meanings)
    assert sayable["right"] >= 0.8 * sayable.total() > 500
    assert sayable["right"] + sayable["suggested"] >= 0.95 * sayable.total()
    assert sayable["misread"] < 0.01 * sayable.total()
    small_talk = [result for each, result in outcomes if each.category == "small_talk"]
    assert len(small_talk) > 100
    assert "misread" not in small_talk


def test_held_out_chat_is_understood():
    check_held_out(lambda each: each.language.understand(each.text, each.situation))


def test_few_held_out_lines_are_among_the_examples():
    def words(example):
        return tuple(re.findall(r"\w+", example.text.lower()))

    learned = {words(each) for path in FOLDER.glob("*.tsv") for each in read(path)}
    # Independent writers still both write "ok" and "one sec".
    assert sum(words(each) in learned for each in HELD_OUT) < len(HELD_OUT) / 4


@pytest.mark.acceptance
def test_the_examples_give_a_model_as_good_as_the_shipped_one():
    model = train([each for path in sorted(FOLDER.glob("*.tsv")) for each in read(path)])
    readers = {each.language: Reader(each.language, model) for each in HELD_OUT}
    check_held_out(lambda each: readers[each.language].understand(each.text, each.situation))


@pytest.mark.parametrize(
    ("row", "error"),
    [("hi\tHello", "line 1: a row has three columns"), ("hi\tHi\tack", "'Hi' is not canonical")],
)
def test_a_faulty_example_is_named(tmp_path, row, error):
    (path := tmp_path / "paper-mine.tsv").write_text(row)
    with pytest.raises(ValueError, match=error):
        list(read(path))
