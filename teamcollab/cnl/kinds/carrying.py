"""What a carrier and its helpers say about a load."""

from typing import Literal

from teamcollab.cnl.declaration import BaseMessage, declare


@declare(
    "help",
    {
        "I am waiting for you": "I am waiting for you to come closer",
        "I am waiting for another": "I am waiting for robot {robot} to come closer",
    },
    codes="_G _H",
    hears=("<i_am> [still] waiting for {robot}",),
    replies=("on_my_way", "wait", "refuse reason=busy"),
)
class WaitingFor(BaseMessage):
    """The speaker cannot lift or go on until `robot`, or else the hearer, is nearer."""

    robot: str | None = None
    kind: Literal["waiting_for"] = "waiting_for"


@declare(
    "help",
    {"I have to leave": "I have to leave soon, so please put it down"},
    codes="_I",
    hears=("i (have to|need to|must) (leave|go) [soon|now]",),
    replies=("yes", "wait"),
    request=True,
    needs_decision=False,
)
class Leaving(BaseMessage):
    """A helper's warning that it will soon stop lending its strength."""

    kind: Literal["leaving"] = "leaving"


@declare(
    "questions",
    {"Ask whether an order stands": "Should I still collect object {object}?"},
    codes="_J",
    hears=("do you still want me to <collect> {object} [?]",),
    replies=("yes", "no"),
    request=True,
)
class AskConfirm(BaseMessage):
    """Asks whether an order to collect still stands, now that there is reason to doubt it."""

    object: int
    kind: Literal["ask_confirm"] = "ask_confirm"
