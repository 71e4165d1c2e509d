"""The tables that only a study has."""

from datetime import datetime
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row
from teamcollab.studies.definition import Outcome
from teamcollab.studies.staff import LossCause, LossOutcome

ParticipantId = Annotated[str, Field(description="The participant; joins participants.csv.")]
Definition = Annotated[
    int, Field(description="Which of the frozen definitions in study.json applied, from 1.")
]


class ParticipantRow(Row):
    """One row for each person who consented. Previews are not among them."""

    table: ClassVar = "participants"
    key: ClassVar = ("participant_id",)

    participant_id: str
    """A random id. Only identities.csv leads from it to a person."""
    definition: Definition
    group_id: str | None
    """Their group; joins groups.csv."""
    cell: str | None
    """That group's condition, or its order of conditions."""
    outcome: Outcome | None
    """How their path ended. Empty while they are on it."""
    reason: str | None
    """More about the outcome."""
    step: str
    """The step that they are on, or had reached."""
    withdrawn: bool
    """Whether they withdrew. Their answers and ids are then left out; their robot's acts stay."""
    excluded: str | None
    """Why the experimenter excluded them or their group. Their data are still in the tables."""
    code: str | None
    """The completion code that they were shown."""
    consented_at: datetime
    """When they consented."""
    ended_at: datetime | None
    """When they reached their outcome."""
    lobby_wait_s: float
    """Seconds spent ready in the lobby, and waiting for a wizard or a fleet."""
    rounds_played: int
    """Rounds that ended with a score, and in which they were in control at least half the time.
    A round that broke up counts only for those who stayed, and practice for nobody."""
    dropouts: int
    """How often they were away from a round for longer than the grace period."""
    bonus: float
    """The bonus earned so far by the study's rule, in the recruiting service's currency."""
    device: str | None
    """What the device check measured, as JSON."""


class GroupRow(Row):
    """One row for each group that was formed."""

    table: ClassVar = "groups"
    key: ClassVar = ("group_id",)

    group_id: str
    """The group's id."""
    number: int
    """Its number in the study."""
    cell: str
    """Its condition or, in a within design, its conditions in order, joined by `>`.
    Where the order of phases varies, that follows a `/`."""
    place: int
    """Its place within that cell, from 0. Groups in equal places meet equal seeds."""
    status: str
    """waiting, playing, finished or broke_up."""
    filled: bool
    """Whether AI took seats that were meant for people, as the lobby had timed out."""
    excluded: str | None
    """Why it was excluded. Its data are still in the tables."""
    formed_at: datetime
    """When it was formed."""


class IdentityRow(Row):
    """The only table with recruitment ids. Keep it apart from data that you share."""

    table: ClassVar = "identities"
    key: ClassVar = ("participant_id",)

    participant_id: ParticipantId
    recruitment_id: str
    """The id in their link."""
    parameters: str
    """The link's parameters that the study keeps, as JSON."""


class StepRow(Row):
    """When each participant reached each step of the path."""

    table: ClassVar = "steps"
    key: ClassVar = ("participant_id", "step")

    participant_id: ParticipantId
    step: str
    """The step's name."""
    entered_at: datetime
    """When they reached it."""


class SkillRow(Row):
    """One row for each skill that a participant used in the tutorial."""

    table: ClassVar = "tutorial_skills"
    key: ClassVar = ("participant_id", "skill")

    participant_id: ParticipantId
    skill: str
    """The skill. A job's is `work:VERB`."""
    time_s: float
    """Seconds into that visit to the tutorial."""


class SurveyAnswerRow(Row):
    """One row for each survey answer as it last stood, or for each part of one that has several."""

    table: ClassVar = "survey_answers"
    key: ClassVar = ("participant_id", "step", "question", "item")

    participant_id: ParticipantId
    step: str
    """The step of the path; with participant_id, joins steps.csv."""
    survey: str
    """The survey's name."""
    stage: str
    """intake, before, before_phase, each_round, after_phase or after."""
    round: int | None
    """The round that it followed or, for before_phase, that it led to."""
    session_id: str | None
    """That round's session; joins sessions.csv."""
    condition: str | None
    """That round's condition."""
    phase: str | None
    """That round's phase."""
    question: str
    """The question's name; questions.csv has its words."""
    item: str | None
    """The part: a matrix's line, `LINE.COLUMN`, `ENTRY.NAME`, or the choice of a comment."""
    value: bool | int | float | str | None
    """The answer. Several ticked boxes, or a ranking, are a JSON list."""
    answered_at: datetime
    """When it was last changed."""
    label: str | None
    """The words of the choice in `value`, or a JSON list of them."""
    entry: int | None
    """Which entry of a dynamic panel or row of a dynamic matrix, from 1."""
    field: str
    """What was asked, whatever the entry; with definition and survey, joins survey_fields.csv."""
    definition: Definition


class QuizAttemptRow(Row):
    """One row for each question of each attempt at a quiz. survey_answers.csv has only the last."""

    table: ClassVar = "quiz_attempts"
    key: ClassVar = ("participant_id", "step", "attempt", "question")

    participant_id: ParticipantId
    step: str
    """The step of the path; with participant_id, joins steps.csv."""
    attempt: int
    """Which attempt, from 1."""
    question: str
    """The question's name; questions.csv has its words."""
    value: bool | int | float | str | None
    """The answer. Several ticked boxes are a JSON list."""
    correct: bool
    """Whether it was right."""
    passed: bool
    """Whether every answer of this attempt was right."""
    submitted_at: datetime
    """When the attempt was handed in."""


class SurveyFieldRow(Row):
    """One row for each value that a survey can store: the codebook of survey_answers.csv."""

    table: ClassVar = "survey_fields"
    key: ClassVar = ("definition", "survey", "field")

    definition: Definition
    survey: str
    """The survey's name."""
    field: str
    """The question's name, and then that of its line, column or inner question."""
    question: str
    """The question that it is part of."""
    type: str
    """Its SurveyJS type."""
    text: str
    """Its words, in the form's language, after those of what it is part of."""
    repeats: bool
    """Whether a participant may give it once for each of several entries."""
    choices: str | None
    """Each `value` that it offers, with its `text`, as JSON."""


class ProbeAnswerRow(Row):
    """One row for each question of each probe that was put to someone, answered or not."""

    table: ClassVar = "probe_answers"
    key: ClassVar = ("session_id", "participant_id", "probe", "occurrence", "question")

    session_id: c.SessionId
    participant_id: ParticipantId
    robot: c.Robot
    round: c.RoundNumber
    condition: c.Condition
    phase: c.Phase
    probe: str
    """The probe's name."""
    occurrence: int
    """How often this person had been given this probe in the round, this time included."""
    tick: c.Tick
    time_s: c.Seconds
    object: int | None
    """The object that set it off; with session_id and robot, joins decisions.csv."""
    outcome: Literal["open", "answered", "timed_out", "absent", "ended", "missed"]
    """`answered` in full; `timed_out`; the person was `absent`; or the round was stopped, or the
    person went on, and so it `ended` first. One that was `missed` was never shown, as the round
    ended during its `after_s`."""
    question: str
    """The question's name; questions.csv has its words."""
    value: int | str | None
    """The answer."""
    response_s: float | None
    """Seconds from showing the probe to the answer, less any time that the server was down."""
    trigger: str
    """What the probe follows: its word under `on`, or else `at_s`, `event` or `note`."""
    trigger_tick: int
    """The tick at which that happened. It is before `tick` by the probe's `after_s`."""
    trigger_by: str | None
    """The robot whose doing it was; with session_id, joins seats.csv. For a reveal, the one that
    collected the object, or the adviser where the probe compares the truth with advice."""
    after_round: bool | None
    """The answer was given once the round had ended, before its results were shown."""


class QuestionRow(Row):
    """The words of every survey and probe question, as they were frozen with the data."""

    table: ClassVar = "questions"
    key: ClassVar = ("definition", "source", "condition", "phase", "name", "question")

    definition: Definition
    source: Literal["survey", "probe"]
    """Which table holds its answers."""
    condition: str | None
    """For a probe, the condition that asks it."""
    phase: str | None
    """For a probe, the phase that asks it."""
    name: str
    """The survey's or the probe's name."""
    question: str
    """The question's name."""
    type: str
    """A SurveyJS type or, for a probe, scale, choice or text."""
    text: str | None
    """Its words."""
    options: str | None
    """Its choices, scale, or rows and columns, as JSON."""


class StaffLossRow(Row):
    """One row for each time that a round lost its wizard or its fleet."""

    table: ClassVar = "staff_losses"
    key: ClassVar = ("session_id", "number")

    session_id: c.SessionId
    number: int
    """The loss's number in its session, from 1."""
    robot: c.Robot
    tick: c.Tick
    held_by: str | None
    """The wizard or the fleet that was lost."""
    cause: LossCause
    """They were `disconnected` for longer than the grace period, they `left` of their own accord,
    the fleet's controller `raised`, the experimenter `handed_back` the seat to the staff, or they
    were `freed` for other groups, as no participant had come back after a restart."""
    paused_s: float
    """Seconds for which the round waited."""
    outcome: LossOutcome | None
    """They `returned`; they were `relieved` by another wizard, or a new instance of a controller;
    they were `replaced` by a built-in controller; or the round was `ended`. Empty while the round
    waits, or if something else ended it."""


STUDY_TABLES: tuple[type[Row], ...] = (
    ParticipantRow,
    GroupRow,
    StaffLossRow,
    StepRow,
    SkillRow,
    SurveyAnswerRow,
    QuizAttemptRow,
    SurveyFieldRow,
    ProbeAnswerRow,
    QuestionRow,
)
