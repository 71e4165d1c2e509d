"""What a researcher may vary about `partner`. The options are the same on every task."""

from typing import Annotated, Literal, Self

from pydantic import (
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from teamcollab.controllers.partner.script import Mistake, Repair
from teamcollab.protocol import Rules, Settings
from teamcollab.protocol.scenario import Number
from teamcollab.protocol.user_input.settings import LOWER_CASE, UPPER_CASE, quote

Initiative = Literal["leads", "asks", "follows"]
Explains = Literal["usual", "nothing", "reason", "confidence", "evidence"]
Level = Annotated[Number, Field(ge=0, le=1)]

USUAL_TRUST = 0.9


def _as_one_error(value: object, check: ValidatorFunctionWrapHandler) -> object:
    try:
        return check(value.lower() if isinstance(value, str) else value)
    except ValidationError:
        raise ValueError(f"write 'learns' or a level from 0 to 1, not {quote(value)}") from None


class Options(Settings):
    reply_delay_s: Number = Field(default=0, ge=0, le=30)
    """Seconds between hearing a request or a question and acting on it."""
    initiative: Annotated[Initiative, LOWER_CASE] = "asks"
    """Whether it gives orders, proposes, or waits to be told and asks what to do."""
    trust: Annotated[Literal["learns"] | Level, WrapValidator(_as_one_error)] = "learns"
    """`learns`, or a level from 0 to 1 that never moves: its chance that a teammate is reliable."""
    starting_trust: Level = USUAL_TRUST
    """The level from which it learns."""
    pace: Annotated[Literal["full", "person"], LOWER_CASE] = "full"
    """`person` walks, reacts and types as a person does. The next three each set one part of it."""
    speed: Number | None = Field(default=None, ge=0.25, le=1)
    """The share of its top speed at which it walks, unless it is keeping up with a teammate."""
    reaction_s: Number | None = Field(default=None, ge=0, le=5)
    """The usual seconds that it takes to react to a request, and to begin new work."""
    typing_s: Number | None = Field(default=None, ge=0, le=10)
    """The usual seconds that it takes to type a sentence of 40 characters."""
    explains: Annotated[Explains, LOWER_CASE] = "usual"
    """What it adds to its decisions, and to "why?". Each level has all of the one before it."""
    mistake: Mistake = Mistake()
    """A scripted mistake, which it makes once."""
    repair: Repair = Repair()
    """What it does about a mistake, and about being told "you were wrong"."""
    witness: Annotated[str, Field(pattern="^[A-Z]$"), UPPER_CASE] | None = None
    """The robot that a mistake and a repair are for; null for the first person's seat, or A."""

    @model_validator(mode="after")
    def _has_one_level(self) -> Self:
        if not self.learns_trust and self.starting_trust != USUAL_TRUST:
            raise ValueError("starting_trust needs 'trust: learns', as a fixed level never moves")
        return self

    @property
    def learns_trust(self) -> bool:
        return self.trust == "learns"

    @property
    def trust_level(self) -> float:
        """The trust in a teammate of whom nothing is known."""
        return self.starting_trust if self.trust == "learns" else self.trust

    @property
    def has_script(self) -> bool:
        return self.mistake.sort != "none" or bool(self.repair.how)

    def witness_of(self, robot: str, rules: Rules) -> str | None:
        return self.witness or next((name for name in rules.robot_names if name != robot), None)
