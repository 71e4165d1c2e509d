"""Telling a live session's players what is new."""

from collections.abc import Mapping

from teamcollab.protocol import Json
from teamcollab.server.config import RtcConfig
from teamcollab.server.lifecycle import Status
from teamcollab.server.sessions import views
from teamcollab.server.sessions.seat import LiveSeat
from teamcollab.server.sessions.state_text import StateTexts
from teamcollab.server.transport.connection import Connection
from teamcollab.server.transport.encoding import encode
from teamcollab.session import Session

_TICKS_PER_STATE = 2


class Broadcast:
    def __init__(
        self, session: Session, seats: Mapping[str, LiveSeat], rtc: RtcConfig | None
    ) -> None:
        self._session = session
        self._seats = seats
        self._rtc = rtc

    def publish(self, status: Status, holds: set[str], is_recorded: bool) -> None:
        """Events and states go out only once recorded, so nobody has seen what a crash loses."""
        for seat in self._seats.values():
            if connection := seat.connection:
                connection.send_if_changed("welcome", views.welcome(self._session, seat, self._rtc))
                connection.send_if_changed("lobby", self._lobby(status, holds, seat))
                if is_recorded:
                    self._send_progress(status, seat, connection)
                if status.is_over:
                    connection.replace_upgrade(None)

    def publish_tick(self) -> None:
        """After a tick that is recorded, and that leaves the session running."""
        session, status = self._session, Status.RUNNING
        texts = StateTexts() if session.tick % _TICKS_PER_STATE == 0 else None
        for seat in self._seats.values():
            if connection := seat.connection:
                if len(session.logs[seat.robot]) > connection.events_sent:
                    self._send_events(seat, connection)
                if texts:
                    connection.stream_state(texts.of(views.state(session, status, seat)))

    def farewells(self) -> dict[str, list[tuple[str, Json]]]:
        """What anyone who held a seat is sent on joining after the end, apart from the events."""
        session = self._session
        return {
            seat.robot: [
                ("welcome", views.welcome(session, seat, rtc=None)),
                ("lobby", self._lobby(Status.FINISHED, set(), seat)),
                ("state", encode(views.state(session, Status.FINISHED, seat))),
                ("ended", encode(session.debrief())),
            ]
            for seat in self._seats.values()
            if seat.access.tokens
        }

    def _send_progress(self, status: Status, seat: LiveSeat, connection: Connection) -> None:
        self._send_events(seat, connection)
        if connection.status_sent is not status:
            connection.status_sent = status
            connection.send("state", encode(views.state(self._session, status, seat)))
        if status is Status.FINISHED:
            connection.send("ended", encode(self._session.debrief()))

    def _send_events(self, seat: LiveSeat, connection: Connection) -> None:
        events = views.events(self._session, seat, connection.events_sent)
        connection.events_sent += len(events)
        connection.send_events(events)

    def _lobby(self, status: Status, holds: set[str], seat: LiveSeat) -> Json:
        return views.lobby(self._session, status, seat, self._seats.values(), holds)
