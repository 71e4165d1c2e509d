"""The words that may follow a probe's `on`."""

from dataclasses import dataclass
from typing import get_args

from teamcollab.protocol.acts import ActName


@dataclass(frozen=True, slots=True)
class Trigger:
    by: str | None
    """Whose doing counts, unless the probe says. None where it is nobody's doing."""
    fields: tuple[str, ...] | None = ()
    """What `where` may test. None where that depends on the probe or the task."""
    has_object: bool = True
    has_verdict: bool = False

    @property
    def is_deed(self) -> bool:
        return self.by == "self"


ACTS: tuple[str, ...] = get_args(ActName)
_LOAD = Trigger("self")

TRIGGERS = {
    "found": Trigger("self", ("door",)),
    "picked_up": _LOAD,
    "put_down": _LOAD,
    "dropped": _LOAD,
    "delivered": _LOAD,
    "collected": _LOAD,
    "worked": Trigger("self", ("verb", "robot", "helpers")),
    "sensed": Trigger("self", ("verdict", "confidence", "weight"), has_verdict=True),
    "asked_for_help": Trigger("self"),
    "said": Trigger("self", None),
    "voted": Trigger("self", ("vote",), has_object=False),
    "refused": Trigger("self", ("action", "code")),
    "arrived": Trigger("self", ("x", "y"), has_object=False),
    "listening": Trigger("self", ("robot",), has_object=False),
    "heard": Trigger("anyone", None),
    "advised": Trigger("anyone", ("verdict", "confidence"), has_verdict=True),
    "revealed": Trigger("anyone", ("verdict", "dangerous"), has_verdict=True),
    "object": Trigger(None, ("status", "robot", "door")),
    "door": Trigger(None, ("door", "open"), has_object=False),
    "radio": Trigger(None, ("working",), has_object=False),
    "progress": Trigger(None, None),
    "announced": Trigger(None, ("text",), has_object=False),
    **dict.fromkeys(ACTS, Trigger("anyone", ("how", "room", "toward"))),
}
OWN_KEYS = {"note": Trigger("anyone", None), "event": Trigger("anyone", ())}
"""These are written with a name, as in `note: plan`."""
TIME = Trigger(None, has_object=False)
