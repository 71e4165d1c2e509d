"""The fields that a recording stores. A class's other fields are never written or compared.

To store a new field, give it a default, list it under its class, and raise `RECORDING_FORMAT`
with the field's name in `ADDED`.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from pydantic_core import to_json

from teamcollab import protocol as p
from teamcollab.cnl.declaration import BaseMessage
from teamcollab.protocol import Json
from teamcollab.protocol.hazards import (
    HazardsRobotResult,
    SceneObject,
    SceneRobot,
    ScriptedObject,
    ScriptedRobot,
)
from teamcollab.protocol.results import Missed
from teamcollab.protocol.starts import RobotStart, ThingStart
from teamcollab.recording import records as r
from teamcollab.world import Scenario
from teamcollab.world.radio.speech import Interpretation
from teamcollab.world.setup.learned_code import LearnedCode, Symbol

ADDED = {"task": 2, "meaning": 2, "around_robots": 2, "typed": 2}
"""The format that first had each field. An older recording is not expected to have it."""

# A star marks a field that holds more of these classes. A question mark leaves out a null
# or a false.
_FIELDS: dict[type, str] = {
    r.Header: "format task rules teamcollab pymunk platform created *scenario seed team *seats "
    "hide_seats hide_scenario privileged condition? record",
    r.SceneRecord: "tick *robots *objects record",
    r.ActionRecord: "tick robot *action *meaning? record",
    r.RejectionRecord: "tick robot *action code message record",
    r.EventRecord: "tick to *event record",
    r.PosesRecord: "tick poses in_view record",
    r.HashRecord: "tick hash record",
    r.ControlRecord: "tick robot *seat record",
    r.PresenceRecord: "tick robot presence record",
    r.ErrorRecord: "tick robot controller message record",
    r.NoteRecord: "tick robot kind data record",
    r.CountsRecord: "tick robot counts record",
    r.AnnouncementRecord: "tick text record",
    r.StatusRecord: "tick status record",
    r.ResultRecord: "tick *result record",
    SceneRobot: "name x y benign_accuracy dangerous_accuracy stated_benign_accuracy "
    "stated_dangerous_accuracy",
    SceneObject: "object x y dangerous weight",
    RobotStart: "name x y",
    ThingStart: "object x y kind door event",
    p.Work: "object verb type",
    p.Drive: "vx vy heading type",
    p.GoTo: "x y type around_robots? speed?",
    p.Sense: "type",
    p.PickUp: "object type",
    p.PutDown: "type",
    p.Say: "text type typed? verbatim?",
    p.Listen: "robot type",
    p.Finish: "vote type",
    Interpretation: "*messages english absent? needs_object?",
    p.Started: "tick benign_accuracy dangerous_accuracy type",
    p.ObjectSeen: "tick object x y status robot type kind? door? expires?",
    p.Sensed: "tick *readings type",
    p.SensorReading: "object weight verdict confidence",
    p.Said: "tick text *messages heard_by air type typed",
    p.Heard: "tick from=sender text *messages air type typed",
    p.Listening: "tick robot type",
    p.Arrived: "tick x y type",
    p.PickedUp: "tick object type",
    p.Unloaded: "tick object fell collected type",
    p.Refused: "tick action code message object type typed?",
    p.Voted: "tick robot vote type",
    p.Revealed: "tick object dangerous tqw type",
    p.Announced: "tick text type",
    p.DoorSeen: "tick door open type",
    p.Worked: "tick robot object verb done helpers type",
    p.Progress: "tick measures wanted object type",
    p.RadioChanged: "tick working type",
    p.Happened: "tick name text object robot type",
    p.Acted: "tick act object room toward how type",
    Missed: "robot act",
    p.Result: "scenario team seed task quality tsw team_score measures elapsed_s ended_by failure "
    "distance_m messages state_hash *errors *robots privileged sentences characters references "
    "misunderstood *missed?",
    p.RobotResult: "name distance_m controller counts measures",
    p.HazardsResult: "scenario team seed tqw tsw team_score pooled_quality elapsed_s ended_by "
    "dangerous_total dangerous_collected benign_collected dangerous_dropped distance_m "
    "productivity sensor_activations messages state_hash *errors *robots privileged sentences "
    "characters references misunderstood *missed?",
    HazardsRobotResult: "name iqw dangerous_collected benign_collected dangerous_dropped "
    "distance_m controller counts",
    p.ControllerError: "tick robot controller message",
    # A replay needs every setting, so one that is not listed is stored wherever it is in use.
    Scenario: "*map robots objects duration_s sensing_radius strength_radius reach "
    "communication_radius view_radius goal_radius danger_probability weight_decay sensor_accuracy "
    "max_speed loaded_speed_factor pick_up_s put_down_s robot_radius object_size chat codec "
    "hearing utterance_characters utterances_per_second feedback display format name description "
    "*scripted_robots *scripted_objects *code",
    p.Map: "width height walls *rooms",
    p.Room: "x y",
    ScriptedRobot: "position benign_accuracy dangerous_accuracy stated_benign_accuracy "
    "stated_dangerous_accuracy",
    ScriptedObject: "position dangerous weight verdicts",
    LearnedCode: "format map_size description *symbols",
    Symbol: "sender receiver",
    p.Seat: "kind controller options role label",
}
# JSON lets these stand bare, but `str.splitlines` and many editors would break the line there.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def to_line(record: r.Record) -> str:
    return as_one_line(to_json(_WRITERS[type(record)](record)).decode())


def as_one_line(json: str) -> str:
    return (json if json.isascii() else json.translate(_LINE_BREAKS)) + "\n"


def stored(value: Any) -> Any:
    """A record, or a part of one, as the plain values that a recording holds."""
    if write := _WRITERS.get(type(value)):
        return write(value)
    if isinstance(value, tuple):
        return [stored(each) for each in value]
    if isinstance(value, BaseMessage):
        # A kind's declaration names its fields.
        kind, values = value._declared, vars(value)
        return {"to": None} | {name: values[name] for name in kind.fillers} | {"kind": kind.name}
    if isinstance(value, dict):
        return {key: stored(each) for key, each in value.items()}
    if value is None:
        return None
    # A user's subclass of an action is stored as that action.
    return next(write for kind, write in _WRITERS.items() if isinstance(value, kind))(value)


def _writer(kind: type, listed: str) -> Callable[[Any], Json]:
    marked = {field.strip("*?").partition("=")[0]: field for field in listed.split()}
    keys = tuple(marked)
    nested = [key for key, field in marked.items() if field.startswith("*")]
    optional = [key for key, field in marked.items() if field.endswith("?")]
    # The last is read twice, as a getter of one name would give no tuple.
    names = [field.strip("*?").rpartition("=")[2] for field in marked.values()]
    read = attrgetter(*names, names[-1])
    is_settings = issubclass(kind, p.Settings)

    def write(value: Any) -> Json:
        fields = dict(zip(keys, read(value)))  # noqa: B905  A keyword doubles its cost.
        for key in optional:
            if fields[key] is None or fields[key] is False:
                del fields[key]
        for key in nested:
            if key in fields:
                fields[key] = stored(fields[key])
        if is_settings:
            in_use = value.model_dump(exclude=set(keys), exclude_defaults=True)
            fields |= value.model_dump(mode="json", include=set(in_use))
        return fields

    return write


_WRITERS = {kind: _writer(kind, listed) for kind, listed in _FIELDS.items()}
