import pickle
import random
import re
from dataclasses import asdict
from itertools import product
from pathlib import Path

import pytest

from teamcollab import cnl
from teamcollab.cnl import Language, Vocabulary
from teamcollab.cnl.commlang import MissionCodec
from teamcollab.cnl.commlang.symbolic import SymbolicCodec
from teamcollab.cnl.declaration import NAMING_KINDS, values_of
from teamcollab.cnl.dialect import is_sensible
from tests.cnl import vocabularies
from tests.cnl.test_composer import fillings
from tests.cnl.vocabularies import BLOCKS, COVER_STORY, RESCUE

LINES = (Path(__file__).parent / "task_phrases.txt").read_text(encoding="utf-8")
TABLE = re.findall(r"^(\w+): (.*) => (.*)$", LINES, re.MULTILINE)
EACH = pytest.mark.parametrize(
    "language", [RESCUE, BLOCKS, COVER_STORY], ids=["rescue", "blocks", "cover story"]
)
_AWKWARD = (
    "room a1, a1, b, i, küche, straße, ßeta, 厨房, anna's office, x-ray, red block, block, "
    "robot, object, room, room 2, room 7, the attic, goal, help, no, not, one, stones, "
    "dangerous, please, it, search, sense, collect, leave, go to, get, follow, thanks, done, "
    "type 2 cell, walk in, rock, rock in the attic, attic, me, is, here, weighs, with c, "
    "put out, why, finish "
)
AWKWARD = _AWKWARD.strip().split(", ")
TERMS = ("object", "room", "robot", "goal", "dangerous", "benign", "sense", "collect")


def forms_of(language):
    return [form for kind in language.kinds.values() for form in kind.forms]


def any_message(form, chance):
    values = {name: chance.choice(filler.samples) for name, filler in form.slots.items()}
    return form.kind.build_if_valid(values | form.fixed | {"to": chance.choice([None, "A", "I"])})


@pytest.mark.parametrize(("name", "typed", "meant"), TABLE, ids=[row[1] for row in TABLE])
def test_what_people_type(name, typed, meant):
    language = getattr(vocabularies, name)
    if messages := language.decode(typed):
        assert language.encode(messages) == meant
    else:
        assert [f"~ {each}" for each in language.suggest(typed, 1)] == [meant][: meant != "-"]


@pytest.mark.parametrize(
    ("message", "sentence"),
    [
        (cnl.Found("critical victim", room=1), "I found a critical victim in the kitchen"),
        (cnl.Found("stones", 7, 3), "Object 7 is stones in ward b"),
        (cnl.Blocked(1, "rock", 3), "The kitchen is blocked by a rock (object 3)"),
        (cnl.Blocked(4, to="B"), "B, room 4 is blocked"),
        (cnl.Do("clear", what="tree", room=5), "Clear the tree in room a1"),
        (cnl.NeedHelpTo("clear", 7, 1), "I need 1 more robot to help clear object 7"),
        (cnl.AskWhere("stones"), "Where are stones?"),
        (cnl.SenseRoom(2), "Search the living room"),
        (cnl.Status("sensing", room=1), "I am searching the kitchen"),
        (cnl.GoToGoal(), "Go to the drop zone"),
    ],
)
def test_a_message_is_worded_by_the_scenario(message, sentence):
    assert RESCUE.render(message) == sentence


@EACH
def test_own_and_usual_sentences_are_read_back_without_the_grammar(language):
    fresh, chance = pickle.loads(pickle.dumps(language)), random.Random(0)
    said = tuple(filter(None, (any_message(form, chance) for form in forms_of(fresh) * 5)))
    assert fresh.decode(fresh.encode(said)) == fresh.decode(cnl.encode(said)) == said
    assert "grammar" not in vars(fresh)
    assert not fresh.problems


@EACH
def test_a_canonical_sentence_may_be_typed_in_small_letters(language):
    chance = random.Random(1)
    for message in filter(None, (any_message(form, chance) for form in forms_of(language) * 2)):
        if is_sensible(cnl.kind_of(message), values_of(message), language.vocabulary):
            assert language.parse(language.render(message).lower()) == message


def test_awkward_names_are_either_refused_or_survive():
    chance, kept = random.Random(0), 0
    for _ in range(24):
        rooms, kinds, verbs, words = (chance.sample(AWKWARD, count) for count in (3, 3, 1, 1))
        terms = {chance.choice(TERMS): word for word in words if word.replace(" ", "").isalpha()}
        sensing = chance.random() < 0.5
        language = Language(Vocabulary(terms, rooms, kinds, verbs, sensing=sensing))
        if language.problems:
            continue
        kept += 1
        for message in filter(None, (any_message(form, chance) for form in forms_of(language) * 2)):
            assert language.decode(language.render(message)) == (message,), language.vocabulary
            assert language.decode(cnl.render(message)) == (message,), language.vocabulary
    assert 10 < kept < 24


def test_names_that_are_grammar_words_or_not_english_can_be_typed():
    language = Language(
        Vocabulary(
            rooms=("küche", "厨房", "anna's office"), kinds=("robot", "x-ray"), verbs=("push",)
        )
    )
    assert language.parse("found a robot in the KUCHE") == cnl.Found("robot", room=1)
    assert language.parse("robot b, go to 厨房") == cnl.GoToRoom(2, to="B")
    assert language.parse("xray in annas office") == cnl.Found("x-ray", room=3)
    assert language.parse("help me push 7") == cnl.NeedHelpTo("push", 7)
    assert language.parse("7 \u2260 safe") is None
    assert language.complete("go to the kü")[0] == "Go to the küche"


@pytest.mark.parametrize(
    ("vocabulary", "culprit"),
    [
        (Vocabulary(terms={"dangerous": "benign"}), ("term", "dangerous")),
        (Vocabulary(terms={"object": "room"}), ("term", "object")),
        (Vocabulary(rooms=("room 2", None)), ("room", "room 2")),
        (Vocabulary(rooms=("goal",)), ("room", "goal")),
        (Vocabulary(rooms=("attic", "the attic")), ("room", "attic")),
        (Vocabulary(kinds=("ore",), verbs=("collect",)), ("verb", "collect")),
        (Vocabulary(kinds=("ore",), verbs=("dig the",)), ("verb", "dig the")),
        (Vocabulary(kinds=("cat", "cat in a hat")), ("kind", "cat in a hat")),
    ],
)
def test_words_that_clash_are_named(vocabulary, culprit):
    assert [problem[:2] for problem in Language(vocabulary).problems] == [culprit]


@EACH
def test_filling_a_template_gives_canonical_text(language):
    for template in map(asdict, language.catalogue()):
        for parts in (template["parts"], template["addressed_parts"]):
            for text in list(map("".join, product(*map(fillings, parts))))[::3]:
                message = language.parse(text)
                assert (language.render(message), message.kind) == (text, template["kind"])


@EACH
def test_nothing_that_is_offered_speaks_of_danger(language):
    chance = random.Random(2)
    said = filter(None, (any_message(form, chance) for form in forms_of(language)))
    offered = [language.encode(language.replies(message, "B")) for message in said]
    for template in map(asdict, language.catalogue()):
        offered += [template["label"], *(t for part in template["parts"] for t in fillings(part))]
    for typed in (
        "",
        "7 is d",
        "7 is dangrous",
        "is 7 safe",
        "because it is ",
        "i sens",
        "i can't: ",
    ):
        offered += language.complete(typed, 50, object=7) + language.suggest(typed, object=7)
    unwanted = "dangerous|object" if language is COVER_STORY else "danger|benign|sens|reading"
    assert not re.findall(unwanted, " ".join(offered), re.IGNORECASE)


def test_a_task_without_sensors_does_not_hear_of_them():
    for message in (cnl.Claim(7, "benign"), cnl.SenseObject(7), cnl.Refuse("likely_benign")):
        assert RESCUE.decode(RESCUE.encode([message])) is None
    assert RESCUE.decode(RESCUE.encode([cnl.Found("dragon")])) is None


def test_the_composer_offers_only_what_can_be_done():
    def options(language, label):
        (template,) = (each for each in language.catalogue() if each.label == label)
        return [[o.value for o in slot.options] for slot in template.parts if slot != str(slot)]

    assert options(RESCUE, "Get something") == [["victim", "mild victim", "critical victim"]]
    assert options(RESCUE, "Work on something") == [
        ["clear"],
        ["obstacle", "rock", "stones", "tree"],
    ]
    assert options(RESCUE, "Go to a room") == [[1, 2, 3, 4, 5]]
    assert "do" not in {template.kind for template in BLOCKS.catalogue()}


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (cnl.Blocked(1, "rock", 3), "B, clear object 3. B, I will clear object 3. B, thanks"),
        (
            cnl.Found("mild victim", 4, 1),
            "B, thanks. B, I am collecting object 4. B, collect object 4",
        ),
        (cnl.Cannot("carry", 4), "B, I am collecting object 4. B, yes"),
        (cnl.GoToRoom(1), "B, yes. B, I can't: I am busy. B, done"),
    ],
)
def test_replies_suit_the_thing(message, expected):
    assert RESCUE.encode(RESCUE.replies(message, "B")) == expected


@pytest.mark.parametrize(
    ("typed", "best"),
    [
        ("I found a cr", "I found a critical victim"),
        ("go to the k", "Go to the kitchen"),
        ("medic, cl", "A, clear object "),
        ("the kitchen is b", "The kitchen is blocked"),
    ],
)
def test_completion_knows_the_names(typed, best):
    assert RESCUE.complete(typed)[0] == best


@pytest.mark.parametrize("kind", [cnl.Do, cnl.WillDo, cnl.Did, cnl.NeedHelpTo])
def test_carrying_an_object_is_said_in_only_one_way(kind):
    with pytest.raises(ValueError, match="For carrying, use"):
        kind("carry", 7)


def test_the_plain_language_has_none_of_the_further_kinds():
    assert not NAMING_KINDS.keys() & {template.kind for template in cnl.catalogue()}
    assert cnl.decode(cnl.encode([cnl.Do("clear", 7)])) is None


@pytest.mark.parametrize("codec", [MissionCodec, SymbolicCodec])
def test_a_packed_radio_has_no_code_for_them(codec):
    with pytest.raises(cnl.CodecError, match="no code for"):
        codec(robots="AB", objects=9, rooms=1, width=9, height=9).encode([cnl.Do("clear", 7)])
