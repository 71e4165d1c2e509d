"""A probe as its author wrote it. docs/probes.md describes every key."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from teamcollab.cnl.message import ALL_KINDS
from teamcollab.protocol import Settings
from teamcollab.protocol.reports import Name as NoteKind
from teamcollab.protocol.scenario import MAX_OBJECTS, Name, Number, Whole
from teamcollab.protocol.user_input.settings import (
    AS_LIST,
    LOWER_CASE,
    did_you_mean,
    fold_keys,
    quote,
)
from teamcollab.studies.probes import questions as asking
from teamcollab.studies.probes.questions import ProbeQuestion, refuse_repeats
from teamcollab.studies.probes.triggers import ACTS, OWN_KEYS, TIME, TRIGGERS, Trigger
from teamcollab.studies.surveys.requirement import Requirement

MAX_QUESTIONS = 20
_LEAST_TIMEOUT_S = 20
_QUESTION_S = 8
_RELEASED_QUESTIONS = 5


def _as_one_word(value: Any) -> Any:
    return "_".join(value.lower().replace("-", " ").split()) if isinstance(value, str) else value


def _known_trigger(word: str) -> str:
    if word in OWN_KEYS:
        raise ValueError(f"write '{word}: NAME' in place of 'on: {word}'")
    if word not in TRIGGERS:
        raise ValueError(f"nothing is called {quote(word)}: {did_you_mean(word, list(TRIGGERS))}")
    return word


def _known_message(word: str) -> str:
    if word not in (known := [kind.name for kind in ALL_KINDS]):
        raise ValueError(f"no kind of message is called {quote(word)}: {did_you_mean(word, known)}")
    return word


_ONE_WORD = BeforeValidator(_as_one_word)
_Evidence = Annotated[Literal["advice", "own_reading"], _ONE_WORD]
_Message = Annotated[str, AfterValidator(_known_message), _ONE_WORD]
_Object = Annotated[Whole, Field(ge=1, le=MAX_OBJECTS)]


class Probe(Settings):
    """A few questions during play."""

    name: asking.DataName
    """What the data call it."""
    text: asking.Wording | None = None
    """A line above the questions."""
    choices: asking.Choices | None = None
    scale: asking.Scale | None = None
    labels: asking.Labels | None = None
    """These three are for each question that has no `choices` or `scale` of its own."""
    questionnaire: Annotated[str, LOWER_CASE] | None = None
    """The shipped one that `questions` named."""
    questions: tuple[ProbeQuestion, ...] = Field(min_length=1, max_length=MAX_QUESTIONS)

    at_s: Annotated[tuple[Annotated[Number, Field(gt=0)], ...], AS_LIST] = Field(
        default=(), max_length=100
    )
    """Seconds of play at which everyone is asked."""
    on: Annotated[str, AfterValidator(_known_trigger), _ONE_WORD] | None = None
    """What must happen. It counts once for each object."""
    event: Name | None = None
    """The name of one of the scenario's `events`, or of the task's own."""
    note: NoteKind | None = None
    """The kind of a controller's note."""

    by: Name | None = None
    """Whose doing it must be: self, teammate, ai, human, anyone, or a robot."""
    object: Annotated[tuple[_Object, ...], AS_LIST] = Field(default=(), max_length=100)
    kind: Name | None = None
    """Only things of this kind count, as far as whoever met them could tell."""
    message: Annotated[tuple[_Message, ...], AS_LIST] = Field(default=(), max_length=20)
    where: dict[Annotated[str, Field(max_length=100)], Requirement] = Field(
        default_factory=dict, max_length=10
    )
    """The values that its fields must have."""
    contradicts: _Evidence | None = None
    confirms: _Evidence | None = None
    """How its verdict must stand to what the person had heard or sensed of that object."""
    everyone: bool = False
    """Ask every participant after an act, and not only the one that it was meant for."""
    after_s: Number = Field(default=0, ge=0, le=86_400)
    """Seconds of play between what happened and the questions."""

    limit: Whole = Field(default=3, ge=1, le=100)
    """The most times that it asks one person in one round, unless it is by `at_s`."""
    freeze: bool = False
    """Whether the whole session stands still meanwhile."""
    timeout_s: Number = Field(default=_LEAST_TIMEOUT_S, gt=0, le=300)
    """How long the questions stay."""

    @property
    def follows(self) -> str:
        """A word of `on`, or else the key that sets it off."""
        return self.on or ("note" if self.note else "event" if self.event else "at_s")

    @property
    def trigger(self) -> Trigger:
        return TRIGGERS.get(self.follows) or OWN_KEYS.get(self.follows) or TIME

    def mentions(self, gap: str) -> bool:
        texts = (self.text or "", *(question.text for question in self.questions))
        return any(f"{{{gap}}}" in text for text in texts)

    @model_validator(mode="wrap")
    @classmethod
    def _from_shorthand(cls, data: Any, handler: Any) -> Any:
        if not isinstance(data, dict):
            return handler(data)
        given = fold_keys(data)
        if (on := _as_one_word(given.get("on"))) in (*OWN_KEYS,) and given.get(on):
            del given["on"]
        if isinstance(questions := given.setdefault("questions", given.get("questionnaire")), str):
            given["questionnaire"] = questions
        probe = handler(given)
        # A study that is under way with such a list must keep its time-out.
        is_as_released = isinstance(questions, list) and len(questions) <= _RELEASED_QUESTIONS
        if "timeout_s" in given or is_as_released:
            return probe
        needed_s = max(_LEAST_TIMEOUT_S, _QUESTION_S * len(probe.questions))
        return probe.model_copy(update={"timeout_s": float(needed_s)})

    @field_validator("questions", mode="before")
    @classmethod
    def _written_out(cls, questions: Any, info: ValidationInfo) -> Any:
        if questions is None:
            raise ValueError("is required; write a line of 'NAME: its text' for each")
        if isinstance(questions, str):
            return asking.questionnaire(questions.strip().lower(), info.data)
        # A fault in what they share is then reported once, at the probe.
        keys = ("scale", "labels") if info.data.get("scale") else ("choices",)
        return asking.written_out(questions, {key: info.data.get(key) for key in keys})

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if sum(map(bool, (self.at_s, self.on, self.event, self.note))) != 1:
            raise ValueError(
                "give either at_s (a time), on (what happens), event (the scenario's own) "
                "or note (a controller's)"
            )
        refuse_repeats("at_s: ", self.at_s)
        refuse_repeats("questions: ", [question.name for question in self.questions])
        asking.check_one_way(self.choices, self.scale or self.questionnaire, self.labels)
        self._check_conditions()
        self._check_gaps()
        return self

    def _check_conditions(self) -> None:
        trigger = self.trigger
        has_verdict = "an event with a verdict, like on: revealed"
        needs = {
            "after_s": (not self.at_s, "an event to follow; add it to at_s instead"),
            "by": (trigger.by, "an event that is someone's doing, like on: delivered"),
            "object": (trigger.has_object, "an event that has one, like on: delivered"),
            "kind": (trigger.has_object, "an event that has an object, like on: delivered"),
            "message": (self.on in ("heard", "said"), "on: heard, or on: said"),
            "where": (trigger.fields != (), "an event that has fields, like on: worked"),
            "contradicts": (trigger.has_verdict, has_verdict),
            "confirms": (trigger.has_verdict, has_verdict),
            "everyone": (self.on in ACTS, "a teammate's act, like on: mistake_plain"),
        }
        for key, (is_met, wanted) in needs.items():
            if getattr(self, key) and not is_met:
                raise ValueError(f"{key}: it needs {wanted}")
        if self.on in ("heard", "said") and self.where and not self.message:
            raise ValueError("where: it tests a message's fields; name its kind under 'message'")
        known = list(trigger.fields or ())
        for kind in ALL_KINDS:
            known += [*kind.fillers, "to"] if kind.name in self.message else []
        for field in self.where if known else ():
            if field.lower() not in known:
                hint = did_you_mean(field.lower(), list(dict.fromkeys(known)))
                raise ValueError(f"where: it has no field {quote(field)}: {hint}")

    def _check_gaps(self) -> None:
        for gap in "object", "kind":
            if self.mentions(gap) and (self.on == "asked_for_help" or not self.trigger.has_object):
                raise ValueError(
                    f"questions: {{{gap}}} needs an event that has one, like on: picked_up"
                )
        is_theirs = self.on != "sensed" or self.by in (None, "self")
        if self.mentions("verdict") and not (self.trigger.has_verdict and is_theirs):
            raise ValueError(
                "questions: {verdict} needs one that the person is shown, like on: revealed"
            )
