"""Settles what "this one" and "it" mean, and what later clauses take from earlier ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from teamcollab.cnl.declaration import Kind, Values, values_of
from teamcollab.cnl.kinds import Claim, Collect, Found, Unknown
from teamcollab.cnl.message import Message
from teamcollab.cnl.situation import Situation
from teamcollab.cnl.understanding.frames import Clause, Pointer

Kinds = Mapping[str, Kind]
Messages = tuple[Message, ...]


def settled(clauses: Sequence[Clause], situation: Situation, kinds: Kinds) -> list[Messages]:
    """The clauses' messages, once for each object that may be meant. Empty if none can be."""
    pointer = next((each.pointer for each in clauses if each.pointer), None)
    numbers = _candidates(pointer, situation)
    options = (_with_object(clauses, each, situation, kinds) for each in numbers or [None])
    return list(dict.fromkeys(filter(None, options)))


def _candidates(pointer: Pointer | None, situation: Situation) -> Sequence[int | None]:
    """The objects that the speaker may have in mind. Of two, neither is assumed."""
    in_hand = (situation.selected, situation.carried)
    tiers = (
        [in_hand, (situation.beside,), (situation.mentioned,)]
        if pointer == "this"
        else [(*in_hand, situation.mentioned), (situation.beside,)]
    )
    known = (list(dict.fromkeys(filter(None, tier))) for tier in tiers)
    return next(filter(None, known), []) if pointer else []


def _with_object(
    clauses: Sequence[Clause], number: int | None, situation: Situation, kinds: Kinds
) -> Messages:
    messages: list[Message] = []
    sentence: list[Message] = []
    named: Sequence[int | None] = [number]
    for clause in clauses:
        said = clause.messages
        if clause.pointer:
            about = [_with(kinds, each, {"object": n}) for each in said for n in named]
            if None in about:
                return ()
            said = tuple(filter(None, about))
        sentence += [_completed(each, sentence, situation, kinds) for each in said]
        named = _objects(said) or named
        if clause.ends_sentence:
            messages += _said_once(_addressed(_as_squads(sentence)))
            sentence = []
    claims = {(each.object, each.verdict) for each in messages if isinstance(each, Claim)}
    is_guessed = any(each.chance < 1 for each in clauses)
    if not is_guessed:
        return tuple(messages)
    return () if len(dict(claims)) < len(claims) else tuple(dict.fromkeys(messages))


def _objects(messages: Sequence[Message]) -> list[int]:
    return list(dict.fromkeys(n for each in messages if (n := values_of(each).get("object"))))


def _with(kinds: Kinds, message: Message, values: Values, name: str = "") -> Message | None:
    """None if that cannot be said."""
    given = {
        key: each for key, each in {**values_of(message), **values}.items() if each is not None
    }
    kind = kinds.get(name or message.kind)
    changed: Message | None = kind.build_if_valid(given) if kind else None
    return changed


def _completed(
    message: Message, earlier: Sequence[Message], situation: Situation, kinds: Kinds
) -> Message:
    """With what an earlier clause named: "7 is heavy, need help"; "there's a rock, clear it"."""
    kind, values, named = message._declared, values_of(message), _objects(earlier)
    number = named[0] if len(named) == 1 else None
    if isinstance(message, Found) and earlier and not (message.object or message.room):
        return _with(kinds, message, {"room": values_of(earlier[-1]).get("room")}) or message
    if values.keys() & {"object", "what", "room"}:
        return message
    if kind.with_object:
        is_in_mind = situation.mentioned in (None, situation.selected) and not named
        number = situation.selected if is_in_mind else number if kind.request else None
        return _with(kinds, message, {"object": number}, kind.with_object) or message
    # "No idea about 7, I'll go and look."
    is_looking = values.get("activity") == "sensing" and Unknown in map(type, earlier)
    if number and (kind.job or "verb" in values or is_looking):
        return _with(kinds, message, {"object": number}) or message
    if earlier and "verb" in values:
        subject = {name: values_of(earlier[-1]).get(name) for name in ("what", "room")}
        return _with(kinds, message, subject) or message
    return message


def _as_squads(messages: Sequence[Message]) -> list[Message]:
    """Of several robots that are told to collect one object, the first carries it."""
    joined: list[Message] = []
    for message in messages:
        match joined[-1:], message:
            case [Collect(to=str()) as last], Collect(object=number, to=str() as helper) if (
                number == last.object and helper not in (last.to, *last.helpers)
            ):
                joined[-1] = replace(last, helpers=(*last.helpers, helper))
            case _:
                joined.append(message)
    return joined


def _addressed(messages: Sequence[Message]) -> Sequence[Message]:
    """All of "thanks B, you can go" is said to B. Among several names, each keeps its own."""
    names = {message.to for message in messages} - {None}
    return (
        [replace(each, to=next(iter(names))) for each in messages] if len(names) == 1 else messages
    )


def _said_once(messages: Sequence[Message]) -> Messages:
    """Without a message that another says more fully: "I need help" beside "... with 7"."""

    def facts(message: Message) -> set[tuple[str, object]]:
        said = {*values_of(message).items(), ("kind", message.kind)}
        return said - {("reason", "unspecified")}

    said = {message: facts(message) for message in messages}
    fuller = [each for message, each in said.items() if message._declared.group == "help"]
    return tuple(each for each, own in said.items() if not any(own < other for other in fuller))
