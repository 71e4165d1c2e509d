"""A study file as its author wrote it. docs/study-file.md describes every key."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from teamcollab.controllers import DEFAULT_TEAMMATE
from teamcollab.protocol import Role, Seat, Settings
from teamcollab.protocol.scenario import Number, Whole
from teamcollab.protocol.user_input.formats import FirstFormat
from teamcollab.protocol.user_input.settings import AS_LIST, LOWER_CASE, fold_keys, quote
from teamcollab.protocol.words import Overrides as OwnWords
from teamcollab.studies.probes import Probe
from teamcollab.studies.staff import Staff, Wizard
from teamcollab.studies.supervision import Dropouts, Tutorial
from teamcollab.studies.surveys.requirement import Requirement
from teamcollab.studies.values import (
    AS_TEXT,
    BY_NAME,
    NAMED_ITEMS,
    SECTION,
    SWITCH,
    Attempts,
    Choice,
    Host,
    Name,
    OnFailure,
    Overrides,
    PhaseOrder,
    Remark,
    Rounds,
    Seats,
    Seconds,
    Seeds,
    Text,
    Word,
)

Outcome = Literal[
    "completed", "lobby_timed_out", "screened_out", "team_broke_up", "withdrew", "abandoned"
]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
Probes = Annotated[tuple[Probe, ...], Field(max_length=50), AS_LIST, NAMED_ITEMS]

_USUAL_PROOF = ("SESSION_ID", "assignmentId")


class Ids(Settings):
    """Where a participant's id comes from."""

    parameter: Annotated[tuple[Word, ...], AS_LIST] = ("PROLIFIC_PID", "workerId")
    """The first of these that the link has is the id."""
    keep: Annotated[tuple[Word, ...], AS_LIST] = (
        "STUDY_ID",
        "SESSION_ID",
        "assignmentId",
        "hitId",
    )
    """Other parameters to store beside it."""
    proof: Annotated[tuple[Word, ...], AS_LIST] = _USUAL_PROOF
    """Those of `keep` that only the participant knows. With them, the link works anywhere."""
    generate: bool = False
    """Let in someone whose link has no id, as in a lab."""

    @model_validator(mode="after")
    def _lets_someone_in(self) -> Self:
        if not (self.parameter or self.generate):
            raise ValueError("name a parameter, or set generate to true")
        dropped = [name for name in self.proof if name.lower() not in map(str.lower, self.keep)]
        if dropped and self.proof != _USUAL_PROOF:
            raise ValueError(f"proof names {quote(dropped[0])}, so add it to keep")
        return self


class Device(Settings):
    """What a participant's computer and connection must offer."""

    min_width: Whole = Field(default=900, ge=0, le=10_000)
    min_height: Whole = Field(default=500, ge=0, le=10_000)
    max_delay_ms: Number = Field(default=600, gt=0, le=60_000)
    keyboard: bool = True


class SurveyUse(Settings):
    """A survey in the path. It may be written as just its `survey`."""

    survey: Word
    """A shipped questionnaire's name, or a SurveyJS file."""
    name: Name | None = None
    require: dict[Word, Requirement] = Field(default_factory=dict)
    attempts: Attempts | None = None
    """Makes it a quiz, in which `require` has the right answers."""
    hints: dict[Word, Remark] = Field(default_factory=dict)
    """By question: what to tell someone who got it wrong."""
    on_failure: OnFailure = "screen_out"
    text: Text | None = None
    """To read above the questions."""

    @model_validator(mode="wrap")
    @classmethod
    def _from_shorthand(cls, data: Any, handler: Any) -> Any:
        return handler({"survey": data} if isinstance(data, str) else data)


SurveyList = Annotated[tuple[SurveyUse, ...], Field(max_length=20), AS_LIST]


class Surveys(Settings):
    intake: SurveyList = ()
    """Before the tutorial, where screening wastes the least of anyone's time."""
    before: SurveyList = ()
    each_round: SurveyList = ()
    after: SurveyList = ()


class PhaseSurveys(Settings):
    """Around a phase's rounds. It may be written as just those that come after."""

    before: SurveyList = ()
    after: SurveyList = ()

    @model_validator(mode="wrap")
    @classmethod
    def _from_shorthand(cls, data: Any, handler: Any) -> Any:
        is_one = isinstance(data, dict) and "survey" in fold_keys(data)
        return handler({"after": data} if is_one or not isinstance(data, dict | cls) else data)


class QuizQuestion(Settings):
    name: Name | None = None
    """What the data call it. By default `q1`, `q2` and so on."""
    text: Remark
    choices: tuple[Choice, ...] = Field(min_length=2, max_length=10)
    answer: Choice
    hint: Remark | None = None


class Quiz(Settings):
    """Questions that must be answered rightly. It may be written as just its questions."""

    name: Name | None = None
    text: Text | None = None
    questions: Annotated[
        tuple[QuizQuestion, ...], Field(min_length=1, max_length=20), AS_LIST, NAMED_ITEMS
    ]
    attempts: Attempts = 3
    on_failure: OnFailure = "screen_out"

    @model_validator(mode="wrap")
    @classmethod
    def _from_shorthand(cls, data: Any, handler: Any) -> Any:
        return handler({"questions": data} if isinstance(data, list) else data)


class Show(Settings):
    """The parts of the play page that a participant sees."""

    briefing: bool = True
    hints: bool = True
    replies: bool = True
    rings: bool = True
    team: bool = True
    beliefs: bool = True
    score: bool = True
    clock: bool = True


class LobbyRules(Settings):
    groups: Annotated[Literal["automatic", "experimenter"], LOWER_CASE] = "automatic"
    hold_start: bool = False
    timeout_s: Seconds = 300
    on_timeout: Annotated[Literal["release", "fill"], LOWER_CASE] = "release"
    fill_with: Seat = Seat(controller=DEFAULT_TEAMMATE)
    """Unless it is written, each condition takes its own task's usual teammate."""
    disguise_s: Seconds = 20
    """Where AI is not labelled, the longest of the random waits that stand in for people's."""


class Limits(Settings):
    """How long the study waits for someone."""

    away_s: Seconds = 600
    idle_s: Seconds = 1800
    hidden_s: Seconds = 60
    team_s: Seconds = 300


class Assignment(Settings):
    design: Annotated[Literal["between", "within"], LOWER_CASE] = "between"
    within: Annotated[tuple[Name, ...], AS_LIST] = ()
    """The factors whose every level each group meets. The others differ between groups."""
    seed: Word = "1"
    cap: Whole | None = Field(default=None, ge=1, le=100_000)
    """Groups in each cell."""

    @field_validator("design", mode="before")
    @classmethod
    def _is_not_mixed(cls, design: Any) -> Any:
        if str(design).strip().lower() == "mixed":
            raise ValueError("for a mixed design, remove this and list factors under 'within'")
        return design


class Ending(Settings):
    """It may be written as just its code, or just its address."""

    code: Word | None = None
    redirect: Annotated[str, Field(max_length=2000), AS_TEXT] | None = None
    text: Text | None = None

    @model_validator(mode="wrap")
    @classmethod
    def _from_shorthand(cls, data: Any, handler: Any) -> Any:
        if isinstance(data, str | int | float):
            data = {"redirect" if "://" in str(data) else "code": data}
        return handler({} if data is None else data)

    @field_validator("code", mode="before")
    @classmethod
    def _is_quoted(cls, code: Any) -> Any:
        if isinstance(code, int | float):
            raise ValueError("put quotes round a code of digits, or YAML may change it")
        return code

    @field_validator("redirect")
    @classmethod
    def _is_web_address(cls, address: str | None) -> str | None:
        if address is not None and not re.fullmatch(r"(?i)https?://[^\s/{}]+(/\S*)?", address):
            raise ValueError(f"write a whole address, from https:// on (got {quote(address)})")
        return address


class Endings(Settings):
    completed: Ending = Ending()
    lobby_timed_out: Ending = Ending()
    screened_out: Ending = Ending()
    team_broke_up: Ending = Ending()
    withdrew: Ending = Ending()
    abandoned: Ending = Ending()


class Bonus(Settings):
    """Amounts in the recruiting service's currency."""

    per_round: Number = Field(default=0, ge=0, le=1000)
    """Paid for each round played, times the team's quality of work, which runs from 0 to 1."""
    per: Annotated[dict[Word, Annotated[Number, Field(ge=-1000, le=1000)]], SECTION] = Field(
        default_factory=dict, max_length=20
    )
    """Paid in each round for each unit of `team_score`, or of a measure of the task's."""
    per_lobby_minute: Number = Field(default=0, ge=0, le=1000)
    max: Number | None = Field(default=None, ge=0, le=10_000)

    @property
    def is_offered(self) -> bool:
        return bool(self.per_round or self.per_lobby_minute or any(self.per.values()))


class Setup(Settings):
    """What a round is like. The study sets these, and a condition or a phase may override them."""

    other_keys = "a scenario's settings go under 'set'"

    scenario: Word = "paper"
    set: Overrides = Field(default_factory=dict)
    words: OwnWords = Field(default_factory=dict)
    """Terms and sentences, laid over the scenario's."""
    seats: Seats | None = None
    options: Annotated[dict[str, Overrides], SECTION] = Field(default_factory=dict)
    """By robot: changes to its controller's options."""
    roles: Annotated[dict[str, Role | None], SECTION] = Field(default_factory=dict)
    show: Annotated[Show, SECTION] = Show()
    label_ai: bool = True
    instructions: Text | None = None
    probes: Probes = ()
    dropouts: Annotated[Dropouts, SECTION] = Dropouts()
    wizard: Annotated[Wizard, SECTION] = Wizard()
    staff: Annotated[Staff, SECTION] = Staff()


class Variation(Setup):
    """What a condition or a phase changes."""

    surveys: PhaseSurveys = PhaseSurveys()
    quiz: Quiz | None = None


class Phase(Variation):
    practice: bool = False
    """Its rounds do not count."""
    rounds: Rounds | None = None
    """By default the study's, or one for practice."""
    seeds: Seeds = ()


class Level(Variation):
    """A condition, or one level of a factor."""

    phases: Annotated[dict[Name, Annotated[Variation, SECTION]], BY_NAME] = Field(
        default_factory=dict
    )
    """What it changes in some phases only."""


Levels = Annotated[dict[Name, Annotated[Level, SECTION]], BY_NAME, Field(max_length=32)]


class Definition(Setup):
    format: FirstFormat = 1
    name: Name
    revision: Whole = Field(default=1, ge=1, le=10_000)
    title: Word = "A study of teamwork"
    ids: Annotated[Ids, SECTION] = Ids()
    consent: Text
    device: Annotated[Device | None, SWITCH] = Device()
    tutorial: Annotated[Tutorial | None, SWITCH] = Tutorial()
    surveys: Annotated[Surveys, SECTION] = Surveys()
    quiz: Quiz | None = None
    picture_hosts: Annotated[tuple[Host, ...], Field(max_length=20), AS_LIST] = ()
    """The only other hosts that a survey's pictures may be fetched from."""
    lobby: Annotated[LobbyRules, SECTION] = LobbyRules()
    rounds: Rounds = 1
    """Rounds in each condition that a group meets, and in each phase."""
    seeds: Seeds = ()
    phases: Annotated[dict[Name, Annotated[Phase, SECTION]], BY_NAME] = Field(
        default_factory=dict, max_length=20
    )
    phase_order: PhaseOrder = "fixed"
    conditions: Levels = Field(default_factory=dict)
    factors: Annotated[dict[Name, Levels], SECTION] = Field(default_factory=dict, max_length=6)
    assignment: Annotated[Assignment, SECTION] = Assignment()
    limits: Annotated[Limits, SECTION] = Limits()
    debrief: Text | None = None
    endings: Annotated[Endings, SECTION] = Endings()
    bonus: Annotated[Bonus, SECTION] = Bonus()

    @field_validator("rounds", mode="before")
    @classmethod
    def _is_a_count(cls, rounds: Any) -> Any:
        if isinstance(rounds, list | dict):
            raise ValueError("this is how many; write rounds that differ under 'phases'")
        return rounds
