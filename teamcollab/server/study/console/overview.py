"""A study as the console shows it."""

from collections import Counter

from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.payloads import study_console as console
from teamcollab.server.study.console.troubles import round_troubles
from teamcollab.server.study.run import StudyRun
from teamcollab.server.study.staff.views import staff_detail
from teamcollab.server.study.state.people import Group, Person
from teamcollab.server.study.state.roster import Roster
from teamcollab.studies.assignment import design_of
from teamcollab.studies.definition import OUTCOMES
from teamcollab.studies.layers import crossed
from teamcollab.studies.path import END
from teamcollab.studies.summary import link_path

_SHOWN_TROUBLES = 3


async def summary(run: StudyRun, coordinator: Coordinator) -> console.StudySummary:
    return _summary(run, coordinator.base_url, len(await round_troubles(run, coordinator)))


def _summary(run: StudyRun, base_url: str, troubled_rounds: int) -> console.StudySummary:
    roster = run.roster
    return console.StudySummary(
        name=roster.study.name,
        title=roster.study.title,
        link=base_url + link_path(roster.plan),
        open=roster.standing.is_open,
        full=roster.next_place() is None,
        consented=len(roster.people),
        active=len(roster.active),
        completed=sum(person.outcome == "completed" for person in roster.people.values()),
        troubled_rounds=troubled_rounds,
    )


async def detail(run: StudyRun, coordinator: Coordinator) -> console.StudyDetail:
    roster, troubles = run.roster, await round_troubles(run, coordinator)
    troubled = {each.session for each in troubles}
    outcomes = Counter(person.outcome for person in roster.people.values())
    lacking = run.teams.staffing.lacking(place.cell) if (place := roster.next_place()) else []
    return console.StudyDetail(
        **dict(_summary(run, coordinator.base_url, len(troubles))),
        design=design_of(roster.study),
        forms_groups=roster.study.lobby.groups,
        hold_start=roster.standing.holds_start,
        rounds=roster.design.length,
        conditions=list(crossed(roster.study)),
        fault=run.fault,
        troubles=troubles[:_SHOWN_TROUBLES],
        funnel=_funnel(roster),
        outcomes=[
            console.OutcomeRow(outcome=each, count=outcomes[each], code=roster.code(each))
            for each in OUTCOMES
        ],
        cells=[_cell(roster, cell) for cell in roster.design.cells],
        participants=[_participant(roster, person) for person in roster.people.values()],
        groups=[_group(group, troubled) for group in roster.groups.values()],
        staff=staff_detail(run.desk, coordinator.base_url, lacking),
    )


def _funnel(roster: Roster) -> list[console.FunnelRow]:
    here = Counter(person.step for person in roster.active.values())
    places = Counter((roster.path_of(p), _last_step(roster, p)) for p in roster.people.values())
    last, reached = Counter[str](), Counter[str]()
    for (path, key), people in places.items():
        last[key] += people
        reached.update({stop.key: people for stop in path.stops[: path.index(key) + 1]})
    return [
        console.FunnelRow(
            step=stop.key,
            title=stop.title,
            reached=reached[stop.key],
            here=here[stop.key],
            ended=0 if stop.key == END else last[stop.key] - here[stop.key],
        )
        for stop in roster.all_steps.stops
    ]


def _last_step(roster: Roster, person: Person) -> str:
    """Someone who withdrew after completing has ended on the step before the end."""
    if person.outcome == "completed":
        return END
    return roster.path_of(person).stops[-2].key if person.step == END else person.step


def _cell(roster: Roster, cell: str) -> console.CellRow:
    groups = [group for group in roster.groups.values() if group.cell == cell]
    kept = [group for group in groups if group.excluded is None]
    return console.CellRow(
        cell=cell,
        people=roster.design.people(cell),
        cap=roster.design.cap,
        groups=len(kept),
        finished=sum(group.status == "finished" for group in kept),
        broke_up=sum(group.status == "broke_up" for group in kept),
        excluded=len(groups) - len(kept),
        participants=sum(len(group.members) for group in kept),
    )


def _participant(roster: Roster, person: Person) -> console.ParticipantRow:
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


def _group(group: Group, troubled: set[str]) -> console.GroupRow:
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
        troubled=[record.id for record in group.rounds.values() if record.id in troubled],
    )
