"""Questions, and the answers that are not reports."""

from typing import Literal, get_args

from teamcollab.cnl.declaration import BaseMessage, declare
from teamcollab.cnl.slots import Activity, Choice, ExplainReason, Wordings


@declare(
    "questions",
    {"Ask about an object": "What do you know about object {object}?"},
    codes="q",
    hears=(
        "is {object} [a] (<dangerous> [or <benign>] | <benign> [or <dangerous>] | heavy)"
        " [or not] [?]",
        "{object} , [is] (<dangerous>|<benign>|heavy) ?",
        "{object} ?",
        "(how heavy|how dangerous|where|what) is {object} [?]",
        "(how much|what) does {object} weigh [?]",
        "[what is] weight of {object} [?]",
        "how many [<robot>] (for {object} | does {object} need) [?]",
        "(what|how) about {object} [?]",
        "(what do you | do you | [does] <anyone>) (know|think) [anything] (about|of) {object} [?]",
        "(do you | [does] <anyone>) know (if|whether) {object} is (<dangerous>|<benign>) [?]",
        "do you think {object} is (<dangerous>|<benign>) [?]",
        "((have|did) you | (has|did) <anyone>) (<sensed>|<sense>) {object} [yet] [?]",
        "[<can_you>] tell me about {object} [?]",
        "[any] (info|information) (on|about) {object} [?]",
    ),
    maybe=(
        "{object}",
        "({object} is | is {object}) not (<dangerous>|<benign>) ?",
        "(should|shall|can) (i|we) <collect> {object} [?]",
    ),
    replies=("claim verdict=dangerous or wait", "claim verdict=benign", "unknown"),
    request=True,
)
class AskObject(BaseMessage):
    """Asks for whatever is known of an object: danger, weight, position."""

    object: int
    kind: Literal["ask_object"] = "ask_object"


@declare(
    "questions",
    {"I don't know": "I know nothing about object {object}"},
    codes="r",
    hears=(
        "([i] do not know [anything] | [i] know nothing | <i_have> no (idea|info|information))"
        " [about|on] {object}",
        "<i_am> not sure about {object}",
        "(<i_have>|[i] did) not (<sensed>|<sense>) {object} [yet]",
        "{object} [is] unknown",
        "([i] do not know | <i_am> not sure) (if|whether) {object} is (<dangerous>|<benign>)",
    ),
    replies=("thanks", "ask_reading"),
)
class Unknown(BaseMessage):
    """The speaker has nothing to tell about an object."""

    object: int
    kind: Literal["unknown"] = "unknown"


@declare(
    "questions",
    {"Ask for findings": "What have you found?"},
    codes="s",
    hears=(
        "what (have you (found|<sensed>) | did you (find|<sense>) | do you know) [so far] [?]",
        "([have you|<anyone>] found | [did you|did <anyone>] find) anything [<dangerous>] [yet] ?",
        "(have you found | did you find) anything [<dangerous>] [yet]",
        "(any (news|findings|readings|<dangerous> <thing>) | anything <dangerous>) [?]",
        "(what|which [<thing>|one|ones]) (is|are) <dangerous> [?]",
        "(report | (share|send [me]|tell me) [your] (findings|readings|results))",
        "tell me what you (found|know)",
    ),
    maybe=("where (is|are) <dangerous> [?]",),
    maybe_in_tasks=("((what|who) is | [is there] anything) in {room} [?] | is {room} blocked [?]",),
    replies=("status activity=sensing", "wait"),
    request=True,
)
class AskFindings(BaseMessage):
    """Asks for everything that the hearer has learned."""

    kind: Literal["ask_findings"] = "ask_findings"


@declare(
    "questions",
    {"Ask for a second reading": "Can you sense object {object}?"},
    codes="t",
    hears=(
        "<can_you> [also] [go [and]] <sense> {object} [too|again|as well|for me] [?]",
        "<anyone> [go [and]] <sense> {object}",
        "[<can_you>] (double check|confirm|verify|recheck) {object} [for me]",
        "<can_you> (double check|confirm|verify|recheck) {object} [for me] ?",
        "[[i] (need|want)] ([a] second|another) (reading|opinion|scan) (on|of|for) {object} [?]",
    ),
    replies=("yes", "refuse reason=busy", "wait"),
    request=True,
    job="sense",
    needs="sensing",
)
class AskReading(BaseMessage):
    """Asks the hearer to sense an object and report its own reading."""

    object: int
    kind: Literal["ask_reading"] = "ask_reading"


@declare(
    "questions",
    {"Ask what they are doing": "What are you doing?"},
    codes="u",
    hears=(
        "what ([are] you|is <everyone>) (doing|up to|working on) [now] [?]",
        "where are you going [?]",
        "[what is your] status [update|report] [?]",
        "are you (busy|free|available|done|finished) [?]",
    ),
    maybe=("(are we | is <everyone>) (done|finished) [yet] [?]",),
    maybe_in_tasks=("(who is|whos) (<fetching>|{*verbing}) {*kind} [?]",),
    replies=("status activity=sensing", "status activity=waiting", "status activity=finished"),
    request=True,
)
class AskStatus(BaseMessage):
    """Asks what the hearer is doing."""

    kind: Literal["ask_status"] = "ask_status"


@declare(
    "questions",
    {"Ask what to do": "What should I do?"},
    codes="v",
    hears=(
        "what ((should|do|can|shall) (i|we) | (am i|are we) supposed to | to) do [now|next] [?]",
        "what do you (want|need) me to do [now|next] [?]",
        "(where (should|do|shall) (i|we) go | where to) [now|next] [?]",
        "which room (should|do|shall) i (take|do|go to|<sense>) [?]",
        "(what [is] next | what now | now what | what is (plan | my (job|task))) [?]",
        "(any orders | [how] can i help [you] | (do you need|who needs) [any] help) [?]",
        "[does] <anyone> need [any] help ?",
        "tell me what to do | give me (a (job|task) | something to do)",
        "[i] do not know what to do",
    ),
    maybe=("<i_am> (lost|confused|new)", "need [any] help ?"),
    replies=("follow_me", "release", "wait"),
    request=True,
)
class AskWork(BaseMessage):
    """Asks for a job. An order or a request for help answers it."""

    kind: Literal["ask_work"] = "ask_work"


@declare(
    "questions",
    {
        "I am sensing": "{activity=sensing}I am sensing objects",
        "I am sensing an object": "{activity=sensing}I am sensing object {object}",
        "I am sensing a room": "{activity=sensing}I am sensing room {room}",
        "I am collecting": "{activity=collecting}I am collecting object {object}",
        "I am helping": "{activity=helping}I am helping to carry object {object}",
        "I am going to report": "{activity=meeting}I am going to the goal to report",
        "I am leading": "{activity=leading}I am leading the team",
        "I am waiting": "{activity=waiting}I am waiting",
        "I have nothing to do": "{activity=finished}I have nothing left to do",
    },
    codes="w x y z A B C D E",
    hears=(
        "{activity=sensing} <i_am> [still] (<sensing> [<thing>|{object}|{room}] | looking around)",
        "{activity=sensing} <i_will> [go] <sense> ({object}|{room})",
        "{activity=sensing} (<i_will> (take|do|go to) | <i_am> (going|heading) to) {room}",
        "{activity=collecting} (<i_am> <collecting> | <i_will> <collect>) {object} [to <goal>]",
        "{activity=collecting} (i [have] (got|have) {object} | {object} is mine)",
        "{activity=collecting} leave {object} to me",
        "{activity=helping} <i_am> helping [you] (with | [to] <lift>) {object}",
        "{activity=meeting} <i_am> (going|heading|headed|coming) [back] to <goal> [to report]",
        "{activity=leading} (<i_am> leading [team] | i am leader)",
        "{activity=waiting} <i_am> [still] waiting [here|for you|for orders|for help]",
        "{activity=finished} (<i_have> nothing [left|else] to do | i am (free|idle))",
    ),
    hears_in_tasks=(
        "{activity=sensing} (<i_will>|let me) [go [and]] (search|explore|look in) {room} [next]",
        "{activity=collecting} (<i_am> rescuing | <i_will> (rescue|save)) {object}",
    ),
    choices={"activity": Choice(**{name: Wordings(name, name) for name in get_args(Activity)})},
    replies=("thanks", "ask_why"),
    without_sensing={
        "I am sensing": ("I am searching", "{activity=sensing}I am searching"),
        "I am sensing an object": (
            "I am looking at an object",
            "{activity=sensing}I am looking at object {object}",
        ),
        "I am sensing a room": (
            "I am searching a room",
            "{activity=sensing}I am searching room {room}",
        ),
    },
)
class Status(BaseMessage):
    """What the speaker is doing."""

    activity: Activity
    object: int | None = None
    room: int | None = None
    kind: Literal["status"] = "status"


@declare(
    "questions",
    {"Ask why": "Why?", "Ask why, about an object": "Why object {object}?"},
    codes="F G",
    hears=(
        "(why [is that|that|so] | how come | what for | why are you doing (that|this)) [?]",
        "why [are you (<collecting>|<sensing>) | <collect>] {object} [?]",
        "why do you (think|say) {object} is (<dangerous>|<benign>) [?]",
        "explain",
    ),
    maybe=("why not [?]",),
    replies=(
        "explain reason=likely_dangerous or explain reason=too_heavy",
        "explain reason=likely_benign or explain reason=no_time",
        "explain reason=uncertain",
        "explain reason=asked",
    ),
    request=True,
)
class AskWhy(BaseMessage):
    """Asks for the reason behind what the hearer is doing, or has said."""

    object: int | None = None
    kind: Literal["ask_why"] = "ask_why"


_EXPLANATIONS = Choice(
    likely_dangerous=Wordings(
        "it is probably dangerous", "<it_is> [probably|likely] <dangerous>", needs_sensing=True
    ),
    likely_benign=Wordings(
        "it is probably benign",
        "<it_is> [probably|likely] (<benign>|not <dangerous>)",
        needs_sensing=True,
    ),
    uncertain=Wordings(
        "another reading is worth the walk",
        "<i_am> (not sure|unsure|uncertain)",
        needs_sensing=True,
    ),
    unsensed=Wordings(
        "nobody has sensed it yet", "(nobody|no one) [has] <sensed> it [yet]", needs_sensing=True
    ),
    too_heavy=Wordings("it is too heavy", "<it_is> too heavy"),
    asked=Wordings("a teammate asked me", "(you|someone|a teammate) asked [me [to]]"),
    ordered=Wordings("those are my orders", "i was (told|ordered) to | leader said so"),
    no_time=Wordings("there is not enough time", "[there is] (no|not enough) time [left]"),
    nothing_left=Wordings("there is nothing left to do", "[there is] nothing [is] left [to do]"),
)


@declare(
    "questions",
    {
        "Give a reason": "Because {reason}",
        "Give a reason, about an object": "As for object {object}, {reason}",
    },
    codes="H I",
    hears=(
        "because {object} is [probably|likely] <dangerous> {reason=likely_dangerous}",
        "because {object} is [probably|likely] (<benign>|not <dangerous>) {reason=likely_benign}",
        "because {object} is too heavy {reason=too_heavy}",
    ),
    choices={"reason": _EXPLANATIONS},
    replies=("thanks",),
)
class Explain(BaseMessage):
    """The answer to "Why?"."""

    reason: ExplainReason
    object: int | None = None
    kind: Literal["explain"] = "explain"
