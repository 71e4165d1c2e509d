"""Sharing out the work, and keeping track of it."""

from typing import Literal

from teamcollab.cnl.declaration import BaseMessage, declare


@declare(
    "orders",
    {"Split up": "Let's split up"},
    codes="_e",
    hears=(
        "[let us [all] | we should] (split up | spread out | divide and conquer)",
        "(shall|should|can) we split up [?]",
    ),
    replies=("yes", "no"),
    request=True,
)
class SplitUp(BaseMessage):
    """Proposes to work apart. Orders and a `Status` beside it say who takes which room."""

    kind: Literal["split_up"] = "split_up"


@declare(
    "orders",
    {"Put it down": "Put it down"},
    codes="_f",
    hears=("!((put|set) (it|that) down | drop (it|that) | let go [of it])",),
    replies=("yes", "ask_why", "no", "empty_handed"),
    with_object="leave_object",
    request=True,
)
class SetDown(BaseMessage):
    """Put down whatever the hearer is carrying."""

    kind: Literal["set_down"] = "set_down"


@declare(
    "questions",
    {"Ask who has an object": "Who has object {object}?"},
    codes="_g",
    hears=(
        "who (has [got] | is (got|on|doing|<collecting>) | took) {object} [?]",
        "(is <anyone> (on|<collecting>) | does <anyone> have) {object} [?]",
    ),
    replies=("status activity=collecting", "has"),
    request=True,
    needs_decision=False,
)
class AskWhoHas(BaseMessage):
    """Asks who carries an object, or has taken it on."""

    object: int
    kind: Literal["ask_who_has"] = "ask_who_has"


@declare(
    "reports",
    {
        "Who has an object": "Robot {robot} has object {object}",
        "Nobody has an object": "Nobody has object {object}",
    },
    codes="_h _i",
    hears=(
        "{robot} (has [got] | is (got|on|<collecting>)) {object}",
        "(nobody|no one) (has | is (on|<collecting>)) {object} [yet]",
    ),
    replies=("thanks",),
)
class Has(BaseMessage):
    """Another robot carries an object or has taken it on. With no `robot`, nobody has."""

    object: int
    robot: str | None = None
    kind: Literal["has"] = "has"


@declare(
    "questions",
    {"Ask what is left": "What is left?"},
    codes="_j",
    hears=(
        "(what [else] | (what|which) (<thing>|ones|rooms)) (is|are) (left|remaining) [to do] [?]",
        "how many [more|<thing>] [are|do we have] (left|remaining|to go) [?]",
        "[is there] anything [else] left ?",
    ),
    replies=("remaining", "wait"),
    request=True,
    needs_decision=False,
)
class AskRemaining(BaseMessage):
    """Asks what is still to be done."""

    kind: Literal["ask_remaining"] = "ask_remaining"


@declare(
    "reports",
    {
        "An object is left": "Object {object} is still to do",
        "A room is left": "Room {room} is still to do",
        "How many are left": "We have {total} left",
        "Nothing is left": "Nothing is left that I know of",
    },
    codes="_k _l _m _n",
    hears=(
        "(<thing>|number) {#object} is [still] left",
        "{room} is [still] (left|unchecked|unsearched)",
        "(nobody|no one) has (<sensed>|searched|done) {room} [yet]",
        "[we have|there are] [only] {total} (more (left|to go) | [more] (<thing>|ones) left)",
        "[there is] nothing [is] left",
    ),
    replies=("thanks",),
)
class Remaining(BaseMessage):
    """An object or a room that is still to be dealt with, or the `total` of such objects."""

    object: int | None = None
    room: int | None = None
    total: int | None = None
    kind: Literal["remaining"] = "remaining"


@declare(
    "ending",
    {"Hurry": "We should hurry"},
    codes="_o",
    hears=(
        "[let us | we (need to|have to|must)] (hurry [up] | be quick | speed up)",
        "[we are] (running out of | short on | almost out of) time",
    ),
    replies=("yes",),
)
class Hurry(BaseMessage):
    """Time is short."""

    kind: Literal["hurry"] = "hurry"


@declare(
    "questions",
    {"I carry nothing": "I am not carrying anything"},
    codes="_(",
    hears=("<i_am> (carrying nothing | empty handed) | my hands are (empty|free)",),
    replies=("sorry",),
    answer="refused",
)
class EmptyHanded(BaseMessage):
    """The speaker has no load to put down."""

    kind: Literal["empty_handed"] = "empty_handed"
