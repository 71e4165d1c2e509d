"""What a robot tells others about objects."""

from typing import Literal

from teamcollab.cnl.declaration import BaseMessage, declare
from teamcollab.cnl.slots import Verdict

_SENSED = "sensed object {object} as {verdict} ({confidence}% sure"
_SURE = "({confidence} % (<sure>|confidence) | confidence [of|is] {confidence} [%])"
_WEIGHS = "[, [and] [it] (weighs|weight [is]) {weight}]"
_SENSOR = "(<i_have> <sensed> | [my] (sensor|scanner|scan|reading) (says|shows))"
_AT = "at [position] , [x [is]] {x} , [y [is]] {y}"
_AGO = ", {age} (s|sec|second|seconds) ago"


@declare(
    "reports",
    {
        "My reading": f"I {_SENSED})",
        "My reading, with weight": f"I {_SENSED}, weight {{weight}})",
        "Another's reading": f"Robot {{source}} {_SENSED})",
        "Another's reading, with weight": f"Robot {{source}} {_SENSED}, weight {{weight}})",
    },
    codes="0 1 2 3",
    hears=(
        f"({_SENSOR} | {{source}} (<sensed>|says)) {{object}} , [as|is] {{verdict}} , "
        f"[with|at] ({_SURE} | {{confidence}} %) {_WEIGHS}",
        f"{{object}} , [is] {{verdict}} , [with] ({_SURE} | {{confidence}} %) {_WEIGHS}",
    ),
    # How sure a person is may be their sensor's figure or their own opinion.
    maybe=(
        f"{{object}} , [is] {{verdict}} , i am {{confidence}} [% [<sure>]] {_WEIGHS}",
        "[i am] {confidence} % <sure> [that] {object} is {verdict}",
    ),
    replies=("thanks", "ask_reading"),
    routine=True,
    needs="sensing",
)
class Reading(BaseMessage):
    """One sensor's result. `source` is whose sensor it was, or None for the speaker's."""

    object: int
    verdict: Verdict
    confidence: int
    source: str | None = None
    weight: int | None = None
    kind: Literal["reading"] = "reading"


@declare(
    "reports",
    {"Chance of danger": "Object {object} is {percent}% likely to be dangerous"},
    codes="4",
    hears=(
        "<i_think> {object} , [is|has [a]] {percent} % [<likely>] <dangerous>",
        "<i_think> {object} , [is|has [a]] {~percent} % [<likely>] <benign>",
        "{percent} % chance [that] {object} is <dangerous>",
        "{~percent} % chance [that] {object} is <benign>",
    ),
    maybe=(
        "{object} , [is] <dangerous> , i am {percent} [% [<sure>]]",
        "{object} , [is] (<benign>|not <dangerous>) , i am {~percent} [% [<sure>]]",
        "[i am] {percent} % <sure> [that] {object} is (<dangerous>|not <benign>)",
        "[i am] {~percent} % <sure> [that] {object} is (<benign>|not <dangerous>)",
    ),
    replies=("thanks", "ask_reading"),
    routine=True,
    needs="sensing",
)
class Belief(BaseMessage):
    """What the speaker concludes from all the readings that it knows."""

    object: int
    percent: int
    kind: Literal["belief"] = "belief"


@declare(
    "reports",
    {"Dangerous or benign": "Object {object} is {verdict}"},
    codes="5",
    hears=(
        "<i_think> {object} , [is|looks|seems] [probably|likely|definitely] [a] {verdict}",
        "{object} [is] {verdict} , i think",
        "<i_think> {object} is (very|really) (<dangerous> {verdict=dangerous}"
        " | <benign> {verdict=benign})",
        "<i_think> {object} is not a <dangerous> {verdict=benign}",
        "[i] do not think [that] {object} is <dangerous> {verdict=benign}",
        "[i] do not think [that] {object} is <benign> {verdict=dangerous}",
        f"{_SENSOR} {{object}} , [as|is] {{verdict}}",
        "<i_have> found [a] {verdict} <thing> , {object}",
    ),
    maybe=(
        # Never assumed: in this game a "good" object may be one that is worth collecting.
        "{object} [is|looks|seems] (not good {verdict=dangerous} | good {verdict=benign})",
    ),
    replies=("thanks", "ask_why"),
    needs="sensing",
)
class Claim(BaseMessage):
    """A verdict with no evidence attached."""

    object: int
    verdict: Verdict
    kind: Literal["claim"] = "claim"


@declare(
    "reports",
    {"Weight": "Object {object} weighs {weight}"},
    codes="6",
    hears=(
        "{object} , (weighs | [is|has [a]] weight [is|of]) {weight}",
        "weight (of|for) {object} is {weight}",
        "{object} (needs|takes) {weight} <robot>",
    ),
    replies=("thanks", "offer_help"),
    routine=True,
)
class Weight(BaseMessage):
    """How many robots it takes to lift an object."""

    object: int
    weight: int
    kind: Literal["weight"] = "weight"


@declare(
    "reports",
    {
        "Position": "Object {object} is at ({x}, {y})",
        "Position, a while ago": "Object {object} was at ({x}, {y}) {age} s ago",
    },
    codes="7 8",
    hears=(f"{{object}} [is] [located] {_AT}", f"{{object}} was {_AT} {_AGO}"),
    replies=("thanks",),
    routine=True,
)
class Location(BaseMessage):
    """Where an object is, in metres east and north, rounded to one decimal."""

    object: int
    x: float
    y: float
    age: int | None = None
    kind: Literal["location"] = "location"


@declare(
    "reports",
    {
        "My position": "I am at ({x}, {y})",
        "Another's position": "Robot {robot} was at ({x}, {y}) {age} s ago",
    },
    codes="9 a",
    hears=(f"{{robot}} was {_AT} {_AGO}",),
    replies=("thanks",),
    routine=True,
)
class Position(BaseMessage):
    """Where the speaker is, or where `robot` was `age` seconds ago."""

    x: float
    y: float
    robot: str | None = None
    age: int | None = None
    kind: Literal["position"] = "position"


@declare(
    "reports",
    {"Collected": "Object {object} has been collected"},
    codes="b",
    hears=(
        "{object} [is|was|has been] [already] (collected|delivered)",
        "{object} is [already] (in|at) <goal>",
        "(<i_have>|we [have]) [already|just] (collected|delivered|dropped off) {object}",
        "<i_have> (brought|took|carried) {object} to <goal>",
    ),
    maybe=("got {object}",),
    hears_in_tasks=(
        "(<i_have>|we [have]) [already] (rescued|saved|evacuated) {object}",
        "{object} [is|was|has been] [already] (rescued|saved|evacuated)",
    ),
    replies=("thanks",),
    routine=True,
)
class Collected(BaseMessage):
    """An object is in the goal area for good."""

    object: int
    kind: Literal["collected"] = "collected"


@declare(
    "reports",
    {"I dropped it": "I dropped it", "I dropped an object": "I dropped object {object}"},
    codes="_1 _2",
    hears=(
        "(<i_have>|we [have]) [just] dropped (it | <thing> | {object})",
        "(it|{object}) [just] (fell|dropped) [down]",
    ),
    hears_in_tasks=("(<i_have>|we [have]) [just] dropped {*kind}",),
    replies=("offer_help",),
)
class Dropped(BaseMessage):
    """The speaker's load has fallen."""

    object: int | None = None
    kind: Literal["dropped"] = "dropped"
