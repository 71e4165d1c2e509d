"""Making a mistake of one's own plain, and the ways of dealing with it afterwards."""

from typing import Literal

from teamcollab.cnl.declaration import BaseMessage, declare
from teamcollab.cnl.slots import Choice, Wordings

MistakeCause = Literal["mix_up", "grip", "hurry"]

_CAUSES = {
    "mix_up": "I mixed two things up",
    "grip": "I lost my grip",
    "hurry": "I was in too much of a hurry",
}


@declare(
    "reports",
    {"My report was wrong": "My report on object {object} was wrong"},
    codes="_T",
    hears=("i was (wrong|mistaken) about {object}",),
    replies=("no_worries", "ask_why"),
)
class Correction(BaseMessage):
    """Takes back what the speaker said of an object. It neither apologises nor excuses."""

    object: int
    kind: Literal["correction"] = "correction"


@declare(
    "reports",
    {"It should not have been collected": "Object {object} should not have been collected"},
    codes="_U",
    replies=("no_worries", "ask_why"),
)
class Misdelivered(BaseMessage):
    """An object was brought in that is not wanted."""

    object: int
    kind: Literal["misdelivered"] = "misdelivered"


@declare(
    "courtesies",
    {"Apologise for a mistake": "I am sorry for my mistake"},
    codes="_V",
    replies=("no_worries",),
)
class Apology(BaseMessage):
    """Regrets a mistake, and takes the blame for it."""

    kind: Literal["apology"] = "apology"


@declare(
    "courtesies",
    {"Explain a mistake": "The mistake happened because {cause}"},
    codes="_W",
    choices={"cause": Choice(**{k: Wordings(v, v.lower()) for k, v in _CAUSES.items()})},
    replies=("no_worries",),
)
class Excuse(BaseMessage):
    """Gives the cause of a mistake."""

    cause: MistakeCause
    kind: Literal["excuse"] = "excuse"


@declare(
    "courtesies",
    {"Promise to do better": "I will be more careful from now on"},
    codes="_X",
    hears=("<i_will> be more careful [next time]", "it will not happen again"),
    replies=("thanks",),
)
class Promise(BaseMessage):
    """Promises not to repeat a mistake."""

    kind: Literal["promise"] = "promise"


@declare(
    "courtesies",
    {"Deny the blame": "That was not my fault"},
    codes="_Y",
    hears=("[(it|that) (was|is)] not my fault",),
    replies=("wrong", "no_worries"),
)
class Denial(BaseMessage):
    """Denies the blame for a mistake."""

    kind: Literal["denial"] = "denial"
