"""What a worker needs to play any party, and what it hands back."""

import os
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from sqlalchemy import Table

from teamcollab.controllers import Registry
from teamcollab.experiments.dry_run.casting import Cast
from teamcollab.experiments.dry_run.terms import Terms
from teamcollab.protocol import Json, Result
from teamcollab.studies.assignment import Design
from teamcollab.studies.path import StudyPath
from teamcollab.studies.plan import Plan
from teamcollab.studies.tutorial.course import Course
from teamcollab.studies.tutorial.syllabus import syllabus

MODEL_VARIABLES = "TEAMCOLLAB_LLM"


@dataclass
class Stage:
    plan: Plan
    terms: Terms
    cast: Cast
    recordings: Path

    @cached_property
    def registry(self) -> Registry:
        # Then not even a controller that hides a model within it can reach one.
        for name in [] if self.terms.call_models else list(os.environ):
            if name.startswith(MODEL_VARIABLES):
                del os.environ[name]
        return self.cast.registry()

    @cached_property
    def design(self) -> Design:
        return Design(self.plan)

    @cached_property
    def every_step(self) -> StudyPath:
        return StudyPath(self.plan)

    @cached_property
    def courses(self) -> list[Course]:
        return syllabus(self.plan)


@dataclass
class PlayedRound:
    session_id: str
    setup: str
    """Its condition and phase."""
    result: Result
    broke_up: bool
    scripted: list[str]
    """The robots that were to make a mistake or a repair."""
    probes: Counter[tuple[str, str]]
    """How often each probe had each outcome."""
    faults: list[str]


@dataclass
class Account:
    """All that became of one party."""

    rows: defaultdict[str, list[Json]] = field(default_factory=lambda: defaultdict(list))
    """For the database, by table."""
    rounds: list[PlayedRound] = field(default_factory=list)
    times: list[dict[str, float]] = field(default_factory=list)
    """For each who completed the study, the seconds spent on each sort of thing."""
    incalculable: set[str] = field(default_factory=set)
    tracebacks: list[str] = field(default_factory=list)

    def put(self, table: Table, **row: object) -> None:
        self.rows[table.name].append(row)
