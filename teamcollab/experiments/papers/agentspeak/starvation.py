"""Chapter 6: how long requests for lifters wait, by the weight of the object."""

from statistics import fmean

from teamcollab.protocol import TICK_S, Json, Unloaded, to_ticks
from teamcollab.protocol.hazards import SceneObject
from teamcollab.recording import Recording
from teamcollab.recording.records import EventRecord, NoteRecord, SceneRecord

WEIGHTS = {"light": 2, "heavy": 4}


def measure(recording: Recording) -> list[Json]:
    """A row for each request. One that is never granted has waited until the end."""
    noted: dict[str, dict[object, int]] = {"requested": {}, "granted": {}}
    weights, collected = {}, set()
    for record in recording.records:
        if isinstance(record, SceneRecord):
            weights = {o.object: o.weight for o in record.objects if isinstance(o, SceneObject)}
        elif isinstance(record, NoteRecord) and record.kind in noted:
            noted[record.kind][record.data["value"]] = record.tick
        elif isinstance(record, EventRecord) and isinstance(record.event, Unloaded):
            collected |= {record.event.object} if record.event.collected else set()
    end = to_ticks(recording.header.scenario.duration_s)
    asked, granted = noted["requested"], noted["granted"]
    return [
        {
            "weight": weight,
            "wait_s": round((granted.get(number, end) - asked[number]) * TICK_S, 1),
            "granted": number in granted,
            "collected": number in collected,
        }
        for number, weight in weights.items()
        if number in asked
    ]


def summarise(sessions: list[list[Json]]) -> Json:
    summary = {}
    for name, weight in WEIGHTS.items():
        requests = [each for session in sessions for each in session if each["weight"] == weight]
        waits = [each["wait_s"] for each in requests]
        summary[name] = {
            "requests": len(requests),
            "granted": sum(each["granted"] for each in requests),
            "collected": sum(each["collected"] for each in requests),
            "mean_wait_s": fmean(waits) if waits else None,
            "longest_wait_s": max(waits, default=None),
            "waits_s": waits,
        }
    return summary
