"""What pydantic found wrong, as one problem for each mistake and in the user's own terms."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, get_args

from pydantic_core import ErrorDetails
from pydantic_core.core_schema import ErrorType

from teamcollab.protocol.user_input.lookalikes import USE_A_POINT, lookalike

Key = tuple[str | int, ...]

NOT_ALLOWED = "is not allowed here"
KEYS_WANTED = "should be keys with their values"
_SHOULD_BE = "should be "
# By pydantic's type of error. The first pattern that fits the whole type is used.
_WORDS = {
    "missing.*": "is required",
    "extra_forbidden|unexpected_.*": "is not a known key; remove it",
    "greater_than": "should be more than {gt}",
    "greater_than_equal": "should be at least {ge}",
    "less_than": "should be less than {lt}",
    "less_than_equal": "should be at most {le}",
    "multiple_of": "should be a multiple of {multiple_of}",
    "finite_number": "should be a finite number",
    "int_parsing_size": "should be a smaller number",
    "int_.*": "should be a whole number",
    "(float|decimal|fraction)_(type|parsing)": "should be a number",
    "bool_.*": "should be true or false",
    "none_required": "should be null",
    "literal_error|enum": "should be {expected}",
    "string_type|bytes_type|path_type|invalid_key": "should be text",
    "string_unicode": "should be text with no broken characters",
    "string_too_short": "should have at least {min_length} characters",
    "string_too_long": "should have at most {max_length} characters",
    "too_short": "should have at least {min_length} values",
    "too_long": "should have at most {max_length} values",
    "(list|tuple|set|frozen_set|deque|iterable)_type": "should be a list in square brackets",
    "(.*dict|mapping|model.*|dataclass.*|arguments)_type": KEYS_WANTED,
    "date_(type|parsing|from.*)": "should be a date, such as 2030-01-31",
    "datetime_(type|parsing|from.*)": "should be a date and time, such as 2030-01-31T14:00",
    "url_.*": "should be a whole web address",
    "invalid-json-value": "should be text, a number, true, false, null or a list",
    "recursion_.*": "is nested too deeply",
    "json_invalid": "is not JSON",
    "union_tag_invalid": "{discriminator} should be one of {expected_tags}, not '{tag:.60}'",
    "union_tag_not_found": "{discriminator} is required",
    "value_error|assertion_error": "{error}",
}
_COMPLETE = ("missing", "value_error", "assertion_error", "union_tag", "json_invalid", "recursion")
# What pydantic puts into a key to tell which side of a union it tried.
_UNION_SIDE = re.compile(r"str|int|float|bool|list|dict|constrained-\w+|.*\[.*\]|[A-Z][a-z]\w+")
_SIMPLE_PATTERN = re.compile(r"\^(?:\[([^]]+)\])?(?:\[([^]]+)\]\{\d+,(\d+)\})?\$")
_CLASSES = {"A-Za-z": "letters", "A-Z": "capitals", "0-9": "digits", r"\w": "letters, digits, _"}
_NO_LIMIT = ("none", "unlimited", "off", "infinite", "infinity", "no")


@dataclass(frozen=True)
class Problem:
    key: Key
    words: str
    found: tuple[object, ...] = ()
    """The wrong value, unless the words say enough."""
    advice: str | None = None


def problems(errors: Iterable[ErrorDetails], data: object = None) -> list[Problem]:
    """`data` is what was validated. It tells a key called `list` from pydantic's own label."""
    by_key: dict[Key, list[Problem]] = {}
    for error in errors:
        if error["type"] != "default_factory_not_called":
            problem = _problem(error, _key(error["loc"], data))
            by_key.setdefault(problem.key, []).append(problem)
    # A list with a wrong value is also "too short", and a union's other sides fail as well.
    outer = {key[:length] for key in by_key for length in range(len(key))}
    return [_as_one(found) for key, found in by_key.items() if key not in outer]


def _key(location: Key, data: Any) -> Key:
    key = []
    for part in location:
        inside = dict(enumerate(data)) if isinstance(data, list | tuple) else data
        written = inside.items() if isinstance(inside, dict) else ()
        values = [value for name, value in written if str(name).lower() == str(part).lower()]
        if values or not _UNION_SIDE.fullmatch(str(part)[:1000]):
            key.append(part)
            data = values[0] if values else None
    return tuple(key)


def _problem(error: ErrorDetails, key: Key) -> Problem:
    kind, value = error["type"], error["input"]
    if kind == "missing" and key and isinstance(key[-1], int):
        return Problem(key[:-1], f"should have {key[-1] + 1} values", (value,))
    if kind.startswith(_COMPLETE):
        return Problem(key, _words(error))
    return Problem(key, _words(error), (value,), _advice(kind, value))


def _words(error: ErrorDetails) -> str:
    kind, facts = error["type"], error.get("ctx", {})
    if kind == "string_pattern_mismatch":
        return _pattern_words(facts["pattern"])
    if facts.get("min_length") == 1:
        return "should not be empty"
    for pattern, words in _WORDS.items():
        if re.fullmatch(pattern, kind):
            plain = {name: _without_point(fact) for name, fact in facts.items()}
            return words.format_map(plain) or NOT_ALLOWED
    # Any other type was made up, and worded, by the author of a controller's options.
    return NOT_ALLOWED if kind in get_args(ErrorType) else error["msg"]


def _without_point(fact: object) -> object:
    return int(fact) if isinstance(fact, float) and fact.is_integer() else fact


def _pattern_words(pattern: str) -> str:
    """
    >>> _pattern_words("^[A-Za-z][A-Za-z0-9_]{0,9}$")
    'should be one of the letters, then up to 9 of: letters, digits, _'
    """
    if not (parts := _SIMPLE_PATTERN.fullmatch(pattern)):
        return f"should fit the pattern {pattern}"
    first, rest = (
        ", ".join(_CLASSES.get(each, each) for each in re.findall(r"A-Za-z|.-[^\\]|\\w|.", group))
        for group in (parts[1] or "", parts[2] or "")
    )
    words = [first and f"one of the {first}", rest and f"up to {parts[3]} of: {rest}"]
    return _SHOULD_BE + ", then ".join(filter(None, words))


def _advice(kind: str, value: object) -> str | None:
    """The likely cause, where the value shows one."""
    if kind == "too_long" and isinstance(value, list) and sum(type(v) is int for v in value) > 1:
        return f"remove some, or {USE_A_POINT}"
    if kind in ("string_type", "invalid-json-value"):
        return None if isinstance(value, list | dict | None) else "put quotes round it"
    if not isinstance(value, str) or kind == "string_too_long":
        return None
    text = value.strip()[:200]
    if kind in ("float_parsing", "int_parsing"):
        if re.fullmatch(r"[-+]?[1-9]\d{0,2}([,\s']\d{3})+(\.\d+)?", text):
            return "write thousands with nothing between them, and decimals with a point"
        if re.fullmatch(r"[-+]?\d*,\d+", text):
            return USE_A_POINT
        if text.lower() in _NO_LIMIT:
            return "write null where there may be no limit"
        if re.fullmatch(r"[\d.]+\s*%", text):
            return "write a share of 1, such as 0.3 for 30%"
        if re.fullmatch(r"(?i)\d+(:\d\d)+|[\d.]+\s*(ms|min\w*|h|hrs?|hours?|[ck]m|ft)", text):
            return "give times in seconds and lengths in metres, with no unit"
        if re.fullmatch(r"[$£€][\d.]+|[-+]?[\d.]+\s*[a-zA-Z/$£€]+", text):
            return "leave out the unit"
    if cause := lookalike(text):
        return cause
    return "put a space after the colon" if re.match(r"[^\W\d]\w*:[^\s/]", text) else None


def _as_one(found: list[Problem]) -> Problem:
    """Several problems at one key are the sides of a union, or the gaps in a short list."""
    wanted = list(dict.fromkeys(problem.words for problem in found))
    if not all(words.startswith(_SHOULD_BE) for words in wanted):
        return [problem for problem in found if not problem.words.startswith(_SHOULD_BE)][-1]
    words = _SHOULD_BE + ", or ".join(words.removeprefix(_SHOULD_BE) for words in wanted)
    return Problem(found[0].key, words, found[0].found, found[0].advice)
