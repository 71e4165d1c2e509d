"""What a study file says about its live rounds: probes, dropouts and the tutorial."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, model_validator

from teamcollab.protocol import InputError, Seat, Settings
from teamcollab.protocol.scenario import Name, Number, Whole
from teamcollab.protocol.user_input.settings import AS_LIST, LOWER_CASE, quote, storable

MAX_ANSWER_CHARACTERS = 1000
MAX_SCALE_POINTS = 11

Trigger = Literal[
    "sensed",
    "advised",
    "found",
    "picked_up",
    "dropped",
    "collected",
    "delivered",
    "worked",
    "asked_for_help",
]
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

_Name = Annotated[str, Field(pattern=r"^[A-Za-z][\w-]{0,59}$")]
_Caption = Annotated[str, Field(min_length=1, max_length=200, coerce_numbers_to_str=True)]


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _refuse_repeats(key: str, values: list[Any]) -> None:
    for value in values:
        if values.count(value) > 1:
            raise ValueError(f"{key}: {quote(value)} is given twice; keep one")


class ProbeQuestion(Settings):
    """Answered on a scale, by a choice or, with neither, in a line of text."""

    name: _Name
    """What the data call it."""
    text: str = Field(min_length=1, max_length=500)
    """`{object}` and `{kind}` stand for the number and the kind of what set the probe off."""
    choices: tuple[_Caption, ...] | None = Field(default=None, min_length=2, max_length=10)
    scale: tuple[Whole, Whole] | None = None
    """The lowest and the highest point."""
    labels: tuple[_Caption, _Caption] | None = None
    """Words for the two ends of the scale."""

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if self.choices and self.scale:
            raise ValueError("give choices or a scale, not both")
        if self.labels and not self.scale:
            raise ValueError("labels: they name the ends of a scale; add one, like scale: [1, 7]")
        if self.scale and not 0 < self.scale[1] - self.scale[0] < MAX_SCALE_POINTS:
            raise ValueError(f"scale: write [low, high], with 2 to {MAX_SCALE_POINTS} points")
        _refuse_repeats("choices", list(self.choices or ()))
        return self

    def checked_answer(self, value: JsonValue) -> str | int:
        if self.scale:
            if type(value) is int and self.scale[0] <= value <= self.scale[1]:
                return value
            wanted = f"a whole number from {self.scale[0]} to {self.scale[1]}"
        elif self.choices:
            if isinstance(value, str) and value in self.choices:
                return value
            wanted = "one of the choices"
        elif isinstance(value, str) and len(value) <= MAX_ANSWER_CHARACTERS:
            return storable(value)
        else:
            wanted = f"text of at most {MAX_ANSWER_CHARACTERS:,} characters"
        raise InputError(f"{self.name}: should be {wanted} (got {quote(value)})")


class Probe(Settings):
    """A few questions during play."""

    name: _Name
    """What the data call it."""
    questions: tuple[ProbeQuestion, ...] = Field(min_length=1, max_length=5)
    at_s: Annotated[tuple[Annotated[Number, Field(gt=0)], ...], BeforeValidator(_listed)] = Field(
        default=(), max_length=100
    )
    """Seconds of play at which everyone is asked."""
    on: Annotated[Trigger, LOWER_CASE] | None = None
    """The event at which the person whom it befalls is asked, once for each object."""
    kind: Name | None = None
    """With `on`: only things of this kind count, as far as the person can tell them."""
    event: Name | None = None
    """The name of one of the scenario's `events`, at which everyone is asked."""
    limit: Whole = Field(default=3, ge=1, le=100)
    """The most times that `on` asks one person in one round."""
    freeze: bool = False
    """Whether the whole session stands still meanwhile."""
    timeout_s: Number = Field(default=20, gt=0, le=300)
    """How long the questions stay."""

    @model_validator(mode="after")
    def _has_one_trigger(self) -> Self:
        if sum(map(bool, (self.at_s, self.on, self.event))) != 1:
            raise ValueError(
                "give either at_s (a time), on (what a person does) or event (the scenario's own)"
            )
        _refuse_repeats("at_s", list(self.at_s))
        _refuse_repeats("questions", [question.name for question in self.questions])
        has_object = self.on not in (None, "asked_for_help")
        if not has_object and any("{object}" in question.text for question in self.questions):
            raise ValueError("questions: {object} needs an event that has one, like on: picked_up")
        if self.kind and not has_object:
            raise ValueError("kind: it needs an event that has an object, like on: delivered")
        if not has_object and any("{kind}" in question.text for question in self.questions):
            raise ValueError("questions: {kind} needs an event that has one, like on: delivered")
        return self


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
