"""Doing something to a thing, by one of the scenario's verbs.

The thing is named by its number, or else by its kind, its room or both. With none it is "it".
"""

from typing import Any, Literal

from teamcollab.cnl.declaration import BaseMessage, declare
from teamcollab.cnl.slots import CARRY, Name

_BY_NUMBER = "object {object}"
_BY_KIND = "the {what}"
_OTHERWISE = ("the {what} in room {room}", "the object in room {room}", "it")
_NAMES = {"verb": Name("clear"), "what": Name("rock")}
_WHERE = "(<in>|from) {room} [<door>]"
# A number says which thing is meant, so a kind beside it is passed over.
_KNOWN = f"({{*noun}} [number] {{#object}} | {{what}} [{_WHERE} | [over] here | there])"
_THING = (
    f"({{object}} | {{what}} [{_WHERE} | [over] here | there] | it | (this|that) [one|thing]"
    f" | <unnamed> [{_WHERE}] | {{room}} [<door>] | <door> (to|of) {{room}})"
)
_WORK = f"({{verb}} {_THING} | move {_KNOWN} {{any_verb}})"
_NEED = "[i|we] [still] (need|want)"
_HELP_ME = "[come [and]] (help [me|us] [out] | give me a hand)"
_AT_WORK = f"([to] {_WORK} | [with] {{*verbing}} {_THING} | (with|on|for) {_KNOWN} {{any_verb}})"


def _sentences(label: str, opening: str, *further: str, by_kind: str = "") -> dict[str, Any]:
    """A sentence for each way to name the thing. The composer offers one or two of them."""
    says = {label: f"{opening} {_BY_NUMBER}"}
    if by_kind:
        says[by_kind] = f"{opening} {_BY_KIND}"
    things = (_BY_NUMBER, _BY_KIND, *_OTHERWISE)
    every = [f"{start} {thing}" for start in (opening, *further) for thing in things]
    also = tuple(sentence for sentence in every if sentence not in says.values())
    return {"says": says, "also": also, "choices": _NAMES, "needs": "kinds"}


def _not_carrying(message: BaseMessage, instead: str, unless: Any = None) -> None:
    """Carrying has kinds of its own, and nothing may be said in two ways."""
    BaseMessage.__post_init__(message)
    if vars(message)["verb"] == CARRY and not unless:
        raise ValueError(f"No sentence says {message!r}. For carrying, use {instead}")


@declare(
    "orders",
    **_sentences("Work on an object", "{verb}", by_kind="Work on something"),
    hears=(f"![<anyone>] [go [and] | come [and]] {_WORK} [for me|first|next|alone|yourself]",),
    hears_in_tasks=(f"!(take|get|handle|deal with) {_KNOWN} {{any_verb}}",),
    maybe=("{verb} [alone]",),
    replies=("will_do", "refuse reason=busy", "cannot", "did"),
    request=True,
)
class Do(BaseMessage):
    """Do this to a thing."""

    verb: str
    object: int | None = None
    what: str | None = None
    room: int | None = None
    kind: Literal["do"] = "do"

    def __post_init__(self) -> None:
        _not_carrying(self, "Collect or Fetch")


@declare(
    "reports",
    **_sentences("I will do it", "I will {verb}"),
    hears=(
        f"(<i_will>|i can|let me) [go [and] | come [and]] {_WORK} [myself|alone] <now>",
        f"<i_am> {{*verbing}} {_THING} <now>",
        f"<i_will> (handle|deal with|take care of|do|take|get) {_KNOWN} {{any_verb}}",
    ),
    replies=("thanks", "offer_help"),
    answer="accepted",
)
class WillDo(BaseMessage):
    """The speaker will do this, so nobody else need."""

    verb: str
    object: int | None = None
    what: str | None = None
    room: int | None = None
    kind: Literal["will_do"] = "will_do"

    def __post_init__(self) -> None:
        _not_carrying(self, "Status or WillFetch")


@declare(
    "reports",
    **_sentences("I have done it", "I managed to {verb}"),
    hears=(
        f"(i|we) [have] [just|already] {{*verbed}} {_THING}",
        f"(<i_am>|i have) (done|finished) {{*verbing}} {_THING}",
        f"{_THING} (is|are|was|were|(has|have) been) [now|already] {{*verbed}} [now]",
        f"{_KNOWN} (is|are) gone [now] {{any_verb}}",
        f"{{*verbed_only}} {_THING} | {_THING} {{*verbed}}",
    ),
    replies=("thanks",),
)
class Did(BaseMessage):
    """The speaker has finished doing this."""

    verb: str
    object: int | None = None
    what: str | None = None
    room: int | None = None
    kind: Literal["did"] = "did"

    def __post_init__(self) -> None:
        _not_carrying(self, "Collected", unless=self.what)


@declare(
    "help",
    **_sentences("I am not able to", "I can't {verb}"),
    hears=(f"[sorry ,] ([i] can not | <i_am> (unable|not able|not allowed) to) {_WORK} [, sorry]",),
    replies=("will_do or status activity=collecting or will_fetch", "yes"),
    answer="refused",
)
class Cannot(BaseMessage):
    """The speaker is not able to do this, even with help."""

    verb: str
    object: int | None = None
    what: str | None = None
    room: int | None = None
    kind: Literal["cannot"] = "cannot"


@declare(
    "help",
    **_sentences("Ask for someone who can", "I need someone who can {verb}"),
    hears=(
        f"{_NEED} (<anyone> [else] | a <robot>) (who can|that can|to) [come [and]] {_WORK}",
        f"(who can | is there <anyone> who can) {_WORK} [?]",
        f"<anyone> [else] (needs to|has to|must|should) {_WORK}",
        f"{_THING} (needs|need) ({{*verbing}} | to be {{*verbed}})",
    ),
    replies=(
        "will_do or status activity=collecting or will_fetch or yes",
        "refuse reason=busy",
        "cannot",
    ),
    request=True,
)
class NeedSomeone(BaseMessage):
    """Asks whoever is able to do this to come and do it."""

    verb: str
    object: int | None = None
    what: str | None = None
    room: int | None = None
    kind: Literal["need_someone"] = "need_someone"


@declare(
    "help",
    **_sentences(
        "Ask for help with work",
        "I need help to {verb}",
        "I need {count} to help {verb}",
        by_kind="Ask for help with something",
    ),
    hears=(
        f"{_NEED} ([some|more|your] (help|assistance) | a hand) {_AT_WORK} <now>",
        f"{_NEED} {{count}} [to help [me|us]] {_AT_WORK} <now>",
        f"([<anyone>] | i (need|want) you to) {_HELP_ME} {_AT_WORK} <now>",
        f"(<can_you>|who can) {_HELP_ME} {_AT_WORK} [?]",
        f"(let us | we (should|must|need to|have to)) {_WORK} [together]",
        f"((can|shall|should) we {_WORK} [together] | {_WORK} (together|with me)) [?]",
        "[let us] {verb} together",
    ),
    maybe=(f"[i] can not {_WORK} (alone|by myself|on my own)", f"help {_KNOWN} {{any_verb}}"),
    replies=("offer_help or yes", "refuse reason=busy", "wait"),
    request=True,
    job="help",
)
class NeedHelpTo(BaseMessage):
    """Asks for robots to come and do this with the speaker. `count` is how many are missing."""

    verb: str
    object: int | None = None
    count: int | None = None
    what: str | None = None
    room: int | None = None
    kind: Literal["need_help_to"] = "need_help_to"

    def __post_init__(self) -> None:
        _not_carrying(self, "NeedHelp", unless=self.what or self.room)
