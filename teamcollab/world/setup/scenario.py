"""A whole scenario, secrets included. It can be read without its task's package."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from teamcollab.protocol import DEFAULT_TASK, PublicScenario, Rules, Teammate
from teamcollab.protocol.hazards import ScriptedObject, ScriptedRobot
from teamcollab.protocol.scenario.drawn_map import DrawnMap, is_drawn
from teamcollab.protocol.scenario.rules import ONCE_EACH, RobotName
from teamcollab.protocol.user_input.formats import FirstFormat
from teamcollab.protocol.user_input.settings import AS_LIST
from teamcollab.world.setup.learned_code import LearnedCode, shipped_code
from teamcollab.world.setup.script import MAX_EVENTS, Placed, Placements, ScriptedEvent


class Scenario(Rules):
    format: FirstFormat = 1
    """The version of the scenario format."""
    name: str = Field(default="custom", min_length=1, max_length=100, coerce_numbers_to_str=True)
    """What results and recordings call the scenario."""
    description: str = Field(default="", max_length=1000)
    """A line for the console."""
    scripted_robots: Annotated[dict[RobotName, ScriptedRobot], ONCE_EACH] = Field(
        default_factory=dict
    )
    """Fixed starts and sensors, by robot."""
    scripted_objects: Annotated[dict[int, ScriptedObject], ONCE_EACH] = Field(default_factory=dict)
    """Fixed places, dangers, weights and verdicts, by object."""
    code: LearnedCode | None = Field(default=None, validate_default=True)
    """What the `learned` codec names objects by; null for the shipped code."""
    things: Placements = ()
    """How many things of each kind there are at the start, and where."""
    events: Annotated[tuple[ScriptedEvent, ...], AS_LIST] = Field(default=(), max_length=MAX_EVENTS)
    """What happens at a time or on an occasion."""
    public_settings: tuple[str, ...] = Field(default=(), max_length=100)
    """Which of `task_settings` seats are told. The task decides this."""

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
        if self.code and self.task != DEFAULT_TASK:
            raise ValueError(f"codec: learned codes are only for {DEFAULT_TASK}, not {self.task}")
        if self.code and self.code.map_size != (self.map.width, self.map.height):
            width, height = self.code.map_size
            raise ValueError(
                f"code: it was learned on a {width:g} x {height:g} m map; "
                "make one for this map with `teamcollab code train`"
            )
        return self

    def placements(self) -> Iterator[tuple[str, Placed, int | None]]:
        """Each entry of `things` or of an `appear`, with its key and its event's index."""
        for index, placed in enumerate(self.things):
            yield f"things.{index}", placed, None
        for cause, event in enumerate(self.events):
            for index, placed in enumerate(event.appear):
                yield f"events.{cause}.appear.{index}", placed, cause

    def usual_rooms(self) -> tuple[str, ...]:
        """Where things lie unless they are told: the rooms that nothing is delivered to."""
        rooms = tuple(map(self.map.room_name, range(1, len(self.map.rooms) + 1)))
        destinations = {kind.goes_to for kind in self.kinds.values()}
        return tuple(name for name in rooms if name not in destinations) or rooms

    def public(self, team: tuple[Teammate, ...], *, named: bool = True) -> PublicScenario:
        rules = {key: getattr(self, key) for key in Rules.model_fields}
        told = self.task_settings.keys() & self.public_settings
        rules["task_settings"] = {key: self.task_settings[key] for key in sorted(told)}
        return PublicScenario(**rules, name=self.name if named else None, team=team)
