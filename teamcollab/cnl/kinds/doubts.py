"""How far something can be believed, and putting right what was misheard or mistaken."""

from typing import Literal

from teamcollab.cnl.declaration import BaseMessage, declare
from teamcollab.cnl.slots import Choice, Quality, Sureness, Verdict, Wordings

_SENSOR = "(sensor|scanner|sensors)"


@declare(
    "questions",
    {
        "Ask how sure": "How sure are you?",
        "Ask how sure, about an object": "How sure are you about object {object}?",
    },
    codes="_p _q",
    hears=(
        "(how <sure> [are you] | are you <sure>) [(about|of|on) ({object}|that)] [?]",
        "you <sure> [(about|of|on) ({object}|that)] ?",
        "are you <sure> {object} is (<dangerous>|<benign>) [?]",
    ),
    replies=("certainty sureness=sure", "certainty sureness=unsure"),
    request=True,
    needs_decision=False,
)
class AskCertainty(BaseMessage):
    """Asks how sure the hearer is, of an object or of what it said last."""

    object: int | None = None
    kind: Literal["ask_certainty"] = "ask_certainty"


@declare(
    "questions",
    {"I am sure": "{sureness=sure}I am sure", "I am not sure": "{sureness=unsure}I am not sure"},
    codes="_r _s",
    hears=(
        "{sureness=sure} (i am [very] | <i_am> (pretty|quite)) (<sure>|positive)",
        "{sureness=unsure} (<i_am> (not [very|so|too] <sure> | unsure) | no idea)",
        "{sureness=unsure} [i] do not know",
    ),
    choices={
        "sureness": Choice(sure=Wordings("sure", "sure"), unsure=Wordings("unsure", "unsure"))
    },
    replies=("thanks",),
)
class Certainty(BaseMessage):
    """Whether the speaker is `sure` or `unsure` of the matter in hand."""

    sureness: Sureness
    kind: Literal["certainty"] = "certainty"


@declare(
    "questions",
    {"Ask about their sensor": "How good is your sensor?"},
    codes="_t",
    hears=(
        f"how (good|accurate|reliable) (is|are) your {_SENSOR} [?]",
        f"what is your [{_SENSOR}] accuracy [?]",
        f"is your {_SENSOR} [any] (good|accurate|reliable) [?]",
    ),
    replies=("sensor quality=good", "sensor quality=poor"),
    without_sensing={"Ask about their sensor": ("", "How good is your sensor?")},
    request=True,
    needs_decision=False,
)
class AskSensor(BaseMessage):
    """Asks how often the hearer's sensor is right."""

    kind: Literal["ask_sensor"] = "ask_sensor"


@declare(
    "reports",
    {
        "My sensor's accuracy": "My sensor is {percent}% accurate",
        "My sensor's accuracy, by verdict": "My sensor is {percent}% accurate on {verdict} objects",
    },
    codes="_u _v",
    hears=(
        f"my ({_SENSOR} [accuracy] | accuracy) is {{percent}} [% [accurate|reliable]]"
        " [(on|for) {verdict} [<thing>|ones]]",
    ),
    replies=("thanks",),
    needs="sensing",
)
class Accuracy(BaseMessage):
    """How often the speaker's sensor is right: on all objects, or on those that are `verdict`."""

    percent: int
    verdict: Verdict | None = None
    kind: Literal["accuracy"] = "accuracy"


@declare(
    "reports",
    {
        "My sensor is good": "{quality=good}My sensor is good",
        "My sensor is poor": "{quality=poor}My sensor is poor",
    },
    also=("{quality=none}I have no sensor",),
    codes="_w _x _F",
    hears=(
        f"{{quality=good}} my {_SENSOR} (is|are) [very|pretty] (good|great|accurate|reliable)",
        f"{{quality=poor}} my {_SENSOR} (is|are) [very|pretty] (bad|unreliable|not [very] good)",
    ),
    choices={
        "quality": Choice(**{each: Wordings(each, each) for each in ("good", "poor", "none")})
    },
    without_sensing={
        f"My sensor is {each}": ("", f"{{quality={each}}}My sensor is {each}")
        for each in ("good", "poor")
    },
    replies=("thanks",),
)
class Sensor(BaseMessage):
    """The speaker's sensor is `good` or `poor`, or it has `none`."""

    quality: Quality
    kind: Literal["sensor"] = "sensor"


@declare(
    "questions",
    {"Ask them to repeat": "Say again?"},
    codes="_y",
    hears=(
        "!(say [that|it] again | repeat [that|it])",
        "(what did you say | what was that | come again | pardon | huh) [?]",
        "(what|sorry) ?",
    ),
    replies=("cancel_help", "wait"),
    request=True,
    needs_decision=False,
)
class SayAgain(BaseMessage):
    """Asks the hearer to repeat what it said last."""

    kind: Literal["say_again"] = "say_again"


@declare(
    "questions",
    {"My answer is the same": "My answer is the same as a moment ago"},
    codes="_L",
    hears=("same answer [as before]",),
    replies=("thanks",),
)
class SameAnswer(BaseMessage):
    """Stands for an answer that the speaker has just given, in place of saying it yet again."""

    kind: Literal["same_answer"] = "same_answer"


@declare(
    "reports",
    {
        "I meant another object": "I meant object {object}",
        "I meant another room": "I meant room {room}",
    },
    codes="_z _A",
    hears=("([i] meant | i mean) [to say] ({object}|{room})",),
    replies=("yes",),
    needs_decision=True,
)
class Meant(BaseMessage):
    """The speaker's last message that named an object, or a room, should have named this one."""

    object: int | None = None
    room: int | None = None
    kind: Literal["meant"] = "meant"


@declare(
    "courtesies",
    {
        "You were wrong": "You were wrong",
        "You were wrong, about an object": "You were wrong about object {object}",
    },
    codes="_B _C",
    hears=(
        "(you (were|are) | that (was|is)) (wrong|mistaken|incorrect) [(about|on) {object}]",
        "you got ({object}|it|that) wrong",
    ),
    replies=("sorry", "no"),
    needs_decision=True,
)
class Wrong(BaseMessage):
    """The hearer has said or done something mistaken."""

    object: int | None = None
    kind: Literal["wrong"] = "wrong"
