"""The types of a study file's values, with the looser ways in which each may be written."""

import re
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from teamcollab.protocol import Seat
from teamcollab.protocol.scenario import ROBOT_NAMES, Number, Whole
from teamcollab.protocol.user_input.settings import AS_LIST, LOWER_CASE, fold_keys, quote
from teamcollab.studies.staff import as_seat
from teamcollab.studies.surveys.links import origin

MAX_TEXT_CHARACTERS = 50_000

OrderRule = Literal["fixed", "counterbalanced"]


def _plain_name(name: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", name):
        raise ValueError(
            f"use up to 60 letters, digits, - and _, with no spaces (got {quote(name)})"
        )
    return name


def _one_line(word: str) -> str:
    if re.search(r"[\x00-\x1f]", word):
        raise ValueError(f"use one line of text (got {quote(word)})")
    return word


def _as_text(value: Any) -> Any:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return str(value) if is_number else value.strip() if isinstance(value, str) else value


def _as_switch(value: Any) -> Any:
    """A section may be written as just `true` or `false`."""
    word = str(value).strip().lower()
    return (
        {} if word in ("true", "yes", "on") else None if word in ("false", "no", "off") else value
    )


def _as_choice(value: Any) -> Any:
    return str(value).capitalize() if isinstance(value, bool) else value


def _by_name(value: Any) -> Any:
    """Phases and levels may be listed, each as its name or with a `name`."""
    if not isinstance(value, list):
        return _as_section(value)
    named: dict[str, Any] = {}
    for each in value:
        settings = fold_keys(each) if isinstance(each, dict) else {"name": each}
        if "name" in settings:
            name = settings.pop("name")
        elif len(settings) == 1 and isinstance(next(iter(settings.values())), dict | None):
            [(name, settings)] = settings.items()
        else:
            raise ValueError("give each of them a name")
        if (name := str(name).strip().lower()) in named:
            raise ValueError(f"{quote(name)} is given twice; keep one")
        named[name] = settings
    return named


def _as_orders(value: Any) -> Any:
    if isinstance(value, str) and (word := value.strip().lower()) in get_args(OrderRule):
        return word
    if not (value and isinstance(value, list | tuple)):
        raise ValueError("write fixed, counterbalanced or a list of orders")
    orders = value if all(isinstance(each, list | tuple) for each in value) else [value]
    return [[str(name).strip().lower() for name in order] for order in orders]


def _as_seats(value: Any) -> Any:
    return value.split(",") if isinstance(value, str) else value


def _as_named_items(value: Any) -> Any:
    """Items may stand under their names, as phases do."""
    if isinstance(value, dict) and value and all(isinstance(v, dict) for v in value.values()):
        return [{"name": name} | item for name, item in value.items()]
    return value


def _as_section(value: Any) -> Any:
    """A heading with nothing under it keeps its defaults."""
    return {} if value is None else fold_keys(value) if isinstance(value, dict) else value


AS_TEXT, BY_NAME = BeforeValidator(_as_text), BeforeValidator(_by_name)
SWITCH, SECTION = BeforeValidator(_as_switch), BeforeValidator(_as_section)
NAMED_ITEMS = BeforeValidator(_as_named_items)
Name = Annotated[str, AfterValidator(_plain_name), LOWER_CASE, AS_TEXT]
Word = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(_one_line), AS_TEXT]
Choice = Annotated[Word, BeforeValidator(_as_choice)]
Host = Annotated[Word, AfterValidator(origin)]
Text = Annotated[str, Field(min_length=1, max_length=MAX_TEXT_CHARACTERS), AS_TEXT]
Seconds = Annotated[Number, Field(ge=0, le=86_400)]
Seats = Annotated[
    tuple[Annotated[Seat, BeforeValidator(as_seat)], ...],
    Field(min_length=1, max_length=len(ROBOT_NAMES)),
    BeforeValidator(_as_seats),
]
Overrides = Annotated[dict[str, Any], SECTION]
Remark = Annotated[str, Field(min_length=1, max_length=1000), AS_TEXT]
Attempts = Annotated[Whole, Field(ge=1, le=20)]
OnFailure = Annotated[Literal["screen_out", "continue"], LOWER_CASE]
Rounds = Annotated[Whole, Field(ge=1, le=50)]
Seeds = Annotated[tuple[Word, ...], AS_LIST]
PhaseOrder = Annotated[OrderRule | tuple[tuple[str, ...], ...], BeforeValidator(_as_orders)]
