"""A seat in a live session: its token, who is in it, and what they have sent."""

import secrets
from collections import deque

from teamcollab.protocol import Drive, Seat
from teamcollab.server.lifecycle import Presence, SeatChange
from teamcollab.server.limits import SeatRateLimits
from teamcollab.server.payloads.http import SeatInfo, Tenure
from teamcollab.server.payloads.sockets import Replaced
from teamcollab.server.storage.stored_session import PlayerKind, SeatAccess, with_new_holder
from teamcollab.server.transport.connection import Connection
from teamcollab.server.transport.encoding import encode
from teamcollab.server.transport.numbering import Numbering

TAKEN_OVER = Replaced("connection", "This seat was opened in another tab or program.")
HANDED_OVER = Replaced(
    "controller", "The experimenter has handed this seat to someone else.", may_return=True
)
LINK_ENDED = Replaced(
    "controller", "The experimenter has given this seat a new link, and this one no longer works."
)
_ENDED_TOKENS_KEPT = 20
_AWAY = Presence.EMPTY, Presence.DISCONNECTED


def new_token(session_id: str) -> str:
    return f"{session_id}_{secrets.token_hex(16)}"


def session_id_in(token: str) -> str:
    return token.partition("_")[0]


def is_same_token(given: str, expected: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, expected)


def owner_of(token: str, access: SeatAccess) -> PlayerKind | None:
    return next((kind for kind, own in access.tokens.items() if is_same_token(token, own)), None)


class LiveSeat:
    def __init__(
        self,
        session_id: str,
        robot: str,
        holder: Seat,
        access: SeatAccess,
        holders: list[Tenure],
        epoch: int,
    ) -> None:
        self.robot = robot
        self.holder = holder
        self.access = access
        self.holders = holders
        self.epoch = epoch
        self._session_id = session_id
        self.events_recovered: int | None = None
        """The log's length at a recovery, until the player is back."""
        self.presence = Presence.EMPTY
        self.ready = False
        self.connection: Connection | None = None
        self.numbering = Numbering()
        self.rate_limits = SeatRateLimits()
        self.absent_since = 0
        """The tick that the grace period runs from."""
        self.paused_drive: Drive | None = None
        self._client: str | None = None
        self._earlier_clients: deque[str] = deque(maxlen=20)

    @property
    def is_built_in(self) -> bool:
        return self.holder.kind == "controller"

    @property
    def has_page(self) -> bool:
        return self.holder.kind in ("human", "wizard")

    @property
    def token(self) -> str | None:
        """The present holder's."""
        kind = self.holder.kind
        return None if kind == "controller" else self._token_of(kind)

    @property
    def person_token(self) -> str:
        """It stays the same while a controller or a remote program has the seat."""
        return self._token_of("human")

    @property
    def is_lent(self) -> bool:
        return self.access.is_lent

    @property
    def is_absent(self) -> bool:
        """Nobody is there, and the seat has not been given up yet."""
        return self.holder.kind != "controller" and self.presence in _AWAY

    @property
    def can_start(self) -> bool:
        return self.is_built_in or self.ready or self.presence is Presence.ABANDONED

    def change(self, change: SeatChange) -> None:
        self.presence = change.applied_to(self.presence)

    def refusal_for(self, owner: PlayerKind, client: str | None) -> Replaced | None:
        """A forgotten tab that wakes up and reconnects must not push out the one in use."""
        if owner != self.holder.kind:
            return HANDED_OVER
        if self.connection and client != self._client and client in self._earlier_clients:
            return TAKEN_OVER
        return None

    def attach(self, connection: Connection, events_logged: int) -> None:
        self.change(SeatChange.JOIN)
        # After a power cut, a player may have seen events whose numbers are being used again.
        kept = events_logged if self.events_recovered is None else self.events_recovered
        connection.events_sent, self.events_recovered = min(connection.events_sent, kept), None
        self.connection = connection
        if connection.client is None or connection.client != self._client:
            if self._client is not None:
                self._earlier_clients.append(self._client)
            self._client = connection.client
            self.numbering = Numbering()

    def detach(self, tick: int, replaced: Replaced | None) -> None:
        self.change(SeatChange.DROP)
        if self.connection and replaced:
            self.connection.send("replaced", encode(replaced))
            self.connection.hang_up()
        self.connection = self.paused_drive = None
        self.absent_since = tick

    def vacate(self, holder: Seat, tick: int, *, is_newcomer: bool, is_loan: bool) -> None:
        """A newcomer gets a new token, and that of the last holder of their kind ends."""
        access, was_persons = self.access, self.holder.kind == "human"
        if is_newcomer and holder.kind != "controller" and holder.kind in access.tokens:
            ended = [*access.ended_tokens, access.tokens.pop(holder.kind)]
            access.ended_tokens = ended[-_ENDED_TOKENS_KEPT:]
        if self.connection:
            self.detach(tick, HANDED_OVER if self.holder.kind in access.tokens else LINK_ENDED)
        access.is_lent = holder.kind != "human" and (access.is_lent or (is_loan and was_persons))
        self.change(SeatChange.VACATE)
        self.holder, self.ready, self.absent_since = holder, False, tick
        self.holders = with_new_holder(self.holders, tick, holder)

    def info(self) -> SeatInfo:
        return SeatInfo(
            robot=self.robot,
            **self.holder.model_dump(),
            token=self.token,
            url=None,
            presence="connected" if self.is_built_in else self.presence.wire,
            ready=self.is_built_in or self.ready,
            delay_ms=self.connection.delay_ms if self.connection else None,
            transport=self.connection.transport if self.connection else None,
            holders=self.holders,
        )

    def _token_of(self, kind: PlayerKind) -> str:
        if kind not in self.access.tokens:
            self.access.tokens[kind] = new_token(self._session_id)
        return self.access.tokens[kind]
