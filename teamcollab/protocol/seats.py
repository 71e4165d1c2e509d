"""Who or what holds a seat."""

import json
import re
from operator import not_
from typing import Any, Self

from pydantic import Field, JsonValue, model_validator

from teamcollab.protocol.scenario import Role, SeatKind
from teamcollab.protocol.user_input.settings import Settings, fold_keys

SESSION_ID = re.compile(r"\d{8}-\d{6}-[0-9a-f]{10}")
"""A seat's token is its session's id, an underscore and a secret."""
STAFF_KINDS = ("wizard", "remote")
"""In a study, the seats that neither a participant nor a built-in controller holds."""
STAFF_SOCKET_PATH = "/staff.io"
MAX_FLEET_SEATS = 100


class Seat(Settings):
    """A seat, written as `human`, `remote`, a controller's name, or in full."""

    other_keys = "a controller's own go under 'options'"

    kind: SeatKind = "controller"
    controller: str | None = Field(default=None, max_length=500)
    options: dict[str, JsonValue] = Field(default_factory=dict, max_length=100)
    role: Role | None = None
    label: str | None = Field(default=None, min_length=1, max_length=40)
    """A name to show beside the robot's letter."""
    held_by: str | None = Field(default=None, min_length=1, max_length=200, exclude_if=not_)
    """In a study, the name of the wizard or the fleet. No other player is told it."""

    @model_validator(mode="before")
    @classmethod
    def _from_shorthand(cls, data: Any) -> Any:
        if isinstance(data, str):
            word = data.strip()
            return {"kind": word} if word.lower() in ("human", "remote") else {"controller": word}
        return fold_keys(data) if isinstance(data, dict) else data

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.kind == "controller" and not self.controller:
            raise ValueError("name a controller, or set kind to human or remote")
        if self.kind != "controller" and (
            self.controller or (self.options and self.kind != "remote")
        ):
            raise ValueError(f"a {self.kind} seat takes no controller and no options")
        if self.held_by and self.kind not in STAFF_KINDS:
            raise ValueError(f"held_by: it is for a remote seat, not a {self.kind} one")
        try:
            json.dumps(self.options, ensure_ascii=False, allow_nan=False).encode()
        except ValueError:
            raise ValueError("options: use only finite numbers and valid Unicode text") from None
        return self

    @property
    def holder(self) -> str:
        return self.controller or self.kind
