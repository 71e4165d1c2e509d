"""A study with everything that its file refers to read in. This is what is frozen with the data."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_serializer, field_validator

from teamcollab.protocol import DEFAULT_TASK, Json, Seat
from teamcollab.protocol.seats import STAFF_KINDS
from teamcollab.protocol.words import Words
from teamcollab.studies.definition import Definition, PhaseSurveys, Show, Surveys, SurveyUse
from teamcollab.studies.layers import setup_name
from teamcollab.studies.probes import Probe
from teamcollab.studies.staff import Staff, Wizard
from teamcollab.studies.supervision import Dropouts
from teamcollab.studies.surveys.form import Form
from teamcollab.studies.surveys.pictures import Picture
from teamcollab.studies.surveys.reading import SHIPPED
from teamcollab.studies.wording import reworded, shared_words
from teamcollab.world import Scenario

Span = Literal["condition", "group"]
"""The rounds that a survey comes before or after: one condition's, or all of a group's."""


class Condition(BaseModel):
    """A condition in one phase, with all that it inherits."""

    model_config = ConfigDict(frozen=True)

    scenario: Scenario
    seats: tuple[Seat, ...]
    show: Show
    label_ai: bool
    instructions: str | None
    probes: tuple[Probe, ...]
    dropouts: Dropouts
    surveys: PhaseSurveys = PhaseSurveys()
    spans: dict[str, Span] = Field(default_factory=dict)
    """For those of them that are not the phase's, by `before.NAME` or `after.NAME`."""
    fill_with: Seat | None = None
    """Takes the seats that no person came for, where `lobby.fill_with` is not for this task."""
    wizard: Wizard = Wizard()
    staff: Staff = Staff()

    def span_of(self, when: str, survey: str | None) -> Span | None:
        return self.spans.get(f"{when}.{survey}")

    @property
    def robots_for_people(self) -> list[str]:
        pairs = zip(self.scenario.robot_names, self.seats, strict=True)
        return [robot for robot, seat in pairs if seat.kind == "human"]

    @property
    def staffed_seats(self) -> dict[str, Seat]:
        """The wizards' and the remote seats, by robot. `staff.controller` can play any of them."""
        pairs = zip(self.scenario.robot_names, self.seats, strict=True)
        return {robot: seat for robot, seat in pairs if seat.kind in STAFF_KINDS}


class Plan(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    rules: dict[str, int]
    """The version of each task's rules. For `hazards` alone, just the number is stored."""
    definition: Definition
    """With the texts of the files that it names, and a name for every survey."""
    surveys: dict[str, Json]
    conditions: dict[str, Condition]
    """By condition or, in a study with phases, by `CONDITION/PHASE`."""
    code: dict[str, str]
    """A digest of the source of each controller that the user wrote."""
    pictures: dict[str, dict[str, str]] = Field(default_factory=dict)
    """For each survey that links to files: a digest of each, which is the name it is served by."""
    served: dict[str, Picture] = Field(default_factory=dict, exclude=True)
    """The pictures themselves, as they were when the study was read. They are not stored."""

    @field_validator("rules", mode="before")
    @classmethod
    def _from_number(cls, rules: Any) -> Any:
        return {DEFAULT_TASK: rules} if isinstance(rules, int) else rules

    @field_serializer("rules")
    def _as_released(self, rules: dict[str, int]) -> dict[str, int] | int:
        return rules[DEFAULT_TASK] if rules.keys() == {DEFAULT_TASK} else rules

    @cached_property
    def words(self) -> Words:
        """Those in force until a participant has a condition."""
        scenarios = {name: each.scenario for name, each in self.conditions.items()}
        return Words(shared_words(self.definition, scenarios))

    @cached_property
    def forms(self) -> dict[str, Form]:
        return self.forms_in(self.words)

    def forms_in(self, words: Words) -> dict[str, Form]:
        """The shipped questionnaires take the study's terms. A researcher's own stay as written."""
        shipped = {name for name, _ in self.shipped_surveys}
        return {
            name: Form(
                reworded(form, words) if name in shipped else form, self.pictures.get(name, {})
            )
            for name, form in self.surveys.items()
        }

    @property
    def shipped_surveys(self) -> set[tuple[str, str]]:
        """Each by its name in the study, and as it is shipped."""
        named = {(use.name or "", use.survey.lower()) for use in self.survey_uses}
        return {(name, survey) for name, survey in named if survey in SHIPPED}

    @property
    def survey_uses(self) -> list[SurveyUse]:
        stages = [getattr(self.definition.surveys, stage) for stage in Surveys.model_fields]
        stages += [each.surveys.before + each.surveys.after for each in self.conditions.values()]
        return [use for uses in stages for use in uses]

    def setup(self, condition: str, phase: str | None) -> Condition:
        return self.conditions[setup_name(condition, phase)]

    def filler(self, condition: Condition) -> Seat:
        return condition.fill_with or self.definition.lobby.fill_with

    def seats_with(
        self, condition: Condition, people: int, staff: Mapping[str, Seat] | None = None
    ) -> list[Seat]:
        """Its seats, with the filler in those that a group of this size leaves empty."""
        unfilled = condition.robots_for_people[people:]
        holders = dict.fromkeys(unfilled, self.filler(condition)) | dict(staff or {})
        return [
            holders.get(robot, seat).model_copy(update={"role": seat.role, "label": seat.label})
            for robot, seat in zip(condition.scenario.robot_names, condition.seats, strict=True)
        ]

    @property
    def staff_kinds(self) -> set[str]:
        """Which of `wizard` and `remote` any round seats."""
        setups = self.conditions.values()
        return {seat.kind for each in setups for seat in each.staffed_seats.values()}

    @property
    def hides_ai(self) -> bool:
        return not all(condition.label_ai for condition in self.conditions.values())
