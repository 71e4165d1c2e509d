"""Kinds of things: how they look, who can tell them apart, and what can be done to them."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from teamcollab.protocol.scenario.values import (
    BY_NAME,
    MAX_VERBS,
    ROBOT_NAMES,
    Name,
    Number,
    Radius,
    Seconds,
    Who,
    Whole,
)
from teamcollab.protocol.user_input.settings import LOWER_CASE, Settings, quote

CARRY = "carry"

Shape = Literal[
    "box",
    "block",
    "ball",
    "barrel",
    "person",
    "animal",
    "rock",
    "stones",
    "tree",
    "flame",
    "drop",
    "cross",
    "star",
    "flag",
]
Colour = Literal[
    "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "grey", "white", "black"
]
Points = Annotated[Number, Field(ge=-1000, le=1000)]
_AS_SPELLED_HERE = BeforeValidator(lambda colour: "grey" if colour == "gray" else colour)


class Effort(Settings):
    """What it takes to do something to a thing. A helper is any robot within `strength_radius`."""

    by: Who = ()
    """Who can do it: abilities, robots' names or letters, any of which will do."""
    robots: Whole = Field(default=1, ge=1, le=len(ROBOT_NAMES))
    """How many robots it takes, the doer included."""
    weight: Whole = Field(default=1, ge=1, le=1000)
    """How much strength it takes, from all of them."""
    helped_by: Who = ()
    """Who must be among the helpers."""
    together_s: Seconds | None = None
    """Seconds that it takes with a helper, where that differs."""

    @model_validator(mode="before")
    @classmethod
    def _from_who(cls, data: Any) -> Any:
        """`carry: medic` is short for `carry: {by: medic}`."""
        return {} if data is True else {"by": data} if isinstance(data, str | list) else data


class Carry(Effort):
    """A load needs all of this from the start of the lift to the end of the put-down."""

    seconds: Seconds | None = None
    """Seconds that picking up takes; null for `pick_up_s`."""
    speed: Number | None = Field(default=None, gt=0, le=1)
    """The share of top speed left while carrying; null for `loaded_speed_factor`."""
    together_speed: Number | None = Field(default=None, gt=0, le=1)
    """That share with a helper, where it differs."""


class Job(Effort):
    """Work that a robot does standing by a thing, such as clearing or treating it."""

    seconds: Seconds = 3
    """Seconds that it takes."""
    becomes: Name | None = None
    """The kind that the thing is afterwards; null if it is then gone."""
    points: Points = 0
    """What finishing it is worth."""

    @classmethod
    def hint_for(cls, key: str) -> str:
        if key in ("in", "where", "at", "room", "zone"):
            return "a job is done where its thing lies; for a fixed place, write a task in Python"
        return super().hint_for(key)

    @field_validator("becomes", mode="before")
    @classmethod
    def _is_one_kind(cls, value: Any) -> Any:
        if isinstance(value, list):
            raise ValueError("a thing becomes one kind; add more with an event, on 'worked_on'")
        return value


class Recognition(Settings):
    """Who can tell a kind from the others of its sort."""

    by: Who = ()
    within: Radius | None = None
    """From how near, in metres; null for as far as they see."""


class Kind(Settings):
    sort_of: Name | None = None
    """A wider kind. This one takes that one's settings, and looks like it to some."""
    told_apart: Recognition | None = None
    """Who sees that it is this kind, and not only its sort; null for all who see it."""
    shape: Annotated[Shape, LOWER_CASE] = "box"
    colour: Annotated[Colour, _AS_SPELLED_HERE, LOWER_CASE] = "grey"
    badge: str = Field(default="", max_length=2, coerce_numbers_to_str=True)
    """A letter or two drawn on it. Kinds that share a shape are given one."""
    carry: Carry | None = None
    """What carrying it takes; null if nobody can."""
    actions: Annotated[dict[Name, Job], BY_NAME] = Field(default={}, max_length=MAX_VERBS)
    """What else can be done to it, by verb."""
    goes_to: Name | None = None
    """The zone or room where it is delivered; null for the goal."""
    points: Points = 0
    """What delivering it is worth."""
    deadline_s: Seconds | None = Field(default=None, gt=0)
    """How long a thing lasts as this kind."""
    expires_into: Name | None = None
    """The kind that it is after its deadline; null if it is then gone."""

    @classmethod
    def hint_for(cls, key: str) -> str:
        if key in ("clear", "treat", "open", "repair"):
            return "verbs belong under 'actions'"
        if key in ("count", "where", "blocks", "at"):
            return "it belongs in the list of 'things'"
        return super().hint_for(key)

    @field_validator("carry", mode="before")
    @classmethod
    def _or_nobody(cls, value: Any) -> Any:
        return None if str(value).strip().lower() in ("false", "no", "nobody") else value

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        for verb in self.actions:
            if verb == CARRY:
                raise ValueError("actions.carry: write 'carry' beside 'actions', not under it")
            if not all(word.isalpha() for word in verb.split()):
                raise ValueError(f"actions: {quote(verb)} is no verb; use only letters")
        if self.expires_into and not self.deadline_s:
            raise ValueError("expires_into: say when, with deadline_s")
        return self

    @property
    def efforts(self) -> dict[str, Effort]:
        """All that can be done to it by verb, with `carry` last."""
        return {**self.actions, **({CARRY: self.carry} if self.carry else {})}
