"""A learned code for "which object I mean": its file, and its use without PyTorch."""

from collections.abc import Iterable, Mapping
from functools import cache
from json import dumps
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from teamcollab.cnl.commlang import ALPHABET
from teamcollab.physics import Point
from teamcollab.protocol import InputError, Settings
from teamcollab.protocol.scenario import Number
from teamcollab.protocol.user_input.formats import FirstFormat
from teamcollab.protocol.user_input.settings import NUMERIC, within
from teamcollab.protocol.user_input.yaml_files import load_yaml

MAX_SYMBOLS = len(ALPHABET)
SHIPPED_CODE = Path(__file__).with_name("codes") / "paper.yaml"

Weight = Annotated[float, Field(ge=-1e9, le=1e9), NUMERIC]
Hill = tuple[Weight, Weight, Weight, Weight, Weight, Weight]
"""How well a symbol fits each place: the top's x and y, three slopes, and the top's height.

Where it is below zero, the symbol was never used in training.
"""


def fit(hill: Any, x: Any, y: Any) -> Any:
    """Takes numbers or tensors. Only sums and products, which round alike on every machine."""
    top_x, top_y, steep_x, skew, steep_y, height = hill
    across, along = steep_x * (x - top_x) + skew * (y - top_y), steep_y * (y - top_y)
    return height - across * across - along * along


class Symbol(Settings):
    sender: Hill
    receiver: Hill


class LearnedCode(Settings):
    format: FirstFormat
    map_size: tuple[Number, Number]
    """The width and height of the map that it was learned on."""
    description: str = Field(default="", max_length=1000)
    symbols: tuple[Symbol, ...] = Field(min_length=1, max_length=MAX_SYMBOLS)

    def name(self, target: Point, rivals: Iterable[Point]) -> int:
        """The index of the symbol that best tells it from the rivals, of those in use there."""
        others = list(rivals)

        def merit(index: int) -> tuple[float, float]:
            hill = self.symbols[index].sender
            own = fit(hill, *target)
            return min(own, 0), own - max((fit(hill, *at) for at in others), default=0)

        return max(range(len(self.symbols)), key=merit)

    def resolve(self, index: int, places: Mapping[int, Point]) -> int | None:
        """The hearer's object that fits best. None if all lie where the symbol was never used."""
        hill = self.symbols[index].receiver
        fits = {number: fit(hill, *place) for number, place in sorted(places.items())}
        best = max(fits, key=fits.__getitem__, default=None)
        return best if best is not None and fits[best] >= 0 else None


def read_code(path: Path) -> LearnedCode:
    def check(content: object) -> LearnedCode:
        if isinstance(content, dict):
            return LearnedCode.checked(content, path.name)
        raise InputError(f"{path.name} is not a learned code; `teamcollab code train` makes one")

    return load_yaml(path, check)


def with_code_read(settings: Mapping[str, object], folder: Path) -> dict[str, object]:
    """A scenario's settings, with a file's content for its name. Never pass this a request's."""
    with within("code"):
        return {
            key: read_code(folder / value.strip())
            if str(key).strip().lower() == "code" and isinstance(value, str)
            else value
            for key, value in settings.items()
        }


@cache
def shipped_code() -> LearnedCode:
    return read_code(SHIPPED_CODE)


def save_code(code: LearnedCode, path: Path) -> None:
    """As YAML, with a line for each symbol."""
    head = code.model_dump(mode="json", exclude={"symbols"})
    lines = [f"{key}: {dumps(value, ensure_ascii=False)}" for key, value in head.items()]
    lines += ["symbols:", *(f"  - {dumps(each.model_dump())}" for each in code.symbols)]
    try:
        path.write_text("\n".join(lines) + "\n", "utf-8")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
