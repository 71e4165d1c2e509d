"""The options that script a mistake and its repair."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from teamcollab.protocol import Settings
from teamcollab.protocol.acts import MistakeSort, RepairSort
from teamcollab.protocol.scenario import MAX_OBJECTS, MAX_UTTERANCE_CHARACTERS, Name, Number, Whole
from teamcollab.protocol.user_input.settings import fold_keys

_SPELLINGS = {"apologize": "apologise"}


def _as_one_word(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    word = "_".join(value.lower().replace("-", " ").split())
    return _SPELLINGS.get(word, word)


ONE_WORD = BeforeValidator(_as_one_word)


class Mistake(Settings):
    """`mistake: dropped_load` is short for `mistake: {sort: dropped_load}`."""

    sort: Annotated[Literal["none", MistakeSort], ONE_WORD] = "none"
    """What it does wrong, once. All of the next four that are given must hold."""
    at_s: Number | None = Field(default=None, ge=0, le=86_400)
    """Not before this many seconds of play."""
    object: Whole | None = Field(default=None, ge=1, le=MAX_OBJECTS)
    """With the object of this number."""
    kind: Name | None = None
    """With a thing of this kind. On hazards, one that it takes to be `dangerous` or `benign`."""
    delivery: Whole | None = Field(default=None, ge=1, le=MAX_OBJECTS)
    """In place of its own nth delivery, and so once it has made all those before."""
    plain_after_s: Number | None = Field(default=None, ge=0, le=600)
    """Seconds until it says what went wrong; null for 15 after a false report, and otherwise 1."""

    @model_validator(mode="before")
    @classmethod
    def _from_shorthand(cls, data: Any) -> Any:
        if data is None:
            return {}
        if isinstance(data, dict) and (given := fold_keys(data)) and "sort" not in given:
            return {"sort": "false_report"} | given
        return {"sort": data} if isinstance(data, str | int | float | list) else data

    @model_validator(mode="after")
    def _is_of_a_sort(self) -> Self:
        given = [key for key, value in self if key != "sort" and value is not None]
        if given and self.sort == "none":
            raise ValueError(
                f"{given[0]} needs a sort: choose false_report, wrong_delivery or dropped_load"
            )
        return self


class Repair(Settings):
    """`repair: [apologise, promise]` is short for `repair: {how: [apologise, promise]}`."""

    how: tuple[Annotated[RepairSort, ONE_WORD], ...] = Field(default=(), max_length=5)
    """nothing, apologise, explain, promise or deny; or several, in the order to say them."""
    delay_s: Number = Field(default=5, ge=0, le=86_400)
    """Seconds after the mistake became plain. With no mistake, seconds after the start."""
    words: str | None = Field(default=None, min_length=1, max_length=MAX_UTTERANCE_CHARACTERS)
    """Its chat line, exactly; null for the usual sentences."""
    unasked: bool = True
    """False keeps the repair for when it is told "you were wrong"."""

    @model_validator(mode="before")
    @classmethod
    def _from_shorthand(cls, data: Any) -> Any:
        if data is None:
            return {}
        return {"how": data} if isinstance(data, str | int | float | list | tuple) else data

    @field_validator("how", mode="before")
    @classmethod
    def _as_list(cls, value: Any) -> Any:
        if isinstance(value, str):
            return value.split(",")
        return [] if value is None else value if isinstance(value, list | tuple) else [value]

    @field_validator("words")
    @classmethod
    def _is_one_line(cls, words: str | None) -> str | None:
        # A folded block of YAML ends in a line break that its author does not mean.
        line = words and words.strip()
        if line is not None and (len(line.splitlines()) != 1 or "\t" in line):
            raise ValueError("write one line of text; in YAML, fold a long one with '>-'")
        return line

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        how = self.how
        if len(set(how)) < len(how):
            raise ValueError("how: name each way once")
        if "nothing" in how and len(how) > 1:
            raise ValueError("how: 'nothing' goes with no other way")
        if "apologise" in how and "deny" in how:
            raise ValueError("how: 'apologise' takes the blame that 'deny' refuses; keep one")
        if self.words and not self.is_spoken:
            raise ValueError(
                "words: say what they mean under 'how': apologise, explain, promise or deny"
            )
        return self

    @property
    def is_spoken(self) -> bool:
        return self.how not in ((), ("nothing",))
