"""The HTTP API. Handlers are async, so that in one process they never run beside a tick."""

import asyncio
from functools import partial
from importlib.metadata import version
from typing import Annotated, Any
from urllib.parse import urlsplit

from fastapi import APIRouter, Body, Depends, HTTPException, Query, Request
from fastapi.responses import PlainTextResponse, Response, StreamingResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from prometheus_client import CONTENT_TYPE_LATEST

from teamcollab import cnl
from teamcollab.client.urls import is_loopback
from teamcollab.protocol import PROTOCOL_VERSION, Seat
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.http import feed, gauges
from teamcollab.server.http.controllers import describe_cast, describe_controllers
from teamcollab.server.http.scenarios import describe_scenarios
from teamcollab.server.lifecycle import NotFound
from teamcollab.server.payloads.http import (
    Announcement,
    Cast,
    Catalogue,
    Controllers,
    Fill,
    Health,
    NewSession,
    Problem,
    Scenarios,
    ServerInfo,
    SessionInfo,
    Sessions,
)
from teamcollab.server.sessions import controls
from teamcollab.server.sessions.seat import is_same_token

PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem} for status in (400, 401, 404, 409, 413, 422, 503)
}


async def _coordinator(request: Request) -> Coordinator:
    coordinator: Coordinator = request.app.state.coordinator
    return coordinator


async def require_admin(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> None:
    if not (bearer and is_same_token(bearer.credentials, request.app.state.admin_token)):
        detail = "send the admin token as 'Authorization: Bearer TOKEN'"
        raise HTTPException(401, detail, headers={"WWW-Authenticate": "Bearer"})


TheCoordinator = Annotated[Coordinator, Depends(_coordinator)]
public = APIRouter()
admin = APIRouter(prefix="/api", dependencies=[Depends(require_admin)], responses=PROBLEMS)


@public.get("/healthz")
async def health() -> Health:
    return Health()


@public.get(
    "/metrics",
    dependencies=[Depends(require_admin)],
    response_class=PlainTextResponse,
    responses={401: {"content": {"application/json": {}}}},
)
async def prometheus(coordinator: TheCoordinator) -> Response:
    """For Prometheus to scrape."""
    return Response(await gauges.exposition(coordinator), media_type=CONTENT_TYPE_LATEST)


@public.get("/api/language")
async def language() -> Catalogue:
    return Catalogue(templates=cnl.catalogue())


@admin.get("/server")
async def server(coordinator: TheCoordinator) -> ServerInfo:
    return ServerInfo(
        version=version("teamcollab"),
        protocol=PROTOCOL_VERSION,
        base_url=coordinator.base_url,
        local_only=is_loopback(urlsplit(coordinator.base_url).hostname),
    )


@admin.get("/scenarios")
async def scenarios(coordinator: TheCoordinator) -> Scenarios:
    return await asyncio.to_thread(describe_scenarios, coordinator.scenarios, coordinator.registry)


@admin.get("/controllers")
async def controllers(coordinator: TheCoordinator) -> Controllers:
    return await asyncio.to_thread(describe_controllers, coordinator.registry)


@admin.post("/sessions")
async def create_session(coordinator: TheCoordinator, request: NewSession) -> SessionInfo:
    return await coordinator.create(request)


@admin.get("/sessions")
async def list_sessions(
    coordinator: TheCoordinator,
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
    offset: Annotated[int, Query(ge=0)] = 0,
    q: Annotated[str, Query(max_length=200, description="Words to search for.")] = "",
) -> Sessions:
    return await coordinator.listing(limit, offset, q)


@admin.get("/sessions/{id}")
async def session(coordinator: TheCoordinator, id: str) -> SessionInfo:
    return await coordinator.info(id)


@admin.get("/sessions/{id}/cast")
async def cast(coordinator: TheCoordinator, id: str) -> Cast:
    """Which controllers could take a seat in it."""
    scenario = await (await coordinator.unfinished(id)).call(controls.scenario)
    return await asyncio.to_thread(describe_cast, scenario, coordinator.registry)


@admin.get("/sessions/{id}/recording", response_class=StreamingResponse)
async def recording(coordinator: TheCoordinator, id: str) -> StreamingResponse:
    """The recording so far."""
    response = await _recording(coordinator, id, 0, follow=False)
    response.headers["Content-Disposition"] = f'attachment; filename="{id}.jsonl"'
    return response


@admin.get("/sessions/{id}/feed", response_class=StreamingResponse)
async def spectate(
    coordinator: TheCoordinator, id: str, offset: Annotated[int, Query(ge=0, le=2**40)] = 0
) -> StreamingResponse:
    """The recording from byte `offset`, and each new line until the session ends."""
    return await _recording(coordinator, id, offset, follow=True)


async def _recording(
    coordinator: Coordinator, id: str, offset: int, follow: bool
) -> StreamingResponse:
    path = coordinator.data.recording((await coordinator.info(id)).id)
    if not path.is_file():
        raise NotFound("the recording is no longer in the data folder")
    return feed.response(path, offset, lambda: follow and coordinator.sessions.is_going_on(id))


@admin.post("/sessions/{id}/announce")
async def announce(coordinator: TheCoordinator, id: str, announcement: Announcement) -> SessionInfo:
    return await coordinator.control(id, partial(controls.announce, text=announcement.text))


@admin.post("/sessions/{id}/pause")
async def pause(coordinator: TheCoordinator, id: str) -> SessionInfo:
    return await coordinator.control(id, controls.pause)


@admin.post("/sessions/{id}/resume")
async def resume(coordinator: TheCoordinator, id: str) -> SessionInfo:
    return await coordinator.control(id, controls.resume)


@admin.post("/sessions/{id}/end")
async def end(coordinator: TheCoordinator, id: str) -> SessionInfo:
    return await coordinator.control(id, partial(controls.end, broke_up=False))


@admin.post("/sessions/{id}/fill")
async def fill(coordinator: TheCoordinator, id: str, request: Fill) -> SessionInfo:
    return await coordinator.control(id, partial(controls.fill, request=request))


@admin.put("/sessions/{id}/seats/{robot}")
async def hand_over(
    coordinator: TheCoordinator,
    id: str,
    robot: str,
    seat: Annotated[Seat, Body()],
    new_link: bool = False,
) -> SessionInfo:
    return await coordinator.control(
        id, partial(controls.hand_over, robot=robot, seat=seat, new_link=new_link)
    )
