"""What a participant's page sends and gets on the study's socket.

Nothing here may differ between conditions, beyond what a condition is meant to show.
"""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from teamcollab.server.payloads.http import Answer, JsonObject
from teamcollab.server.payloads.rounds import RoundView, TutorialView
from teamcollab.server.payloads.sockets import Request
from teamcollab.studies.definition import Device, Outcome, Show

STUDY_SOCKET_PATH = "/study.io"

Short = Annotated[str, Field(max_length=200)]
TurnedAway = Literal[
    "bad_auth",
    "no_study",
    "missing_id",
    "unproven",
    "wrong_code",
    "closed",
    "full",
    "busy",
    "replaced",
]
StudyErrorCode = Literal["malformed", "rate_limited", "wrong_step", "refused", "unavailable"]


class StudyAuth(Request):
    """What the page connects with."""

    study: Short
    parameters: dict[Short, Annotated[str, Field(max_length=2000)]] = Field(
        default_factory=dict, max_length=50
    )
    """The link's whole query."""
    resume: Short | None = None
    """The last `resume` that this browser was sent. It must fit any id in the link."""
    remembered: list[Short] = Field(default_factory=list, max_length=50)
    """Earlier ones, since a browser may have opened several people's links."""
    return_code: Short | None = None
    """Proves who someone is in a browser that has no `resume` of theirs."""
    client: Short | None = None
    """A random name for this tab, the same across its reconnections."""


class StudyRefusal(Answer):
    """The `data` of a refused connection's error. Only `busy` is worth trying again."""

    code: TurnedAway
    message: str
    words: dict[str, str]
    """As in `StudyView`."""


class AtStep(Request):
    """`next` and `skip`. Sending one again does no harm."""

    step: Short
    """The key of the step that the page is showing."""


class DeviceReport(Request):
    """`device`. The page times `echo` requests for the delay."""

    width: int = Field(ge=0, le=100_000)
    height: int = Field(ge=0, le=100_000)
    keyboard: bool
    webgl: bool
    delay_ms: float = Field(ge=0, le=1_000_000)
    give_up: bool = False
    """If this report fails too, end the study as screened out."""


class SurveyAnswer(AtStep):
    """`answer`. It is acknowledged once it is in the database."""

    question: Short
    value: JsonValue
    """Null clears the answer."""


class Readiness(Request):
    """`ready`, in the lobby."""

    ready: bool


class ProbeReply(Request):
    """`probe`"""

    id: int
    answers: dict[Short, JsonValue] = Field(max_length=50)
    done: bool = True
    """False keeps the probe open even if every question now has an answer."""


class AttentionReport(Request):
    """`attention`: on connecting and on each change, at any step."""

    hidden: bool
    idle: bool


class StudyProblem(Answer):
    code: StudyErrorCode
    """Send the request again after `unavailable` and `rate_limited`."""
    message: str


class StudyAck(Answer):
    ok: bool
    error: StudyProblem | None = None


class ConsentStep(Answer):
    """Send `consent` to agree. Until then nothing is stored."""

    kind: Literal["consent"] = "consent"
    text: str


class DeviceStep(Answer):
    kind: Literal["device"] = "device"
    needs: Device
    problems: list[str]
    """Why the last report failed."""


class TutorialStep(Answer):
    """Send `next` once it is `passed`."""

    kind: Literal["tutorial"] = "tutorial"
    token: str
    tutorial: TutorialView
    passed: bool


class Missed(Answer):
    question: str
    hint: str | None


class QuizView(Answer):
    attempts_left: int
    """With this one."""
    screens_out: bool
    missed: list[Missed]
    """What the last attempt got wrong."""


class SurveyStep(Answer):
    """Send each `answer`, then `next`."""

    kind: Literal["survey"] = "survey"
    survey: JsonObject
    answers: JsonObject
    variables: JsonObject
    """Values that the form may show and test, beside its own answers."""
    text: str | None
    """Markdown to read above it."""
    quiz: QuizView | None


class LobbyStep(Answer):
    kind: Literal["lobby"] = "lobby"
    ready: bool
    """It lapses when the connection drops, or the tab stays hidden."""
    seconds_left: float | None
    """The longest wait that remains. It runs only while ready. Null in a lab."""


class WaitStep(Answer):
    kind: Literal["wait"] = "wait"
    waiting_for: Literal["team", "experimenter", "server"]


class RoundStep(Answer):
    """Send `next` once it is `over`."""

    kind: Literal["round"] = "round"
    token: str
    number: int
    rounds: int
    """Practice rounds are counted apart from the others."""
    practice: bool
    instructions: str | None
    """Markdown to read before pressing Ready."""
    show: Show
    round: RoundView | None
    """Null once it is over."""
    over: bool
    failed: bool
    """It is over because its task raised."""


class DebriefStep(Answer):
    """Send `next`."""

    kind: Literal["debrief"] = "debrief"
    text: str


class EndStep(Answer):
    kind: Literal["end"] = "end"
    outcome: Outcome
    text: str | None
    """The researcher's Markdown, in place of the catalogue's sentence."""
    debrief: str | None
    """For someone who joined a team, and left the path before the debrief."""
    code: str
    redirect: str | None


Step = Annotated[
    ConsentStep
    | DeviceStep
    | TutorialStep
    | SurveyStep
    | LobbyStep
    | WaitStep
    | RoundStep
    | DebriefStep
    | EndStep,
    Field(discriminator="kind"),
]


class StudyView(Answer):
    """The `step` event: sent on connecting, and whenever something in it changes."""

    title: str
    key: str
    position: int
    """From 1 to `total`."""
    total: int
    participant: str | None
    """The id in the data and in the console. Null before consent."""
    resume: str | None
    """Keep it in the browser, and connect with it."""
    return_code: str | None
    """For someone whose link alone would not bring them back in another browser."""
    shared_computer: bool
    """The link has no id, so the ending should offer to forget `resume` for the next person."""
    can_withdraw: bool
    pays_bonus: bool
    """Withdrawal erases the id that a bonus would be paid to."""
    preview: bool
    """A preview may `skip` a step. It resumes by its link alone."""
    words: dict[str, str]
    """The sentences that differ from the catalogue's, for this person at this step."""
    step: Step
