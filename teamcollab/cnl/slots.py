"""The values that fill a sentence: what each may be, and how it is written and read."""

import operator
import re
import string
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

Verdict = Literal["dangerous", "benign"]
Activity = Literal["sensing", "collecting", "helping", "meeting", "leading", "waiting", "finished"]
Area = Literal["outside", "goal"]
Sureness = Literal["sure", "unsure"]
Quality = Literal["good", "poor", "none"]
ExplainReason = Literal[
    "likely_dangerous",
    "likely_benign",
    "uncertain",
    "unsensed",
    "too_heavy",
    "asked",
    "ordered",
    "no_time",
    "nothing_left",
]
RefusalReason = Literal[
    "carrying",
    "helping",
    "busy",
    "ordered",
    "likely_benign",
    "unknown_object",
    "unknown_room",
    "collected",
    "taken",
    "too_heavy",
    "no_helpers",
    "unreachable",
    "not_leader",
    "unspecified",
]
SlotType = Literal[
    "object",
    "room",
    "robot",
    "robots",
    "count",
    "weight",
    "percent",
    "confidence",
    "coordinate",
    "seconds",
    "choice",
]

ROBOT_NAMES = frozenset(string.ascii_uppercase)
MAX_AGE_S = 72
CARRY = "carry"

_NAME = re.compile(r"[^\W\d_][^\W_]*(?:[ '-][^\W_]+)*")
_MAX_NAME_CHARACTERS = 40


class Filler:
    """One sort of value. `regex` matches what `write` gives, and `read` undoes it."""

    type: SlotType
    regex: str
    #: One value for each different wording.
    samples: tuple[Any, ...]

    def check(self, value: Any) -> Any:
        """Return the value in its stored form, or raise ValueError saying what it must be."""
        raise NotImplementedError

    def write(self, value: Any) -> str:
        return str(value)

    def read(self, text: str) -> Any:
        return text


class Whole(Filler):
    regex = r"\d{1,3}"

    def __init__(self, type: SlotType, minimum: int, maximum: int, sample: int) -> None:
        self.type, self.minimum, self.maximum, self.samples = type, minimum, maximum, (sample,)

    def check(self, value: Any) -> int:
        whole = hasattr(value, "__index__") and not isinstance(value, bool)
        if whole and self.minimum <= value <= self.maximum:
            return operator.index(value)
        raise ValueError(f"a whole number from {self.minimum} to {self.maximum}")

    def read(self, text: str) -> int:
        return int(text)


class RobotCount(Whole):
    """The noun is part of the slot, because it agrees with the number."""

    def __init__(self, one: str = "robot", many: str = "robots") -> None:
        super().__init__("count", 1, len(ROBOT_NAMES) - 1, sample=2)
        self.samples = (2, 1)
        self._one, self._many = one, many
        self.regex = rf"\d{{1,2}} more (?:{re.escape(many)}|{re.escape(one)})"

    def write(self, value: int) -> str:
        return f"{value} more {self._one if value == 1 else self._many}"

    def read(self, text: str) -> int:
        return int(text.partition(" ")[0])


class NamedRoom(Whole):
    """A room where some have names. The noun is part of the slot: "the kitchen", "room 3"."""

    def __init__(self, places: Mapping[int, str], noun: str) -> None:
        super().__init__("room", 1, 999, sample=999)
        self.places, self._noun = places, noun
        self.samples = (*places, 999)
        self.regex = "|".join([*map(re.escape, places.values()), re.escape(noun) + r" \d{1,3}"])
        self._numbers = {text: number for number, text in places.items()}

    def write(self, value: int) -> str:
        return self.places.get(value) or f"{self._noun} {value}"

    def read(self, text: str) -> int:
        return self._numbers.get(text) or int(text.rpartition(" ")[2])


class Name(Filler):
    """A kind of thing, or a verb. A scenario's dialect narrows it to a choice of its own names."""

    type = "choice"

    def __init__(self, sample: str, written: Callable[[str], str] = str) -> None:
        self.samples, self._written = (sample,), written

    def check(self, value: Any) -> str:
        if isinstance(value, str) and len(value) <= _MAX_NAME_CHARACTERS and _NAME.fullmatch(value):
            return str(value)
        raise ValueError(f"a name of at most {_MAX_NAME_CHARACTERS} letters, digits and spaces")

    def write(self, value: str) -> str:
        return self._written(value)


class Coordinate(Filler):
    type = "coordinate"
    regex = r"-?\d{1,4}\.\d"
    minimum, maximum = -9999.9, 9999.9

    def __init__(self, sample: float) -> None:
        self.samples = (sample,)

    def check(self, value: Any) -> float:
        number = hasattr(value, "__float__") and not isinstance(value, bool)
        if number and self.minimum <= value <= self.maximum:
            return round(float(value), 1) + 0.0  # Adding zero turns -0.0 into 0.0.
        raise ValueError(f"a number from {self.minimum} to {self.maximum}")

    def read(self, text: str) -> float:
        return float(text)


class Robot(Filler):
    type = "robot"
    regex = "[A-Z]"
    samples = ("B",)

    def check(self, value: Any) -> str:
        if isinstance(value, str) and value in ROBOT_NAMES:
            return str(value)
        raise ValueError("a robot's name, one capital letter")


class Robots(Filler):
    type = "robots"
    regex = "[A-Z](?:(?:, [A-Z])* and [A-Z])?"
    samples = (("C", "D"), ("C",))
    separator: ClassVar = ", "
    last_separator: ClassVar = " and "

    def check(self, value: Any) -> tuple[str, ...]:
        if (
            isinstance(value, tuple | list)
            and all(isinstance(name, str) and name in ROBOT_NAMES for name in value)
            and len(set(value)) == len(value)
        ):
            return tuple(value)
        raise ValueError("a tuple of different robots' names")

    def write(self, value: tuple[str, ...]) -> str:
        *others, last = value
        return self.separator.join(others) + self.last_separator + last if others else last

    def read(self, text: str) -> tuple[str, ...]:
        return tuple(letter for letter in text if letter in ROBOT_NAMES)


@dataclass(frozen=True)
class Wordings:
    """How one option of a choice is said, and a pattern for the other ways to type it."""

    says: str
    hears: str
    needs_sensing: bool = False


class Choice(Filler):
    type = "choice"

    def __init__(self, /, **options: Wordings) -> None:
        self.options = options
        self.samples = tuple(options)
        self.regex = "|".join(re.escape(option.says) for option in options.values())
        self._values = {option.says: value for value, option in options.items()}

    def check(self, value: Any) -> str:
        if isinstance(value, str) and value in self.options:
            return str(value)
        raise ValueError("one of " + ", ".join(self.options))

    def write(self, value: str) -> str:
        return self.options[value].says

    def read(self, text: str) -> str:
        return self._values[text]


#: The fields that mean the same in every kind. A kind adds its own choices.
FILLERS: Mapping[str, Filler] = {
    "to": Robot(),
    "source": Robot(),
    "carrier": Robot(),
    "robot": Robot(),
    "helpers": Robots(),
    "object": Whole("object", 1, 999, sample=7),
    "room": Whole("room", 1, 999, sample=2),
    "weight": Whole("weight", 1, 999, sample=3),
    "total": Whole("weight", 1, 999, sample=3),
    "percent": Whole("percent", 0, 100, sample=90),
    "confidence": Whole("confidence", 50, 99, sample=80),
    "count": RobotCount(),
    "age": Whole("seconds", 0, MAX_AGE_S, sample=5),
    "x": Coordinate(-6.5),
    "y": Coordinate(8.0),
    "verdict": Choice(
        dangerous=Wordings("dangerous", "<dangerous> | not <benign>"),
        benign=Wordings("benign", "<benign> | (not|non) <dangerous> | no (danger|threat)"),
    ),
}


def checked(field: str, value: Any) -> Any:
    """The value, if the field may hold it. Otherwise raises ValueError."""
    try:
        return FILLERS[field].check(value)
    except ValueError as wanted:
        raise ValueError(f"Expected {wanted}, not {value!r}") from None
