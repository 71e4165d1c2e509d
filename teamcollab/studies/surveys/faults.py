"""What in a form would not work, or would not do what it says."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from teamcollab.protocol.user_input.lookalikes import USE_A_POINT
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.studies.surveys import markup
from teamcollab.studies.surveys.expressions import expression_faults
from teamcollab.studies.surveys.fields import (
    ASKING,
    COMMENT,
    MAX_CHOICES,
    SHOWING,
    SPECIAL_CHOICES,
    TOTAL,
    asked_in,
    carried_from,
    choice_of,
    stored_as,
)
from teamcollab.studies.surveys.parts import LIBRARY, Part, Property, as_text, lineage

Fault = tuple[str, str]
"""The key, and the cause."""

_MAX_NAME_CHARACTERS = 100
_OTHER_HOST = "the page contacts no other host; list the choices"
_DROPPED_TAGS = (
    *("script", "iframe", "embed", "object", "link", "style", "svg", "math", "canvas"),
    *("form", "input", "select", "textarea"),
)
_FIXED_CHOICES = (
    *("inputType", "maskType", "cellType", "totalType", "sliderType", "contentMode"),
    *("choicesOrder", "choicesFromQuestionMode", "detailPanelMode"),
)
_RANGES = (
    *(("min", "max"), ("minValue", "maxValue"), ("rateMin", "rateMax")),
    *(("minLength", "maxLength"), ("minCount", "maxCount")),
    *(("minSelectedChoices", "maxSelectedChoices"), ("minSelectedAreas", "maxSelectedAreas")),
)
_NEEDED = {
    "matrix": ("rows", "columns"),
    "matrixdropdown": ("rows", "columns"),
    "matrixdynamic": ("columns",),
    "image": ("imageLink",),
    "imageitemvalue": ("imageLink",),
    "imagemap": ("imageLink", "areas"),
}
_REGEX_FAULTS = ("missing )", "unbalanced paren", "unterminated character", "nothing to repeat")

SURVEY_VARIABLE = "round"
"""Holds the figures of the round that a survey follows."""
PIPED = re.compile(rf"(?i)\{{\s*{SURVEY_VARIABLE}\.([^{{}}]*?)\s*\}}")


def names_in(form: Part) -> set[str]:
    """Every name that the form gives to anything, case-folded."""
    found = set()
    for part in form.walk():
        bindings = part.get("bindings")
        given = [part.get(key) for key in ("name", "valueName", "valuePropertyName", "setToName")]
        given += [stored_as(part), *(bindings.values() if isinstance(bindings, dict) else ())]
        found |= {str(name).strip().casefold() for name in given if name}
    return found


def form_faults(form: Part) -> Iterator[str]:
    """Each with its place. Only the first is sure to be no consequence of another."""
    names = names_in(form) | ({SURVEY_VARIABLE} if PIPED.search(str(form.json)) else set())
    for part in form.walk():
        for check in (_kind, _keys, _values, _settings, _choices, _names):
            for key, cause in check(part):
                yield f"{part.place(key)}: {cause}".removeprefix(": ")
    for part in form.walk():
        for key, property, value in part.entries():
            if property.type in ("condition", "expression") and as_text(value).strip():
                for cause in expression_faults(as_text(value), names):
                    yield f"{part.place(key)}: {cause}"
    if not any(part.kind in ASKING + SHOWING for part in form.walk()):
        yield 'it has no questions; put them under "elements" or "pages"'


def _kind(part: Part) -> Iterator[Fault]:
    if part.parent is None:
        return
    holder = part.parent.properties[part.key.partition(".")[0]]
    if part.type in ("file", "signaturepad"):
        yield "", "answers cannot hold files; use another type"
    known = [*ASKING, *SHOWING] if holder.holds == "question" else []
    if holder.suffix:
        known = [kind for kind in LIBRARY["classes"] if holder.holds in lineage(kind)[1:]]
    if known and part.kind not in known:
        given, types = (
            str(part.json.get("type") or ""),
            [k.removesuffix(holder.suffix) for k in known],
        )
        cause = f"there is no type {quote(given)}" if given else "it needs a type"
        yield "", f"{cause}: {did_you_mean(given.lower(), types)}"


def _keys(part: Part) -> Iterator[Fault]:
    """SurveyJS ignores a key that it does not know. A note is harmless, but a typo is not."""
    by_spelling = {
        spelling.lower(): name
        for name in part.properties
        for spelling in (name, name.removeprefix("is"))
    }
    for key in sorted(part.json.keys() - part.properties.keys() - {"type"}):
        if close := get_close_matches(key[:60].lower(), by_spelling, n=1, cutoff=0.85):
            yield key, f"SurveyJS would ignore this key: did you mean '{by_spelling[close[0]]}'?"
    for name, property in part.properties.items():
        is_optional = part.kind in SHOWING or part.is_a("itemvalue") or name != property.name
        if property.is_required and not is_optional and not part.get(name):
            yield "", f"give it {'a name' if name == 'name' else name}"


def _values(part: Part) -> Iterator[Fault]:
    for key, property, value in part.entries():
        for cause in _value_faults(part, property, value):
            yield key, cause


def _value_faults(part: Part, property: Property, value: Any) -> Iterator[str]:
    got = f"(got {quote(value)})"
    if property.is_list and property.holds in LIBRARY["classes"]:
        is_items = "itemvalue" in lineage(property.holds)
        if not (isinstance(value, list) and (is_items or all(isinstance(v, dict) for v in value))):
            yield f"should be a list{'' if is_items else ' of objects'} {got}"
    elif property.type in ("boolean", "switch"):
        # The form's and a page's own switches once took words, which SurveyJS still reads.
        is_switch = value in (0, 1) or as_text(value).lower() in ("true", "false")
        if not is_switch and part.kind not in ("survey", "page"):
            yield f"should be true or false {got}"
    elif property.type == "number":
        # SurveyJS reads a number in quotes only as far as its first point or comma.
        if isinstance(value, str) and re.fullmatch(r"-?\d+,\d+", value):
            yield f"{USE_A_POINT}, and with no quotes {got}"
        elif not (isinstance(value, int | float) or re.fullmatch(r"-?\d*(px)?", str(value))):
            yield f"should be a number, with no quotes {got}"
    elif property.name in ("name", "valueName", "setToName", "choicesFromQuestion", "locale"):
        if not isinstance(value, str):
            yield f"should be text in quotes {got}"
    elif property.name in _FIXED_CHOICES and property.choices:
        if as_text(value).lower() not in map(str.lower, property.choices):
            yield f"cannot be {quote(value)}: {did_you_mean(as_text(value), property.choices)}"
    elif property.name.endswith("Component") and not as_text(value).startswith("sv"):
        yield f"the page has no component {quote(value)}; remove this key"
    elif property.name == "regex":
        yield from _regex_faults(as_text(value))
    elif property.type == "html":
        for text in value.values() if isinstance(value, dict) else [value]:
            yield from _html_faults(as_text(text))


def _regex_faults(pattern: str) -> Iterator[str]:
    """Only those that JavaScript finds too: classes and groups differ, and are set aside."""
    shared = re.sub(r"\\.|\[(\\.|[^]\\])*]", "x", pattern)
    try:
        re.compile(re.sub(r"\(\?(<[=!]|<\w+>|[:=!])", "(", shared))
    except re.error as error:
        if error.msg.startswith(_REGEX_FAULTS):
            yield f"{quote(pattern)} is no regular expression: {error.msg}"
    except (OverflowError, RecursionError):
        yield f"{quote(pattern)} is too large a regular expression"


def _html_faults(html: str) -> Iterator[str]:
    for tag in markup.tags(html):
        if tag.name in _DROPPED_TAGS:
            yield f"<{tag.name}> would not work on the page; use text, <img>, <video> or <audio>"
        if "srcset" in tag.attributes or "url(" in tag.attributes.get("style", "").lower():
            yield f'<{tag.name}> names a picture that is not served; use <img src="FILE">'


def _settings(part: Part) -> Iterator[Fault]:
    if part.kind == "survey":
        if part.children("pages") and part.children("elements"):
            yield "elements", "it would replace the pages; move these questions into a page"
        if part.is_on("readOnly") or part.get("mode") == "display":
            yield "readOnly" if part.is_on("readOnly") else "mode", "nobody could submit; remove it"
    if part.kind in ("survey", "page") and not (part.parent or part).is_on("showTimer"):
        legacy = (part.parent or part).get("showTimerPanel") not in (None, "none")
        for key in ("timeLimit", "timeLimitPerPage"):
            if (part.number(key) or 0) > 0 and not legacy:
                yield key, 'it counts only if the form has "showTimer": true'
    for low, high in _RANGES:
        least, most = part.number(low), part.number(high)
        if least is not None and most and least > most:
            yield low, f"it is above {high}, so no answer would do"
    for key in _NEEDED.get(part.kind, ()):
        if not part.get(key):
            yield key, "is missing or empty, so there is nothing to show"
    if part.kind == "skiptrigger":
        asked = [each.name.casefold() for each in (part.parent or part).walk() if each.name]
        if (target := str(part.get("gotoName")).casefold()) not in asked:
            yield "gotoName", f"there is no such question: {did_you_mean(target, asked)}"


def _choices(part: Part) -> Iterator[Fault]:
    if part.get("choicesByUrl") is not None:
        yield "choicesByUrl", _OTHER_HOST
    if part.is_on("choicesLazyLoadEnabled"):
        yield "choicesLazyLoadEnabled", _OTHER_HOST
    span = (part.number("choicesMax") or 0) - (part.number("choicesMin") or 0)
    if span / (part.number("choicesStep") or 1) >= MAX_CHOICES:
        yield "choicesMax", f"that makes over {MAX_CHOICES:,} choices; ask for a number instead"
    if name := part.is_a("selectbase") and part.get("choicesFromQuestion"):
        scope = next(each for each in part.ancestors() if each.kind == "survey" or _has_own(each))
        beside = {each.name.casefold(): each for each in asked_in(scope) if each is not part}
        if carried_from(part, str(name), beside) is None:
            hint = did_you_mean(str(name), list(beside))
            yield "choicesFromQuestion", f"there is no other question {quote(name)}: {hint}"
    elif part.is_a("selectbase") and part.parent:
        offered = part.children("choices") or part.parent.children("choices")
        if not (offered or span > 0 or part.is_on("allowCustomChoices")):
            yield "", "give it a list of choices"
        elif (part.number("minSelectedChoices") or 0) > len(offered) + part.is_on("showOtherItem"):
            yield "minSelectedChoices", "there are fewer choices than that"
    special = [value for value, (switch, *_) in SPECIAL_CHOICES.items() if part.is_on(switch)]
    for key in ("choices", "rows", "columns", "rateValues"):
        seen = set(special)
        for item in (each for each in part.children(key) if each.is_a("itemvalue")):
            value = choice_of(item).value
            if value in (None, "") or isinstance(value, dict | list):
                yield item.key, "give it a value: a word or a number"
            elif as_text(value) in seen:
                yield item.key, f"two have the value {quote(value)}; give each its own"
            elif item.children("elements") and (cause := _why_not_nested(part)):
                yield f"{item.key}.elements", f"{cause}; put them after it, with a visibleIf"
            seen.add(as_text(value))


def _why_not_nested(question: Part) -> str | None:
    if question.kind not in ("radiogroup", "checkbox"):
        return "only a radiogroup or a checkbox shows questions under a choice"
    if any(map(_has_own, question.ancestors())):
        return "every entry would share one answer to these"
    return None


def _has_own(part: Part) -> bool:
    """Whether the questions in it have names of their own, apart from the form's."""
    return part.is_a("paneldynamic", "matrixdropdownbase", "multipletext")


def _names(part: Part) -> Iterator[Fault]:
    if not (part.kind == "survey" or _has_own(part)):
        return
    questions = [*asked_in(part), *part.children("calculatedValues")]
    stored = {stored_as(each) for each in questions if each.type in ASKING}
    seen = set()
    for question in questions:
        name, kept_as = question.name, stored_as(question)
        which = f"question {quote(name)}"
        if not kept_as.isprintable() or max(len(name), len(kept_as)) > _MAX_NAME_CHARACTERS:
            yield "", f"{which}: give it a name of at most {_MAX_NAME_CHARACTERS} characters"
        elif re.search(r"[{}]|^#|^__proto__$", kept_as) or re.search(r"[{}]|^#", name):
            yield "", f"{which}: SurveyJS cannot store that name; leave out any {{, }} or #"
        elif name and name.casefold() in seen:
            yield "", f"{which}: two questions have that name; rename one"
        elif any(
            kept_as.endswith(end) and kept_as[: -len(end)] in stored for end in (COMMENT, TOTAL)
        ):
            yield "", f"{which}: SurveyJS keeps that name for a text box or a total; rename it"
        seen.add(name.casefold())
