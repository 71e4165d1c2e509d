"""The secret part of a scenario: which things lie where, and what happens when."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from teamcollab.protocol import Settings
from teamcollab.protocol.scenario import MAX_OBJECTS, Coordinate, Name, Names, Seconds, Whole
from teamcollab.protocol.scenario.values import Who
from teamcollab.protocol.user_input.settings import AS_LIST

MAX_PLACEMENTS = 200
MAX_EVENTS = 100

Occasion = Literal["seen", "picked_up", "worked_on", "delivered", "expired", "entered"]


class Placed(Settings):
    """Some things of one kind. The seed draws whatever is left open."""

    kind: Name
    count: Whole = Field(default=1, ge=0, le=MAX_OBJECTS)
    where: Names = ()
    """The rooms or zones that they are dealt to; empty for all rooms."""
    at: tuple[Coordinate, Coordinate] | None = None
    """The exact place of a single thing."""
    blocks: Names = ()
    """Doors, or rooms for their doors, or `any`. Each thing fills one of them."""

    @model_validator(mode="before")
    @classmethod
    def _from_kind(cls, data: Any) -> Any:
        return {"kind": data} if isinstance(data, str) else data

    @classmethod
    def hint_for(cls, key: str) -> str:
        return "write 'where'" if key in ("in", "room", "rooms", "zone") else super().hint_for(key)

    @model_validator(mode="after")
    def _has_one_place(self) -> Self:
        if sum(map(bool, (self.where, self.at, self.blocks))) > 1:
            raise ValueError("give only one of where, at and blocks")
        if self.at and self.count > 1:
            raise ValueError("at: one place holds one thing; use where for more")
        return self


Placements = Annotated[tuple[Placed, ...], Field(max_length=MAX_PLACEMENTS), AS_LIST]


class Trigger(Settings):
    """One occasion. It names a kind of thing, or for `entered` a room or a zone."""

    seen: Name | None = None
    picked_up: Name | None = None
    worked_on: Name | None = None
    delivered: Name | None = None
    expired: Name | None = None
    entered: Name | None = None
    by: Who = ()
    """Whose acts count."""
    count: Whole = Field(default=1, ge=1, le=MAX_OBJECTS)
    """How many different things it takes, or for `entered` how many robots."""

    @model_validator(mode="after")
    def _is_one_occasion(self) -> Self:
        if sum(getattr(self, each) is not None for each in get_args(Occasion)) != 1:
            raise ValueError(f"give exactly one of {', '.join(get_args(Occasion))}")
        if self.expired and self.by:
            raise ValueError("by: nobody makes a thing expire; leave it out")
        return self

    @property
    def occasion(self) -> tuple[Occasion, str]:
        return next((key, name) for key in get_args(Occasion) if (name := getattr(self, key)))


class ScriptedEvent(Settings):
    """Something that happens once, at a time or on an occasion."""

    name: Name | None = None
    """What the recording calls it. Seats are not told."""
    at_s: Seconds | None = None
    when: Trigger | None = None
    after_s: Seconds = 0
    """A further delay."""
    appear: Placements = ()
    expire: Names = ()
    """Kinds whose things reach their deadline now."""
    close: Names = ()
    """Doors, or rooms for their doors, or `any` for all."""
    open: Names = ()
    radio_fails_s: Seconds = 0
    """How long nobody can speak."""
    announce: str = Field(default="", max_length=500)
    """A line that everyone is shown."""

    @model_validator(mode="after")
    def _has_a_cause_and_an_effect(self) -> Self:
        if (self.at_s is None) == (self.when is None):
            raise ValueError("give either at_s or when")
        effects = "appear", "expire", "close", "open", "radio_fails_s", "announce", "name"
        if not any(getattr(self, each) for each in effects):
            raise ValueError(f"nothing happens; give at least one of {', '.join(effects[:-1])}")
        return self
