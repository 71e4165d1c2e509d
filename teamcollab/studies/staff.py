"""What a study file says about its staff: the wizards and fleets that hold seats in its rounds."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from teamcollab.protocol import Seat, Settings
from teamcollab.protocol.scenario import MAX_UTTERANCE_CHARACTERS, Number
from teamcollab.protocol.user_input.settings import (
    AS_LIST,
    LOWER_CASE,
    did_you_mean,
    fold_keys,
    quote,
)
from teamcollab.studies.supervision import StandIn

LossCause = Literal["disconnected", "left", "raised", "handed_back", "freed"]
LossOutcome = Literal["returned", "relieved", "replaced", "ended"]

MAX_LINES = 40
GAPS = ["object", "kind", "a kind", "room", "..."]


def as_seat(written: Any) -> Any:
    """Two shorthands that only a study has: `wizard`, and `{fleet: NAME}`."""
    is_wizard = isinstance(written, str) and written.strip().lower() == "wizard"
    if isinstance(written, dict) and "fleet" in (seat := fold_keys(written)):
        return {"kind": "remote", "held_by": seat.pop("fleet")} | seat
    return {"kind": "wizard"} if is_wizard else written


def _as_line(value: Any) -> Any:
    if isinstance(value, dict | bool):
        raise ValueError("put quotes round this line, or YAML takes it for something else")
    return str(value) if isinstance(value, int | float) else value


def _with_known_gaps(line: str) -> str:
    if not line.strip() or re.search(r"[\x00-\x1f]", line):
        raise ValueError(f"use one line of text (got {quote(line)})")
    for gap in re.findall(r"\{(.*?)\}", line):
        if gap not in GAPS:
            raise ValueError(f"there is no gap {{{gap}}}: {did_you_mean(gap, GAPS)}")
    return line


Line = Annotated[
    str,
    Field(max_length=MAX_UTTERANCE_CHARACTERS),
    AfterValidator(_with_known_gaps),
    BeforeValidator(_as_line),
]


class Wizard(Settings):
    """What a wizard is given for a round."""

    truth: bool = False
    """Their map shows what is really there, and not only what their robot knows."""
    lines: Annotated[tuple[Line, ...], Field(max_length=MAX_LINES), AS_LIST] = ()
    instructions: str | None = Field(default=None, min_length=1, max_length=50_000)


class Staff(Settings):
    """How long a round waits for its wizard or fleet, and what happens if it loses one."""

    wait_s: Number = Field(default=300, ge=1, le=86_400)
    """Before each round. The group is then let go."""
    grace_s: Number = Field(default=10, ge=0, le=3600)
    """How long play goes on with one who is disconnected."""
    pause_s: Number = Field(default=60, ge=0, le=3600)
    """The longest that one round then pauses for one seat, in all."""
    then: Annotated[Literal["end", "replace"], LOWER_CASE] = "end"
    controller: StandIn = Seat(controller="bayes")
    """Under `replace`, and in previews. Unless written, the task's usual teammate."""
