"""One of a study's `require` rules, as its author wrote it."""

from typing import Annotated, Any, Self

from pydantic import JsonValue, model_validator

from teamcollab.protocol import Settings
from teamcollab.protocol.scenario import Number
from teamcollab.protocol.user_input.settings import AS_LIST


class Requirement(Settings):
    """The answers that let someone go on. It may be written as one answer or a list of them."""

    one_of: Annotated[tuple[JsonValue, ...], AS_LIST] = ()
    min: Number | None = None
    max: Number | None = None

    @model_validator(mode="wrap")
    @classmethod
    def _from_shorthand(cls, data: Any, handler: Any) -> Any:
        return handler(data if isinstance(data, dict | cls) else {"one_of": data})

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if not self.one_of and self.min is None and self.max is None:
            raise ValueError("give the answers that pass, or a min or a max")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("min is above max, so nobody would pass")
        return self
