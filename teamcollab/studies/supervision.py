"""What a study file says about its live rounds: dropouts and the tutorial."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from teamcollab.protocol import Seat, Settings
from teamcollab.protocol.scenario import Number
from teamcollab.protocol.user_input.settings import AS_LIST, LOWER_CASE

Skill = Literal[
    "move",
    "look",
    "sense",
    "talk",
    "work",
    "carry",
    "order",
    "lift_together",
    "ask",
    "help",
    "vote",
]
Policy = Literal["pause", "continue", "replace", "end"]


def _is_built_in(seat: Seat) -> Seat:
    if seat.kind != "controller":
        raise ValueError(f"name one, such as bayes, not {seat.kind}")
    return seat


StandIn = Annotated[Seat, AfterValidator(_is_built_in)]


class Dropouts(Settings):
    """What happens to a round when someone leaves it."""

    grace_s: Number = Field(default=30, ge=0, le=3600)
    """How long a person may be away before the policy applies. Play goes on meanwhile."""
    policy: Annotated[Policy, LOWER_CASE] = "continue"
    pause_s: Number = Field(default=120, gt=0, le=3600)
    """Under `pause`, the longest that one round waits for one person, in all."""
    then: Annotated[Literal["continue", "replace", "end"], LOWER_CASE] = "continue"
    """Under `pause`, what follows if they have not come back."""
    controller: StandIn = Seat(controller="bayes")
    """Under `replace`, what takes the robot over. Unless written, the task's usual teammate."""

    @property
    def in_the_end(self) -> Policy:
        """What applies to someone who stays away."""
        return self.then if self.policy == "pause" else self.policy


class Tutorial(Settings):
    """Practice with a scripted helper."""

    skills: tuple[Annotated[Skill, LOWER_CASE], ...] | None = Field(default=None, min_length=1)
    """What a person must have done to pass; null for all that the study's seats have a use for."""
    conditions: Annotated[tuple[Annotated[str, LOWER_CASE], ...], AS_LIST] = Field(
        default=(), max_length=32
    )
    """Those whose scenarios it is made from; empty for all."""
    phases: Annotated[tuple[Annotated[str, LOWER_CASE], ...], AS_LIST] = Field(
        default=(), max_length=20
    )
    """Likewise."""
    time_limit_s: Number = Field(default=900, ge=1, le=3600)
    """Whoever has not passed by then has failed."""
