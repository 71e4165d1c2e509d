"""A study with everything that its file refers to read in. This is what is frozen with the data."""

from functools import cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from teamcollab.protocol import Json, Seat
from teamcollab.studies.definition import Definition, Show
from teamcollab.studies.supervision import Dropouts, Probe
from teamcollab.studies.surveys.form import Form
from teamcollab.studies.surveys.pictures import Picture
from teamcollab.world import Scenario


class Condition(BaseModel):
    model_config = ConfigDict(frozen=True)

    scenario: Scenario
    seats: tuple[Seat, ...]
    show: Show
    label_ai: bool
    instructions: str | None
    probes: tuple[Probe, ...]
    dropouts: Dropouts

    @property
    def robots_for_people(self) -> list[str]:
        pairs = zip(self.scenario.robot_names, self.seats, strict=True)
        return [robot for robot, seat in pairs if seat.kind == "human"]


class Plan(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    rules: int
    """The version of the game's rules."""
    definition: Definition
    """With the texts of the files that it names, and a name for every survey."""
    surveys: dict[str, Json]
    conditions: dict[str, Condition]
    code: dict[str, str]
    """A digest of the source of each controller that the user wrote."""
    pictures: dict[str, dict[str, str]] = Field(default_factory=dict)
    """For each survey that links to files: a digest of each, which is the name it is served by."""
    served: dict[str, Picture] = Field(default_factory=dict, exclude=True)
    """The pictures themselves, as they were when the study was read. They are not stored."""

    @cached_property
    def forms(self) -> dict[str, Form]:
        return {
            name: Form(form, self.pictures.get(name, {})) for name, form in self.surveys.items()
        }

    @property
    def rounds(self) -> int:
        """How many each group plays."""
        is_within = self.definition.assignment.design == "within"
        return self.definition.rounds * (len(self.conditions) if is_within else 1)

    @property
    def hides_ai(self) -> bool:
        return not all(condition.label_ai for condition in self.conditions.values())
