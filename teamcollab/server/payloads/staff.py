"""What passes between a study and its staff: wizards' pages, and fleets."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from teamcollab.protocol.seats import MAX_FLEET_SEATS
from teamcollab.server.payloads.http import Answer, JsonObject
from teamcollab.server.payloads.sockets import Request
from teamcollab.studies.staff import Wizard

StaffKind = Literal["wizard", "remote"]
StaffStatus = Literal["free", "busy", "on a break", "on a break after this", "away", "failing"]
StaffName = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=200, pattern=r"^[^\x00-\x1f]+$")
]
_Token = Annotated[str, Field(max_length=200)]


class StaffAuth(Request):
    study: str = Field(max_length=200)
    secret: _Token
    kind: StaffKind
    name: StaffName
    client: str = Field(max_length=100)
    """A random name for this tab or process."""
    resting: bool = False
    """A wizard's page says so again after a restart of the server."""
    controller: StaffName | None = None
    seats: int = Field(default=1, ge=1, le=MAX_FLEET_SEATS)
    holding: list[_Token] = Field(default=[], max_length=10 * MAX_FLEET_SEATS)
    """The tokens of the seats that a fleet was playing as it lost its connection."""


class StaffRefusal(Answer):
    code: Literal["bad_auth", "bad_link", "replaced", "full"]
    message: str


class AboutPost(Request):
    """The body of `take` and of `leave`."""

    post: str = Field(max_length=100)
    token: _Token | None = None
    """A fleet's, so that it cannot leave a seat that it has since been given anew."""
    fault: str | None = Field(default=None, max_length=2000)
    """Why a fleet cannot play the seat."""


class Rest(Request):
    resting: bool


class Place(Answer):
    """Where a group stands."""

    group: int
    preview: bool
    round: int
    rounds: int
    condition: str
    phase: str | None
    practice: bool


class PostView(Answer):
    """A seat that this wizard or fleet is called to, or has taken."""

    id: str
    place: Place
    robot: str
    taken: bool
    token: str | None
    """Once it is taken, and the session exists."""
    relief: bool
    """The round has begun, and has lost its holder."""
    wizard: Wizard
    options: JsonObject


class StaffView(Answer):
    """Sent on connecting, and whenever it changes."""

    title: str
    name: str
    resting: bool
    missed: bool
    """They were put on a break because they left a call unanswered."""
    in_lobby: int
    """People who are ready."""
    posts: list[PostView]
    expected: list[Place]
    """Their next round with each group that they are kept for, and have no seat in just now."""
    news: str | None
    """For a wizard with no seat, what has become of their latest group."""


class StaffRow(Answer):
    name: str
    kind: StaffKind
    status: StaffStatus
    groups: list[str]
    """Such as `group 3`, or `a preview`."""
    seats: int
    fault: str | None


class VacancyRow(Answer):
    """A seat that a group waits for."""

    group: int
    round: int
    needs: str
    called: str | None
    lost: bool
    """The round had begun."""


class StaffDetail(Answer):
    wizard_link: str | None
    fleet_link: str | None
    members: list[StaffRow]
    vacancies: list[VacancyRow]
    lobby_needs: list[str]
    """What the next group lacks, such as `a wizard`. No group forms until this is empty."""
