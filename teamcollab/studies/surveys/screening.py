"""A study's `require` rules: whether one can be met, and whether someone's answers meet it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from teamcollab.cnl.parsing.tokens import tokenize
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.studies.surveys.cells import Cell, cells
from teamcollab.studies.surveys.fields import Field
from teamcollab.studies.surveys.parts import Part, as_text
from teamcollab.studies.surveys.requirement import Requirement

_NO_NUMBERS = ("color", "date", "datetime-local", "email", "month", "time", "url", "week")
_OWN_VALUES = ("defaultValue", "defaultValueExpression", "setValueExpression", "valueName")
_BOUND = re.compile(
    r"([<>\u2264\u2265]=?|=[<>]|over|under|above|below|at (least|most)|(min|max)[a-z]*:?) ?[\d.]+"
    r"|[\d.]+ ?(\+|(or|and) (older|younger|over|under|more|less|above|below|up))"
    r"|(between )?\d{1,3} ?(-|\u2013|\.\.|to|and) ?\d{1,3}"
)
# Only words that leave the number as it is. "Under 18" and "nearly 18" do not.
_BEFORE_NUMBER = r"(?:i['\u2019]?m|i am|aged?|about|around|approx\w*|[~$£€:. ])*"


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


def screenable(fields: Mapping[str, Field]) -> dict[str, Field]:
    """Each field that holds a value, by the name that a rule gives it."""
    return {
        ".".join(path): along[-1]
        for key, field in fields.items()
        for path, along in field.leaves((key,))
    }


def rule_faults(fields: Mapping[str, Field], name: str, rule: Requirement) -> Iterator[str]:
    """Why a rule would screen everyone out, or nobody."""
    leaves = screenable(fields)
    if (field := leaves.get(name)) is None:
        if parts := [each for each in leaves if each.startswith(f"{name}.")]:
            yield f"it has several parts; name one, like {quote(parts[0])}"
        else:
            yield f"the survey has no such question: {did_you_mean(name, list(leaves))}"
        return
    part = field.part
    if part.kind == "calculatedvalue" and not part.is_on("includeIntoResult"):
        yield 'that value is not stored; give it "includeIntoResult": true'
    elif _is_never_answered(part):
        yield 'nobody is shown that question; take "visible": false off it, its panel or its page'
    elif field.type == "ranking" and not part.is_on("selectToRankEnabled"):
        yield "a ranking holds every choice; screen on a calculated value, like {NAME[0]}"
    elif field.choices and not field.takes_more:
        yield from _choice_faults(field, rule)
    else:
        yield from _open_answer_faults(field, rule)


def is_typed_freely(field: Field) -> bool:
    """Whether nothing on the page holds the answer to a number."""
    part = field.part
    is_held = _takes_only_numbers(part) or part.get("maskType") or part.children("validators")
    return field.type in ("text", "comment") and not is_held


def _is_never_answered(question: Part) -> bool:
    *holders, form = question, *question.ancestors()
    if question.type == "expression" or form.children("triggers"):
        return False
    return not any(question.get(key) is not None for key in _OWN_VALUES) and any(
        not (each.is_on("visible", True) or each.get("visibleIf")) for each in holders
    )


def _takes_only_numbers(question: Part) -> bool:
    return question.type == "slider" or question.get("inputType") in ("number", "range")


def _open_answer_faults(field: Field, rule: Requirement) -> Iterator[str]:
    part = field.part
    for wanted in rule.one_of:
        spelling = _spelling(wanted)
        # A choice or a formula may well give "18+" as its answer.
        is_bound = _BOUND.fullmatch(spelling) and spelling not in _spelling(part.json)
        if is_bound or (_takes_only_numbers(part) and not re.fullmatch(r"-?[\d.]+", spelling)):
            yield (
                f"only the very answer {quote(wanted)} would pass; "
                "write a range of numbers like {min: 18, max: 65}"
            )
    if rule.min is None and rule.max is None:
        return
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
    if not re.search(r"\d|hundred|thousand|million", text):
        text = " ".join(tokenize(text))  # It reads numbers in words, up to ninety-nine.
    found = re.fullmatch(rf"{_BEFORE_NUMBER}(?<!\.)([-+]?\d+(?:[.,]\d+)?)\D*", text)
    return float(found[1].replace(",", ".")) if found else None


def _spelling(answer: object) -> str:
    word = " ".join(unicodedata.normalize("NFKC", as_text(answer)).casefold().split())
    return {"true": "yes", "false": "no"}.get(word, word)
