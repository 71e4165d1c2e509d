"""What each event and note means for probes, in the words of `on`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from teamcollab import cnl
from teamcollab.protocol import (
    Acted,
    Announced,
    Arrived,
    DoorSeen,
    Event,
    Happened,
    Heard,
    Listening,
    ObjectSeen,
    PickedUp,
    Progress,
    RadioChanged,
    Refused,
    Revealed,
    Said,
    Sensed,
    Unloaded,
    Voted,
    Worked,
)
from teamcollab.recording.records import NoteRecord
from teamcollab.recording.tables.speech import opinion_in

_CALLS = (cnl.NeedHelp, cnl.NeedHelpTo, cnl.NeedSomeone)

Robots = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Occasion:
    trigger: str
    tick: int
    fields: object
    """A mapping, or anything with attributes."""
    doers: Robots = ()
    told: Robots | None = None
    """Where it counts only for those who were told of it."""
    toward: str | None = None
    object: int | None = None
    name: str | None = None
    """Of the kind of message, the kind of note or the event."""
    verdict: cnl.Verdict | None = None


def occasions(audience: Robots, event: Event) -> Iterator[Occasion]:
    tick, number = event.tick, getattr(event, "object", None)
    if isinstance(event, Happened):
        doers = (event.robot,) if event.robot else ()
        yield Occasion("event", tick, event, doers, audience or None, None, number, event.name)
    if not audience:
        return
    deed = Occasion(event.type, tick, event, audience, object=number)
    news = Occasion(event.type, tick, event, told=audience, object=number)
    match event:
        case ObjectSeen():
            yield news
            if event.status == "resting" and event.kind:
                yield replace(deed, trigger="found")
        case Sensed():
            for each in event.readings:
                yield replace(deed, fields=each, object=each.object, verdict=each.verdict)
        case Said():
            yield from _utterance(deed, event)
            for call in (each for each in event.messages if isinstance(each, _CALLS)):
                yield replace(deed, trigger="asked_for_help", object=call.object)
        case Heard():
            yield from _utterance(heard := replace(news, doers=(event.sender,)), event)
            yield from _advice(heard, event, audience)
        case Unloaded(collected=True):
            yield from (replace(deed, trigger=word) for word in ("collected", "delivered"))
        case Unloaded():
            yield replace(deed, trigger="dropped" if event.fell else "put_down")
        case PickedUp() | Worked(done=True) | Refused() | Arrived() | Listening():
            yield deed
        case Voted():
            yield replace(deed, doers=(event.robot,))
        case Acted():
            yield replace(deed, trigger=event.act, toward=event.toward)
        case Revealed():
            verdict: cnl.Verdict = "dangerous" if event.dangerous else "benign"
            fields = {"dangerous": event.dangerous, "verdict": verdict}
            yield replace(news, fields=fields, verdict=verdict)
        case Progress():
            yield replace(news, fields=event.measures)
        case DoorSeen() | RadioChanged() | Announced():
            yield news


def noted(note: NoteRecord) -> Occasion:
    number = note.data.get("object")
    number = number if type(number) is int and number > 0 else None
    return Occasion("note", note.tick, note.data, (note.robot,), object=number, name=note.kind)


def _utterance(whole: Occasion, event: Said | Heard) -> Iterator[Occasion]:
    """The whole, which may be free text, and then each of its messages."""
    parts = [
        replace(whole, fields=each, object=getattr(each, "object", None), name=each.kind)
        for each in event.messages
    ]
    yield replace(whole, object=next((each.object for each in parts if each.object), None))
    yield from parts


def _advice(heard: Occasion, event: Heard, hearers: Robots) -> Iterator[Occasion]:
    for message in event.messages:
        if opinion := opinion_in(message):
            yield replace(
                heard,
                trigger="advised",
                fields=opinion,
                # One's own reading is no advice, whoever passes it on.
                told=tuple(each for each in hearers if each != getattr(message, "source", None)),
                object=opinion.object,
                verdict=opinion.verdict,
            )
