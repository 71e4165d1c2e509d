"""A random answer to a question with choices."""

from collections.abc import Sequence
from random import Random
from typing import Any

from teamcollab.experiments.dry_run.answers.typed import TEXT
from teamcollab.studies.surveys.fields import SPECIAL_CHOICES, Field, choice_of
from teamcollab.studies.surveys.parts import Part
from teamcollab.studies.surveys.requirement import Requirement
from teamcollab.studies.surveys.screening import meets


def chosen_answer(
    field: Field, offered: Sequence[object], rule: Requirement | None, rng: Random
) -> object:
    """None if nothing is on offer. "Other", "None" and their like are only a last resort."""
    question = field.part
    passing = [each for each in offered if rule and meets(rule, each)]
    alone = [choice_of(c).value for c in question.children("choices") if c.is_on("isExclusive")]
    plain = [each for each in offered if each not in (*SPECIAL_CHOICES, *alone)]
    if not (options := passing or plain or list(offered)):
        return None
    if not _takes_several(question):
        return _as_stored(question, rng.choice(options), False)
    least, most = _counts(question, len(plain))
    picks = rng.sample(options, min(rng.randint(least, most), len(options)))
    if len(picks) < least:
        picks += [each for each in plain if each not in picks][: least - len(picks)]
    if lone := [each for each in picks if each not in plain]:
        picks = lone[:1]
    if question.type != "ranking":
        picks.sort(key=offered.index)
    return [_as_stored(question, each, True) for each in picks]


def picks_in(question: Part, answer: Any) -> list[Any]:
    """The values of the choices in a stored answer."""
    key = question.get("valuePropertyName") or "value"
    listed = answer if isinstance(answer, list) else [answer]
    return [each.get(key) if isinstance(each, dict) else each for each in listed]


def _takes_several(question: Part) -> bool:
    if question.type == "imagemap":
        return question.is_on("multiSelect", True)
    is_ticked = question.type == "matrix" and question.get("cellType") == "checkbox"
    return is_ticked or question.is_a("checkbox") or question.is_on("multiSelect")


def _counts(question: Part, size: int) -> tuple[int, int]:
    if question.type == "ranking" and not question.is_on("selectToRankEnabled"):
        return max(size, 1), max(size, 1)

    def limits(end: str) -> list[int]:
        given = [question.number(f"{end}Selected{what}") for what in ("Choices", "Areas")]
        given += [check.number(f"{end}Count") for check in question.children("validators")]
        return [int(each) for each in given if each and each > 0]

    least = max([1, *limits("min")])
    return least, max(least, min([size, *limits("max")]))


def _as_stored(question: Part, value: object, is_listed: bool) -> object:
    """Where any choice has a text box, SurveyJS wraps each."""
    boxed = [choice_of(c).value for c in question.children("choices") if c.is_on("showCommentArea")]
    key = question.get("valuePropertyName") if is_listed else None
    if question.type == "ranking" or not (
        key or (boxed and question.is_a("radiogroup", "checkbox"))
    ):
        return value
    return {key or "value": value} | ({"comment": TEXT} if value in boxed else {})
