"""Asking for help, and forming and ending a squad."""

from typing import Literal

from teamcollab.cnl.declaration import BaseMessage, declare
from teamcollab.cnl.slots import Choice, RefusalReason, Wordings

_NEED = "[i|we] [still] (need|want|require)"
_TO_LIFT = "((with|for|on|at) | [to help [me|us]] [to] <lift> | to help [me|us] with | <lifting>)"
_HELP_ME = "[come [and]] (help [me|us] [out] | give me a hand)"


@declare(
    "help",
    {
        "Ask for robots": "I need {count} to help carry object {object}",
        "Ask for help with an object": "I need help to carry object {object}",
        "Ask for a number of robots": "I need {count} to help",
        "Ask for help": "I need help",
    },
    codes="c d e f",
    hears=(
        f"{_NEED} ([some|more|your] (help|assistance|backup) | a hand | more <robot>)"
        f" [[over] here | {_TO_LIFT} {{object}}] <now>",
        f"{_NEED} {{count}} [to help [me|us] | [over] here | {_TO_LIFT} {{object}}] <now>",
        f"{_NEED} {{#count}} (for|on|to <lift>) {{object}}",
        f"{_NEED} <anyone> (to help [me] | {_TO_LIFT} {{object}})",
        f"<anyone> {_HELP_ME} [{_TO_LIFT} {{object}}] ?",
        f"i (need|want) you to {_HELP_ME} [{_TO_LIFT} {{object}}]",
        f"[<anyone>] {_HELP_ME} [[over] here | {_TO_LIFT} {{object}}] <now>",
        f"(<can_you>|who can) {_HELP_ME} [{_TO_LIFT} {{object}}] [?]",
        f"[<can_you>] {_HELP_ME} {_TO_LIFT} (it|this [one|<thing>])",
        f"<can_you> {_HELP_ME} {_TO_LIFT} (it|this [one|<thing>]) ?",
        f"{_NEED} help {_TO_LIFT} (it|this [one|<thing>])",
        f"can i (get|have) [some] help [{_TO_LIFT} {{object}}] [?]",
        "(help (needed|wanted) | {count} needed) [(with|for|on|at) {object}]",
        "{object} needs (help | {#count} more [<robot>])",
        "{object} is too heavy , [i] need (help|{count})",
        "[i] can not <lift> {object} (alone | by myself | on my own)",
        "(get|send|bring) [me] {count} [[over] here | (to|for) {object}]",
    ),
    maybe=(
        "(help | [i] need) ({#object} | {#count} [{#object}])",
        "{object} [is] heavy",
    ),
    replies=("offer_help or yes", "refuse reason=busy", "wait"),
    request=True,
    job="help",
)
class NeedHelp(BaseMessage):
    """Asks for robots to come and add their strength. `count` is how many are missing."""

    object: int | None = None
    count: int | None = None
    kind: Literal["need_help"] = "need_help"


@declare(
    "help",
    {"Offer help": "I can help with object {object}"},
    codes="g",
    hears=(
        "(i can | <i_will> | let me | <i_am> (coming|happy|here) to) [come [and]] help [you]"
        " (with|on|[to] <lift>) {object}",
        "(<i_am> coming | [i am] on my way) (to|for) {object}",
        "(do you (need|want) | would you like) help with {object} [?]",
    ),
    maybe=("(i can|<i_will>) help [you] {object}", "need help with {object} ?"),
    replies=("accept_help", "cancel_help"),
    request=True,
    answer="accepted",
    needs_decision=False,
)
class OfferHelp(BaseMessage):
    """The speaker will come and help."""

    object: int
    kind: Literal["offer_help"] = "offer_help"


@declare(
    "help",
    {"Accept help": "I accept your help with object {object}"},
    codes="h",
    hears=(
        "[i] accept [your] (help|offer) (with|for|on) {object}",
        "(help|offer) accepted (with|for|on) {object}",
        "join me (with|for|on|at) {object}",
    ),
    replies=("yes", "refuse reason=busy"),
)
class AcceptHelp(BaseMessage):
    """Said to a robot that offered: it is now in the squad."""

    object: int
    kind: Literal["accept_help"] = "accept_help"


_CANNOT = "[sorry ,] ([i] can not | i will not | <i_am> (unable|not able) to)"
_REFUSALS = Choice(
    carrying=Wordings("I am carrying something", "<i_am> carrying [something]"),
    helping=Wordings("I am helping someone else", "<i_am> helping [someone [else]]"),
    busy=Wordings("I am busy", "<i_am> [too] busy"),
    ordered=Wordings("I have other orders", "<i_have> [other] orders"),
    likely_benign=Wordings(
        "it is probably benign", "<it_is> [probably|likely] <benign>", needs_sensing=True
    ),
    unknown_object=Wordings("I don't know that object", "unknown object"),
    unknown_room=Wordings("I don't know that room", "unknown room"),
    collected=Wordings("it is already collected", "<it_is> [already] collected"),
    taken=Wordings("someone else has it", "<it_is> [already] taken"),
    too_heavy=Wordings("it is too heavy", "<it_is> too heavy"),
    no_helpers=Wordings("nobody is free to help", "no <robot>"),
    unreachable=Wordings("there is no way to get there", "<it_is> unreachable"),
    not_leader=Wordings("you are not the leader", "you are not my (leader|boss)"),
    unspecified=Wordings("sorry", "sorry"),
)


@declare(
    "help",
    {
        "I can't": "{reason=unspecified}I can't",
        "I can't help": "{reason=unspecified}I can't help with object {object}",
        "I can't, and why": "I can't: {reason}",
        "I can't help, and why": "I can't help with object {object}: {reason}",
    },
    codes="i j k l",
    hears=(
        f"{_CANNOT} [come | do (it|that) | help [you] [(with|[to] <lift>) {{object}}]] <now>"
        " ({reason=unspecified} | , [because] {reason})",
        "[sorry ,] <i_am> [too] busy <now> [, sorry] {reason=busy}",
        "[sorry ,] <i_am> carrying something {reason=carrying}",
        "[sorry ,] <i_am> helping someone [else] {reason=helping}",
        "[sorry ,] <i_have> other orders {reason=ordered}",
        "you are not [my] (leader|boss) {reason=not_leader}",
        "[i] can not (reach|get to) {object} {reason=unreachable}",
    ),
    choices={"reason": _REFUSALS},
    replies=("yes", "ask_status"),
    answer="refused",
)
class Refuse(BaseMessage):
    """Declines a request or an order. `object` is the one that was asked about."""

    reason: RefusalReason
    object: int | None = None
    kind: Literal["refuse"] = "refuse"


@declare(
    "help",
    {"Follow me": "Follow me"},
    codes="m",
    hears=("!(follow [me] | (come|stay) with me | stay (close|near) [to] [me] | keep up)",),
    maybe=("let us go",),
    replies=("yes", "refuse reason=busy", "wait"),
    request=True,
)
class FollowMe(BaseMessage):
    """Asks the hearer to stay close to the speaker."""

    kind: Literal["follow_me"] = "follow_me"


@declare(
    "help",
    {
        "Cancel help": "I no longer need help",
        "Cancel help with an object": "I no longer need help with object {object}",
    },
    codes="n o",
    hears=(
        "[i|we] ((do not|no longer) (need|want) [any|your] [more] | need no [more]) help"
        " [(with|for|on|[to] <lift>|<lifting>) {object}] [anymore|any more|now]",
        "(no [more] help [is] needed | help [is] (not|no longer) needed) [(with|for|on) {object}]",
        "cancel [my] (help [request] | request) [(with|for|on) {object}]",
        "never mind [about] [{object}]",
        "(do not help|stop helping) [me] [with {object}]",
    ),
    maybe=("cancel [{object}]", "no need [help]", "no help [with {object}]"),
    replies=("yes",),
    withdraws=True,
)
class CancelHelp(BaseMessage):
    """Withdraws a request for help, or turns down an offer."""

    object: int | None = None
    kind: Literal["cancel_help"] = "cancel_help"


@declare(
    "help",
    {"You can go": "You can go now"},
    codes="p",
    hears=(
        "you (can|may) (go|leave) [now]",
        "you are (free [to go]|released|dismissed) [now]",
        "dismissed",
        "!([go] work (on your own|alone|by yourself) | do your own thing)",
        "!(stop following|do not follow) [me]",
    ),
    maybe=("go [away]",),
    replies=("yes", "thanks"),
    withdraws=True,
)
class Release(BaseMessage):
    """The hearer need not follow or wait on the speaker any longer."""

    kind: Literal["release"] = "release"
