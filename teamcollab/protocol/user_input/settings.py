"""The base of everything that people configure by hand, and how its errors are worded."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any, ClassVar, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from teamcollab.protocol.user_input.lookalikes import USE_A_POINT, lookalike
from teamcollab.protocol.user_input.problems import KEYS_WANTED, Problem, problems
from teamcollab.protocol.user_input.spelling import meant

_QUOTED_CHARACTERS = 60
_LISTED_PROBLEMS = 5
_PROBLEM_CHARACTERS = 800

FROM_SERVER = object()
"""The context for settings that a server sent. It may be newer, so unknown keys pass."""


class InputError(ValueError):
    """Something that a user supplied is wrong. The message names the cause."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Start any InputError from inside with a file's name or a key, unless `place` is empty."""
    try:
        yield
    except InputError as error:
        if not place:
            raise
        raise InputError(f"{place}: {error}") from error.__cause__


def quote(value: object) -> str:
    """A bad value, short enough to stand in an error message."""
    text = repr(value)
    return text if len(text) <= _QUOTED_CHARACTERS else f"{text[:_QUOTED_CHARACTERS]}..."


def storable(text: str) -> str:
    """The text with `?` for any half of a surrogate pair, which UTF-8 cannot hold."""
    return text.encode(errors="replace").decode()


def did_you_mean(word: str, known: list[str]) -> str:
    """What to say after "there is no such thing": the cause, the name meant, or all the names."""
    word = word[:_QUOTED_CHARACTERS]
    if (cause := lookalike(word)) and not any(map(lookalike, known)):
        return cause
    close = meant(word, known)
    return f"did you mean '{close}'?" if close else f"choose from {', '.join(known)}"


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _upper(value: Any) -> Any:
    return value.strip().upper() if isinstance(value, str) else value


def _not_a_switch(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"should be a number, not {str(value).lower()}")
    return value


def _as_list(value: Any) -> Any:
    return [] if value is None else value if isinstance(value, list | tuple) else [value]


AS_LIST = BeforeValidator(_as_list)
LOWER_CASE = BeforeValidator(_lower)
UPPER_CASE = BeforeValidator(_upper)
NUMERIC = BeforeValidator(_not_a_switch)


def fold_keys(mapping: dict[Any, Any]) -> dict[str, Any]:
    """The mapping with lower-case keys; two spellings of one key are refused."""
    folded: dict[str, Any] = {}
    for key, value in mapping.items():
        name = str(key).strip().lower()
        if name in folded:
            raise InputError(f"{quote(name)} is given twice; keep one")
        folded[name] = value
    return folded


def laid_over(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        below = merged.get(key)
        is_nested = isinstance(below, dict) and isinstance(value, dict)
        merged[key] = laid_over(fold_keys(merged[key]), fold_keys(value)) if is_nested else value
    return merged


def explain(error: ValidationError, data: object = None) -> str:
    """One line that names each wrong key and what it should be. `data` is what was validated."""
    found = problems(error.errors()[:100], data)
    return "; ".join(map(_line, found[:_LISTED_PROBLEMS]))


def _line(problem: Problem) -> str:
    key = ".".join(str(part)[:_QUOTED_CHARACTERS] for part in problem.key)
    words = problem.words + "".join(f" (got {_as_written(value)})" for value in problem.found)
    words += f": {problem.advice}" if problem.advice else ""
    return storable(f"{key}: " * bool(key) + words[:_PROBLEM_CHARACTERS])


def _as_written(value: object) -> str:
    if isinstance(value, bool | date):
        return str(value).lower()
    return "nothing" if value is None else quote(value)


class Settings(BaseModel):
    """Frozen, typed settings. Keys may be in any letter case; unknown keys are refused."""

    model_config = ConfigDict(
        frozen=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )
    other_keys: ClassVar[str] = ""
    """Where keys belong that are often written here by mistake."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any, info: ValidationInfo) -> Any:
        if isinstance(data, str | int | float | list) and cls.model_fields:
            keys = ", ".join(cls.model_fields)
            raise ValueError(f"{KEYS_WANTED} (got {_as_written(data)}): choose from {keys}")
        if not isinstance(data, dict):
            return data
        folded = fold_keys(data)
        if info.context is FROM_SERVER:
            return folded
        for key in folded:
            if key not in cls.model_fields:
                raise ValueError(f"unknown key {quote(key)}: {cls.hint_for(key)}")
        return folded

    @classmethod
    def hint_for(cls, key: str) -> str:
        """Why someone may have written this key, which is not one of ours."""
        if key.isdecimal():
            return f"if it is the end of a number, {USE_A_POINT}"
        if key.partition(":")[0] in cls.model_fields:
            return "put an ordinary space after the colon"
        outer, _, inner = key.partition(".")
        if inner and outer in cls.model_fields:
            return f"write {quote(inner)} on a line of its own, indented under '{outer}'"
        for name, field in cls.model_fields.items():
            if key in getattr(field.annotation, "model_fields", ()):
                return f"it belongs under '{name}'"
        known = list(cls.model_fields)
        if not known:
            return "there are no settings here"
        hint = did_you_mean(key, known)
        aside = "in { }, text with a comma needs quotes" if " " in key else cls.other_keys
        return f"{hint} ({aside})" if aside and hint.startswith("choose") else hint

    @classmethod
    def checked(cls, data: object, source: str) -> Self:
        """Validate `data`, raising an InputError that starts with `source`."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            with within(source):
                raise InputError(explain(error, data)) from None
