"""Getting each group the staff that its rounds need, and bounding and paying its wait for them."""

from collections import Counter
from collections.abc import Callable
from math import floor

from teamcollab.protocol import Seat
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.hosts.handle import SessionHandle
from teamcollab.server.study.staff.crews import Crew
from teamcollab.server.study.staff.desk import Booking, Desk, Seats
from teamcollab.server.study.staff.members import described
from teamcollab.server.study.state.people import Group
from teamcollab.server.study.state.roster import Roster
from teamcollab.server.study.supervision.losses import Loss, loss_row
from teamcollab.server.study.supervision.staff import watch_staff
from teamcollab.studies import tables
from teamcollab.studies.path import round_key


class Staffing:
    """`on_unstaffed` is given a group that has waited too long, and the reason."""

    def __init__(
        self,
        roster: Roster,
        coordinator: Coordinator,
        desk: Desk,
        is_preview: bool,
        on_unstaffed: Callable[[Group, str], None],
    ) -> None:
        self._roster = roster
        self._coordinator = coordinator
        self._desk = desk
        self._is_preview = is_preview
        self._on_unstaffed = on_unstaffed
        self._is_needed = bool(roster.plan.staff_kinds)

    def lacking(self, cell: str) -> list[Seat]:
        """The seats that keep a new group of this cell from forming."""
        return [] if self._is_preview else self._desk.lacking(self._rounds(cell, 1))

    def book(self, group: Group) -> None:
        if not self._is_needed:
            return
        booking = self._booking(group)
        first = group.round + (booking.crew is not None)
        is_expected = self._is_attended(group) and not (group.held and not group.rounds)
        is_expected &= not (booking.crew and booking.crew.status.has_freed_staff)
        self._desk.book(booking, self._rounds(group.cell, first) if is_expected else ())

    def holders(self, group: Group) -> dict[str, Seat] | None:
        """Calls the staff of a group that has gathered. None until they have all answered."""
        planned = self._roster.next_round(group)
        if not (wanted := planned.setup.staffed_seats):
            return {}
        booking = self._booking(group)
        if booking.crew is None:
            booking.crew = Crew(planned, self._roster.stirred.set)
            self.book(group)
        crew = booking.crew
        if self._is_preview and not all(post.member or post.called for post in crew.posts):
            booking.crew = None
            return dict.fromkeys(wanted, planned.setup.staff.controller)
        crew.is_opening = crew.is_taken
        return crew.holders if crew.is_opening else None

    async def until_seated(self, group: Group, handle: SessionHandle, holders: Seats) -> None:
        """Returns once the staff are ready in their seats, as an AI would be, or the group ends."""
        if (booking := self._desk.bookings.get(group)) and (crew := booking.crew):
            crew.join(handle, self._coordinator.sessions)
            handle.tell(watch_staff, crew.planned.setup.staffed_seats)
            for post in crew.posts:
                if post.member and post.member.name != holders[post.robot].held_by:
                    post.take(post.member)  # It changed hands as the session was being made.
            await crew.wait_is_over.wait()

    def watch(self, group: Group, handle: SessionHandle) -> None:
        """From when the group is shown its round, or that round has been recovered."""
        planned = self._roster.next_round(group)
        if not planned.setup.staffed_seats:
            return
        booking = self._booking(group)
        if booking.crew is None:
            booking.crew = Crew(planned, self._roster.stirred.set)
            booking.crew.join(handle, self._coordinator.sessions)
        booking.crew.has_begun, group.unstaffed_s = True, 0

    def keep_losses(self, session_id: str, losses: list[Loss]) -> None:
        """As a round ends. A crash may have left the database a moment behind the session."""
        for number, loss in enumerate(losses, 1):
            self._roster.writes.put(tables.staff_losses, loss_row(session_id, number, loss))

    def dismiss(self, group: Group) -> None:
        """Its round is over."""
        if booking := self._desk.bookings.get(group):
            _dismiss(booking)

    def resume(self) -> None:
        """After a restart, each group's wizards are kept for it until they are back."""
        for group in sorted(self._unfinished(), key=lambda each: each.status != "playing"):
            record = group.rounds.get(max(group.rounds, default=0))
            stored = self._coordinator.archive.load(record.id) if record else None
            for seat in stored.info.seats if stored else ():
                if seat.kind == "wizard" and seat.held_by:
                    wizard = self._desk.wizard(seat.held_by)
                    self._booking(group).last.add(wizard.name)
                    if self._desk.room(wizard):
                        booking = self._booking(group)
                        self._desk.keep(booking, booking.seats | Counter([wizard]))

    def settle(self, elapsed_s: float) -> None:
        for group in list(self._desk.bookings):
            if group.is_over:
                _dismiss(self._desk.close(group))
        # Groups that are under way come first, and then those that have waited longest.
        for group in sorted(self._unfinished(), key=lambda each: not each.rounds):
            booking = self._booking(group)
            if (crew := booking.crew) and crew.has_begun:
                if crew.status.is_pausing:
                    self._pay(group, elapsed_s)
            elif crew:
                self._wait(booking, crew, elapsed_s)
            if not group.is_over:
                self.book(group)

    def _unfinished(self) -> list[Group]:
        return self._roster.unfinished_groups() if self._is_needed else []

    def _booking(self, group: Group) -> Booking:
        return self._desk.bookings.setdefault(group, Booking(group, self._is_preview))

    def _rounds(self, cell: str, first: int) -> list[Seats]:
        return [each.setup.staffed_seats for each in self._roster.design.rounds(cell)[first - 1 :]]

    def _is_attended(self, group: Group) -> bool:
        """Otherwise its staff would stand idle, while others wait in the lobby."""
        idle_s = self._roster.study.limits.team_s
        grace_s = self._roster.next_round(group).setup.dropouts.grace_s
        members = (member for member in group.members if member.outcome is None)
        return any(
            each.idle_s <= idle_s if each.tab else each.away_s <= grace_s for each in members
        )

    def _wait(self, booking: Booking, crew: Crew, elapsed_s: float) -> None:
        group = booking.group
        # If its host is lost, the round is opened anew, and neither staff nor group is blamed.
        if crew.handle and (crew.is_seated or crew.handle.is_over or crew.handle.is_recovering):
            crew.wait_is_over.set()
        elif not crew.is_opening and (group.held or not self._is_attended(group)):
            _dismiss(booking)
        elif crew.handle or not crew.is_taken:  # Otherwise it waits for the server, or a member.
            group.unstaffed_s += elapsed_s
            self._pay(group, elapsed_s)
            if group.unstaffed_s > crew.planned.setup.staff.wait_s:
                self._give_up(booking, crew)

    def _give_up(self, booking: Booking, crew: Crew) -> None:
        empty = [post for post in crew.posts if not post.is_held]
        for post in empty:
            if member := post.called or post.member:
                self._desk.pass_over(member, booking)
        booking.group.unstaffed_s = 0
        self._on_unstaffed(booking.group, f"waited too long for {described(empty[0].wanted)}")

    def _pay(self, group: Group, elapsed_s: float) -> None:
        for member in group.members:
            if member.tab and member.outcome is None and member.step == round_key(group.round):
                before = member.lobby_wait_s
                member.lobby_wait_s += elapsed_s
                if floor(member.lobby_wait_s) != floor(before):
                    self._roster.writes.save(member)


def _dismiss(booking: Booking) -> None:
    if booking.crew:
        booking.crew.wait_is_over.set()
    booking.crew = None
