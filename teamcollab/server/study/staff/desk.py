"""A study's staff on duty, and which groups they are kept for. Its previews share it."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from sqlalchemy import update

from teamcollab.protocol import Seat
from teamcollab.server.study.staff.crews import Crew
from teamcollab.server.study.staff.members import Member
from teamcollab.server.study.staff.posts import Post
from teamcollab.server.study.state.people import Group
from teamcollab.server.study.state.roster import Roster
from teamcollab.studies import tables
from teamcollab.studies.assignment import PlannedRound

Seats = Mapping[str, Seat]

_ANSWER_S = 60
_PAGES = {"wizard": "wizard", "remote": "fleet"}


@dataclass(eq=False)
class Booking:
    """The staff that one group has, in seats, and its present round's crew."""

    group: Group
    is_preview: bool
    seats: Counter[Member] = field(default_factory=Counter)
    crew: Crew | None = None
    last: set[str] = field(default_factory=set)
    """The names of those who played its latest round."""


class Desk:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.members: list[Member] = []
        self.bookings: dict[Group, Booking] = {}
        self._booked = Counter[Member]()
        """The seats of all bookings together."""

    def secret(self, kind: str) -> str:
        """One for wizards and one for fleets. Neither opens anything else."""
        salt = self.roster.standing.link_salts.get(kind, "")
        return self.roster.identities.keyed(f"staff {kind}{salt}")[:32]

    def replace_link(self, kind: str) -> None:
        """Whoever came by the old one is turned away, and loses any seat that they hold."""
        roster = self.roster
        roster.standing.link_salts = salts = roster.standing.link_salts | {
            kind: secrets.token_hex(8)
        }
        statement = update(tables.studies).where(tables.studies.c.name == roster.study.name)
        roster.writes.do(lambda connection: connection.execute(statement.values(link_salts=salts)))
        for _, _, post in self.posts():
            if post.wanted.kind == kind:
                post.give_up(ends_token=True)
        for member in [member for member in self.members if member.kind == kind]:
            self.members.remove(member)
            for booking in self.bookings.values():
                self.release(member, booking)
            if member.turn_away:
                member.turn_away()

    def links(self, base_url: str) -> dict[str, str]:
        """By kind of seat."""
        start = f"{base_url}/study/{self.roster.study.name}"
        kinds = [kind for kind in _PAGES if kind in self.roster.plan.staff_kinds]
        return {kind: f"{start}/{_PAGES[kind]}#token={self.secret(kind)}" for kind in kinds}

    def unmet(self, member: Member) -> list[Seat]:
        """The study's seats of their kind, if they can take none of them."""
        setups = self.roster.plan.conditions.values()
        seats = [s for each in setups for s in each.staffed_seats.values() if s.kind == member.kind]
        return [] if any(map(member.suits, seats)) else seats

    def wizard(self, name: str) -> Member:
        """They are added if they are not on duty."""
        seat = Seat(kind="wizard", held_by=name)
        if (member := next((each for each in self.members if each.suits(seat)), None)) is None:
            self.members.append(member := Member("wizard", name))
        return member

    def posts(self) -> Iterator[tuple[Booking, Crew, Post]]:
        for booking in self.bookings.values():
            if crew := booking.crew:
                yield from ((booking, crew, post) for post in crew.posts if post.is_staffed)

    def next_round_for(self, member: Member, group: Group) -> PlannedRound | None:
        """The first that has a seat for them, from the one that the group has reached."""
        rounds = self.roster.design.rounds(group.cell)[group.round - 1 :]
        theirs = (r for r in rounds if any(map(member.suits, r.setup.staffed_seats.values())))
        return next(theirs, None)

    def room(self, member: Member) -> int:
        return member.seats - self._booked[member]

    def keep(self, booking: Booking, seats: Counter[Member]) -> None:
        """In place of the seats that it had."""
        self._booked -= booking.seats
        self._booked += seats
        booking.seats = seats

    def close(self, group: Group) -> Booking:
        self.keep(booking := self.bookings.pop(group), Counter())
        return booking

    def lacking(self, rounds: Iterable[Seats]) -> list[Seat]:
        """The seats that a new group would find nobody for."""
        own, missing = Counter[Member](), []
        for seats in rounds:
            cast = self._cast(seats, own, Counter(), set())
            own |= Counter(cast.values())
            missing += [seat for robot, seat in seats.items() if robot not in cast]
        return missing

    def book(self, booking: Booking, rounds: Iterable[Seats]) -> None:
        """Call someone to each open seat of its crew, and keep staff for these further rounds."""
        own = booking.seats
        self.keep(booking, Counter())
        seats = Counter[Member]()
        if crew := booking.crew:
            seats.update(post.member for post in crew.posts if post.member and post.is_staffed)
            wanted = {post.robot: post.wanted for post in crew.posts if crew.needs_someone(post)}
            cast = self._cast(wanted, own, seats.copy(), booking.last)
            for post in crew.posts:
                post.call(cast.get(post.robot))
            seats.update(cast.values())
            booking.last = {p.member.name for p in crew.posts if p.member} or booking.last
        for later in rounds:
            seats |= Counter(self._cast(later, own | seats, Counter(), booking.last).values())
        self.keep(booking, seats)
        for member in seats:
            member.unneeded_s = 0
            member.last_group = None if booking.is_preview else booking.group

    def release(self, member: Member, booking: Booking) -> None:
        self._booked -= Counter({member: booking.seats.pop(member, 0)})
        for post in booking.crew.posts if booking.crew else ():
            if post.called is member:
                post.call(None)
            if post.member is member:
                post.give_up()

    def pass_over(self, member: Member, booking: Booking) -> None:
        """Whoever does not come when called must not keep further groups waiting."""
        if member.kind == "wizard":
            member.is_resting = member.has_missed = True
        else:
            member.bar("it did not take its seat in time")
        self.release(member, booking)

    def settle(self, elapsed_s: float) -> None:
        for member in self.members:
            member.pass_time(elapsed_s)
        self.members = [member for member in self.members if not member.has_gone]
        for booking, _, post in self.posts():
            post.follow_seat(self.members)
            if (called := post.called) and called.kind == "wizard":
                post.called_s += elapsed_s
                if post.called_s > _ANSWER_S and not self.lacking([{post.robot: post.wanted}]):
                    self.pass_over(called, booking)

    def _cast(
        self, seats: Seats, own: Counter[Member], used: Counter[Member], last: set[str]
    ) -> dict[str, Member]:
        """Someone for as many seats as can be had: first the group's `own`, then its `last`."""

        def spare(member: Member) -> int:
            return (self.room(member) if member.is_available else own[member]) - used[member]

        def rank(member: Member) -> tuple[object, ...]:
            is_own = own[member] > used[member]
            return is_own, member.name in last, spare(member), member.unneeded_s

        cast = {}
        for robot, seat in sorted(seats.items(), key=lambda each: each[1].held_by is None):
            if able := [each for each in self.members if each.suits(seat) and spare(each) > 0]:
                cast[robot] = max(able, key=rank)
                used[cast[robot]] += 1
        return cast
