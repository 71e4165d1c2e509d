"""What an event that a seat is told means for its probes."""

from collections.abc import Iterator, Sequence

from teamcollab import cnl
from teamcollab.protocol import Event, Heard, ObjectSeen, PickedUp, Said, Sensed, Unloaded, Worked
from teamcollab.recording.tables.speech import opinion_in
from teamcollab.studies.supervision import Trigger

_CALLS = (cnl.NeedHelp, cnl.NeedHelpTo, cnl.NeedSomeone)


def occasions(robot: str, event: Event) -> Iterator[tuple[Trigger, int | None]]:
    """Each trigger that it meets, with its object."""
    match event:
        case Sensed():
            yield from (("sensed", reading.object) for reading in event.readings)
        case Heard():
            for message in event.messages:
                if (opinion := opinion_in(message)) and getattr(message, "source", None) != robot:
                    yield "advised", opinion.object
        case Said():
            calls = (each for each in event.messages if isinstance(each, _CALLS))
            yield from (("asked_for_help", call.object) for call in calls)
        case ObjectSeen(status="resting", kind=str()):
            yield "found", event.object
        case PickedUp():
            yield "picked_up", event.object
        case Unloaded(collected=True):
            yield "collected", event.object
            yield "delivered", event.object
        case Unloaded(fell=True):
            yield "dropped", event.object
        case Worked(done=True):
            yield "worked", event.object


def kind_seen(log: Sequence[Event], number: int, tick: int) -> str | None:
    """What a seat took a thing for at that tick."""
    for event in reversed(log):
        match event:
            case ObjectSeen(kind=str(kind)) if event.object == number and event.tick <= tick:
                return kind
    return None
