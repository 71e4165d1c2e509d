"""Giving way, agreeing to end, and courtesies."""

from typing import Literal

from teamcollab.cnl.declaration import BaseMessage, declare

_END = "(finish|end) [mission|game|session] [now]"


@declare(
    "giving_way",
    {"Let me through": "Please let me through"},
    codes="V",
    hears=(
        "!(make (way|room) | give way | move [over|aside|away] | step aside | back (up|off))",
        "!([move|get] out of [my] way | let me (through|pass|by|past))",
        "you are (in [my] way | blocking (me|[my] way|door))",
        "excuse me | coming through",
    ),
    replies=("giving_way", "wait"),
    request=True,
    needs_decision=False,
)
class MakeWay(BaseMessage):
    """Asks the hearer to move out of the speaker's path."""

    kind: Literal["make_way"] = "make_way"


@declare(
    "giving_way",
    {"After you": "After you"},
    codes="W",
    hears=(
        "<i_am> ((giving|making) way | moving (over|aside|out of [your] way))",
        "<i_will> ((give|make) way | move [over|aside|out of [your] way])",
        "you [go] first",
    ),
    maybe=("go ahead",),
    replies=("thanks",),
    routine=True,
)
class GivingWay(BaseMessage):
    """The speaker is moving out of the hearer's path."""

    kind: Literal["giving_way"] = "giving_way"


@declare(
    "ending",
    {"Propose to finish": "Let's finish the mission"},
    codes="X",
    hears=(
        f"(let us | <i_think> we (can|should) | [i] (vote|want|propose) to | time to) {_END}",
        f"((shall|should|can) we | [are you] ready to) {_END} [?]",
        "<i_think> we are [all] (done|finished) [here]",
        "(finish|end) (mission|game|session)",
    ),
    # From a leader this ends the work, so a plain question is never taken for it.
    maybe=(
        "finish | end | quit | all done | that is all",
        "(are we | is <everyone>) (done|finished) [yet] [?]",
    ),
    replies=("propose_end", "retract_end", "wait"),
    request=True,
)
class ProposeEnd(BaseMessage):
    """The speaker thinks that the work is done. Saying so does not cast the vote."""

    kind: Literal["propose_end"] = "propose_end"


@declare(
    "ending",
    {"Keep going": "Let's keep going"},
    codes="Y",
    hears=(
        "(let us not | do not | we (can|should) not | [i] do not want to) (finish|end)"
        " [mission|game|session|it] [yet|now]",
        "[we are] not (done|finished) [yet] | keep (going|looking|searching)",
        "let us (continue | keep (working|playing|looking))",
        "[i] (retract|withdraw|take back|cancel) my vote",
    ),
    maybe=("i am not (done|finished) [yet]", "continue"),
    replies=("yes", "ask_why"),
    withdraws=True,
)
class RetractEnd(BaseMessage):
    """The speaker thinks that there is more to do."""

    kind: Literal["retract_end"] = "retract_end"


@declare(
    "courtesies",
    {"Yes": "Yes"},
    codes="Z",
    hears=(
        "yes | ok | sure | alright | all right | agreed | i agree | of course | sounds good",
        "roger [that] | copy that | understood | affirmative | will do | i will | no problem",
        "got it",
        "<i_am> on it | (i can|<i_will>) help [you]",
    ),
    maybe=("<i_am> following [you]", "<i_will> follow you"),
    hears_in_tasks=("(<i_will>|i can|let me) (do|handle|take care of) (it|that)",),
    answer="accepted",
)
class Yes(BaseMessage):
    """Agrees."""

    kind: Literal["yes"] = "yes"


@declare(
    "courtesies",
    {"No": "No"},
    codes="(",
    hears=("negative | no way | no , (thanks|thank you) | i disagree | i do not (agree|think so)",),
    maybe_in_tasks=("(leave|ignore|skip|do not {*verb}) ({*kind}|it) [alone] | do not",),
    replies=("ask_why",),
    answer="refused",
)
class No(BaseMessage):
    """Disagrees."""

    kind: Literal["no"] = "no"


@declare(
    "courtesies",
    {"Wait": "Please wait"},
    codes=")",
    hears=(
        "!(wait [up|here|there|for me|a <moment>] | (hold|hang) on [a <moment>])",
        "!(stop [moving] | stay [here|there|put|still] | do not move)",
        "[just|give me] (a|1) <moment> | not yet",
    ),
    maybe=(
        "i am not (done|finished) [yet]",
        "not now | later",
        "do not (go|leave) [yet]",
    ),
    replies=("yes",),
    answer="put_off",
)
class Wait(BaseMessage):
    """Asks for a moment."""

    kind: Literal["wait"] = "wait"


@declare(
    "courtesies",
    {"Thanks": "Thanks"},
    codes=".",
    hears=(
        "[great ,|many] (thanks|thank you) [a lot|so much|very much] [for ([your] help|helping)]",
        "cheers",
    ),
)
class Thanks(BaseMessage):
    """Thanks the hearer."""

    kind: Literal["thanks"] = "thanks"


@declare(
    "courtesies",
    {"Good job": "Good job"},
    codes="_D",
    hears=("(good|great|nice) (job|work) | well (done|played) | nice (one|1) | way to go",),
    replies=("thanks",),
)
class Praise(BaseMessage):
    """Praises the hearer."""

    kind: Literal["praise"] = "praise"


@declare(
    "courtesies",
    {"No worries": "No worries"},
    codes="_E",
    hears=("you are welcome | do not worry [about it] | (it|that) is (ok|alright) | anytime",),
)
class NoWorries(BaseMessage):
    """Answers thanks or an apology."""

    kind: Literal["no_worries"] = "no_worries"


@declare(
    "courtesies",
    {"Sorry": "Sorry"},
    codes="_0",
    hears=(
        "[oops ,] <i_am> [so|very] sorry [about that]",
        "oops | whoops | my (bad|fault|mistake)",
    ),
    replies=("no_worries",),
)
class Sorry(BaseMessage):
    """Apologises. It refuses nothing."""

    kind: Literal["sorry"] = "sorry"


@declare(
    "courtesies",
    {"Hello": "Hello"},
    codes="+",
    hears=(
        "(hello|hi|hey|yo|hiya|heya|howdy) [there] [?]",
        "greetings | good (morning|afternoon|evening)",
    ),
    maybe=("[is] <anyone> (there|here) [?]",),
    replies=("hello",),
    needs_decision=True,
)
class Hello(BaseMessage):
    """Greets the hearer."""

    kind: Literal["hello"] = "hello"
