"""Noticing that a round has lost a wizard or a fleet, and applying the study's policy."""

from collections.abc import Callable, Sequence
from math import ceil

from pydantic import BaseModel

from teamcollab.protocol import Json, Seat
from teamcollab.server.lifecycle import EXPERIMENTER, RECOVERY, SERVER_HOLDS
from teamcollab.server.sessions.live import LiveSession
from teamcollab.studies.staff import LossCause, LossOutcome, Staff

HOLD = "staff"
_MOST_RAISES = 3
_RETURN_AFTER_RESTART_S = 10


class Loss(BaseModel):
    """It is saved with the session, and copied to the database."""

    robot: str
    tick: int
    held_by: str | None
    cause: LossCause
    paused_s: float = 0
    outcome: LossOutcome | None = None


def ended_by_loss(losses: Sequence[Loss]) -> bool:
    return any(loss.outcome == "ended" for loss in losses)


def loss_row(session_id: str, number: int, loss: Loss) -> Json:
    return {"session_id": session_id, "number": number} | loss.model_dump()


class Station:
    """A seat for a wizard or a fleet."""

    def __init__(self, live: LiveSession, robot: str, wanted: Seat) -> None:
        self.robot = robot
        self.seat = live.seats[robot]
        self.is_given_up = False
        """Its last holder left or failed, and does not get it back just by reconnecting."""
        self._live = live
        self._kind = wanted.kind

    @property
    def is_staffed(self) -> bool:
        return self.seat.holder.kind == self._kind

    @property
    def is_held(self) -> bool:
        connection = self.seat.connection
        is_there = self.seat.ready and connection is not None and not connection.has_failed
        return is_there and not self.is_given_up

    def take(self, holder: Seat) -> None:
        """The seat's token changes, so that whoever had it before cannot come back."""
        self.is_given_up = False
        self._live.hand_over({self.robot: holder}, is_newcomer=True)

    def give_up(self) -> None:
        self.is_given_up = True

    def revoke(self) -> None:
        """The seat's token ends too, or its holder could play on without the link."""
        self.give_up()
        self._live.hand_over({self.robot: self.seat.holder}, is_newcomer=True)


class LossWatch:
    """`on_change` is given each new or changed loss, with its number from 1."""

    def __init__(
        self,
        live: LiveSession,
        stations: Sequence[Station],
        losses: list[Loss],
        rules: Staff,
        grace_s: float,
        on_change: Callable[[int, Loss], None],
    ) -> None:
        self._live = live
        self._stations = stations
        self._losses = losses
        self._rules = rules
        self._patience_s = max(grace_s, _RETURN_AFTER_RESTART_S)
        self._on_change = on_change
        self.deserted_s = 0.0
        """How long a rebuilt round has been without any of its participants."""
        self._unheld_s = dict.fromkeys(stations, 0.0)
        self._tokens = {station: station.seat.token for station in stations}
        for station in stations:
            loss = self._open(station)
            station.is_given_up |= loss is not None and loss.cause != "disconnected"

    @property
    def is_pausing(self) -> bool:
        return HOLD in self._live.holds

    def needs_relief(self, station: Station) -> bool:
        """After a restart, its holder gets a moment to return, and so do the participants."""
        if RECOVERY not in self._live.holds:
            return self._open(station) is not None
        return self._unheld_s[station] > _RETURN_AFTER_RESTART_S and not self._is_deserted()

    @property
    def has_freed_staff(self) -> bool:
        """A deserted round waits an hour, and must not keep them from other groups meanwhile."""
        return self.deserted_s > self._patience_s

    def review(self, elapsed_s: float) -> None:
        live = self._live
        self.deserted_s = self.deserted_s + elapsed_s if self._is_deserted() else 0
        if ended_by_loss(self._losses):  # The server stopped before it could end the session.
            live.end()
        for station in self._stations:
            if not live.session.finished:
                self._review(station, elapsed_s)
            if self.has_freed_staff and not live.session.finished:
                self._free(station)
        if any(map(self._open, self._stations)) != self.is_pausing:
            (live.release if self.is_pausing else live.hold)(HOLD)

    def _free(self, station: Station) -> None:
        if station.is_staffed and not station.is_given_up:
            station.revoke()
            if self._open(station) is None:
                self._note(station, "freed")

    def _is_deserted(self) -> bool:
        people = (seat for seat in self._live.seats.values() if seat.holder.kind == "human")
        return RECOVERY in self._live.holds and not any(seat.connection for seat in people)

    def _open(self, station: Station) -> Loss | None:
        return next((each for each in self._of(station) if each.outcome is None), None)

    def _of(self, station: Station) -> list[Loss]:
        return [loss for loss in self._losses if loss.robot == station.robot]

    def _review(self, station: Station, elapsed_s: float) -> None:
        live, loss = self._live, self._open(station)
        if is_handed_over := station.seat.holder.held_by is None:
            station.give_up()
        if station.is_held or not station.is_staffed:
            if loss:
                is_same = station.seat.token == self._tokens[station]
                back: LossOutcome = "returned" if is_same else "relieved"
                self._close(loss, back if station.is_staffed else "replaced")
            self._unheld_s[station], self._tokens[station] = 0, station.seat.token
            return
        connection = station.seat.connection
        has_raised = connection is not None and connection.has_failed and not station.is_given_up
        if has_raised:
            station.give_up()
        # The server's own outage uses up nobody's grace.
        is_server_held = bool(live.holds & SERVER_HOLDS)
        self._unheld_s[station] += elapsed_s
        if loss is None and station.is_given_up:
            unfailed: LossCause = "handed_back" if is_handed_over else "left"
            loss = self._note(station, "raised" if has_raised else unfailed)
        elif loss is None and not is_server_held and self._unheld_s[station] > self._rules.grace_s:
            loss = self._note(station, "disconnected")
        elif loss and not (is_server_held or EXPERIMENTER in live.holds):
            before, loss.paused_s = loss.paused_s, loss.paused_s + elapsed_s
            if ceil(loss.paused_s) != ceil(before):
                self._save(loss)
        if loss and not is_server_held and self._is_past_hope(station):
            self._go_on_without(station, loss)

    def _is_past_hope(self, station: Station) -> bool:
        losses = self._of(station)
        raises = sum(loss.cause == "raised" for loss in losses)
        paused_s = sum(loss.paused_s for loss in losses)
        return paused_s >= self._rules.pause_s or raises >= _MOST_RAISES

    def _go_on_without(self, station: Station, loss: Loss) -> None:
        if self._rules.then == "replace":
            self._close(loss, "replaced")
            self._live.hand_over({station.robot: self._rules.controller})
        else:
            self._close(loss, "ended")
            self._live.end()

    def _note(self, station: Station, cause: LossCause) -> Loss:
        live = self._live
        name = station.seat.holder.held_by
        self._losses.append(
            loss := Loss(robot=station.robot, tick=live.session.tick, held_by=name, cause=cause)
        )
        self._save(loss)
        return loss

    def _close(self, loss: Loss, outcome: LossOutcome) -> None:
        loss.outcome = outcome
        self._save(loss)

    def _save(self, loss: Loss) -> None:
        self._live.save()
        self._on_change(next(n for n, each in enumerate(self._losses, 1) if each is loss), loss)
