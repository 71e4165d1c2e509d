"""A staffed seat of one round: who is called to it, and who has taken it."""

import asyncio
import secrets
from dataclasses import dataclass, field

from teamcollab.protocol import Seat
from teamcollab.server.hosts.handle import SessionHandle
from teamcollab.server.study.staff.members import Member
from teamcollab.server.study.supervision import staff
from teamcollab.server.study.supervision.messages import StaffedSeat


@dataclass(eq=False)
class Post:
    robot: str
    wanted: Seat
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    handle: SessionHandle | None = None
    reported: StaffedSeat | None = None
    called: Member | None = None
    called_s: float = 0
    member: Member | None = None
    _order: asyncio.Future[None] | None = None

    @property
    def seat(self) -> StaffedSeat | None:
        """None while the host has yet to carry out a change, and its word is out of date."""
        return None if self._order and not self._order.done() else self.reported

    @property
    def is_staffed(self) -> bool:
        return self.reported is None or self.reported.is_staffed

    @property
    def is_held(self) -> bool:
        return self.seat is not None and self.seat.is_held

    @property
    def token(self) -> str | None:
        return self.seat.token if self.seat else None

    @property
    def holder(self) -> Seat:
        return self.wanted.model_copy(update={"held_by": self.member and self.member.name})

    def call(self, member: Member | None) -> None:
        if member is not self.called:
            self.called, self.called_s = member, 0

    def take(self, member: Member) -> None:
        self.member, self.called = member, None
        if self.handle:
            self._order = self.handle.tell(staff.take, self.robot, self.holder)

    def give_up(self, ends_token: bool = False) -> None:
        self.member = None
        if self.handle:
            self._order = self.handle.tell(staff.give_up, self.robot, ends_token)

    def follow_seat(self, members: list[Member]) -> None:
        """A holder may fail, or come back after an absence or a restart of the server."""
        if self.seat and self.seat.is_given_up:
            self.member = None
        elif self.member not in members:
            self.member = next(filter(self._was_held_by, members), None)

    def _was_held_by(self, member: Member) -> bool:
        if self.seat is None:
            return False
        if member.kind == "remote":
            return self.token in member.holding
        return member.suits(self.seat.holder)
