import random

import pytest

from teamcollab import cnl
from tests.cnl.strategies import FORMS


@pytest.mark.parametrize(
    ("typed", "best"),
    [
        ("I ned 2 more robts to help cary objet 7", "I need 2 more robots to help carry object 7"),
        ("hlep", "I need help"),
        ("a folow me", "A, follow me"),
        ("thnaks b", "B, thanks"),
        ("7 is dang", "Object 7 is dangerous"),
        ("7 is not dangrous", "Object 7 is benign"),
        ("7 is nto safe", "Object 7 is dangerous"),
        ("7 is dangerus?", "What do you know about object 7?"),
        ("7 is not dangerous?", "What do you know about object 7?"),
        ("dnt collect 7", "Leave object 7"),
        ("i cnat help with 7", "I can't help with object 7"),
        ("i dont ned help with 7", "I no longer need help with object 7"),
        ("b colect 7 with c and d", "B, collect object 7 with C and D"),
        ("tell b to collect 7", "B, collect object 7"),
        ("7 is heavy need 2 more", "I need 2 more robots to help carry object 7"),
        ("7 and 8 are dangrous", "Object 7 is dangerous. Object 8 is dangerous"),
        ("7 is dangerous need help", "Object 7 is dangerous. I need help to carry object 7"),
        ("7 is not dangerous, leave it", "Object 7 is benign. Leave object 7"),
        ("hi. 7 is saef. folow me", "Hello. Object 7 is benign. Follow me"),
        ("7 is safe", "Object 7 is benign"),
        ("box 7 is bad", "Object 7 is dangerous"),
        ("7 isn't bad", "Object 7 is benign"),
        ("7 is not ok", "Object 7 is dangerous"),
        ("7 is mine", "I am collecting object 7"),
        ("should I pick up 7?", "What do you know about object 7?"),
        ("all safe in room 1", "Room 1 is clear"),
        ("B needs help with 7", "Help B carry object 7"),
        ("I'll follow you", "Yes"),
        ("don't go", "Please wait"),
    ],
)
def test_the_first_suggestion_is_what_was_meant(typed, best):
    assert cnl.suggest(typed)[0] == best


@pytest.mark.parametrize(
    ("typed", "both"),
    [
        ("help 2", {"I need 2 more robots to help", "I need help to carry object 2"}),
        ("are we done?", {"Let's finish the mission", "What are you doing?"}),
        (
            "I'm 80% sure 7 is safe",
            {"I sensed object 7 as benign (80% sure)", "Object 7 is 20% likely to be dangerous"},
        ),
        ("go to 2", {"Go to room 2", "Sense object 2"}),
        ("collect 7 with C, B", {"Collect object 7 with C and B", "B, collect object 7 with C"}),
    ],
)
def test_text_with_two_meanings_is_offered_both(typed, both):
    assert set(cnl.suggest(typed, limit=2)) == both


@pytest.mark.parametrize(
    ("typed", "opposite"),
    [
        ("don't leave 7", "Leave object 7"),
        ("don't wait", "Please wait"),
        ("do not come here", "Come here"),
        ("7 is not collected", "Object 7 has been collected"),
        ("7 is unharmful", "Object 7 is dangerous"),
        ("7 != safe", "Object 7 is benign"),
        ("7 isnnt safe", "Object 7 is benign"),
        ("not done", "Done"),
        ("7 not 8", "Object 7 is dangerous"),
        ("i can not collect 7", "Collect object 7"),
    ],
)
def test_no_suggestion_loses_a_not(typed, opposite):
    assert not any(opposite in each for each in cnl.suggest(typed, limit=50))


def test_swapping_two_letters_in_any_sentence_still_finds_it():
    chance = random.Random(0)
    for form in FORMS:
        sentence = form.write(next(form.samples()))
        word = max(sentence.split(), key=lambda each: sum(map(str.isalpha, each)))
        if len(word) > 4 and word.isalpha():
            at = chance.choice([at for at in range(1, len(word) - 1) if word[at] != word[at + 1]])
            typed = sentence.replace(word, word[:at] + word[at + 1] + word[at] + word[at + 2 :])
            assert sentence in cnl.suggest(typed, limit=2), typed


@pytest.mark.parametrize(
    "typed", ["this one is dangerous", "i found a dangerous one", "pick this up", "leave it"]
)
def test_a_number_comes_from_the_person_or_their_selection(typed):
    assert not any(character.isdigit() for each in cnl.suggest(typed) for character in each)
    assert any("bject 4" in each for each in cnl.suggest(typed, object=4))


@pytest.mark.parametrize("typed", ["leave room 2", "help in room 2", "room 2 is dangerous"])
def test_a_rooms_number_is_offered_as_nothing_else(typed):
    assert all("room 2" in each.lower() or "2" not in each for each in cnl.suggest(typed, limit=50))


def test_a_typed_number_outranks_the_selection():
    assert cnl.suggest("colect 7", object=4)[0] == "Collect object 7"
    assert cnl.complete("collect 7", object=4)[0] == "Collect object 7"


@pytest.mark.parametrize("typed", ["", "asdfgh", "i like pizza", "1000 is safe"])
def test_nothing_is_suggested_when_nothing_is_near(typed):
    assert cnl.suggest(typed) == []


@pytest.mark.parametrize("offer", [cnl.suggest, cnl.complete])
def test_an_impossible_selection_is_an_error(offer):
    with pytest.raises(ValueError, match="from 1 to 999, not 0"):
        offer("help", object=0)


@pytest.mark.parametrize(
    ("typed", "best"),
    [
        ("", ["I need help", "Object "]),
        ("B, ", ["B, I need help", "B, object "]),
        (
            "I need 2",
            ["I need 2 more robots to help", "I need 2 more robots to help carry object "],
        ),
        ("need help w", ["I need help to carry object "]),
        ("7 is ", ["Object 7 is dangerous", "Object 7 is benign"]),
        ("7 isn't d", ["Object 7 is benign"]),
        ("Ple", ["Please let me through", "Please wait"]),
        ("go to th", ["Go to the goal"]),
        ("@c come h", ["C, come here"]),
        ("Hello. fol", ["Hello. Follow me"]),
    ],
)
def test_completions_follow_what_has_been_typed(typed, best):
    assert cnl.complete(typed, limit=len(best)) == best


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.label)
def test_completion_leads_to_every_sentence(form):
    sentence = form.write(next(form.samples()) | {"to": "E"})
    typed = sentence.rstrip("?)")
    completions = cnl.complete(typed[:-1] if typed[-2:].isalpha() else typed, limit=20)
    assert sentence in completions
    assert all(
        each.endswith((" ", "(")) or cnl.render(cnl.parse(each)) == each for each in completions
    )
