"""A whole scenario, secrets included, and the ways to get one."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from teamcollab.cnl import Verdict
from teamcollab.protocol import InputError, Json, PublicScenario, Rules, Settings, Teammate
from teamcollab.protocol.drawn_map import DrawnMap, is_drawn
from teamcollab.protocol.scenario import FOUR_ROOMS, ROBOT_NAMES, Accuracy, Coordinate, Whole
from teamcollab.protocol.user_input.formats import FirstFormat
from teamcollab.protocol.user_input.settings import (
    LOWER_CASE,
    NUMERIC,
    UPPER_CASE,
    did_you_mean,
    fold_keys,
    quote,
    within,
)
from teamcollab.protocol.user_input.yaml_files import MAX_DEPTH, load_yaml
from teamcollab.world.learned_code import LearnedCode, shipped_code, with_code_read

_SHIPPED_FOLDER = Path(__file__).with_name("scenarios")
SHIPPED = tuple(sorted(path.stem for path in _SHIPPED_FOLDER.glob("*.yaml")))

Probability = Annotated[float, Field(ge=0, le=1), NUMERIC]
RobotName = Annotated[str, UPPER_CASE]
# Without this, `a` would silently replace `A`, and "1" replace 1.
_ONCE_EACH = BeforeValidator(lambda value: fold_keys(value) if isinstance(value, dict) else value)
Verdicts = Annotated[dict[RobotName, Annotated[Verdict, LOWER_CASE]], _ONCE_EACH]


class ScriptedRobot(Settings):
    """What a scenario fixes about one robot. The rest is drawn from the seed."""

    position: tuple[Coordinate, Coordinate] | None = None
    benign_accuracy: Probability | None = None
    dangerous_accuracy: Probability | None = None
    stated_benign_accuracy: Accuracy | None = None
    stated_dangerous_accuracy: Accuracy | None = None


class ScriptedObject(Settings):
    """What a scenario fixes about one object. The rest is drawn from the seed."""

    position: tuple[Coordinate, Coordinate] | None = None
    dangerous: bool | None = None
    weight: Whole | None = Field(default=None, ge=1, le=len(ROBOT_NAMES))
    verdicts: Verdicts = Field(default_factory=dict)


class Scenario(Rules):
    format: FirstFormat = 1
    """The version of the scenario format."""
    name: str = Field(default="custom", min_length=1, max_length=100, coerce_numbers_to_str=True)
    """What results and recordings call the scenario."""
    description: str = Field(default="", max_length=1000)
    """A line for the console."""
    scripted_robots: Annotated[dict[RobotName, ScriptedRobot], _ONCE_EACH] = Field(
        default_factory=dict
    )
    """Fixed starts and sensors, by robot."""
    scripted_objects: Annotated[dict[int, ScriptedObject], _ONCE_EACH] = Field(default_factory=dict)
    """Fixed places, dangers, weights and verdicts, by object."""
    code: LearnedCode | None = Field(default=None, validate_default=True)
    """What the `learned` codec names objects by; null for the shipped code."""

    @field_validator("map", mode="before")
    @classmethod
    def _as_walls_and_rooms(cls, value: Any) -> Any:
        return DrawnMap.model_validate(value).as_map() if is_drawn(value) else value

    @field_validator("code", mode="before")
    @classmethod
    def _is_the_code_in_use(cls, value: Any, info: ValidationInfo) -> Any:
        if isinstance(value, str):
            raise ValueError("only a scenario file or the command line may name a code's file")
        codec = info.data.get("codec")
        if value is not None and codec not in ("learned", None):
            raise ValueError(
                f"codec {codec} would not use it; set codec to learned, or code to null"
            )
        # Written out, so that a recording holds the code that it was played with.
        return shipped_code() if value is None and codec == "learned" else value

    @model_validator(mode="after")
    def _code_fits_the_map(self) -> Self:
        if self.code and self.code.map_size != (self.map.width, self.map.height):
            width, height = self.code.map_size
            raise ValueError(
                f"code: it was learned on a {width:g} x {height:g} m map; "
                "make one for this map with `teamcollab code train`"
            )
        return self

    @model_validator(mode="after")
    def _scripts_fit(self) -> Self:
        named = {f"scripted_robots.{name}": name for name in self.scripted_robots}
        for number, script in self.scripted_objects.items():
            key = f"scripted_objects.{number}"
            if not 1 <= number <= self.objects:
                raise ValueError(f"{key}: use a number from 1 to {self.objects}, or raise objects")
            named |= {f"{key}.verdicts.{name}": name for name in script.verdicts}
        for key, name in named.items():
            if name not in self.robot_names:
                raise ValueError(f"{key[:80]}: use one of {', '.join(self.robot_names)}")
        if sum(each.dangerous is False for each in self.scripted_objects.values()) == self.objects:
            raise ValueError("scripted_objects: all are benign; let at least one be dangerous")
        return self

    def public(self, team: tuple[Teammate, ...], *, named: bool = True) -> PublicScenario:
        rules = {key: getattr(self, key) for key in Rules.model_fields}
        return PublicScenario(**rules, name=self.name if named else None, team=team)


def build_scenario(
    settings: object, overrides: Mapping[str, object] | None = None, source: str = "scenario"
) -> Scenario:
    """A scenario from plain data. `overrides` has dotted keys, or mappings to merge in."""
    if not isinstance(settings, dict):
        found = "nothing" if settings is None else quote(settings)
        raise InputError(f"{source}: expected lines of 'key: value' but found {found}")
    try:
        changes = [_nested(key, value) for key, value in (overrides or {}).items()]
        if maps := [change["map"] for change in changes if "map" in change]:
            # A drawing is a whole map. Any other change starts from the map that is in force.
            settings = {"map": FOUR_ROOMS.model_dump()} | fold_keys(settings)
            if any(map(is_drawn, maps)):
                settings["map"] = {}
            elif is_drawn(settings["map"]):
                settings["map"] = DrawnMap.checked(settings["map"], "map").as_map().model_dump()
        for change in changes:
            settings = _merged(settings, change, depth=0)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    return Scenario.checked(settings, source)


def shipped_scenario(name: str, overrides: Mapping[str, object] | None = None) -> Scenario:
    stem = name.strip().lower()
    if stem not in SHIPPED:
        raise InputError(f"no scenario is called {quote(name)}: {did_you_mean(stem, [*SHIPPED])}")
    return _read_scenario(_SHIPPED_FOLDER / f"{stem}.yaml", overrides, f"settings of {stem}")


def load_scenario(source: str | Path, overrides: Mapping[str, object] | None = None) -> Scenario:
    """A shipped scenario by name, or a YAML file. Never pass this a name from a request.

    >>> load_scenario("paper", {"robots": 3}).robot_names
    ('A', 'B', 'C')
    """
    path = Path(source)
    if isinstance(source, str) and (
        source.lower() in SHIPPED or not (path.suffix or path.is_file())
    ):
        if source.lower() not in SHIPPED and Path(f"{source}.yaml").is_file():
            raise InputError(f"no scenario is called {quote(source)}: did you mean {source}.yaml?")
        return shipped_scenario(source, overrides)
    return _read_scenario(path, overrides, path.name)


def _read_scenario(path: Path, overrides: Mapping[str, object] | None, source: str) -> Scenario:
    def check(settings: object) -> Scenario:
        if isinstance(settings, dict):
            if not any(str(key).lower() == "name" for key in settings):
                settings = {"name": path.stem[:100], **settings}
            with within(source):
                settings = with_code_read(settings, path.parent)
        return build_scenario(settings, overrides, source)

    return load_yaml(path, check)


def _nested(key: str, value: Any) -> Json:
    if key.count(".") > MAX_DEPTH:
        raise InputError(f"{quote(key)} has too many parts")
    for part in reversed(key.split(".")):
        value = {part: value}
    return fold_keys(value)


def _merged(base: Any, change: Any, depth: int) -> Any:
    if not (isinstance(base, dict) and isinstance(change, dict)) or depth > MAX_DEPTH:
        return change
    merged = fold_keys(base)
    for key, value in fold_keys(change).items():
        merged[key] = _merged(merged.get(key), value, depth + 1)
    return merged
