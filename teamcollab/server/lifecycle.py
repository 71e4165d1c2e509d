"""The states of a session and of a seat, and every change allowed between them."""

from enum import Enum, StrEnum
from functools import cached_property
from typing import Final

from teamcollab.protocol import SessionStatus
from teamcollab.server.payloads import http

# The holds that the server itself puts on a session.
EXPERIMENTER: Final = "experimenter"
RECOVERY: Final = "recovery"
DISK: Final = "disk"
RESTART: Final = "restart"
SERVER_HOLDS: Final = frozenset({RECOVERY, DISK, RESTART})

STOPPING: Final = "the server is stopping"


class NotFound(Exception):
    pass


class Unavailable(Exception):
    """The server cannot take on a session now."""


class Conflict(Exception):
    """The request is well formed, but things are not in a state that allows it."""


class Status(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"
    INTERRUPTED = "interrupted"

    @cached_property
    def wire(self) -> SessionStatus:
        return self.value

    @property
    def is_over(self) -> bool:
        return self in (Status.FINISHED, Status.INTERRUPTED)


class SessionChange(Enum):
    START = ("start", Status.RUNNING, {Status.WAITING})
    PAUSE = ("pause", Status.PAUSED, {Status.RUNNING})
    RESUME = ("resume", Status.RUNNING, {Status.PAUSED})
    FINISH = ("end", Status.FINISHED, {Status.WAITING, Status.RUNNING, Status.PAUSED})
    INTERRUPT = ("interrupt", Status.INTERRUPTED, {Status.WAITING, Status.RUNNING, Status.PAUSED})

    def applied_to(self, status: Status) -> Status:
        verb, target, sources = self.value
        if status not in sources:
            raise Conflict(f"cannot {verb} a session that is {status}")
        return target


class Presence(StrEnum):
    """Whether the person or remote program that holds a seat is there."""

    EMPTY = "empty"
    CONNECTED = "connected"
    DISCONNECTED = "disconnected"
    ABANDONED = "abandoned"

    @property
    def wire(self) -> http.Presence:
        return self.value


class SeatChange(Enum):
    JOIN = ("join", Presence.CONNECTED, {Presence.EMPTY, Presence.DISCONNECTED, Presence.ABANDONED})
    DROP = ("leave", Presence.DISCONNECTED, {Presence.CONNECTED})
    ABANDON = ("abandon", Presence.ABANDONED, {Presence.EMPTY, Presence.DISCONNECTED})
    VACATE = ("vacate", Presence.EMPTY, set(Presence))

    def applied_to(self, presence: Presence) -> Presence:
        verb, target, sources = self.value
        if presence not in sources:
            raise Conflict(f"cannot {verb} a seat that is {presence}")
        return target
