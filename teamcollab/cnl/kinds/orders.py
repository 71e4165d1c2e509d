"""Orders, and saying that one has been carried out."""

from typing import Literal

from teamcollab.cnl.declaration import BaseMessage, declare

_ANSWERS = ("yes", "refuse reason=busy", "done")


@declare(
    "orders",
    {"Sense an object": "Sense object {object}"},
    codes="J",
    # Put as a question, this is AskReading.
    hears=("<you_must> [go [and]] <sense> {object} <now>",),
    maybe=("(go|come) to {object}",),
    replies=_ANSWERS,
    request=True,
    job="sense",
    needs="sensing",
)
class SenseObject(BaseMessage):
    """Go to an object, sense it and report."""

    object: int
    kind: Literal["sense_object"] = "sense_object"


@declare(
    "orders",
    {"Sense a room": "Sense room {room}"},
    codes="K",
    hears=(
        "![go [and]] (<sense>|search|explore|survey|scout) [(everything|[all] <thing>) in] {room}",
        "!go to {room} and (<sense>|search|explore) [it|everything]",
        "!take {room}",
    ),
    maybe=("(search|explore) {#room}",),
    replies=_ANSWERS,
    request=True,
    job="survey",
    without_sensing={"Sense a room": ("Search a room", "Search room {room}")},
)
class SenseRoom(BaseMessage):
    """Sense every object in a room and report."""

    room: int
    kind: Literal["sense_room"] = "sense_room"


@declare(
    "orders",
    {
        "Collect": "Collect object {object}",
        "Collect, with helpers": "Collect object {object} with {helpers}",
    },
    codes="L M",
    hears=(
        "![go [and]] (<collect> {object} [[back] to <goal>] | pick {object} up)"
        " [[together] with [help (from|of)] {helpers}]",
    ),
    maybe=("<collect> {object} ?",),
    hears_in_tasks=("![go [and]] (rescue|save|evacuate) {object}", "<anyone> <collect> {object}"),
    replies=_ANSWERS,
    request=True,
)
class Collect(BaseMessage):
    """Carry an object to the goal area, alone or with the robots named."""

    object: int
    helpers: tuple[str, ...] = ()
    kind: Literal["collect"] = "collect"


@declare(
    "orders",
    {"Help another robot": "Help {carrier} carry object {object}"},
    codes="N",
    hears=("![go [and]] (help|assist) {carrier} (with|on|[to] <lift>|<lifting>) {object}",),
    maybe=("help {carrier} {object}", "{carrier} needs help (with|on) {object}"),
    replies=_ANSWERS,
    request=True,
)
class HelpCarry(BaseMessage):
    """Add strength to the robot that carries an object."""

    carrier: str
    object: int
    kind: Literal["help_carry"] = "help_carry"


@declare(
    "orders",
    {"Leave an object": "Leave object {object}"},
    codes="O",
    hears=(
        "!(leave {object} [alone|there|where it is] | (ignore|skip|drop|forget [about]) {object})",
        "!(put down {object} | put {object} down)",
        "!((do not|never) (<collect>|touch|bother with) | stop <collecting>) {object}",
        "!do not pick {object} up",
        "no need to <collect> {object}",
    ),
    hears_in_tasks=("!(do not|never) {*verb} {object}",),
    maybe_in_tasks=("(leave|ignore|skip|do not {*verb}) {*kind} {object}",),
    replies=("yes", "ask_why", "no"),
    request=True,
)
class LeaveObject(BaseMessage):
    """Do not collect an object, and put it down if it is held."""

    object: int
    kind: Literal["leave_object"] = "leave_object"


@declare(
    "orders",
    {"Come here": "Come here"},
    codes="P",
    hears=(
        "!(come [[over] here|to me|over|closer] | get over here)",
        "over here",
        "[i] need you [right|over] here <now>",
    ),
    maybe=("come back",),
    replies=("yes", "refuse reason=busy", "wait"),
    request=True,
)
class ComeHere(BaseMessage):
    """Come to where the speaker is."""

    kind: Literal["come_here"] = "come_here"


@declare(
    "orders",
    {"Go to the goal": "Go to the goal"},
    codes="Q",
    hears=(
        "!((go|come|head|move) [back] [to] | return to | back to) <goal>",
        "![let us] meet [me] (at|in) <goal>",
        "let us [all] (go|head) [back] to <goal>",
    ),
    maybe=("(come|go) back",),
    replies=_ANSWERS,
    request=True,
)
class GoToGoal(BaseMessage):
    """Go to the goal area."""

    kind: Literal["go_to_goal"] = "go_to_goal"


@declare(
    "orders",
    {"Go to a room": "Go to room {room}"},
    codes="R",
    hears=(
        "!((go|come|head|move) [back] [to|into] | meet [me] (in|at)) {room}",
        "let us [all] ((go|head|move) [back] (to|into) | meet (in|at)) {room}",
    ),
    maybe=("go to {#room}", "{room}"),
    replies=_ANSWERS,
    request=True,
)
class GoToRoom(BaseMessage):
    """Go to a room."""

    room: int
    kind: Literal["go_to_room"] = "go_to_room"


@declare(
    "orders",
    {
        "Done": "Done",
        "Done with an object": "Done with object {object}",
        "Done with a room": "Done with room {room}",
    },
    codes="S T U",
    hears=(
        "(<i_am>|i have) (done|finished) [with {object} | [with|in|<sensing>] {room}]",
        "({object}|{room}|it|that|task|job) [is] (done|finished|complete)",
        "[i] did it",
        "<i_have> (<sensed>|searched|explored) {room}",
    ),
    hears_in_tasks=("{room} [is|has been] (searched|checked)",),
    maybe=("(done|finished) ({object}|{#room})",),
    replies=("thanks", "ask_findings", "release"),
    without_sensing={"Done with a room": ("I have searched a room", "I have searched room {room}")},
)
class Done(BaseMessage):
    """The speaker has carried out an order."""

    object: int | None = None
    room: int | None = None
    kind: Literal["done"] = "done"
