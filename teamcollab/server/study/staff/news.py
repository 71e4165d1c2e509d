"""Telling a wizard what has become of their group, as a round's end takes its page away."""

from teamcollab.server.study.staff.desk import Desk
from teamcollab.server.study.staff.members import Member
from teamcollab.server.study.state.people import Group

_EARLY_ENDS = {"unstaffed": "it was without its wizard for too long", "error": "its task failed"}
_PARTINGS = {"withdrew": "has withdrawn", "abandoned": "has left the study"}


def news_for(desk: Desk, member: Member) -> str | None:
    if (group := member.last_group) is None:
        return None
    lines = [_last_round(group), f"Group {group.number} {_standing(desk, member, group)}."]
    return " ".join(filter(None, lines))


def _last_round(group: Group) -> str | None:
    record = group.rounds.get(max(group.rounds, default=0))
    if record and (cause := _EARLY_ENDS.get(record.ending or "")):
        return f"Round {record.round} ended early, as {cause}."
    return None


def _standing(desk: Desk, member: Member, group: Group) -> str:
    if group.is_over:
        for outcome, parting in _PARTINGS.items():
            if all(person.outcome == outcome for person in group.members):
                return parting
        if group.status == "finished":
            return "has played its last round"
        return "has been let go" if group.excluded else "has broken up"
    if (planned := desk.next_round_for(member, group)) is None:
        return "has no more rounds with you"
    if (booking := desk.bookings.get(group)) is None or not booking.seats[member]:
        return "is no longer kept for you, but may call you again"
    if planned.number > group.round:
        return f"plays round {group.round} without you"
    return "is not ready yet"
