"""A study's `require` rules: whether one can be met, and whether someone's answers meet it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.studies.surveys.cells import Cell, cells
from teamcollab.studies.surveys.fields import Field
from teamcollab.studies.surveys.parts import Part, as_text
from teamcollab.studies.surveys.requirement import Requirement

_NO_NUMBERS = ("color", "date", "datetime-local", "email", "month", "time", "url", "week")


def passes(
    fields: Mapping[str, Field], name: str, rule: Requirement, answers: Mapping[str, Any]
) -> bool:
    """Of several ticked boxes or entries, one that passes is enough."""
    return any(
        meets(rule, meaning)
        for cell in cells(fields, answers)
        if ".".join(cell.names) == name
        for meaning in _meanings(cell)
    )


def meets(rule: Requirement, answer: object) -> bool:
    if rule.one_of and _spelling(answer) not in map(_spelling, rule.one_of):
        return False
    if rule.min is None and rule.max is None:
        return True
    try:
        number = float(as_text(answer))
    except ValueError:
        return False
    return (rule.min is None or number >= rule.min) and (rule.max is None or number <= rule.max)


def rule_faults(fields: Mapping[str, Field], name: str, rule: Requirement) -> Iterator[str]:
    """Why a rule would screen everyone out, or nobody."""
    leaves = {
        ".".join(path): along[-1]
        for key, field in fields.items()
        for path, along in field.leaves((key,))
    }
    if (field := leaves.get(name)) is None:
        if parts := [each for each in leaves if each.startswith(f"{name}.")]:
            yield f"it has several parts; name one, like {quote(parts[0])}"
        else:
            yield f"the survey has no such question: {did_you_mean(name, list(leaves))}"
        return
    part = field.part
    if part.kind == "calculatedvalue" and not part.is_on("includeIntoResult"):
        yield 'that value is not stored; give it "includeIntoResult": true'
    elif field.type == "ranking" and not part.is_on("selectToRankEnabled"):
        yield "a ranking holds every choice; screen on a calculated value, like {NAME[0]}"
    elif field.choices and not field.takes_more:
        yield from _choice_faults(field, rule)
    elif rule.min is not None or rule.max is not None:
        low, high = _range(part)
        if part.get("inputType") in _NO_NUMBERS or part.get("maskType") == "datetime":
            yield "its answer is not a number; screen on a calculated value, like age({NAME})"
        elif rule.min is not None and rule.min > high:
            yield f"no answer reaches min: the highest is {high:g}"
        elif rule.max is not None and rule.max < low:
            yield f"no answer is within max: the lowest is {low:g}"


def _choice_faults(field: Field, rule: Requirement) -> Iterator[str]:
    values = [each.value for each in field.choices.values()]
    offered = [_spelling(value) for value in values]
    by_words = {_spelling(each.text): each.value for each in field.choices.values()}
    for wanted in rule.one_of:
        if (spelling := _spelling(wanted)) in offered:
            continue
        if spelling in by_words:
            yield f"{quote(wanted)} is a text; write its value, {quote(by_words[spelling])}"
        else:
            yield f"{quote(wanted)} is not among its answers: {did_you_mean(spelling, offered)}"
    if not any(meets(rule, value) for value in values):
        yield "none of its answers is a number within min and max; list those that pass"


def _range(part: Part) -> tuple[float, float]:
    is_slider = part.type == "slider" or part.get("inputType") == "range"
    if part.get("minValueExpression") or part.get("maxValueExpression"):
        return -float("inf"), float("inf")
    low, high = (0.0, 100.0) if is_slider else (-float("inf"), float("inf"))
    own_low, own_high = part.number("min"), part.number("max")
    return low if own_low is None else own_low, high if own_high is None else own_high


def _meanings(cell: Cell) -> Iterator[object]:
    for value in cell.values:
        yield value
        if cell.field is None or not isinstance(value, str) or value in cell.field.choices:
            continue
        if "other" in cell.field.choices:
            yield "other"
        if (number := _typed_number(value, cell.field.part)) is not None:
            yield number


def _typed_number(text: str, question: Part) -> float | None:
    """
    >>> [_typed_number(text, Part({})) for text in ("25 years", "1,5", "1,500", "under 18")]
    [25.0, 1.5, 1500.0, None]
    """
    for mask in question.children("maskSettings"):
        if mask.is_a("numericmask"):
            for key, default in (("prefix", ""), ("suffix", ""), ("thousandsSeparator", ",")):
                text = text.replace(mask.words(key) or default, "")
            text = text.replace(mask.words("decimalSeparator") or ".", ".")
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", _spelling(text))
    found = re.fullmatch(r"([-+]?\d+(?:[.,]\d+)?)\D*", text)
    return float(found[1].replace(",", ".")) if found else None


def _spelling(answer: object) -> str:
    word = " ".join(unicodedata.normalize("NFKC", as_text(answer)).casefold().split())
    return {"true": "yes", "false": "no"}.get(word, word)
