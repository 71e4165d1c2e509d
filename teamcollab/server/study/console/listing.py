"""A study's participants and groups, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from teamcollab.server.payloads import study_console as console
from teamcollab.server.study.state.people import Group, Person
from teamcollab.server.study.state.roster import Roster
from teamcollab.server.study.state.search import matching

T = TypeVar("T")


@dataclass(frozen=True)
class Page:
    offset: int
    limit: int
    is_only_under_way: bool

    def of(self, oldest_first: Sequence[T]) -> Sequence[T]:
        """It counts from the newest."""
        end = max(len(oldest_first) - self.offset, 0)
        return oldest_first[max(end - self.limit, 0) : end][::-1]


def participants(roster: Roster, page: Page, sought: str) -> console.ParticipantList:
    if page.is_only_under_way:
        found: Sequence[Person] = matching(sought, roster.active.values())
    else:
        found = roster.identities.search.find(sought)
    shown = page.of(found)
    group_ids = dict.fromkeys(person.group_id for person in shown if person.group_id)
    return console.ParticipantList(
        total=len(found),
        participants=[participant_row(roster, person) for person in shown],
        groups=[_listed(roster.groups[id]) for id in group_ids],
    )


def groups(roster: Roster, page: Page) -> console.GroupList:
    found = roster.unfinished_groups() if page.is_only_under_way else roster.tally.all_groups
    return console.GroupList(total=len(found), groups=[_listed(group) for group in page.of(found)])


def participant_row(roster: Roster, person: Person) -> console.ParticipantRow:
    return console.ParticipantRow(
        id=person.id,
        recruitment_id=person.recruitment_id,
        return_code=roster.identities.return_code(person),
        step=person.step,
        connected=person.tab is not None,
        ready=person.is_ready,
        group=person.group_id,
        outcome=person.outcome,
        reason=person.reason,
        excluded=person.excluded,
        consented_at=person.consented_at,
    )


def group_row(group: Group) -> console.GroupRow:
    matters = group.excluded is None
    return console.GroupRow(
        id=group.id,
        number=group.number,
        cell=group.cell,
        status=group.status,
        round=group.round,
        held=group.held and not group.is_over,
        filled=group.filled,
        excluded=group.excluded,
        members=[member.id for member in group.members],
        sessions=[record.id for record in group.rounds.values()],
        troubled=[record.id for record in group.rounds.values() if record.has_trouble and matters],
    )


def _listed(group: Group) -> console.ListedGroup:
    people = [
        console.GroupMember(
            id=each.id,
            recruitment_id=each.recruitment_id,
            outcome=each.outcome,
            excluded=each.excluded,
        )
        for each in group.members
    ]
    return console.ListedGroup(**dict(group_row(group)), people=people)
