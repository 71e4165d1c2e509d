"""What each wizard and fleet is shown, and what the console is shown of them all."""

from collections.abc import Sequence

from teamcollab.protocol import Json, Seat
from teamcollab.server.payloads import staff as payloads
from teamcollab.server.study.staff.desk import Booking, Desk
from teamcollab.server.study.staff.members import Member, described
from teamcollab.server.study.staff.news import news_for
from teamcollab.studies.assignment import PlannedRound


def show_staff(desk: Desk) -> None:
    for member in desk.members:
        if member.send:
            member.send(_view(desk, member))


def _view(desk: Desk, member: Member) -> Json:
    theirs = [each for each in desk.posts() if member in (each[2].member, each[2].called)]
    busy = {booking for booking, _, _ in theirs}
    return payloads.StaffView(
        title=desk.roster.study.title,
        name=member.name,
        resting=member.is_resting,
        missed=member.has_missed,
        in_lobby=sum(person.is_ready for person in desk.roster.at("lobby")),
        posts=[
            payloads.PostView(
                id=post.id,
                place=_place(desk, booking, crew.planned),
                robot=post.robot,
                taken=post.called is not member,
                token=None if post.called is member else post.token,
                relief=crew.has_begun and post.called is member,
                wizard=crew.planned.setup.wizard,
                options=post.wanted.options,
            )
            for booking, crew, post in theirs
        ],
        expected=[
            _place(desk, each, planned)
            for each in _bookings(desk, member)
            if each not in busy and (planned := desk.next_round_for(member, each.group))
        ],
        news=news_for(desk, member) if member.kind == "wizard" and not theirs else None,
    ).model_dump(mode="json")


def staff_detail(desk: Desk, base_url: str, lacking: Sequence[Seat]) -> payloads.StaffDetail | None:
    if not (links := desk.links(base_url)):
        return None
    return payloads.StaffDetail(
        wizard_link=links.get("wizard"),
        fleet_link=links.get("remote"),
        members=[_row(desk, member) for member in desk.members],
        vacancies=[
            payloads.VacancyRow(
                group=booking.group.number,
                round=booking.group.round,
                needs=described(post.wanted),
                called=someone.name if (someone := post.called or post.member) else None,
                lost=crew.has_begun,
            )
            for booking, crew, post in desk.posts()
            if not (post.is_held or booking.is_preview or crew.status.is_deserted)
        ],
        lobby_needs=list(dict.fromkeys(map(described, lacking))),
    )


def _bookings(desk: Desk, member: Member) -> list[Booking]:
    return [booking for booking in desk.bookings.values() if booking.seats[member]]


def _place(desk: Desk, booking: Booking, planned: PlannedRound) -> payloads.Place:
    return payloads.Place(
        group=booking.group.number,
        preview=booking.is_preview,
        round=planned.number,
        rounds=desk.roster.design.length,
        condition=planned.condition,
        phase=planned.phase,
        practice=planned.is_practice,
    )


def _row(desk: Desk, member: Member) -> payloads.StaffRow:
    groups = [
        "a preview" if each.is_preview else f"group {each.group.number}"
        for each in _bookings(desk, member)
    ]
    status: payloads.StaffStatus = "free" if desk.room(member) > 0 else "busy"
    if member.send is None:
        status = "away"
    elif member.barred_s:
        status = "failing"
    elif member.is_resting:
        status = "on a break after this" if groups else "on a break"
    return payloads.StaffRow(
        name=member.name,
        kind=member.kind,
        status=status,
        groups=groups,
        seats=member.seats,
        fault=member.fault,
    )
