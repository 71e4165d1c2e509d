import doctest
import json
from dataclasses import asdict
from itertools import product
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from teamcollab import cnl
from teamcollab.cnl.declaration import KINDS
from teamcollab.cnl.reference import tables
from tests.cnl.strategies import FORMS

MANUAL = Path(__file__).parents[2] / "docs" / "language.md"


def fillings(part):
    """What a page may put for one part, knowing only the JSON."""
    if isinstance(part, str):
        return [part]
    if part["options"]:
        return [option["text"] for option in part["options"]]
    if part["type"] == "robot":
        return ["A", "I"]
    if part["type"] == "robots":
        return ["C", f"C{part['separator']}D{part['last_separator']}E"]
    return [f"{part[end]:.{part['decimals']}f}" for end in ("minimum", "maximum")]


@pytest.mark.parametrize("template", cnl.catalogue(), ids=lambda template: template.label)
def test_filling_a_template_gives_canonical_text(template):
    served = json.loads(json.dumps(asdict(template)))
    for parts in (served["parts"], served["addressed_parts"]):
        for text in map("".join, product(*map(fillings, parts))):
            message = cnl.parse(text)
            assert cnl.render(message) == text
            assert message.kind == template.kind
            assert template.fixed.items() <= vars(message).items()


def test_the_catalogue_has_every_kind_and_a_schema():
    templates = cnl.catalogue()
    assert {template.kind for template in templates} == KINDS.keys()
    assert len({template.label for template in templates}) == len(templates)
    assert not any(template.routine and template.request for template in templates)
    assert "Slot" in TypeAdapter(cnl.Template).json_schema()["$defs"]


def test_every_request_has_replies_and_all_go_to_the_speaker():
    for form in FORMS:
        answers = cnl.replies(form.kind.build(**next(form.samples()), to="A"), "B")
        assert all(answer.to == "B" for answer in answers)
        assert len(answers) >= 2 or not form.kind.request
        assert len(answers) == len(form.kind.replies) or not form.kind.request


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (cnl.NeedHelp(), "B, yes. B, I can't: I am busy. B, please wait"),
        (cnl.SenseRoom(2), "B, yes. B, I can't: I am busy. B, done with room 2"),
        (
            cnl.AskObject(7),
            "B, object 7 is dangerous. B, object 7 is benign. B, I know nothing about object 7",
        ),
    ],
)
def test_replies_keep_to_the_subject(message, expected):
    assert cnl.encode(cnl.replies(message, "B")) == expected


def test_a_speaker_must_be_a_robot():
    with pytest.raises(ValueError, match="not 'Bob'"):
        cnl.replies(cnl.Hello(), "Bob")


def test_the_manual_has_the_current_table():
    page = MANUAL.read_text(encoding="utf-8")
    for table in tables():
        assert f"\n\n{table}\n\n" in page, "Paste in `python -m teamcollab.cnl.reference`"


def test_the_manuals_example_runs():
    outcome = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert outcome == (0, 9)
    page = MANUAL.with_name("understanding.md")
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8") == (0, 3)
