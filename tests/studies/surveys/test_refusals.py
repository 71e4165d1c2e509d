"""What `study check` says of a form that would not work."""

import json
from random import Random

import pytest

from teamcollab.protocol import InputError
from teamcollab.studies.surveys.form import Form
from teamcollab.studies.surveys.reading import read_survey
from tests.studies.surveys.forms import (
    DOT,
    EACH_TYPE,
    PETS,
    WITH_LOGIC,
    ask,
    embedded,
    form,
    load,
    png,
)

TEXT = ask("text")
NESTED = [{"value": "a", "elements": [ask("text", "n")]}]


def fault(folder, survey):
    """Of a form, or of one with just this question."""
    whole = form(survey) if "type" in survey else survey
    text = survey if isinstance(survey, str) else json.dumps(whole)
    (folder / "form.json").write_text(text, encoding="utf-8")
    try:
        return read_survey("form.json", folder).fault
    except InputError as error:
        return str(error)


def image(link):
    return ask("image", imageLink=link)


def html(text):
    return ask("html", html=text)


@pytest.mark.parametrize(
    ("survey", "message"),
    [
        ("{\u201celements\u201d: []}", "line 1: not JSON: there are curly quotes"),
        ('```json\n{"elements": []}\n```', "code fence"),
        ('{\n\xa0"elements": []}', "line 2: not JSON: there is a no-break space"),
        ('{"elements": [{"min": 0,5}]}', "decimals with a point"),
        ('{"elements": [],}', "a comma has nothing after it"),
        ('{"elements": [{"min": NaN}]}', "elements.0.min: NaN is no finite number"),
        (TEXT | {"isRequired": "no"}, "question 'q': isRequired: should be true or false"),
        (TEXT | {"isrequired": True}, "isrequired: SurveyJS would ignore this key: did you mean"),
        (TEXT | {"required": True}, "did you mean 'isRequired'?"),
        (TEXT | {"step": "0,5"}, "step: write decimals with a point"),
        (TEXT | {"step": "0.5"}, "step: should be a number, with no quotes"),
        (TEXT | {"inputType": "numbr"}, "inputType: cannot be 'numbr': did you mean 'number'?"),
        (TEXT | {"min": 9, "max": 1}, "min: it is above max"),
        (TEXT | {"name": 5}, "name: should be text in quotes"),
        (TEXT | {"name": "{q}"}, "SurveyJS cannot store that name"),
        (TEXT | {"valueName": "v" * 101}, "a name of at most 100"),
        (TEXT | {"visibleIf": "{agee} > 1"}, "visibleIf: the form has nothing called 'agee'"),
        (TEXT | {"enableIf": "{q} = \u2018a\u2019"}, "enableIf: there are curly quotes"),
        (TEXT | {"requiredIf": "{q} > 1,5"}, "requiredIf: write decimals with a point"),
        (TEXT | {"visibleIf": "{q} ="}, "stops short"),
        (TEXT | {"defaultValueExpression": "rnd()"}, "there is no function 'rnd'"),
        (TEXT | {"validators": [{"type": "regexp"}]}, "validators.0: there is no type 'regexp'"),
        (TEXT | {"validators": [{"type": "regex", "regex": "(a"}]}, "validators.0.regex: '(a' is"),
        (form(TEXT, ask("text", "q-Comment")), "keeps that name for a text box"),
        (form(TEXT, readOnly=True), "form.json: readOnly: nobody could submit"),
        (form(TEXT, timeLimit=9), "timeLimit: it counts only if"),
        (form(TEXT, pages=[{}]), "elements: it would replace the pages"),
        (form(TEXT, triggers=[{"type": "skip", "gotoName": "z"}]), "triggers.0.gotoName: there is"),
        (form(TEXT, triggers=[{"type": "setvalue"}]), "triggers.0: give it setToName"),
        (ask("radiogroup", choices=["a", "a"]), "choices.1: two have the value 'a'"),
        (ask("radiogroup", choices=["none"], showNoneItem=True), "two have the value 'none'"),
        (ask("radiogroup", choices="a, b"), "choices: should be a list"),
        (ask("radiogroup", choicesFromQuestion="z"), "there is no other question 'z'"),
        (ask("checkbox", choices=["a"], minSelectedChoices=2), "there are fewer choices"),
        (ask("dropdown", choicesMax=1e9), "over 10,000 choices"),
        (ask("dropdown", choicesLazyLoadEnabled=True), "contacts no other host"),
        (ask("dropdown", choices=["a"], itemComponent="mine"), "no component 'mine'"),
        (ask("dropdown", choices=NESTED), "choices.0.elements: only a radiogroup or a checkbox"),
        (PETS | {"templateElements": [ask("checkbox", choices=NESTED)]}, "would share one answer"),
        (PETS | {"templateElements": [ask("signaturepad")]}, "'q': answers cannot hold files"),
        (PETS | {"templateElements": [TEXT, TEXT]}, "'pets': question 'q': two questions have"),
        (ask("matrixdynamic", columns=[{"name": "c", "cellType": "file"}]), "columns.0: answers"),
        (ask("matrixdynamic", columns=[{"name": "c"}]), "columns.0: give it a list of choices"),
        (ask("matrix", columns=[1]), "rows: is missing or empty"),
        (image("https://x.test/a.png"), "imageLink: 'https://x.test/a.png' is on another host"),
        (image({"de": "//x.test/a.png"}), "start it with https://"),
        (form(TEXT, logo="http://x.test/a.png"), "form.json: logo: 'http"),
        (image("Robot.png"), "there is no file 'Robot.png': did you mean 'robot.png'?"),
        (image("../outside.png"), "is not within the study's folder"),
        (image("shortcut.png"), "is not within the study's folder"),
        (image("C:\\Pictures\\robot.png"), "is not within the study's folder"),
        (image("form.json"), "not every browser shows 'form.json'"),
        (image("page.png"), "'page.png' is damaged, or is no png file"),
        (image("huge.mp4"), "is over 20,000,000 bytes"),
        (image("{q}.png"), "depends on an answer"),
        (image("data:image/heic;base64,AAAA"), "not every browser shows 'image/heic'"),
        (image(DOT[:-30]), "the embedded picture is damaged"),
        (ask("imagepicker", choices=[{"value": 1, "imageLink": "a.png"}]), "choices.0.imageLink: "),
        (html("<IMG SRC=lost.png>"), "question 'q': html: there is no file 'lost.png'"),
        (html("<iframe src='https://x.test'></iframe>"), "<iframe> would not work"),
        (html("<p style='background: url(robot.png)'>"), "names a picture that is not served"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_the_file_the_key_and_the_cause_are_named(tmp_path, survey, message):
    folder = tmp_path / "study"
    folder.mkdir()
    for path in (folder / "robot.png", tmp_path / "outside.png"):
        path.write_bytes(png("red"))
    (folder / "shortcut.png").symlink_to(tmp_path / "outside.png")
    (folder / "page.png").write_text("<html>Not found</html>")
    with (folder / "huge.mp4").open("wb") as file:
        file.truncate(20_000_001)
    found = fault(folder, survey)
    assert found.startswith("form.json") and message in found and "\n" not in found  # noqa: PT018


@pytest.mark.parametrize(
    "survey",
    [
        TEXT | {"isRequired": "False", "note": "asked in 2019 too", "maxLength": "9"},
        TEXT | {"validators": [{"type": "regex", "regex": r"^(?<year>\d{4})[^]\p{L}(?<!x)$"}]},
        TEXT | {"visibleIf": "{Q-Comment} empty or {pageNo} > 1 and {$q.title} = 'a'"},
        form(TEXT, showProgressBar="top", completedHtml="<img src='https://x.test/a.png'>"),
        ask("Matrixdynamic", choices=[1], columns=[{"name": "c", "visibleIf": "{row.c} > 0"}]),
        PETS | {"templateVisibleIf": "sumInArray({pets}, 'called', {called} > 1) > {panelIndex}"},
        html("<a href='https://x.test'>More</a> <![x]> <p style='color: red'>"),
    ],
)
def test_what_surveyjs_reads_as_meant_is_accepted(tmp_path, survey):
    assert fault(tmp_path, survey) is None


def test_embedded_pictures_do_not_count_towards_the_size_of_a_form(tmp_path):
    large = embedded(png("red") + Random(1).randbytes(400_000))
    plan = load(tmp_path, form(image(large)))
    (name,) = plan.served
    assert plan.forms["form"].shown["elements"][0]["imageLink"] == f"../pictures/{name}"
    assert plan.surveys["form"]["elements"][0]["imageLink"] == large


def test_no_wrong_value_anywhere_breaks_the_reading(tmp_path):
    forms = [*WITH_LOGIC, *(form(ask(type, **own)) for type, own in EACH_TYPE.items())]
    wrong = [None, True, -1, 0, 10**400, "", "inf", "q", [], [[]], [None], {}, {"a": []}, [{}]]
    keys = ["choicesStep", "rateStep", "choicesMax", "choicesFromQuestion", "valueName", "cellType"]
    random = Random(1)

    def objects(value):
        inner = value.values() if isinstance(value, dict) else value
        found = [each for part in inner if isinstance(part, dict | list) for each in objects(part)]
        return [value, *found] if isinstance(value, dict) else found

    refused = 0
    for _ in range(500):
        survey = json.loads(json.dumps(random.choice(forms)))
        part = random.choice(objects(survey))
        part[random.choice([*part, *part, random.choice(keys)])] = random.choice(wrong)
        refused += fault(tmp_path, json.dumps(survey)) is not None
        frozen = Form(survey, {})
        assert frozen.shown.keys() == survey.keys()
        named = [name for name in frozen.fields if name.removesuffix("-Comment")]
        assert all(map(frozen.stores, [*frozen.unanswered({}), *named]))
    assert 100 < refused < 450
