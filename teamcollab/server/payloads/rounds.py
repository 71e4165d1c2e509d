"""What a participant's page shows beside the play view, in a round or in the tutorial."""

from teamcollab.server.payloads.http import Answer


class ProbeQuestionView(Answer):
    """Answered by one of `choices`, a whole number of `scale` or, with neither, a line of text."""

    name: str
    text: str
    choices: tuple[str, ...] | None
    scale: tuple[int, int] | None
    labels: tuple[str, str] | None
    """Words for the two ends of the scale."""
    slider: bool = False
    """The scale has too many points for a button each."""


class HeardView(Answer):
    robot: str
    text: str


class ProbeView(Answer):
    """Send each answer as it is given. The probe goes once every question has one."""

    id: int
    heard: HeardView | None = None
    """The line that set it off, which the person has had no time to read."""
    text: str | None = None
    """A line above the questions."""
    questions: list[ProbeQuestionView]
    answers: dict[str, str | int]
    """Those given so far."""
    frozen: bool
    """The session stands still meanwhile."""
    seconds_left: float


class RoundView(Answer):
    probe: ProbeView | None = None
    waiting_for_teammate_s: float | None = None
    """The longest that play will still wait for someone. Null too where seats are hidden."""
    ready_within_s: float | None = None
    """The time left to press Ready. Null once play has begun, and while that count stands."""
    left_behind: bool = False
    """The round has gone on without this person. An `attention` report of being there rejoins."""


class SkillView(Answer):
    name: str
    title: str
    instruction: str
    done: bool


class TutorialView(Answer):
    premise: list[str]
    """Paragraphs to read before the start."""
    pictures: list[str]
    skills: list[SkillView]
    current: str | None
    """The skill to practise now."""
    hint: str | None
    """The next thing to do for it, as matters stand."""
    seconds_left: float
