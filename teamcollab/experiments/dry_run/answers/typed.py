"""A random answer to a question with no choices: a number, a date or some text."""

import math
import re
import string
from datetime import date, timedelta
from random import Random

from teamcollab.experiments.dry_run.pace import START
from teamcollab.studies.surveys.parts import Part, as_text
from teamcollab.studies.surveys.requirement import Requirement

TEXT = "simulated answer"
_SLIDER_MAX = 100
_OPEN_SPAN = 50
_DATES = {
    "date": "%Y-%m-%d",
    "datetime-local": "%Y-%m-%dT12:00",
    "month": "%Y-%m",
    "week": "%G-W%V",
}
_MASKS = {"9": string.digits, "a": string.ascii_lowercase, "*": string.digits}
_ALPHABETS = (string.digits, string.hexdigits[:16], string.ascii_lowercase, string.ascii_uppercase)
_TRIES_AT_A_PATTERN = 1000


def typed_answer(question: Part, rule: Requirement | None, rng: Random) -> object:
    """Within the question's own bounds, and those of any rule that screens on it."""
    kind, mask = question.get("inputType"), question.get("maskType")
    checks = {each.kind.removesuffix("validator"): each for each in question.children("validators")}
    if rule and rule.one_of:
        return rng.choice(rule.one_of)
    if question.get("sliderType") == "range":
        return _range(question, rng)
    is_number = kind in ("number", "range") or mask in ("numeric", "currency")
    if rule or is_number or question.type == "slider" or "numeric" in checks:
        return _number(question, rule, rng)
    if kind in _DATES or mask == "datetime":
        return _date(question, rng).strftime(_DATES.get(kind, _DATES["date"]))
    if kind == "time":
        return question.get("min") or question.get("max") or f"{rng.randrange(24):02}:00"
    if kind == "color":
        return f"#{rng.getrandbits(24):06x}"
    if kind == "email" or "email" in checks:
        return f"simulated{rng.randrange(1000)}@example.org"
    if kind == "url":
        return "https://example.org/simulated"
    if mask == "pattern" and question.children("maskSettings"):
        return "".join(_masked(each, rng) for each in question.children("maskSettings"))
    text = _text(question, checks.get("text"), rng)
    return _matching(checks["regex"], text, rng) if "regex" in checks else text


def _bounds(question: Part, rule: Requirement | None) -> tuple[float, float]:
    limits = [(question.number("min"), question.number("max"))]
    if question.type == "slider" or question.get("inputType") == "range":
        ((low, high),) = limits
        limits = [(low or 0, _SLIDER_MAX if high is None else high)]
    limits += [
        (each.number("min"), each.number("max")) for each in question.children("maskSettings")
    ]
    limits += [
        (v.number("minValue"), v.number("maxValue")) for v in question.children("validators")
    ]
    limits += [(rule.min, rule.max)] if rule else []
    low = max((each for each, _ in limits if each is not None), default=None)
    high = min((each for _, each in limits if each is not None), default=None)
    if low is None:
        low = 0 if high is None or high > 0 else high - _OPEN_SPAN
    return low, low + _OPEN_SPAN if high is None else high


def _number(question: Part, rule: Requirement | None, rng: Random) -> float:
    low, high = _bounds(question, rule)
    step, base = question.number("step") or 1, question.number("min") or 0
    first, last = math.ceil((low - base) / step - 1e-9), math.floor((high - base) / step + 1e-9)
    return round(base + step * rng.randint(first, last), 10) if first <= last else low


def _range(slider: Part, rng: Random) -> list[float]:
    least, most = slider.number("minRangeLength") or 0, slider.number("maxRangeLength") or math.inf
    _, high = _bounds(slider, None)
    start = _number(slider, Requirement(max=high - least), rng)
    return [
        start,
        _number(slider, Requirement(min=start + least, max=min(start + most, high)), rng),
    ]


def _date(question: Part, rng: Random) -> date:
    def bound(key: str) -> date | None:
        given = (each.get(key) for each in (question, *question.children("maskSettings")))
        try:
            return date.fromisoformat(f"{next(filter(None, given), '')}-01"[:10])
        except ValueError:
            return None

    first, last = bound("min"), bound("max")
    last = last or max(START.date(), first or date.min)
    first = first or date(max(last.year - 70, 1), 1, 1)
    return first + timedelta(days=rng.randint(0, max((last - first).days, 0)))


def _masked(mask: Part, rng: Random) -> str:
    """A mask's own characters are stored only if it says so."""
    return "".join(
        rng.choice(_MASKS[each]) if each in _MASKS else each[-1] * mask.is_on("saveMaskedValue")
        for each in re.findall(r"\\?.", str(mask.get("pattern") or "9"))
    )


def _text(question: Part, check: Part | None, rng: Random) -> str:
    text = f"{TEXT} {''.join(rng.choices(string.ascii_lowercase, k=4))}"
    limits = (question.number("maxLength"), check and check.number("maxLength"))
    longest = min((int(each) for each in limits if each and each > 0), default=None)
    return text.ljust(int(check.number("minLength") or 0) if check else 0, "x")[:longest].strip()


def _matching(check: Part, text: str, rng: Random) -> str:
    """Ids and codes are found by trial. Text stands for what is more particular."""
    try:
        pattern = re.compile(
            as_text(check.get("regex") or ""), re.I * check.is_on("caseInsensitive")
        )
    except re.error:
        return text
    trials = (
        "".join(rng.choices(rng.choice(_ALPHABETS), k=rng.randint(1, 32)))
        for _ in range(_TRIES_AT_A_PATTERN)
    )
    return text if pattern.search(text) else next(filter(pattern.search, trials), text)
