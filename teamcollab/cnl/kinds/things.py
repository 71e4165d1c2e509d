"""Finding and fetching things by their kind. Only a scenario that has kinds has these."""

from typing import Literal

from teamcollab.cnl.declaration import BaseMessage, declare
from teamcollab.cnl.inflection import indefinite, is_plural
from teamcollab.cnl.slots import Name

_A_KIND = {"what": Name("red block", indefinite)}
_HERE = "[[over|right] here | [over] there]"
_IN = "((in|inside|at) {room} | in {#room})"
_WHICH = "({what} [, [<thing>] [number] {#object}] | {#several} {*whats})"
_FROM = "[<from> {room}] [[back] to <goal>]"
_WAY_IN = "({room} [<door>] | (<door>|way) (to|of|into) {room})"


@declare(
    "reports",
    {
        "I found something": "I found {what}",
        "I found something, and where": "I found {what} in room {room}",
        "What an object is": "Object {object} is {what}",
        "What an object is, and where": "Object {object} is {what} in room {room}",
    },
    choices=_A_KIND,
    hears=(
        f"([i|we] [have] [just|also] <found> | <there_is>) {_WHICH} ({_HERE} | [here] , {_IN})",
        f"{_WHICH} [is|are|found] (here | [here] {_IN})",
        f"{{room}} (has|contains|holds|,) {_WHICH}",
        f"(in|inside) {{room}} , [<there_is> | i <found>] {_WHICH}",
        "<i_think> ({object} (is|are|looks like) | (<thing>|number) {#object} ,)"
        " {what} [, (in|inside) {room}]",
        "{object} (in|inside) {room} is {what}",
    ),
    maybe=(
        "{what}",
        "<it_is> {what}",
        "{what} {room}",
        "{object} , {what} [in {room}]",
    ),
    replies=("thanks", "status activity=collecting or will_fetch", "collect or fetch", "do"),
    needs="kinds",
)
class Found(BaseMessage):
    """The speaker has seen a thing of this kind."""

    what: str
    object: int | None = None
    room: int | None = None
    kind: Literal["found"] = "found"


@declare(
    "reports",
    {
        "A room is blocked": "Room {room} is blocked",
        "A room is blocked, and by what": "Room {room} is blocked by {what}",
    },
    also=(
        "Room {room} is blocked by object {object}",
        "Room {room} is blocked by {what} (object {object})",
    ),
    choices=_A_KIND,
    hears=(
        f"{_WAY_IN} [is] (blocked|obstructed) [(by|with|,) ({_WHICH} | {{object}})]",
        f"([[i] <found> | <there_is>] {_WHICH} | {{object}} | something) [is|are]"
        f" (blocks|block|blocking|in front of|in way (of|to)) {_WAY_IN}",
        f"[[i] <found> | <there_is>] {_WHICH} [is|are] (in|at) "
        "({room} <door> | <door> (to|of) {room})",
        "[i|we] can not (enter|get (in|into|in to)) {room} [, [because of] {what}]",
    ),
    replies=("do", "will_do", "thanks"),
    needs="kinds",
)
class Blocked(BaseMessage):
    """Something is in the way into a room."""

    room: int
    what: str | None = None
    object: int | None = None
    kind: Literal["blocked"] = "blocked"


@declare(
    "orders",
    {"Get something": "Get {what}", "Get something from a room": "Get {what} from room {room}"},
    choices=_A_KIND,
    hears=(
        f"!([<anyone>] [go [and]] (<fetch> [me|us] | find | move | do) {{what}} {_FROM}"
        " [next|first|too] | pick {what} up)",
        "(i|we) [still|now] need {what} [next|now|first]",
        "next [1|one|{*noun}] (is|,) {what} | {what} [is] next",
    ),
    maybe=("need {what}",),
    replies=("will_fetch", "refuse reason=busy", "ask_where"),
    request=True,
    needs="kinds",
)
class Fetch(BaseMessage):
    """Carry a thing of this kind to where it belongs."""

    what: str
    room: int | None = None
    kind: Literal["fetch"] = "fetch"


@declare(
    "reports",
    {"I will get something": "I will get {what}"},
    also=("I will get {what} from room {room}",),
    choices=_A_KIND,
    hears=(
        "((<i_will>|i can|let me) [go [and]] (<fetch>|do) | <i_am> (<fetching>|going (for|to get)))"
        f" {{what}} {_FROM} [next|now|first]",
        "(i (have|got|have got) | [i] picked up) {what} | leave {what} to me",
    ),
    replies=("thanks",),
    answer="accepted",
    needs="kinds",
)
class WillFetch(BaseMessage):
    """The speaker will deliver a thing of this kind, so nobody else need."""

    what: str
    room: int | None = None
    kind: Literal["will_fetch"] = "will_fetch"


def _with_is(name: str) -> str:
    return f"{'are' if is_plural(name) else 'is'} {indefinite(name)}"


@declare(
    "questions",
    {"Ask where something is": "Where {what}?"},
    choices={"what": Name("red block", _with_is)},
    hears=(
        "where [is|are|was | (can|do) (i|we) (find|get) | did you (see|find)] {what} [?]",
        "(((have|did|do) you | (has|did|does) <anyone>) (seen|see|found|find)"
        " | <anyone> seen) {what} [yet|anywhere] [?]",
        "([<anyone>] (seen|see|found) | any | (is|are) there) {what} [yet|anywhere] ?",
        "(do you | [does] <anyone>) know where {what} (is|are) [?]",
        "(which|what) room (has {what} | (is|are) {what} in) [?]",
        "<i_am> looking for {what}",
        "(is|are) there {what} in {room} [?]",
    ),
    replies=("will_fetch", "not_seen", "wait"),
    request=True,
    needs="kinds",
)
class AskWhere(BaseMessage):
    """Asks where things of this kind have been seen."""

    what: str
    kind: Literal["ask_where"] = "ask_where"


@declare(
    "reports",
    {"I have not seen something": "I have not seen {what}"},
    choices=_A_KIND,
    hears=("([i] have not (seen|found) | [i] (did|do) not (see|find)) {what} [yet|anywhere]",),
    replies=("thanks",),
    needs="kinds",
)
class NotSeen(BaseMessage):
    """The speaker knows of no thing of this kind."""

    what: str
    kind: Literal["not_seen"] = "not_seen"


@declare(
    "questions",
    {"Ask what an object is": "What kind is object {object}?"},
    hears=(
        "(what|which) (kind|type|sort|colour|color) [of (<thing>|{*noun})] is {object} [?]",
        "[<can_you>] (identify|diagnose|assess) {object} [for me] [?]",
        "is {object} [a|an] {*kind} [or [a|an] {*kind}] [?]",
        "{object} [is] [a|an] {*kind} ?",
    ),
    maybe=("[<can_you>] <sense> {object} [?]",),
    replies=("yes", "unknown", "refuse reason=busy"),
    request=True,
    needs="kinds",
)
class AskKind(BaseMessage):
    """Asks someone who can tell an object's kind to look at it."""

    object: int
    kind: Literal["ask_kind"] = "ask_kind"
