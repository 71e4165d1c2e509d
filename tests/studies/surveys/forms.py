"""Forms for tests, and the study that asks them."""

import base64
import io
import json

from PIL import Image

from teamcollab.controllers import Registry
from teamcollab.studies.loading import load_study
from tests.studies.lab import BARE


def png(colour, size=(120, 80)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return file.getvalue()


def embedded(content):
    return f"data:image/png;base64,{base64.b64encode(content).decode()}"


def form(*elements, **settings):
    return {"elements": list(elements), **settings}


def ask(type, name="q", **settings):
    return {"type": type, "name": name, **settings}


def write(folder, survey, require=None, **settings):
    text = survey if isinstance(survey, str) else json.dumps(survey)
    (folder / "form.json").write_text(text, encoding="utf-8")
    use = {"survey": "form.json", "require": require or {}}
    study = BARE | {"surveys": {"intake": [use]}} | settings
    (folder / "mine.yaml").write_text(json.dumps(study))
    return folder / "mine.yaml"


def load(folder, survey, require=None, **settings):
    return load_study(write(folder, survey, require, **settings), Registry())


DOT = embedded(png("red", (2, 2)))
DEVICES = ["Laptop", {"value": "Tablet", "showCommentArea": True}]
HOURS = {"name": "hours", "cellType": "text", "inputType": "number", "totalType": "sum"}
PETS = ask(
    "paneldynamic",
    "pets",
    title="Your pets",
    templateElements=[
        ask("text", "called", title={"default": "Name", "de": "Rufname"}),
        ask("checkbox", "eats", choices=["1|Fish", {"value": 2, "showCommentArea": True}]),
        ask("matrixdynamic", "walks", columns=[HOURS]),
    ],
)
_CHOICES = {"choices": ["a", {"value": 2, "text": "Two"}, "c|Sea"]}
EACH_TYPE = {
    **{type: {} for type in ("text", "comment", "boolean", "rating", "slider")},
    **dict.fromkeys(("radiogroup", "checkbox", "dropdown", "tagbox", "ranking"), _CHOICES),
    "buttongroup": _CHOICES,
    "expression": {"expression": "1 + 1"},
    "multipletext": {"items": [{"name": "x"}, {"name": "y"}]},
    "imagepicker": {"choices": [{"value": each, "imageLink": DOT} for each in "ab"]},
    "imagemap": {"imageLink": DOT, "areas": [{"value": "a", "coords": "0,0,1,0,1,1"}]},
    "matrix": {"rows": ["x", 2], "columns": [1, {"value": 2, "text": "Two"}]},
    "matrixdropdown": {"rows": ["x"], "columns": [{"name": "c"}, HOURS], **_CHOICES},
    "matrixdynamic": {"columns": [{"name": "c"}, HOURS], **_CHOICES},
    "paneldynamic": {"templateElements": PETS["templateElements"]},
}

_REQUIRED = ask("text", "later", isRequired=True)
_FIRST = ask("radiogroup", "first", choices=["yes", "no"])


def _pages(*elements, **settings):
    return {"pages": [{"elements": [each]} for each in elements], **settings}


def _trigger(type, **settings):
    trigger = {"type": type, "expression": "{first} = 'yes'", **settings}
    return _pages(_FIRST, _REQUIRED, ask("text", "last"), triggers=[trigger])


WITH_LOGIC = [
    _trigger("complete"),
    _trigger("skip", gotoName="last"),
    _trigger("setvalue", setToName="arm", setValue="b"),
    _trigger("setvalue", setToName="arm", setValue="b", isVariable=True),
    _trigger("copyvalue", setToName="copy", fromName="first"),
    _trigger("runexpression", setToName="Later", runExpression="1 + 2"),
    *(
        form(_FIRST, _REQUIRED | {key: "{first} = 'yes'"})
        for key in ("visibleIf", "enableIf", "requiredIf", "resetValueIf")
    ),
    form(_FIRST, ask("panel", "box", visibleIf="{first} = 'no'", elements=[_REQUIRED])),
    form(
        ask("checkbox", "first", choices=["a", "b"], showNoneItem=True, showOtherItem=True),
        ask(
            "radiogroup",
            choicesFromQuestion="first",
            choicesFromQuestionMode="selected",
            hideIfChoicesEmpty=True,
            isRequired=True,
        ),
    ),
    form(
        _FIRST,
        ask(
            "dropdown",
            choices=[{"value": "a", "visibleIf": "{first} = 'yes'"}],
            hideIfChoicesEmpty=True,
            isRequired=True,
        ),
    ),
    *(
        form(ask(type, choices=["a", {"value": "b", "elements": [_REQUIRED]}]))
        for type in ("radiogroup", "checkbox")
    ),
    *(
        form(ask(type, choices=DEVICES, showOtherItem=True, **more))
        for type in ("radiogroup", "checkbox", "dropdown", "tagbox")
        for more in ({}, {"showCommentArea": True}, {"valueName": "kept"})
    ),
    form(ask("checkbox", choices=DEVICES, valuePropertyName="device")),
    form(ask("checkbox", choices=["a"], showOtherItem=True), storeOthersAsComment=False),
    form(ask("dropdown", choicesMin=18, choicesMax=24, choicesStep=2)),
    form(ask("rating", rateMin=0, rateCount=11), ask("rating", "r", rateValues=["low", "high"])),
    form(ask("rating", rateMax=10, rateCount=4), ask("rating", "r", rateStep=0.5)),
    form(
        ask("checkbox", "games", choices=["Go", "Chess"], valuePropertyName="game", valueName="g"),
        ask("paneldynamic", valueName="g", allowAddPanel=False, templateElements=[_REQUIRED]),
    ),
    form(
        ask(
            "matrixdynamic",
            columns=[{"name": "c", "cellType": "checkbox", "choices": [1], "showOtherItem": True}],
            detailPanelMode="underRow",
            detailElements=[_REQUIRED],
        )
    ),
    form(
        ask("text", "age", inputType="number"),
        calculatedValues=[
            {"name": "months", "expression": "{age} * 12", "includeIntoResult": True}
        ],
    ),
    form(_REQUIRED | {"isRequired": "false"}, ask("text", "a.b c", isRequired="True")),
    form(ask("radiogroup", choices=[{"value": 1, "text": {"default": "One", "de": "Eins"}}]))
    | {"locale": "de"},
    form(_FIRST, PETS | {"isRequired": True, "allowAddPanel": False}),
    _pages(_FIRST | {"defaultValue": "no"}, _REQUIRED),
    *(
        _pages(_FIRST, ask("text", "own", **{key: "{first}"}), _REQUIRED)
        for key in ("defaultValueExpression", "setValueExpression")
    ),
    _pages(_FIRST, ask("text", "own", resetValueIf="{first} notempty"), _REQUIRED),
    _pages(ask("radiogroup", choices=[*"abcdef"], choicesOrder="random"), _REQUIRED),
    form(_FIRST, _REQUIRED, ask("text"), questionOrder="random"),
    form(_FIRST, PETS, _REQUIRED, questionsOnPageMode="questionPerPage"),
    _pages(_FIRST, _REQUIRED, questionsOnPageMode="singlePage"),
    _pages(_FIRST, _REQUIRED, firstPageIsStartPage=True, showPreviewBeforeComplete=True),
]
