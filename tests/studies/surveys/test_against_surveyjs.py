"""The server's reading of forms, with SurveyJS itself as the oracle."""

import json
import subprocess
from pathlib import Path
from random import Random

import pytest

from teamcollab.studies.surveys.cells import cells
from teamcollab.studies.surveys.expressions import expression_faults
from teamcollab.studies.surveys.faults import form_faults
from teamcollab.studies.surveys.fields import ASKING, SHOWING, SPECIAL_CHOICES
from teamcollab.studies.surveys.form import PLACE, Form
from teamcollab.studies.surveys.parts import LIBRARY, Part, as_text, lineage
from teamcollab.studies.surveys.requirement import Requirement
from teamcollab.studies.surveys.screening import passes, rule_faults
from tests.studies.surveys.forms import EACH_TYPE, PETS, WITH_LOGIC, ask, form

WEB = Path(__file__).parents[3] / "web"


def node(script, **given):
    done = subprocess.run(
        ["node", script], input=json.dumps(given), capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def oracle(**given):
    return node(Path(__file__).with_name("oracle.cjs"), **given)


def test_the_description_is_that_of_the_installed_library():
    assert node(WEB / "scripts/describe-surveyjs.mjs") == LIBRARY


def test_every_type_of_question_is_supported_or_refused():
    types = {kind for kind in LIBRARY["classes"] if "question" in lineage(kind)}
    abstract = {"question", "empty", "nonvalue"} | {kind for kind in types if kind.endswith("base")}
    assert types - abstract - {*ASKING, *SHOWING} == {"file", "signaturepad"}
    assert EACH_TYPE.keys() == set(ASKING)


def changes(kind):
    """Each switch and each mode that the library lists."""
    for name, property in Part({}, kind).properties.items():
        if property.type in ("boolean", "switch"):
            yield from ({name: value} for value in (True, False))
        elif property.type == "condition":
            yield {name: "1 = 2"}
        else:
            yield from ({name: mode} for mode in property.choices or ())


def each_setting():
    """Forms with one setting changed, by what has it: a required question, a page or the form."""
    found = {
        type: [form(ask(type, isRequired=True, **own) | each) for each in changes(type)]
        for type, own in EACH_TYPE.items()
    }
    first, last = form(ask("text", isRequired=True), PETS), form(ask("rating", "r"))
    found["page"] = [{"pages": [first | each, last]} for each in changes("page")]
    whole = ({"pages": [first, last]} | each for each in changes("survey"))
    return found | {"form": [each for each in whole if not any(form_faults(Part(each)))]}


def check_visit(survey, visit):
    served = Form(survey, {})
    data = {name: value for name, value in visit["sent"].items() if name != PLACE}
    assert visit["submitted"]
    assert visit["lost"] == []
    assert all(map(served.stores, visit["names"]))
    assert not served.unanswered(data)
    found = list(cells(served.fields, data))
    described = {path for name, each in served.fields.items() for path, _ in each.leaves((name,))}
    assert {cell.names for cell in found} <= described
    assert len({cell.path for cell in found}) == len(found)
    assert not any(isinstance(value, dict | list) for cell in found for value in cell.values)
    kept = [value for cell in found for value in cell.values]
    assert sorted(map(as_text, kept)) == sorted(map(as_text, scalars(data)))
    for name, seen in visit["seen"].items():
        ((path, (*_, field)),) = [
            leaf for leaf in served.fields[name].leaves((name,)) if leaf[1][-1].choices
        ]
        for value, text in seen["offered"]:
            if value in SPECIAL_CHOICES and field.takes_more:
                continue
            assert field.choices[as_text(value)].text == text
            rule = Requirement(one_of=(value,))
            assert passes(served.fields, ".".join(path), rule, data) == (value in seen["chosen"])
            assert field.type == "ranking" or not any(
                rule_faults(served.fields, ".".join(path), rule)
            )


def scalars(value):
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return [each for part in inner for each in scalars(part)]
    return [] if value is None else [value]


@pytest.mark.parametrize(
    ("forms", "people"),
    [
        pytest.param(WITH_LOGIC, 2, id="logic"),
        pytest.param(WITH_LOGIC, 10, id="logic-often", marks=pytest.mark.acceptance),
        pytest.param([form(ask(type, **own)) for type, own in EACH_TYPE.items()], 1, id="types"),
        *(
            pytest.param(forms, 2, id=f"settings-{kind}", marks=pytest.mark.acceptance)
            for kind, forms in each_setting().items()
        ),
    ],
)
def test_everyone_can_reload_and_finish_and_is_screened_and_exported_as_meant(forms, people):
    refused = {fault for each in forms for fault in form_faults(Part(each))}
    assert all("contacts no other host" in fault for fault in refused), refused
    for survey, visits in zip(forms, oracle(forms=forms, people=people)["visits"], strict=True):
        for visit in visits:
            try:
                check_visit(survey, visit)
            except (AssertionError, LookupError, ValueError) as error:
                error.add_note(f"{survey}\n{visit}")
                raise


def test_expressions_are_refused_only_if_surveyjs_cannot_read_them():
    operands = ["{a}", "{a.b[0]}", "1", "-2.5", "'x y'", '"it\\\'s"', "yes", "true", "[1, 'a']"]
    operands += ["[]", "today()", "iif({a} > 1, 2, 3)", "({a} + 1)", "!{a}", "{a} notempty"]
    signs = "= == != <> < <= => + - * / % ^ *= && || or AND contains notcontains anyof noneof"
    signs = [*signs.split(), "equals", "notequal", "greaterorequal", "less", "power"]
    slips = ["(", ")", "'", "not", "===", ",", "{", "\u201cx\u201d", "two words", "\xa0", "1,5"]
    random = Random(1)

    def expression():
        words = [
            random.choice(signs if n % 2 else operands) for n in range(random.choice((1, 3, 5)))
        ]
        if random.random() < 0.4:
            words.insert(random.randint(0, len(words)), random.choice(slips))
        return " ".join(words)

    texts = [expression() for _ in range(400)]
    readable = dict(zip(texts, oracle(expressions=texts)["readable"], strict=True))
    accepted = {text: not any(expression_faults(text, {"a"})) for text in texts if text.strip()}
    assert [text for text, ok in accepted.items() if ok != readable[text]] == []
    assert 100 < sum(accepted.values()) < 300
