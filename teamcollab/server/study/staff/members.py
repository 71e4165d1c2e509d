"""One wizard, or one fleet."""

from collections.abc import Callable
from dataclasses import dataclass, field

from teamcollab.protocol import Json, Seat
from teamcollab.server.payloads.staff import StaffKind
from teamcollab.server.study.state.people import Group

# A wizard may be reloading. A fleet that has gone is as good as any other of its name.
_KEPT_S = {"wizard": 20, "remote": 0}
_RETRY_AFTER_FAULT_S = 30


@dataclass(eq=False)
class Member:
    kind: StaffKind
    name: str
    client: str | None = None
    controller: str | None = None
    seats: int = 1
    holding: set[str] = field(default_factory=set)
    send: Callable[[Json], None] | None = None
    """While they are connected."""
    turn_away: Callable[[], None] | None = None
    """Ends their connection, and tells them that their link is void."""
    last_group: Group | None = None
    earlier_clients: list[str] = field(default_factory=list)
    is_resting: bool = False
    has_missed: bool = False
    fault: str | None = None
    barred_s: float = 0
    away_s: float = 0
    unneeded_s: float = 0
    """Since they last had a group. Whoever has waited longest gets the next."""

    @property
    def is_available(self) -> bool:
        """For a group that they do not have yet."""
        return self.send is not None and not (self.is_resting or self.barred_s)

    @property
    def has_gone(self) -> bool:
        return self.send is None and self.away_s >= _KEPT_S[self.kind]

    def suits(self, seat: Seat) -> bool:
        names = [name.casefold() for name in (self.name, self.controller) if name]
        return seat.kind == self.kind and (seat.held_by or self.name).casefold() in names

    def bar(self, fault: str) -> None:
        self.fault, self.barred_s = fault, _RETRY_AFTER_FAULT_S

    def pass_time(self, elapsed_s: float) -> None:
        self.away_s = 0 if self.send else self.away_s + elapsed_s
        self.barred_s = max(self.barred_s - elapsed_s, 0)
        self.unneeded_s += elapsed_s


def described(seat: Seat) -> str:
    """Whom a seat needs, for the researcher."""
    noun = "wizard" if seat.kind == "wizard" else "fleet"
    return f"the {noun} {seat.held_by}" if seat.held_by else f"a {noun}"
