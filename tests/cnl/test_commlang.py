import doctest
import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teamcollab import cnl
from teamcollab.cnl.commlang import (
    ALPHABET,
    SOCCER,
    Candidate,
    Item,
    MissionCodec,
    Row,
    Table,
    compose,
)
from tests.cnl.strategies import FORMS, messages_of, seeded

PAPER = MissionCodec(robots="ABCDE", objects=20, rooms=4, width=20, height=20)
VAST = MissionCodec(robots=ALPHABET[36:62], objects=999, rooms=999, width=200, height=2)
CODED = [form for form in FORMS if form.code]
WIRE = Path(__file__).with_name("wire-1.txt")
MANUAL = Path(__file__).parents[2] / "docs" / "commlang.md"


def test_the_alphabet_is_the_papers():
    assert ALPHABET == "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ().+-*/?<>_"


@pytest.mark.parametrize(
    ("sent", "air", "read"),
    [
        ([("our_position", {"x": 0, "y": 0})], "0AA", [-0.7260, -0.4658]),
        ([("ball_position", {"x": 53, "y": 34, "cycles": 100})], "1___", [51.5479, 33.0685, 72]),
        ([("ball_velocity", {"dx": 1, "dy": -0.5, "cycles": 3})], "2Ot3", [0.9986, -0.5548, 3]),
        (
            [
                ("pass_to_player", {"player": 7}),
                ("pass_to_point", {"x": 40, "y": -10}),
                ("want_pass", {}),
                ("teammate_position", {"player": 11, "x": 10.5, "y": 20.25, "cycles": 12}),
            ],
            "576.p7tHWc",
            [7, 39.9315, -10.7123, 11, 9.4384, 20.0274, 12],
        ),
    ],
)
def test_soccer_matches_values_worked_out_from_the_papers_tables(sent, air, read):
    assert SOCCER.encode(Item(*each) for each in sent) == air
    items = SOCCER.decode(air)
    assert [item.type for item in items] == [name for name, _ in sent]
    assert [v for item in items for v in item.values.values()] == pytest.approx(read, abs=5e-5)


def test_soccer_has_the_papers_ids_and_costs():
    assert "".join(row.code for row in SOCCER.rows) == ALPHABET[:30]
    assert [row.size for row in SOCCER.rows] == [3, 4, 4, 2, 2, 2, 3, 1] + [4] * 22


def test_relaying_changes_no_soccer_value():
    for air in (code + character * 3 for code in "128t" for character in ALPHABET):
        assert SOCCER.encode(SOCCER.decode(air)) == air


@pytest.mark.parametrize("side", [2, 7.2, 7.3, 7.4, 20, 36.5, 37, 200])
def test_relaying_changes_no_place_on_any_map(side):
    codec = MissionCodec(robots="AB", objects=1, rooms=1, width=side, height=side)
    for step in range(201):
        x = side * (step / 200 - 0.5)
        heard = codec.decode(codec.encode([cnl.Location(1, x, -x)]))
        assert abs(heard[0].x - x) < 0.36
        assert codec.decode(codec.encode(heard)) == heard


@seeded(300)
@given(st.one_of([messages_of(form) for form in CODED]))
def test_a_message_arrives_whole_or_is_refused(message):
    try:
        (heard,) = VAST.decode(VAST.encode([message]))
    except cnl.CodecError:
        assert (vars(message).get("weight") or message.total) > len(ALPHABET)
        return
    assert VAST.decode(VAST.encode([heard])) == (heard,)
    loose = {"x": 0, "y": 0, "helpers": set(getattr(message, "helpers", ()))}
    assert vars(heard) | loose == vars(message) | loose
    assert set(getattr(heard, "helpers", ())) == loose["helpers"]


def test_every_sentence_fits_ten_characters_in_the_papers_mission():
    for form in CODED:
        assert PAPER.size(form.kind.build(**next(form.samples()), to="E")) <= 10


def test_the_codes_that_recordings_hold_stay_as_they_are():
    lines = [line.split(" ", 1) for line in WIRE.read_text("utf-8").splitlines()]
    assert len(lines) > 50
    for air, sentence in lines:
        assert cnl.encode(PAPER.decode(air)) == sentence
        assert PAPER.encode(cnl.decode(sentence)) == air


@pytest.mark.parametrize(
    ("codec", "air", "cause"),
    [
        (SOCCER, "", "empty"),
        (SOCCER, "0A A", "not in the alphabet"),
        (SOCCER, "0Aé", "not in the alphabet"),
        (SOCCER, "0AA1A", "cut short"),
        (SOCCER, "7u", "no message starts with 'u'"),
        (SOCCER, "5c", "player of its pass_to_player"),
        (PAPER, "bk", "object of its collected"),
        (PAPER, "-5Z", "cannot be '5'"),
        (PAPER, "Z-1", "address"),
        (PAPER, "-1-2Z", "address"),
        (PAPER, "_", "no message starts"),
    ],
)
def test_garbage_is_refused_with_its_cause(codec, air, cause):
    with pytest.raises(cnl.CodecError, match=cause):
        codec.decode(air)


@seeded(500)
@given(st.text(ALPHABET, max_size=10) | st.text(max_size=10), st.sampled_from([SOCCER, PAPER]))
def test_any_text_is_refused_or_relays_unchanged(air, codec):
    try:
        heard = codec.decode(air)
    except cnl.CodecError:
        return
    assert codec.decode(codec.encode(heard)) == heard


@pytest.mark.parametrize(
    "item",
    [
        Item("our_position", {"x": float("nan"), "y": 0}),
        Item("our_position", {"x": 0}),
        Item("pass_to_player", {"player": 12}),
        Item("teammate_position", {"player": 0, "x": 0, "y": 0, "cycles": 0}),
        Item("ball_position", {"x": 0, "y": 0, "cycles": -1}),
        Item("shout", {}),
    ],
)
def test_what_has_no_code_is_not_sent(item):
    with pytest.raises(cnl.CodecError):
        SOCCER.encode([item])


@pytest.mark.parametrize("code", ["_", "_a", "_ab", " ", ""])
def test_a_table_refuses_a_code_that_could_be_misread(code):
    with pytest.raises(ValueError, match=r"clash|alphabet"):
        Table([Row("_a", "first"), Row(code, "second")])


def test_composition_sends_the_guaranteed_first_and_ends_when_nothing_fits():
    sizes_and_weights = {"sure": (3, 1), "surer": (2, 1.1), "big": (6, 0.9), "never": (1, 0)}
    on_offer = [Candidate(name, *each) for name, each in sizes_and_weights.items()]
    assert compose([*on_offer, Candidate("small", 5, 0.01)], 10, Random(0)) == [
        "surer",
        "sure",
        "small",
    ]


@pytest.mark.parametrize(("way", "share"), [("weighted", 0.8), ("uniform", 0.5), ("fixed", 0)])
def test_composition_draws_as_it_is_told(way, share):
    on_offer, rng = [Candidate("a", 6, 0.8), Candidate("b", 6, 0.2, staple=True)], Random(0)
    drawn = Counter("".join(compose(on_offer, 10, rng, way)) for _ in range(2000))
    assert drawn.keys() <= {"a", "b"}
    assert drawn["a"] / 2000 == pytest.approx(share, abs=0.03)


def test_the_manuals_examples_hold():
    assert doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8") == (0, 3)
    section = MANUAL.read_text("utf-8").split("| English | On the air |")[1].split("\n\n")[0]
    rows = re.findall(r"\| (.+) \| `(.+)` \|", section)
    assert [(cnl.encode(PAPER.decode(air)), air) for _, air in rows] == rows != []
