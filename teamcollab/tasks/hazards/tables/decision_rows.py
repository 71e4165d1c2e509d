"""The columns of the decisions table, and of the advice behind it."""

from typing import ClassVar, Literal

from teamcollab.cnl import Verdict
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row
from teamcollab.tasks.hazards.tables.columns import Dangerous, ObjectId

Choice = Literal["collect", "leave", "taken", "undecided"]
Sign = Literal["pick_up", "asked_for_help", "ordered"]


class DecisionRow(Row):
    """One row for each robot and each object that it read, heard an opinion or an order about,
    or chose to collect. Evidence counts only if it came before the tick of the choice."""

    table: ClassVar = "decisions"
    key: ClassVar = ("session_id", "robot", "object")

    session_id: c.SessionId
    robot: c.Robot
    object: ObjectId
    participant_id: c.InControl
    controlled_by: c.ControlledBy
    group_id: c.GroupId
    round: c.RoundNumber
    condition: c.Condition
    phase: c.Phase
    choice: Choice
    """`collect`: the robot tried to pick the object up, asked for help to carry it, or ordered it
    collected. Otherwise `taken`: a teammate lifted it and kept it, which left no choice; `leave`:
    it still lay there when the session ended by vote or time-out; `undecided`: the session did
    not end in either way."""
    shown_by: Sign | None
    """The first act that showed a choice to collect."""
    tick: int
    """The tick of that act; for `taken`, of the teammate's last lift; otherwise the last tick."""
    time_s: c.Seconds
    own_verdict: Verdict | None
    """What the robot's own sensor had said."""
    own_confidence: int | None
    """How sure the sensor was, in percent."""
    own_tick: int | None
    """When the robot first read the object."""
    advisers: int
    """How many teammates' opinions it had heard. Each counts once; see advice.csv."""
    advice_dangerous: int
    """How many of them said dangerous."""
    advice_benign: int
    """How many of them said benign."""
    advice_verdict: Verdict | None
    """What most of them said. Empty with no advice, or a tie."""
    advice_confidence: int | None
    """The highest confidence stated with that verdict."""
    advice_tick: int | None
    """When it first heard any opinion of the object."""
    order: Literal["collect", "leave_object"] | None
    """The latest order about the object that it had heard, to itself or to all."""
    conflict: bool | None
    """Whether own_verdict and advice_verdict differ. Empty unless there are both."""
    followed_own: bool | None
    """Whether a choice to collect or leave agrees with own_verdict."""
    followed_advice: bool | None
    """Whether a choice to collect or leave agrees with advice_verdict."""
    dangerous: Dangerous
    weight: int
    """How many robots it takes to lift the object."""
    own_correct: bool | None
    """Whether own_verdict is the truth."""
    advice_correct: bool | None
    """Whether advice_verdict is the truth."""
    correct: bool | None
    """Whether it chose to collect a dangerous object, or left a benign one."""
    delivered: bool
    """Whether this robot went on to bring the object to the goal."""
    offered_help: bool
    """Whether it ever offered to help a teammate with the object. That is not counted a choice."""


class AdviceRow(Row):
    """One row for each teammate whose opinion a decision could rest on: the latest one heard.
    Overheard sentences count. A relayed reading counts once, for the robot whose sensor gave it."""

    table: ClassVar = "advice"
    key: ClassVar = ("session_id", "robot", "object", "adviser")

    session_id: c.SessionId
    robot: str
    """The robot that heard it; with session_id and object, joins decisions.csv."""
    object: ObjectId
    adviser: str
    """The robot whose opinion it is."""
    adviser_participant_id: str | None
    """The participant who controlled that robot when it was heard."""
    adviser_controlled_by: c.Control
    """Who controlled that robot when it was heard."""
    speaker: str
    """The robot that said it: the adviser, or one that relayed its reading."""
    message_id: c.MessageId
    tick: c.Tick
    time_s: c.Seconds
    kind: str
    """reading (one sensor's), belief (a fused chance) or claim (a bare verdict)."""
    verdict: Verdict | None
    """What it says. A belief of 50% says nothing."""
    confidence: int | None
    """The stated percent chance that the verdict is right. A bare claim has none."""
    correct: bool | None
    """Whether the verdict is the truth."""
