"""What passes between a study on the coordinator and its supervisors on the hosts.

Each is a whole picture or a whole row, so that one which comes twice does no harm.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from sqlalchemy import Table

from teamcollab.protocol import Json, Seat
from teamcollab.server.payloads.rounds import RoundView, TutorialView
from teamcollab.server.payloads.study_console import Trouble
from teamcollab.server.sessions.news import Outbox
from teamcollab.studies.probes import Probe
from teamcollab.studies.staff import Staff
from teamcollab.studies.supervision import Dropouts

TutorialEnding = Literal["passed", "timed_out", "interrupted"]
"""After `interrupted`, start another. It keeps the skills, and has a fresh floor."""


@dataclass(frozen=True, slots=True)
class RoundTerms:
    people: Mapping[str, str]
    """Each robot's participant."""
    probes: Sequence[Probe]
    dropouts: Dropouts
    ready_s: float
    start_delay_s: float
    """The session starts no sooner than this after its first player is ready."""
    staffed_seats: Mapping[str, Seat]
    staff: Staff


@dataclass(frozen=True, slots=True)
class RoundPast:
    """What the database holds of a round."""

    askings: Sequence[Json] = ()
    answers: Sequence[Json] = ()
    attention_rows: int = 0
    dropouts: Mapping[str, int] = field(default_factory=dict)


class Whereabouts(NamedTuple):
    """Of one participant, as their page shows them. A tuple, as all are compared every second."""

    has_left: bool = False
    """For good."""
    is_long_away: bool = False
    """Their page has been closed for more than the grace period."""
    tab: str | None = None
    """The connection of a page that is at this round."""
    is_hidden: bool = False
    is_idle: bool = False
    reports: int = 0
    """Saying again that they are there rejoins a round that went on without them."""


@dataclass(frozen=True, slots=True)
class RoundCues:
    people: Mapping[str, Whereabouts]
    is_clock_running: bool
    is_blocked: bool
    """An outage keeps someone from reaching the round."""


class Row(NamedTuple):
    table: str
    values: Json


@dataclass(frozen=True, slots=True)
class RoundStatus:
    views: Mapping[str, RoundView]
    tokens: Mapping[str, str]
    is_counting: bool
    """The views' countdowns are running."""
    is_held_by_server: bool
    trouble: Trouble | None


@dataclass(frozen=True, slots=True)
class StaffedSeat:
    holder: Seat
    token: str | None
    is_staffed: bool
    """Otherwise the policy or the experimenter has handed the seat to something else."""
    is_held: bool
    is_new: bool
    """Its holder has not been ready in it yet."""
    is_given_up: bool
    needs_relief: bool


@dataclass(frozen=True, slots=True)
class StaffStatus:
    seats: Mapping[str, StaffedSeat]
    is_pausing: bool
    """Participants wait for lost staff, and for nothing of the server's."""
    is_deserted: bool
    """It has been rebuilt, and no participant is back."""
    has_freed_staff: bool


@dataclass(frozen=True, slots=True)
class TutorialStatus:
    view: TutorialView
    token: str
    is_running: bool
    is_held_by_disk: bool
    ending: TutorialEnding | None


class Rows(Protocol):
    def put(self, table: Table, row: Json) -> None: ...


class Reporter:
    """Sends one session's news to its study."""

    def __init__(self, outbox: Outbox, session_id: str) -> None:
        self._outbox = outbox
        self._session_id = session_id

    @property
    def is_heard(self) -> bool:
        return self._outbox.is_heard

    def put(self, table: Table, row: Json) -> None:
        self._outbox.add(self._session_id, Row(table.name, row), is_urgent=False)

    def send(self, status: object) -> None:
        self._outbox.add(self._session_id, status)
