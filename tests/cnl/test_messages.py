import json
import string
import subprocess
import sys
from dataclasses import FrozenInstanceError, replace
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from teamcollab import cnl
from teamcollab.cnl.declaration import KINDS, NAMING_KINDS
from teamcollab.cnl.parsing.forgiving import read_sentence
from teamcollab.cnl.parsing.tokens import tokenize
from tests.cnl.strategies import FORMS, messages, seeded

ADAPTER = TypeAdapter(cnl.Message)


def test_the_papers_sentence_is_exact():
    assert cnl.render(cnl.NeedHelp(7, 2)) == "I need 2 more robots to help carry object 7"
    assert cnl.render(cnl.NeedHelp(7, 1)) == "I need 1 more robot to help carry object 7"


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.label)
def test_every_wording_survives_every_addressee_by_both_readers(form):
    for values in form.samples():
        for to in (None, *string.ascii_uppercase):
            message = form.kind.build(**values, to=to)
            assert cnl.PLAIN.reader.read(cnl.render(message)) == message
            if to in (None, "A", "B", "I", "K", "U"):
                assert read_sentence(cnl.PLAIN.grammar, tokenize(cnl.render(message))) == message


@seeded(400)
@given(messages)
def test_any_message_survives_english_and_json(message):
    assert cnl.parse(cnl.render(message)) == message
    assert ADAPTER.validate_json(ADAPTER.dump_json(message)) == message


@seeded(60)
@given(st.lists(messages, min_size=1, max_size=8))
def test_any_utterance_survives_the_codec(utterance):
    assert cnl.decode(cnl.encode(utterance)) == tuple(utterance)


@pytest.mark.parametrize("form", cnl.Note._declared.forms, ids=lambda form: form.label)
def test_a_note_survives_english_among_other_sentences(form):
    note = cnl.Note(**form.fixed, term='said("a, b?",[1.5,X])', to="B")
    said = (note, cnl.Yes(), replace(note, to=None))
    assert cnl.decode(cnl.encode(said)) == said
    assert ADAPTER.validate_json(ADAPTER.dump_json(note)) == note
    assert cnl.replies(note, "A") == ()
    with pytest.raises(ValueError, match="sentence break"):
        replace(note, term='said("one. two")')


def test_sentences_are_joined_by_one_stop():
    said = [cnl.Hello(), cnl.AskWhy(), cnl.Location(7, -0.04, 2.26), cnl.Yes(to="B")]
    assert cnl.encode(said) == "Hello. Why? Object 7 is at (0.0, 2.3). B, yes"


def test_messages_are_frozen_hashable_and_distinct_by_kind():
    assert len({cnl.Collect(7, ["C"]), cnl.Collect(7, ("C",)), cnl.Collected(7)}) == 2
    assert cnl.SenseObject(7) != cnl.AskObject(7)
    with pytest.raises(FrozenInstanceError):
        cnl.Collected(7).object = 8
    assert replace(cnl.Collected(7), to="B") == cnl.Collected(7, to="B")


def test_numpy_numbers_are_stored_as_plain_ones():
    location = cnl.Location(np.int64(7), np.float32(1.26), 2)
    assert json.dumps(vars(location)) == json.dumps(vars(cnl.Location(7, 1.3, 2.0)))


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: cnl.Collected(0), "object must be a whole number from 1 to 999, not 0"),
        (lambda: cnl.Collected(True), "not True"),
        (lambda: cnl.Collected(7.0), "not 7.0"),
        (lambda: cnl.Collected("7"), "not '7'"),
        (lambda: cnl.Collected(None), "No sentence says"),
        (lambda: cnl.Claim(7, "safe"), "one of dangerous, benign"),
        (lambda: cnl.Reading(7, "benign", 100), "from 50 to 99"),
        (lambda: cnl.Location(7, float("nan"), 0), "not nan"),
        (lambda: cnl.NeedHelp(7, 0), "count must be"),
        (lambda: cnl.Yes(to="b"), "one capital letter"),
        (lambda: cnl.Yes(kind="no"), "kind must be 'yes'"),
        (lambda: cnl.Collect(7, ("C", "C")), "different robots"),
        (lambda: cnl.Collect(7, "CD"), "a tuple"),
        (lambda: cnl.Collect(7, None), "a tuple"),
        (lambda: cnl.Done(7, 2), "No sentence says Done"),
        (lambda: cnl.Status("collecting"), "No sentence says Status"),
        (lambda: cnl.Status("waiting", room=2), "No sentence says Status"),
    ],
)
def test_a_message_that_cannot_be_said_cannot_be_built(build, cause):
    with pytest.raises(ValueError, match=cause):
        build()


def test_pydantic_picks_by_kind_and_applies_the_same_checks():
    assert ADAPTER.validate_python({"kind": "done", "room": 2}) == cnl.Done(room=2)
    with pytest.raises(ValidationError, match="from 1 to 999"):
        ADAPTER.validate_python({"kind": "done", "room": 0})
    assert ADAPTER.json_schema()["discriminator"]["mapping"].keys() == {
        *KINDS,
        *NAMING_KINDS,
        "note",
    }


def test_the_public_types_agree_with_the_declarations():
    assert all(getattr(cnl, kind.build.__name__) is kind.build for kind in KINDS.values())
    for kind, field, literal in [
        ("claim", "verdict", cnl.Verdict),
        ("status", "activity", cnl.Activity),
        ("refuse", "reason", cnl.RefusalReason),
        ("explain", "reason", cnl.ExplainReason),
    ]:
        said = {values[field] for form in KINDS[kind].forms for values in form.samples()}
        assert said == set(get_args(literal))


def test_canonical_speech_loads_no_library_and_builds_no_grammar():
    script = (
        "import sys; from teamcollab import cnl\n"
        "assert cnl.decode(cnl.encode([cnl.NeedHelp(7, 2), cnl.AskWhy(), cnl.Yes(to='B')]))\n"
        "print('grammar' in vars(cnl.PLAIN), {'pydantic', 'rapidfuzz'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False set()\n"
