"""Random answers, with SurveyJS itself to judge them."""

from random import Random
from statistics import correlation, fmean

import pytest

from teamcollab.experiments.dry_run.answers.filling import fill_in
from teamcollab.experiments.dry_run.answers.formulas import evaluate
from teamcollab.studies.surveys.form import Form
from teamcollab.studies.surveys.requirement import Requirement
from teamcollab.studies.surveys.screening import passes
from tests.studies.surveys.forms import EACH_TYPE, WITH_LOGIC, ask, form
from tests.studies.surveys.test_against_surveyjs import each_setting, oracle


def checked(type, **settings):
    return {"validators": [{"type": type, **settings}]}


LETTERS = {"choices": list("abcde")}
SCALE = [ask("rating", name) for name in "xyz"]
NARROW = [
    ask("text", inputType="number", min=18, max=24, step=2),
    ask("text", **checked("numeric", minValue=-5, maxValue=-1)),
    ask("text", inputType="date", min="1990-01-01", max="1990-01-03"),
    ask("text", maxLength=5, **checked("text", minLength=4, allowDigits=False)),
    ask("comment", **checked("text", minLength=80)),
    ask("text", **checked("email")),
    ask("text", **checked("regex", regex="^[0-9a-f]{24}$")),
    ask("text", maskType="pattern", maskSettings={"pattern": "99-aa"}),
    ask("rating", **checked("expression", expression="{q} > 3")),
    ask("slider", min=10, max=20, step=2.5),
    ask("slider", sliderType="range", minRangeLength=90),
    ask("checkbox", minSelectedChoices=2, maxSelectedChoices=3, **LETTERS),
    ask("tagbox", **checked("answercount", minCount=4), **LETTERS),
    ask("matrix", rows=[*"xyz"], columns=[1, 2, 3], eachRowUnique=True, eachRowRequired=True),
    ask("matrixdynamic", minRowCount=3, columns=[{"name": "c", "isUnique": True}], **LETTERS),
]
TYPES = [ask(type, type, isRequired=True, **own) for type, own in EACH_TYPE.items()]
FORMS = [
    *map(form, TYPES),
    *(form(each | {"isRequired": True}) for each in NARROW),
    form(*SCALE, ask("expression", expression="round(avg({x}, {y}, 6 - {z}), 1)")),
    *WITH_LOGIC,
]
# A dynamic matrix keeps the totals of rows that it hides and then drops.
SETTINGS = [
    each
    for kind, forms in each_setting().items()
    for each in forms
    if kind in EACH_TYPE and not (kind == "matrixdynamic" and "rowsVisibleIf" in str(each))
]


@pytest.mark.parametrize(
    ("forms", "people"),
    [
        pytest.param([form(*TYPES)], 1, id="types"),
        pytest.param(FORMS, 4, id="bounds-and-logic", marks=pytest.mark.acceptance),
        pytest.param(
            SETTINGS,
            1,
            id="settings",
            marks=pytest.mark.acceptance,
        ),
    ],
)
def test_a_page_takes_the_answers_and_stores_just_those(forms, people):
    entries = [
        (survey, fill_in(Form(survey, {}), {}, {}, Random(seed), str(seed)).answers)
        for seed, survey in enumerate(forms * people)
    ]
    stored = oracle(entries=entries)["stored"]
    wrong = [
        (*entry, kept) for entry, kept in zip(entries, stored, strict=True) if entry[1] != kept
    ]
    assert not wrong, "\n\n".join("\n".join(map(str, each)) for each in wrong)


@pytest.mark.acceptance
def test_formulas_come_out_as_in_a_page():
    values = {"a": 3, "b": 0.5, "word": "Yes", "list": ["x", 2], "none": None, "text": "7"}
    numbers = ["{a}", "{b}", "{none}", "{text}", "2", "({a} - 1)", "sum({a}, {none}, 4)"]
    numbers += ["avg({a}, {b})", "max({a}, 9)", "round({b})", "iif({a} > 2, 1, 5)"]
    tests = ["{word} = 'yes'", "{list} contains 2", "{word} anyof ['no', 'Yes']", "{none} empty"]
    tests += ["{list} allof ['x', 'y']", "{list} notcontains 'z'", "{none} != 1", "{none} < 1"]
    random = Random(1)

    def joined(operand, signs):
        count = random.randint(0, 2)
        return operand() + "".join(f" {random.choice(signs)} {operand()}" for _ in range(count))

    def number():
        return joined(lambda: random.choice(numbers), "+-*/")

    def test():
        comparison = f"{number()} {random.choice(['<', '>=', '=', '<>'])} {number()}"
        return random.choice(["", "", "", "!"]) + random.choice([comparison, random.choice(tests)])

    formulas = [each for _ in range(100) for each in (number(), joined(test, ["and", "||"]))]
    worked = dict(zip(formulas, oracle(formulas=formulas, values=values)["worked"], strict=True))
    assert {text: evaluate(text, values.get) for text in formulas} == pytest.approx(worked)


@pytest.mark.parametrize(
    ("survey", "name", "rule"),
    [
        (form(ask("text", inputType="number")), "q", {"min": 500, "max": 501}),
        (form(ask("text")), "q", "purple"),
        (form(ask("checkbox", showNoneItem=True, **LETTERS)), "q", "none"),
        (form(ask("radiogroup", showOtherItem=True, **LETTERS)), "q", "other"),
        (form(ask("matrix", **EACH_TYPE["matrix"])), "q.x", 2),
        (form(ask("boolean", "b"), ask("rating", visibleIf="{b} = true")), "q", {"min": 5}),
        (form(*SCALE, ask("expression", expression="{x} + {y} + {z}")), "q", {"min": 13}),
        (form(ask("expression", expression="dateDiff(today(), today())")), "q", {"min": 18}),
    ],
)
def test_answers_pass_screening(survey, name, rule):
    served, rule = Form(survey, {}), Requirement.model_validate(rule)
    for seed in range(5):
        answers = fill_in(served, {name: rule}, {}, Random(seed)).answers
        assert passes(served.fields, name, rule, answers)


def test_a_formula_that_needs_a_browser_is_named():
    formula = "dateDiff({day}, today(), 'days')"
    survey = form(ask("text", "day", inputType="date"), ask("expression", expression=formula))
    filled = fill_in(Form(survey, {}), {}, {}, Random(1))
    assert (filled.answers.keys(), filled.incalculable) == ({"day"}, {formula})


def test_people_differ_steadily_and_rounds_do_not():
    served, rng = Form(form(ask("rating")), {}), Random(1)
    first, second = (
        [fill_in(served, {}, {}, rng, f"{who}").answers["q"] for who in range(400)]
        for _ in range(2)
    )
    assert 0.2 < correlation(first, second) < 0.5
    assert (fmean(first), fmean(second)) == pytest.approx((3, 3), abs=0.25)
