"""The bodies of the experimenter's HTTP requests and answers."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, StrictBool, StrictInt

from teamcollab.cnl.composer import Template
from teamcollab.protocol import (
    DEFAULT_TASK,
    AnyResult,
    ControllerError,
    Role,
    Seat,
    SessionStatus,
    Settings,
)
from teamcollab.protocol.scenario import MAX_UTTERANCE_CHARACTERS, ROBOT_NAMES, SeatKind

Presence = Literal["empty", "connected", "disconnected", "abandoned"]
Transport = Literal["polling", "websocket", "webrtc"]
JsonObject = dict[str, JsonValue]


class Answer(BaseModel):
    model_config = ConfigDict(
        use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )


class Problem(Answer):
    """The body of every answer with a status of 400 or more."""

    detail: str


class Health(Answer):
    status: Literal["ok"] = "ok"


class ServerInfo(Answer):
    version: str
    protocol: int
    base_url: str
    """What invitation links start with."""
    local_only: bool
    """True where those links open on the server's own machine and nowhere else."""


class HostInfo(Answer):
    number: int
    status: Literal["up", "draining", "down"]
    address: str | None
    """Where the proxy reaches it."""
    pid: int | None
    """Its process, on that machine."""
    sessions: int
    seats: int
    fault: str | None
    """Why it cannot start."""


class Hosts(Answer):
    hosts: list[HostInfo]
    """Empty where the server runs its sessions itself."""
    max_seats: int
    """Of each host."""


class Catalogue(Answer):
    templates: tuple[Template, ...]
    """Every canonical sentence of the controlled language."""


class Cast(Answer):
    """Who can play a scenario."""

    teammate: str
    """The controller to offer first."""
    unable: dict[str, str]
    """Each controller that cannot play it, with the cause."""


class ScenarioInfo(Answer):
    name: str
    description: str
    shipped: bool
    """False for a file in the data folder."""
    values: JsonObject | None
    """Every setting, defaults included. Null where the file is wrong."""
    error: str | None = None
    task: str | None = None
    """Null where the file is wrong."""
    cast: Cast | None = None


class TaskInfo(Answer):
    name: str
    settings_schema: JsonObject
    """The JSON Schema of the settings that it adds to a scenario."""
    unused_settings: list[str]
    """The general settings that are not for its scenarios to set."""


class Scenarios(Answer):
    scenarios: list[ScenarioInfo]
    settings_schema: JsonObject
    """The JSON Schema of a scenario."""
    tasks: list[TaskInfo] = []
    """Those of the scenarios."""


class ControllerInfo(Answer):
    name: str
    description: str
    options_schema: JsonObject
    """The JSON Schema of a seat's `options`."""
    privileged: bool
    """It is told the truth, so it cannot hold a seat in a live session."""
    source: str | None = None
    """Where the server loaded it from, as `--team` takes it. Null for an installed one."""


class Controllers(Answer):
    controllers: list[ControllerInfo]
    default: str
    """The teammate to offer first."""


class NewSession(Settings):
    scenario: str | JsonObject = "paper"
    """A listed scenario's name, or a whole scenario."""
    set: JsonObject = Field(default_factory=dict)
    """Settings to override, by dotted key or nested."""
    seed: StrictInt | Annotated[str, Field(min_length=1, max_length=200)] | None = None
    seats: list[Seat] = Field(min_length=1, max_length=len(ROBOT_NAMES))
    """One for each robot. Each may be just `human`, `remote` or a controller's name."""
    hide_seats: StrictBool = False
    """Do not tell players who or what holds the other seats."""
    hide_scenario: StrictBool = False
    """Do not tell players the scenario's name."""


class Announcement(Settings):
    text: str = Field(min_length=1, max_length=MAX_UTTERANCE_CHARACTERS)


class Fill(Settings):
    """Hand seats that nobody is connected to over to a built-in controller."""

    controller: str = Field(max_length=500)
    options: JsonObject = Field(default_factory=dict, max_length=100)
    robots: list[str] | None = Field(default=None, max_length=len(ROBOT_NAMES))
    """Only these seats. By default, all of them."""


class Tenure(Answer):
    """One holder's time in a seat. It lasts until the next one's `tick`."""

    tick: int
    kind: SeatKind
    controller: str | None


class SeatInfo(Answer):
    robot: str
    kind: SeatKind
    controller: str | None
    options: JsonObject
    role: Role | None
    label: str | None
    held_by: str | None = None
    """In a study, the name of the wizard or the fleet."""
    token: str | None
    """The present holder's. Null for a built-in controller's seat."""
    url: str | None
    """The invitation link."""
    presence: Presence
    """`empty` until someone first joins. A built-in controller is always `connected`."""
    ready: bool
    delay_ms: float | None
    """The latest round trip to the player."""
    transport: Transport | None
    holders: list[Tenure] = []
    """Everyone who has held the seat, the present holder last."""


class StudyMark(Answer):
    """The part that a session plays in a study."""

    name: str
    preview: bool
    tutorial: bool
    group_id: str | None
    group: int | None
    """The group's number."""
    round: int | None
    condition: str | None
    phase: str | None = None


class SessionInfo(Answer):
    id: str
    created_at: datetime
    status: SessionStatus
    tick: int
    scenario: str
    duration_s: float
    seed: str
    hide_seats: bool
    hide_scenario: bool
    seats: list[SeatInfo]
    errors: list[ControllerError]
    """Controllers that raised."""
    warnings: list[ControllerError] = []
    """Faults that controllers play on with, such as a language model that often fails."""
    holds: list[str] = []
    """What keeps it paused: `experimenter`, `recovery`, `disk`, or a study's own reasons."""
    epoch: int = 0
    """How many times it has been rebuilt after a restart."""
    fault: str | None = None
    """Why the server itself paused or interrupted the session."""
    broke_up: bool = False
    """It is a study's round that was stopped because its team could not go on."""
    result: AnyResult | None = None
    """With no credit for speed if it broke up."""
    based_on: str | None = None
    """The shipped scenario of the same name, or else a like one of its task, if there is any."""
    settings: JsonObject = {}
    """Those that differ from that scenario's."""
    study: StudyMark | None = None
    task: str = DEFAULT_TASK
    profile_names: dict[str, str] = {}
    """What the scenario calls each robot that has a name."""
    measure_labels: dict[str, str] = {}
    """What it calls the task's measures."""


class Sessions(Answer):
    sessions: list[SessionInfo]
    """Newest first."""
    total: int
    """How many there are, or how many the search found."""
