"""Actions, events and state as the JSON values that are sent and recorded."""

from dataclasses import dataclass
from typing import Annotated, Any, TypeVar, get_args

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from teamcollab.protocol.actions import Action
from teamcollab.protocol.events import Event
from teamcollab.protocol.outcome import AnyResult, Ended
from teamcollab.protocol.results import Result
from teamcollab.protocol.scenario import PublicScenario
from teamcollab.protocol.state import State
from teamcollab.protocol.user_input.settings import FROM_SERVER, InputError, explain

PROTOCOL_VERSION = 1

Json = dict[str, Any]
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Welcome:
    protocol: int
    robot: str
    epoch: int
    scenario: PublicScenario


Payload = Action | Event | State | Welcome | Ended | Result

# Built on first use, so that a headless run that records nothing never pays for them.
_DEFERRED = ConfigDict(defer_build=True)
_ACTIONS: TypeAdapter[Action] = TypeAdapter(
    Annotated[Action, Field(discriminator="type")], config=_DEFERRED
)
_ADAPTERS: dict[object, TypeAdapter[Any]] = {}
_EVENT_TYPES: dict[str, type[Event]] = {
    kind.__dataclass_fields__["type"].default: kind for kind in get_args(Event)
}


def _adapter(kind: Any) -> TypeAdapter[Any]:
    if kind not in _ADAPTERS:
        _ADAPTERS[kind] = TypeAdapter(kind)
    return _ADAPTERS[kind]


def to_wire(payload: Payload) -> Json:
    """
    >>> from teamcollab.protocol import GoTo
    >>> to_wire(GoTo(1, 2))
    {'x': 1.0, 'y': 2.0, 'type': 'go_to'}
    """
    wire: Json = _adapter(type(payload)).dump_python(payload, mode="json", by_alias=True)
    return wire


def from_wire(kind: type[T], data: object) -> T:
    payload: T = _adapter(AnyResult if kind is Result else kind).validate_python(
        data, context=FROM_SERVER
    )
    return payload


def read_action(data: object) -> Action:
    """The action that a client sent, or an InputError that says what is wrong with it."""
    try:
        return _ACTIONS.validate_python(data)
    except ValidationError as error:
        raise InputError(explain(error)) from None


def read_event(data: Json) -> Event | None:
    """The event that a server sent, or None for a type that this version does not know."""
    kind = _EVENT_TYPES.get(data["type"])
    return None if kind is None else from_wire(kind, data)
