"""Where robots and objects are, by room, and how a robot is getting on."""

from typing import Literal

from teamcollab.cnl.declaration import BaseMessage, declare
from teamcollab.cnl.slots import Area, Choice, Wordings

_AREAS = {
    "area": Choice(
        outside=Wordings("outside the rooms", "outside | in (hall|hallway|corridor)"),
        goal=Wordings("at the goal", "(at|in|by|near) <goal>"),
    )
}
_IN = "[over|back] (in|inside|at) {room}"


@declare(
    "questions",
    {"Ask where they are": "Where are you?"},
    codes="_3",
    hears=(
        "where ([are] you [guys|all] | is <everyone>) [at] [?]",
        "(which|what) room are you in [?]",
        "where did you go [?]",
        "where is [robot] {^to} [at] [?]",
    ),
    replies=("on_my_way", "wait"),
    request=True,
    needs_decision=False,
)
class AskWhereabouts(BaseMessage):
    """Asks where the hearer is."""

    kind: Literal["ask_whereabouts"] = "ask_whereabouts"


@declare(
    "reports",
    {"The room I am in": "I am in room {room}", "I am in no room": "I am {area}"},
    codes="_4 _5",
    hears=(f"<i_am> [still] {_IN}", "i am [back] {area}"),
    choices=_AREAS,
    replies=("on_my_way", "thanks"),
)
class Whereabouts(BaseMessage):
    """Where the speaker is: in a `room`, or else in an `area`, which is `outside` or `goal`."""

    room: int | None = None
    area: Area | None = None
    kind: Literal["whereabouts"] = "whereabouts"


@declare(
    "reports",
    {
        "The room an object is in": "Object {object} is in room {room}",
        "An object is in no room": "Object {object} is outside the rooms",
    },
    codes="_6 _7",
    hears=(f"{{object}} [is] [still] {_IN}", "{object} is in (hall|hallway|corridor)"),
    replies=("thanks",),
)
class ObjectIn(BaseMessage):
    """The room that an object lies in, or None if it is in none."""

    object: int
    room: int | None = None
    kind: Literal["object_in"] = "object_in"


@declare(
    "reports",
    {"A room is clear": "Room {room} is clear"},
    codes="_8",
    hears=(
        "{room} [is|looks] [all] (clear|empty|clean|<benign>)",
        "[<there_is>] (nothing [<dangerous>] | no <dangerous> [<thing>]) [left|else] in {room}",
        "all (clear|<benign>) in {room}",
        "[i] found nothing [<dangerous>] in {room}",
    ),
    hears_in_tasks=("([<there_is>] | [i] found) (nobody|no one) [left|else] in {room}",),
    maybe_in_tasks=("([<there_is> | [i] found] no [more] {*kind} [left]) in {room}",),
    replies=("thanks",),
)
class RoomClear(BaseMessage):
    """The speaker has been through a room, and nothing in it is left to deal with."""

    room: int
    kind: Literal["room_clear"] = "room_clear"


@declare(
    "help",
    {"On my way": "I am on my way"},
    codes="_9",
    hears=(
        "<i_am> (on my way | coming [over|to you] | heading (over|there|your way))",
        "[i will] be (right there | there (soon|in a <moment>))",
    ),
    replies=("thanks",),
    answer="accepted",
    with_object="offer_help",
)
class OnMyWay(BaseMessage):
    """The speaker is coming. As a reply it accepts a request, as `Yes` does."""

    kind: Literal["on_my_way"] = "on_my_way"


@declare(
    "giving_way",
    {"I am stuck": "I am stuck"},
    codes="_b",
    hears=(
        "(<i_am> | i got) (stuck|trapped) [here | (in|at|on|behind) [a] (<door>|wall|corner)]",
        "[i] can not (move | get (out|through|past))",
    ),
    replies=("giving_way", "on_my_way"),
    needs_decision=True,
)
class Stuck(BaseMessage):
    """The speaker cannot move on."""

    kind: Literal["stuck"] = "stuck"


@declare(
    "help",
    {"I am ready": "I am ready"},
    codes="_c",
    hears=("<i_am> (ready [to (go|lift) | when you are] | all set | in position | good to go)",),
    maybe=("i am here",),
    replies=("ready", "wait"),
)
class Ready(BaseMessage):
    """The speaker is ready to go on, and nobody need wait for it any longer."""

    kind: Literal["ready"] = "ready"


@declare(
    "questions",
    {"Ask if they are ready": "Are you ready?"},
    codes="_d",
    hears=("(are you [all|guys] | is <everyone>) ready [?]", "[you|<everyone>] ready ?"),
    replies=("ready", "wait"),
    request=True,
    needs_decision=False,
)
class AskReady(BaseMessage):
    """Asks whether the hearer is ready to go on."""

    kind: Literal["ask_ready"] = "ask_ready"
