"""A staffed seat of one round: who is called to it, and who has taken it."""

import secrets
from dataclasses import dataclass, field

from teamcollab.protocol import Seat
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.study.staff.members import Member


@dataclass(eq=False)
class Post:
    robot: str
    wanted: Seat
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    live: LiveSession | None = None
    called: Member | None = None
    called_s: float = 0
    member: Member | None = None
    is_given_up: bool = False
    """Its last holder left or failed, and does not get it back just by reconnecting."""

    @property
    def is_staffed(self) -> bool:
        """Otherwise the policy or the experimenter has handed the seat to something else."""
        return self.live is None or self.live.seats[self.robot].holder.kind == self.wanted.kind

    @property
    def is_held(self) -> bool:
        if self.live is None or self.is_given_up:
            return False
        seat = self.live.seats[self.robot]
        return seat.ready and seat.connection is not None and not seat.connection.has_failed

    @property
    def is_new(self) -> bool:
        """Its holder has not been ready in it yet."""
        return self.live is None or not self.live.seats[self.robot].ready

    @property
    def token(self) -> str | None:
        return self.live.seats[self.robot].token if self.live else None

    @property
    def holder(self) -> Seat:
        return self.wanted.model_copy(update={"held_by": self.member and self.member.name})

    def call(self, member: Member | None) -> None:
        if member is not self.called:
            self.called, self.called_s = member, 0

    def take(self, member: Member) -> None:
        """The seat's token changes, so that whoever had it before cannot come back."""
        self.member, self.called, self.is_given_up = member, None, False
        if self.live:
            self.live.hand_over({self.robot: self.holder}, is_newcomer=True)

    def give_up(self) -> None:
        self.member, self.is_given_up = None, True

    def revoke(self) -> None:
        """The seat's token ends too, or its holder could play on without the link."""
        self.give_up()
        if (live := self.live) and not live.session.finished:
            live.hand_over({self.robot: live.seats[self.robot].holder}, is_newcomer=True)

    def was_held_by(self, member: Member) -> bool:
        """For someone who has come back, after an absence or a restart of the server."""
        if self.live is None or self.is_given_up:
            return False
        if member.kind == "remote":
            return self.token in member.holding
        return member.suits(self.live.seats[self.robot].holder)
