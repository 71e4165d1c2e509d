"""A probe's questions, the short ways to write them, and the answers that they take."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, JsonValue, model_validator

from teamcollab.protocol import InputError, Json, Settings
from teamcollab.protocol.scenario import Whole
from teamcollab.protocol.user_input.settings import did_you_mean, fold_keys, quote, storable
from teamcollab.studies.surveys.reading import SHIPPED, read_survey

MAX_ANSWER_CHARACTERS = 1000
MAX_BUTTONS = 11
"""A longer scale is a slider."""
MAX_SCALE_POINTS = 201


def refuse_repeats(key: str, values: Sequence[Any]) -> None:
    for value in values:
        if values.count(value) > 1:
            raise ValueError(f"{key}{quote(value)} is given twice; keep one")


def _distinct(choices: tuple[str, ...]) -> tuple[str, ...]:
    refuse_repeats("", choices)
    return choices


def _rising(scale: tuple[int, int]) -> tuple[int, int]:
    if not 0 < scale[1] - scale[0] < MAX_SCALE_POINTS:
        raise ValueError(
            f"write [low, high], such as [1, 7] or [0, 100], with 2 to {MAX_SCALE_POINTS} points"
        )
    return scale


DataName = Annotated[str, Field(pattern=r"^[A-Za-z][\w-]{0,59}$")]
Wording = Annotated[str, Field(min_length=1, max_length=500)]
_Caption = Annotated[str, Field(min_length=1, max_length=200, coerce_numbers_to_str=True)]
Choices = Annotated[
    tuple[_Caption, ...], Field(min_length=2, max_length=10), AfterValidator(_distinct)
]
Scale = Annotated[tuple[Whole, Whole], AfterValidator(_rising)]
Labels = tuple[_Caption, _Caption]


def check_one_way(choices: object, scale: object, labels: object) -> None:
    if choices and scale:
        raise ValueError("give choices or a scale, not both")
    if labels and not scale:
        raise ValueError("labels: they name the ends of a scale; add one, like scale: [1, 7]")


class ProbeQuestion(Settings):
    """Answered on a scale, by a choice or, with neither, in a line of text."""

    name: DataName
    """What the data call it."""
    text: Wording
    """`{object}`, `{kind}` and `{verdict}` stand for what set the probe off."""
    choices: Choices | None = None
    scale: Scale | None = None
    """The lowest and the highest point."""
    labels: Labels | None = None
    """Words for the two ends of the scale."""

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        check_one_way(self.choices, self.scale, self.labels)
        return self

    @property
    def is_slider(self) -> bool:
        return self.scale is not None and self.scale[1] - self.scale[0] >= MAX_BUTTONS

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


def written_out(questions: Any, shared: Mapping[str, Any]) -> Any:
    """As a list in which each has its name, and the probe's way to answer if none of its own."""
    if isinstance(questions, dict):
        if {"name", "text"} <= fold_keys(questions).keys():
            raise ValueError("start each question with '- ', or write it as 'NAME: its text'")
        questions = [_named(name, rest) for name, rest in questions.items()]
    if not isinstance(questions, list | tuple):
        return questions
    return [_answered_alike(each, shared) if isinstance(each, dict) else each for each in questions]


def _named(name: object, rest: object) -> Json:
    if rest is None:
        raise ValueError(f"{quote(name)} has no text; in {{ }}, text with a comma needs quotes")
    return {"name": name, **(rest if isinstance(rest, dict) else {"text": rest})}


def _answered_alike(question: Json, shared: Mapping[str, Any]) -> Json:
    own = fold_keys(question)
    return own if own.keys() & {"scale", "choices"} else {**shared, **own}


def questionnaire(name: str, shared: Mapping[str, Any]) -> list[Json]:
    """The items of a shipped one. A `scale` or `labels` of the probe's replaces theirs."""
    if name not in SHIPPED:
        hint = did_you_mean(name, list(SHIPPED))
        raise ValueError(f"no questionnaire is called {quote(name)}: {hint}")
    return [
        {
            "name": item["name"],
            "text": item["title"],
            "scale": shared.get("scale") or (item["rateMin"], item["rateMax"]),
            "labels": shared.get("labels")
            or (item["minRateDescription"], item["maxRateDescription"]),
        }
        for item in read_survey(name, Path()).json["elements"]
        if item["type"] == "rating"
    ]
