import pytest

from teamcollab.studies.surveys.form import Form
from teamcollab.studies.surveys.requirement import Requirement
from teamcollab.studies.surveys.screening import passes, rule_faults
from tests.studies.surveys.forms import DEVICES, EACH_TYPE, PETS, ask, form

EUROS = {"saveMaskedValue": True, "prefix": "€", "decimalSeparator": ",", "thousandsSeparator": "."}
FIELDS = Form(
    form(
        *(ask(type, type, **own) for type, own in EACH_TYPE.items()),
        ask("checkbox", "uses", choices=DEVICES, showOtherItem=True, showRefuseItem=True),
        ask("text", "pay", maskType="currency", maskSettings=EUROS),
        ask("text", "born", inputType="date"),
        ask("dropdown", "band", choices=["18-24", "25-34"], valueName="ages"),
        PETS,
        ask("text", "years", inputType="number"),
        ask("text", "hidden", visible=False),
        ask("text", "shown later", visible=False, visibleIf="{years} > 1"),
        ask("panel", "closed", visible=False, elements=[ask("boolean", "within")]),
        calculatedValues=[
            {"name": "age", "expression": "age({born})", "includeIntoResult": True},
            {"name": "group", "expression": "iif({age} < 18, 0, '18+')", "includeIntoResult": True},
            {"name": "unkept", "expression": "1"},
        ],
    ),
    {},
).fields


@pytest.mark.parametrize(
    ("name", "rule", "passing", "failing"),
    [
        ("boolean", "yes", [True], [False, None]),
        ("text", [7, "Zoë b"], [7, 7.0, "7", "7.0", " ZOE\u0308\xa0 B "], [70, "Zoe b"]),
        ("text", {"min": 18, "max": 65}, [18, "65", "25 years", "18,5", "\uff12\uff15"], [17.9]),
        ("text", {"min": 18}, ["1,500"], ["old", "nan", "under 18", "1,5", None]),
        (
            "text",
            {"min": 18},
            [
                "I'm 34",
                "i\u2019m 18.",
                "Age: 40",
                "eighteen",
                "I am thirty-four",
                "about 50",
                "$20",
            ],
            ["I'm 17", "nearly 18", "not 18", "I'm under eighteen", "seventeen", "<18", ".50"],
        ),
        ("text", {"max": 10}, ["two"], ["two hundred"]),
        ("group", "18+", ["18+"], [0]),
        ("shown later", "2020-01", ["2020-01"], [None]),
        ("pay", {"min": 1000, "max": 2000}, ["€1.234,5", 1234.5], ["€999,99", "€1,5"]),
        ("uses", "Laptop", [[{"value": "Laptop"}]], [[{"value": "Tablet", "comment": "Laptop"}]]),
        ("uses", "Other", [["other"], [{"value": "a pen"}]], [["refused"], [{"value": "Laptop"}]]),
        ("matrix.x", 2, [{"x": 2}], [{"x": 1, "2": 2}]),
        ("pets.eats", 2, [[{}, {"eats": [{"value": 2}]}]], [[{"eats": [{"value": "1"}]}], []]),
        ("age", {"min": 18}, [18], [17]),
    ],
)
def test_people_are_screened_by_what_they_meant(name, rule, passing, failing):
    rule, stored = Requirement.model_validate(rule), name.partition(".")[0]
    assert list(rule_faults(FIELDS, name, rule)) == []
    assert [a for a in passing + failing if passes(FIELDS, name, rule, {stored: a})] == passing


@pytest.mark.parametrize(
    ("name", "rule", "message"),
    [
        ("matrix", 1, "it has several parts; name one, like 'matrix.x'"),
        ("radiogroup", "Sea", "'Sea' is a text; write its value, 'c'"),
        ("rating", 7, "7 is not among its answers"),
        ("rating", {"min": 6}, "none of its answers is a number within min and max"),
        ("ages", {"min": 18}, "none of its answers is a number within min and max"),
        ("slider", {"min": 101}, "the highest is 100"),
        ("born", {"max": 2000}, "its answer is not a number"),
        ("ranking", "a", "a ranking holds every choice"),
        ("unkept", 1, "includeIntoResult"),
        ("hidden", {"min": 18}, "nobody is shown that question"),
        ("within", "yes", "nobody is shown that question"),
        ("years", "adult", "only the very answer 'adult' would pass"),
        ("age", "18+", "write a range of numbers like {min: 18, max: 65}"),
        *(
            ("text", bound, "write a range of numbers")
            for bound in ("18+", ">= 18", "\u226518", "18-65", "18 to 65", "Over 17", "18 or older")
        ),
    ],
)
def test_a_rule_that_cannot_tell_people_apart_is_refused(name, rule, message):
    assert message in next(rule_faults(FIELDS, name, Requirement.model_validate(rule)))


@pytest.mark.parametrize(
    ("more", "missing"),
    [
        ({"isRequired": True, "title": "Why?"}, ["q"]),
        ({"isRequired": "false"}, []),
        ({"isRequired": True, "requiredIf": "1 = 2"}, []),
    ],
)
def test_the_server_asks_for_an_answer_only_where_there_is_no_logic(more, missing):
    assert Form(form(ask("text", **more)), {}).unanswered({}) == missing
