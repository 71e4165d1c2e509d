"""What the batch world covers. Any setting that is not listed here must be left at its default."""

from collections.abc import Collection, Iterator

from pydantic import BaseModel

from teamcollab import cnl
from teamcollab.learning.batch import not_covered
from teamcollab.learning.features import Features
from teamcollab.learning.sentences import BLANK, Sentence
from teamcollab.protocol.hazards import ScriptedObject, ScriptedRobot
from teamcollab.protocol.scenario.floor_plan import Map, Room, Zone
from teamcollab.protocol.user_input.settings import quote
from teamcollab.world import Scenario
from teamcollab.world.radio.speech import Reader

_SCENARIO = {
    *("map", "robots", "objects", "duration_s", "goal", "goal_radius", "feedback"),
    *("sensing_radius", "strength_radius", "reach", "communication_radius"),
    *("danger_probability", "weight_decay", "sensor_accuracy"),
    *("scripted_robots", "scripted_objects", "utterances_per_second", "utterance_characters"),
    *("max_speed", "loaded_speed_factor", "pick_up_s", "put_down_s", "robot_radius", "object_size"),
    # These change nothing for a policy.
    *("format", "name", "description", "chat", "nudges", "display", "words"),
}
_PARTS: dict[type, Collection[str]] = {
    Map: {"width", "height", "walls", "rooms", "zones"},
    # Without a `view_radius`, even a private room is in view.
    Room: {"x", "y", "name", "private"},
    Zone: {"x", "y", "name"},
    ScriptedObject: {"position", "dangerous", "weight", "verdicts"},
    ScriptedRobot: {
        *("position", "benign_accuracy", "dangerous_accuracy"),
        *("stated_benign_accuracy", "stated_dangerous_accuracy"),
    },
}
_INTERFACE = {"sentences", "voting", "period", "camera_size"}


def check_coverage(scenario: Scenario, features: Features) -> None:
    """Raises InputError, which names every setting that would not be played as it is meant."""
    keys = [*_uncovered(scenario, _SCENARIO, ""), *_uncovered(features.interface, _INTERFACE, "")]
    if scenario.kinds and "most_objects" in keys:
        # It is worked out from the things, so the user never wrote it.
        keys.remove("most_objects")
    if keys:
        raise not_covered(", ".join(keys[:10]), "this setting" if len(keys) == 1 else "these")


def _uncovered(settings: BaseModel, covered: Collection[str], path: str) -> Iterator[str]:
    for key, field in type(settings).model_fields.items():
        value = getattr(settings, key)
        if key in covered:
            yield from _uncovered_within(value, f"{path}{key}.")
        elif value != field.get_default(call_default_factory=True):
            yield path + key


def _uncovered_within(value: object, path: str) -> Iterator[str]:
    if isinstance(value, BaseModel):
        yield from _uncovered(value, _PARTS.get(type(value), ()), path)
    elif isinstance(value, dict | tuple):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _uncovered_within(part, f"{path}{key}.")


def meaning_of(sentence: Sentence, scenario: Scenario) -> cnl.Message:
    """Raises InputError unless it is heard alike by all, from anyone, and changes no belief."""
    reader, text = Reader(scenario), sentence.text(scenario.objects)
    message = reader.language.parse_strictly(text)
    assert message is not None
    names_object = getattr(message, "object", None) is not None
    if message.to:
        fault = "is addressed to one robot"
    elif names_object and not sentence.has_blank:
        fault = f"names an object by its number, instead of {BLANK}"
    elif names_object and cnl.kind_of(message).group == "reports":
        fault = "tells of an object, as only the action `report` may"
    elif (meaning := reader.canonical(text)) is None:
        fault = f"is not in the robots' own wording, as in {reader.language.encode([message])!r}"
    elif not meaning.messages or len(text) > scenario.utterance_characters:
        fault = "cannot be sent in this scenario"
    else:
        return message
    raise not_covered("sentences", f"{quote(sentence.template)}, which {fault}")
