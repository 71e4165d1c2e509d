"""The experimenter's routes for studies. A change is answered once it is in the database."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import StreamingResponse
from sqlalchemy import update

from teamcollab.protocol.user_input.settings import quote
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.http.routes import PROBLEMS, TheCoordinator, require_admin
from teamcollab.server.lifecycle import Conflict, NotFound, Unavailable
from teamcollab.server.payloads.staff import StaffKind
from teamcollab.server.payloads.study_console import (
    Exclusion,
    GroupList,
    NewGroup,
    NewPreview,
    ParticipantList,
    Preview,
    StudyBrief,
    StudyChange,
    StudyDetail,
    StudyList,
)
from teamcollab.server.prefix import prefix_of
from teamcollab.server.study.console import listing, overview, reports
from teamcollab.server.study.console.exporting import reported, zipped
from teamcollab.server.study.console.troubles import examine_rounds
from teamcollab.server.study.limits import MAX_ID_CHARACTERS
from teamcollab.server.study.run import StudyRun
from teamcollab.server.study.service import StudyService
from teamcollab.server.study.state.people import Group, Person
from teamcollab.studies import tables
from teamcollab.studies.ids import spelling

Study = StudyDetail | StudyBrief


def _service(request: Request) -> StudyService:
    service: StudyService = request.app.state.studies
    return service


async def _run(request: Request, name: str) -> StudyRun:
    return _service(request).run(name)


TheRun = Annotated[StudyRun, Depends(_run)]
router = APIRouter(prefix="/api/studies", dependencies=[Depends(require_admin)], responses=PROBLEMS)


def _person(run: StudyRun, id: str) -> Person:
    """By the id in the data, or the recruitment id."""
    if person := run.roster.people.get(spelling(id).upper()) or run.roster.identities.with_id(id):
        return person
    raise NotFound(f"there is no participant {quote(id)}")


def _group(run: StudyRun, id: str) -> Group:
    if group := run.roster.groups.get(spelling(id)):
        return group
    raise NotFound(f"there is no group {quote(id)}")


class _Showing:
    """Answers with the study as it now is."""

    def __init__(self, run: StudyRun, coordinator: Coordinator, is_brief: bool) -> None:
        self._run = run
        self._coordinator = coordinator
        self._view = overview.brief if is_brief else overview.detail

    async def now(self) -> Study:
        return await self._view(self._run, self._coordinator)

    async def once_stored(self) -> Study:
        if not await self._run.stored():
            cause = self._run.fault or "the server is stopping"
            raise Unavailable(f"{cause}; the change is not saved yet")
        return await self.now()


async def _showing(
    run: TheRun,
    coordinator: TheCoordinator,
    brief: Annotated[bool, Query(description="Leave out `participants` and `groups`.")] = False,
) -> _Showing:
    return _Showing(run, coordinator, brief)


async def _page(
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
    offset: Annotated[int, Query(ge=0, le=2**40)] = 0,
    under_way: Annotated[bool, Query(description="Leave out those that have ended.")] = False,
) -> listing.Page:
    return listing.Page(offset, limit, under_way)


Show = Annotated[_Showing, Depends(_showing)]
ThePage = Annotated[listing.Page, Depends(_page)]


@router.get("")
async def list_studies(request: Request, coordinator: TheCoordinator) -> StudyList:
    runs = _service(request).runs.values()
    return StudyList(studies=[await overview.summary(run, coordinator) for run in runs])


@router.get("/{name}")
async def study(show: Show) -> Study:
    return await show.now()


@router.get("/{name}/participants")
async def list_participants(
    run: TheRun,
    coordinator: TheCoordinator,
    page: ThePage,
    q: Annotated[str, Query(max_length=MAX_ID_CHARACTERS, description="Part of either id.")] = "",
) -> ParticipantList:
    """The latest to consent come first."""
    await examine_rounds(run.roster, coordinator)
    return listing.participants(run.roster, page, q)


@router.get("/{name}/groups")
async def list_groups(run: TheRun, coordinator: TheCoordinator, page: ThePage) -> GroupList:
    """The latest to form come first."""
    await examine_rounds(run.roster, coordinator)
    return listing.groups(run.roster, page)


@router.patch("/{name}")
async def change_study(run: TheRun, show: Show, change: StudyChange) -> Study:
    standing = run.roster.standing
    if change.open is not None:
        standing.is_open = change.open
    if change.hold_start is not None:
        standing.holds_start = change.hold_start
    statement = update(tables.studies).where(tables.studies.c.name == run.roster.study.name)
    values = statement.values(is_open=standing.is_open, holds_start=standing.holds_start)
    run.roster.writes.do(lambda connection: connection.execute(values))
    return await show.once_stored()


@router.post("/{name}/staff/{kind}/link")
async def replace_staff_link(run: TheRun, show: Show, kind: StaffKind) -> Study:
    """Make a new link for the wizards or the fleets. The old one stops working at once."""
    if kind not in run.roster.plan.staff_kinds:
        raise NotFound(f"the study has no {kind} seat")
    run.desk.replace_link(kind)
    return await show.once_stored()


@router.post("/{name}/groups")
async def form_group(run: TheRun, show: Show, group: NewGroup) -> Study:
    run.lobby.form([_person(run, id) for id in group.participants], group.cell)
    return await show.once_stored()


@router.post("/{name}/groups/{id}/hold")
async def hold_group(run: TheRun, show: Show, id: str) -> Study:
    """Keep its next round from starting."""
    if (group := _group(run, id)).is_over:
        raise Conflict("the group has no rounds left")
    run.teams.hold(group, True)
    return await show.once_stored()


@router.post("/{name}/groups/{id}/start")
async def start_group(run: TheRun, show: Show, id: str) -> Study:
    if (group := _group(run, id)).status == "broke_up":
        raise Conflict(f"the group {'is excluded' if group.excluded else 'has broken up'}")
    run.teams.hold(group, False)
    return await show.once_stored()


@router.post("/{name}/groups/{id}/exclude")
async def exclude_group(
    run: TheRun, show: Show, id: str, exclusion: Exclusion | None = None
) -> Study:
    run.exclude_group(_group(run, id), (exclusion or Exclusion()).reason)
    return await show.once_stored()


@router.post("/{name}/participants/{id}/exclude")
async def exclude_participant(
    run: TheRun, show: Show, id: str, exclusion: Exclusion | None = None
) -> Study:
    run.exclude(_person(run, id), (exclusion or Exclusion()).reason)
    return await show.once_stored()


@router.post("/{name}/participants/{id}/withdraw")
async def withdraw_participant(run: TheRun, show: Show, id: str) -> Study:
    run.withdraw(_person(run, id))
    return await show.once_stored()


@router.post("/{name}/preview")
async def preview(request: Request, run: TheRun, wanted: NewPreview | None = None) -> Preview:
    return Preview(url=await _service(request).preview(run, wanted.condition if wanted else None))


@router.post("/{name}/report")
async def report(request: Request, run: TheRun, coordinator: TheCoordinator) -> Preview:
    """Make a page of the study so far. Its address needs no token, and lasts for an hour."""
    url = run.roster.writes.database.engine.url
    path = reports.shelve(await reported(url, run.roster.study.name, coordinator.data))
    return Preview(url=prefix_of(request.scope) + path)


@router.get("/{name}/export", response_class=StreamingResponse)
async def export(
    run: TheRun, coordinator: TheCoordinator, identities: bool = False
) -> StreamingResponse:
    """The study's tables and their codebook, as a zip file."""
    url = run.roster.writes.database.engine.url
    return await zipped(url, run.roster.study.name, coordinator.data, identities=identities)
