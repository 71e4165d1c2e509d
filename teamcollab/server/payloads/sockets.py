"""The payloads of Socket.IO events. Unknown fields from a client are ignored."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from teamcollab.client.channel import LARGEST_VIDEO_SIDE
from teamcollab.cnl import Message, Template
from teamcollab.protocol import PROTOCOL_VERSION, RefusalCode, Role, SessionStatus, State, Welcome
from teamcollab.protocol.scenario import MAX_OBJECTS, MAX_UTTERANCE_CHARACTERS
from teamcollab.world.guide import Guide
from teamcollab.world.nearby import Nearby

Count = Annotated[int, Field(ge=0, le=2**53)]
Pixels = Annotated[int, Field(ge=16, le=LARGEST_VIDEO_SIDE)]
ConnectCode = Literal["bad_token", "bad_auth", "bad_protocol", "interrupted", "replaced"]
PauseReason = Literal["restart", "disk", "recovery"]
ErrorCode = (
    RefusalCode
    | Literal["malformed", "rate_limited", "not_running", "not_your_seat", "unavailable"]
)


class Request(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, use_attribute_docstrings=True)


class Auth(Request):
    """What a client connects with."""

    token: str = Field(max_length=200)
    after: Count | None = None
    """The last `seq` seen. Without it, every event is sent again."""
    protocol: int | None = PROTOCOL_VERSION
    client: str | None = Field(default=None, max_length=100)
    """A random name for this run of the client. While it stays the same, so does the count `n`."""
    person: bool = False
    """Set by a client that a person plays with. It is then never let into a remote seat."""
    heartbeat: bool = False
    """A promise to answer states. The robot then stops as soon as the answers do."""


class Numbered(Request):
    """The part of an `act` that is not the action."""

    n: Count | None = None
    """Rises with each action, so that repeats and stale drives can be ignored."""


class Ready(Request):
    role: Role | None = None
    """A program may take a role that the experimenter left open, before the session starts."""


class Draft(Request):
    text: str = Field(max_length=MAX_UTTERANCE_CHARACTERS)
    object: int | None = Field(default=None, ge=1, le=MAX_OBJECTS)
    """The selected object, for sentences in which none was typed."""


class Meaning(Request):
    """Messages to put into words."""

    model_config = ConfigDict(strict=False)

    messages: list[Message] = Field(min_length=1, max_length=50)


class Failure(Request):
    """A remote controller raised."""

    message: str = Field(max_length=2000)


class Offer(Request):
    """A WebRTC offer with its candidates already gathered."""

    sdp: str = Field(max_length=32_000)
    camera: tuple[Pixels, Pixels] | None = Field(default=None, strict=False)
    """The width and height of the video that a remote seat wants."""


@dataclass(frozen=True, slots=True)
class ConnectRefusal:
    """The `data` of a refused connection's error."""

    code: ConnectCode
    message: str
    may_return: bool = False
    """The seat may be handed back to this token. Otherwise, trying again will not help."""


@dataclass(frozen=True, slots=True)
class IceServer:
    urls: str
    username: str | None = None
    credential: str | None = None


@dataclass(frozen=True, slots=True)
class SeatWelcome(Welcome):
    """Sent on connecting, and again whenever the team changes."""

    ice_servers: tuple[IceServer, ...] | None
    """Null where the server has WebRTC switched off."""
    words: dict[str, str]
    """For a person's page: every sentence of the catalogue that is not the usual one here."""
    templates: tuple[Template, ...] | None = None
    """For a person's phrasebook. Null where they are the usual ones, and empty without `nudges`."""
    guide: Guide | None = None
    """For a person's page: who can do what."""


@dataclass(slots=True)
class SeatState(State):
    last_move_n: int | None = None
    """Like `last_n`, among `drive`, `go_to`, `pick_up`, `put_down` and `work` only."""
    last_seq: int = 0
    """The newest event that this state takes in."""
    silence_stops: int = 0
    """How often this connection's heartbeats have failed while its robot was moving."""
    nearby: Nearby | None = None
    """Only for a client that connected as a `person`."""


@dataclass(frozen=True, slots=True)
class LobbySeat:
    robot: str
    connected: bool | None
    """Null, like `ready`, for the others' seats where the session hides who holds them."""
    ready: bool | None


@dataclass(frozen=True, slots=True)
class Lobby:
    """Sent on connecting, and whenever it changes."""

    status: SessionStatus
    seats: tuple[LobbySeat, ...]
    paused_for: PauseReason | None = None
    """The server is stopping, cannot write, or has restarted and waits for the players."""


@dataclass(frozen=True, slots=True)
class Replaced:
    """This connection has lost its seat, and is about to be closed."""

    by: Literal["connection", "controller"]
    """Another connection with the same token, or any holder that the seat was handed to."""
    message: str
    may_return: bool = False
    """The seat may be handed back to this token."""


@dataclass(frozen=True, slots=True)
class Sentence:
    """Something that can be said as it stands."""

    text: str
    messages: tuple[Message, ...]


@dataclass(frozen=True, slots=True)
class Sequenced:
    """What an event gains on the wire."""

    seq: int
    replies: tuple[Sentence, ...] | None = None
    """One-click answers. Only on `heard`, and only for a person's seat."""


@dataclass(frozen=True, slots=True)
class Rejection:
    code: ErrorCode
    message: str
    suggestions: tuple[Sentence, ...] = ()
    """The nearest sentences to words that were not understood."""


@dataclass(frozen=True, slots=True)
class Accepted:
    ok: Literal[True] = True


@dataclass(frozen=True, slots=True)
class Rejected:
    """Any request may be acknowledged with this."""

    error: Rejection
    ok: Literal[False] = False


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    """What to put in the box instead of the text typed."""
    complete: bool
    """False where more must be typed before it can be said."""


@dataclass(frozen=True, slots=True)
class Composed:
    """What the language makes of a draft."""

    understood: Sentence | None
    """The canonical wording that `say` would send."""
    completions: tuple[Completion, ...]
    suggestions: tuple[Sentence, ...]
    """The nearest sentences, where the draft is not understood."""
    problem: str | None = None
    """Why it is not understood, where that is known, as in "There is no object 99"."""
    ok: Literal[True] = True


@dataclass(frozen=True, slots=True)
class Rendered(Sentence):
    ok: Literal[True] = True


@dataclass(frozen=True, slots=True)
class Answered:
    """The server's WebRTC answer, with its candidates."""

    sdp: str
    ok: Literal[True] = True
