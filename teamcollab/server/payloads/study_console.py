"""The bodies of the experimenter's requests about studies, and of the answers."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import chain
from typing import Literal, Self

from pydantic import Field, StrictBool

from teamcollab.protocol import ControllerError, Settings
from teamcollab.protocol.scenario import ROBOT_NAMES
from teamcollab.server.payloads.http import Answer
from teamcollab.server.payloads.staff import StaffDetail
from teamcollab.studies.definition import Outcome
from teamcollab.studies.values import Word

GroupStatus = Literal["waiting", "playing", "finished", "broke_up"]


class StudySummary(Answer):
    name: str
    title: str
    link: str
    """What to post, with the recruiting service's placeholders."""
    open: bool
    full: bool
    consented: int
    active: int
    completed: int
    troubled_rounds: int
    """Those in which a controller raised or warns, but for excluded groups'."""


class StudyList(Answer):
    studies: list[StudySummary]


class FunnelRow(Answer):
    step: str
    title: str
    reached: int
    here: int
    """On this step now."""
    ended: int
    """Reached an outcome other than `completed` on this step."""


class OutcomeRow(Answer):
    outcome: Outcome
    count: int
    code: str


class CellRow(Answer):
    """A condition, or an order of conditions in a within design."""

    cell: str
    people: int
    """How many a group needs."""
    cap: int | None
    groups: int
    """Those that hold a place: all but the excluded."""
    finished: int
    broke_up: int
    excluded: int
    participants: int


class ParticipantRow(Answer):
    id: str
    recruitment_id: str | None
    return_code: str
    """It lets whoever has it go on as this person."""
    step: str
    connected: bool
    ready: bool
    """In the lobby, and free to be put in a group."""
    group: str | None
    outcome: Outcome | None
    reason: str | None
    excluded: str | None
    consented_at: datetime


class GroupRow(Answer):
    id: str
    number: int
    cell: str
    status: GroupStatus
    round: int
    held: bool
    filled: bool
    excluded: str | None
    members: list[str]
    sessions: list[str]
    troubled: list[str]
    """Those of its sessions in which a controller raised or warns."""


class Trouble(Answer):
    stopped: bool
    """Otherwise the controller played on."""
    fault: ControllerError

    @classmethod
    def among(
        cls, errors: Sequence[ControllerError], warnings: Iterable[ControllerError]
    ) -> Self | None:
        """The one that stands for a session's."""
        fault = next(chain(errors, warnings), None)
        return cls(stopped=bool(errors), fault=fault) if fault else None


class RoundTrouble(Trouble):
    session: str
    group: int
    round: int


class Waiting(Answer):
    id: str
    recruitment_id: str | None


class StudyBrief(StudySummary):
    """Its size does not grow with the number of people who have been through the study."""

    design: Literal["between", "within", "mixed"]
    forms_groups: Literal["automatic", "experimenter"]
    hold_start: bool
    """New groups wait for the experimenter to start them."""
    rounds: int
    conditions: list[str]
    fault: str | None
    """Why the study cannot store its data, or start a session, just now."""
    troubles: list[RoundTrouble]
    """The latest few of `troubled_rounds`."""
    funnel: list[FunnelRow]
    outcomes: list[OutcomeRow]
    cells: list[CellRow]
    ready: list[Waiting]
    """In the lobby, and free to be put in a group."""
    staff: StaffDetail | None
    """Null where no seat is a wizard's, or remote."""


class StudyDetail(StudyBrief):
    participants: list[ParticipantRow]
    groups: list[GroupRow]


class GroupMember(Answer):
    id: str
    recruitment_id: str | None
    outcome: Outcome | None
    excluded: str | None


class ListedGroup(GroupRow):
    people: list[GroupMember]


class GroupList(Answer):
    total: int
    """On all pages."""
    groups: list[ListedGroup]


class ParticipantList(Answer):
    total: int
    """On all pages."""
    participants: list[ParticipantRow]
    groups: list[ListedGroup]
    """Those of this page's participants."""


class StudyChange(Settings):
    open: StrictBool | None = None
    """Closing turns newcomers away. Those who have consented go on."""
    hold_start: StrictBool | None = None


class NewGroup(Settings):
    participants: list[Word] = Field(min_length=1, max_length=len(ROBOT_NAMES))
    """They take the seats for people in this order. AI takes any that are left."""
    cell: Word | None = None
    """By default, the next in the balanced order."""


class Exclusion(Settings):
    reason: Word = "excluded by the experimenter"


class NewPreview(Settings):
    condition: Word | None = None


class Preview(Answer):
    url: str
