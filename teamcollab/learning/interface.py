"""What a policy sees and may do. The same settings serve in training and in play."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field, field_validator

from teamcollab.learning.sentences import MAX_SENTENCES, USUAL
from teamcollab.protocol import InputError, Settings
from teamcollab.protocol.scenario import Whole
from teamcollab.protocol.user_input.settings import LOWER_CASE, did_you_mean, fold_keys, quote

View = Annotated[Literal["vector", "occupancy", "camera"], LOWER_CASE]
Pixels = Annotated[int, Field(ge=16, le=1920)]


class Interface(Settings):
    observation: tuple[View, ...] = Field(default=("vector",), max_length=3)
    """One view gives an array, and several give a dictionary of them."""
    movement: Annotated[Literal["discrete", "continuous", "targets"], LOWER_CASE] = "discrete"
    """Eight directions, any velocity, or routes to the goal, teammates, objects and rooms."""
    sentences: tuple[str, ...] = Field(default=USUAL, max_length=MAX_SENTENCES)
    """Each is an action, and a feature for each teammate who may say it. A scenario checks them."""
    voting: bool = False
    """Whether voting to finish is an action. If not, the robot seconds its teammates."""
    period: Whole = Field(default=4, ge=1, le=200)
    """Ticks in a step."""
    camera_size: tuple[Pixels, Pixels] = (84, 84)
    """Width and height."""

    @field_validator("observation", "sentences", mode="before")
    @classmethod
    def _one_or_several(cls, value: object) -> object:
        return (value,) if isinstance(value, str) else value

    @field_validator("observation", "sentences")
    @classmethod
    def _once_each(cls, values: tuple[str, ...]) -> tuple[str, ...]:
        if len(set(values)) < len(values):
            raise ValueError("name each only once")
        return values

    @field_validator("observation")
    @classmethod
    def _at_least_one(cls, views: tuple[View, ...]) -> tuple[View, ...]:
        # `min_length` would also complain of a misspelled view, as if none were given.
        if not views:
            raise ValueError("name at least one view")
        return views


def read_interface(keywords: Mapping[str, object], place: str, *others: str) -> Interface:
    """From a call's keywords: any whole `interface`, and settings that change it.

    `others` are the call's own arguments, which a misspelled keyword may have meant.
    """
    changes, known = fold_keys(dict(keywords)), [*others, "interface", *Interface.model_fields]
    whole = Interface.checked(changes.pop("interface", None) or {}, "interface")
    for key in changes:
        if key not in Interface.model_fields:
            raise InputError(f"{place}: unknown key {quote(key)}: {did_you_mean(key, known)}")
    return Interface.checked(dict(whole) | changes, place)
