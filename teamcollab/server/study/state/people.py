"""A study's participants and groups. Each `row` is what the database keeps; the rest is live."""

from collections import deque
from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from sqlalchemy import RowMapping, Table

from teamcollab.protocol import Json
from teamcollab.server.limits import TokenBucket
from teamcollab.server.payloads.study_console import GroupStatus, Trouble
from teamcollab.server.study import limits
from teamcollab.studies import tables
from teamcollab.studies.definition import Outcome
from teamcollab.studies.ids import is_placeholder
from teamcollab.studies.path import END


class Stored:
    table: Table

    @classmethod
    def from_row(cls, row: RowMapping) -> Self:
        return cls(**{str(name): value for name, value in row.items()})

    def row(self) -> Json:
        return {column.name: getattr(self, column.name) for column in self.table.columns}


@dataclass(eq=False)
class Tab:
    """One connection from the study's page."""

    sid: str
    client: str | None
    recruitment_id: str | None
    parameters: dict[str, str]
    resume: str
    """The token that it will have, if it consents."""
    tokens: list[str] = field(default_factory=list)
    """Those that its browser has been sent before."""
    return_code: str | None = None
    is_proven: bool = True
    """Otherwise it may go on, but neither read earlier answers nor withdraw."""
    person: "Person | None" = None
    shown: Json | None = None
    hidden_s: float | None = None
    """How long it has been hidden, if it is."""
    is_idle: bool = False
    attention_reports: int = 0
    requests: TokenBucket = field(
        default_factory=lambda: TokenBucket(limits.REQUEST_BURST, limits.REQUESTS_PER_SECOND)
    )


@dataclass(eq=False)
class Person(Stored):
    table = tables.participants

    id: str
    study: str
    definition: int
    token: str
    step: str
    consented_at: datetime
    outcome: Outcome | None = None
    reason: str | None = None
    code: str | None = None
    group_id: str | None = None
    position: int | None = None
    lobby_wait_s: float = 0
    device: Json | None = None
    excluded: str | None = None
    ended_at: datetime | None = None
    withdrawn_at: datetime | None = None

    recruitment_id: str | None = None
    parameters: dict[str, str] = field(default_factory=dict)
    predates_return_codes: bool = False
    answers: Json = field(default_factory=dict)
    """To the survey in hand."""
    failed_attempts: int = 0
    """At the quiz in hand."""
    missed: list[str] = field(default_factory=list)
    """The questions that the last of them got wrong."""
    tutorials_before_restart: list[str] = field(default_factory=list)
    tab: Tab | None = None
    earlier_clients: deque[str] = field(default_factory=lambda: deque(maxlen=20))
    is_ready: bool = False
    """In the lobby."""
    away_s: float = 0
    idle_s: float = 0

    @property
    def page(self) -> str:
        """Their step as its page knows it. A request sent twice must not use up two attempts."""
        return f"{self.step}#{self.failed_attempts + 1}" if self.failed_attempts else self.step

    @property
    def began_with_no_id(self) -> bool:
        """Version 0.1.0 stored some placeholders as ids."""
        return is_placeholder(self.recruitment_id or "")

    @property
    def missed_debrief(self) -> bool:
        """For someone with an outcome: they joined a team, and left the path before its end."""
        return self.group_id is not None and self.step != END


@dataclass(eq=False)
class RoundRecord(Stored):
    """One group's session for one round."""

    table = tables.sessions

    id: str
    study: str
    definition: int
    group_id: str
    round: int
    condition: str
    seed: str
    created_at: datetime
    phase: str | None = None
    ending: str | None = None
    ended_at: datetime | None = None
    is_troubled: bool | None = None

    robots: dict[Person, str] = field(default_factory=dict)
    tokens: dict[str, str] = field(default_factory=dict)
    figures: dict[str, float] | None = None
    """From its result, once a survey has asked for them."""
    trouble: Trouble | None = None
    """As its supervisor last reported, until `is_troubled` is known."""

    @property
    def has_trouble(self) -> bool:
        return self.trouble is not None if self.is_troubled is None else self.is_troubled


@dataclass(eq=False)
class Group(Stored):
    table = tables.groups

    id: str
    study: str
    number: int
    cell: str
    place: int
    held: bool
    filled: bool
    formed_at: datetime
    status: GroupStatus = "waiting"
    round: int = 1
    excluded: str | None = None

    members: list[Person] = field(default_factory=list)
    rounds: dict[int, RoundRecord] = field(default_factory=dict)
    gathering_s: float = 0
    """How long the first to reach the next round has waited for the rest."""
    unstaffed_s: float = 0
    """How long it has then waited for its wizard or its fleet."""

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "broke_up")
