"""A study as the console shows it. Only `detail` looks at everyone who has taken part."""

from collections import Counter

from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.payloads import study_console as console
from teamcollab.server.study.console.listing import group_row, participant_row
from teamcollab.server.study.console.troubles import examine_rounds, latest_troubles
from teamcollab.server.study.run import StudyRun
from teamcollab.server.study.staff.views import staff_detail
from teamcollab.server.study.state.roster import Roster
from teamcollab.server.study.state.tally import PersonState
from teamcollab.studies.assignment import design_of
from teamcollab.studies.definition import OUTCOMES, Outcome
from teamcollab.studies.layers import crossed
from teamcollab.studies.path import END, StudyPath
from teamcollab.studies.summary import link_path


async def summary(run: StudyRun, coordinator: Coordinator) -> console.StudySummary:
    await examine_rounds(run.roster, coordinator)
    return _summary(run.roster, coordinator.base_url)


def _summary(roster: Roster, base_url: str) -> console.StudySummary:
    return console.StudySummary(
        name=roster.study.name,
        title=roster.study.title,
        link=base_url + link_path(roster.plan),
        open=roster.standing.is_open,
        full=roster.is_full,
        consented=len(roster.people),
        active=len(roster.active),
        completed=_outcomes(roster)["completed"],
        troubled_rounds=len(roster.tally.troubled_rounds),
    )


async def brief(run: StudyRun, coordinator: Coordinator) -> console.StudyBrief:
    roster = run.roster
    await examine_rounds(roster, coordinator)
    troubles = await latest_troubles(roster, coordinator)
    outcomes = _outcomes(roster)
    lacking = run.teams.staffing.lacking(place.cell) if (place := roster.next_place()) else []
    return console.StudyBrief(
        **dict(_summary(roster, coordinator.base_url)),
        design=design_of(roster.study),
        forms_groups=roster.study.lobby.groups,
        hold_start=roster.standing.holds_start,
        rounds=roster.design.length,
        conditions=list(crossed(roster.study)),
        fault=run.fault,
        troubles=troubles,
        funnel=_funnel(roster),
        outcomes=[
            console.OutcomeRow(outcome=each, count=outcomes[each], code=roster.code(each))
            for each in OUTCOMES
        ],
        cells=[_cell(roster, cell) for cell in roster.design.cells],
        ready=[
            console.Waiting(id=person.id, recruitment_id=person.recruitment_id)
            for person in roster.at("lobby")
            if person.is_ready
        ],
        staff=staff_detail(run.desk, coordinator.base_url, lacking),
    )


async def detail(run: StudyRun, coordinator: Coordinator) -> console.StudyDetail:
    roster = run.roster
    return console.StudyDetail(
        **dict(await brief(run, coordinator)),
        participants=[participant_row(roster, person) for person in roster.people.values()],
        groups=[group_row(group) for group in roster.groups.values()],
    )


def _outcomes(roster: Roster) -> Counter[Outcome | None]:
    outcomes = Counter[Outcome | None]()
    for state, people in roster.tally.people.counts.items():
        outcomes[state.outcome] += people
    return outcomes


def _funnel(roster: Roster) -> list[console.FunnelRow]:
    here, last, reached = Counter[str](), Counter[str](), Counter[str]()
    for state, people in roster.tally.people.counts.items():
        path = roster.path_in(state.cell)
        key = _last_step(path, state)
        here[key] += 0 if state.outcome else people
        last[key] += people
        for stop in path.stops[: path.index(key) + 1]:
            reached[stop.key] += people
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


def _last_step(path: StudyPath, state: PersonState) -> str:
    """Someone who withdrew after completing has ended on the step before the end."""
    if state.outcome == "completed":
        return END
    return path.stops[-2].key if state.step == END else state.step


def _cell(roster: Roster, cell: str) -> console.CellRow:
    counts = {state: n for state, n in roster.tally.groups.counts.items() if state.cell == cell}
    kept = {state: n for state, n in counts.items() if not state.is_excluded}
    return console.CellRow(
        cell=cell,
        people=roster.design.people(cell),
        cap=roster.design.cap,
        groups=sum(kept.values()),
        finished=sum(n for state, n in kept.items() if state.status == "finished"),
        broke_up=sum(n for state, n in kept.items() if state.status == "broke_up"),
        excluded=sum(counts.values()) - sum(kept.values()),
        participants=sum(n * state.members for state, n in kept.items()),
    )
