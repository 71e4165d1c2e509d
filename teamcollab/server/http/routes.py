"""The HTTP API. Handlers are async, so they run between ticks and never beside one."""

import asyncio
import contextlib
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
from teamcollab.server.http import feed, gauges
from teamcollab.server.http.controllers import describe_cast, describe_controllers
from teamcollab.server.http.scenarios import describe_scenarios
from teamcollab.server.lifecycle import Conflict, NotFound, Unavailable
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
from teamcollab.server.sessions import reseating
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.seat import is_same_token

PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem} for status in (400, 401, 404, 409, 413, 422, 503)
}


async def _hub(request: Request) -> Hub:
    hub: Hub = request.app.state.hub
    return hub


async def require_admin(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> None:
    if not (bearer and is_same_token(bearer.credentials, request.app.state.admin_token)):
        detail = "send the admin token as 'Authorization: Bearer TOKEN'"
        raise HTTPException(401, detail, headers={"WWW-Authenticate": "Bearer"})


TheHub = Annotated[Hub, Depends(_hub)]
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
async def prometheus(hub: TheHub) -> Response:
    """For Prometheus to scrape."""
    return Response(gauges.exposition(hub), media_type=CONTENT_TYPE_LATEST)


@public.get("/api/language")
async def language() -> Catalogue:
    return Catalogue(templates=cnl.catalogue())


@admin.get("/server")
async def server(hub: TheHub) -> ServerInfo:
    return ServerInfo(
        version=version("teamcollab"),
        protocol=PROTOCOL_VERSION,
        base_url=hub.base_url,
        local_only=is_loopback(urlsplit(hub.base_url).hostname),
    )


@admin.get("/scenarios")
async def scenarios(hub: TheHub) -> Scenarios:
    return await asyncio.to_thread(describe_scenarios, hub.scenarios, hub.registry)


@admin.get("/controllers")
async def controllers(hub: TheHub) -> Controllers:
    return await asyncio.to_thread(describe_controllers, hub.registry)


@admin.post("/sessions")
async def create_session(hub: TheHub, request: NewSession) -> SessionInfo:
    return await hub.create(request)


@admin.get("/sessions")
async def list_sessions(
    hub: TheHub,
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
    offset: Annotated[int, Query(ge=0)] = 0,
    q: Annotated[str, Query(max_length=200, description="Words to search for.")] = "",
) -> Sessions:
    return await hub.listing(limit, offset, q)


@admin.get("/sessions/{id}")
async def session(hub: TheHub, id: str) -> SessionInfo:
    return hub.info(id)


@admin.get("/sessions/{id}/cast")
async def cast(hub: TheHub, id: str) -> Cast:
    """Which controllers could take a seat in it."""
    return await asyncio.to_thread(describe_cast, hub.unfinished(id).session.public, hub.registry)


@admin.get("/sessions/{id}/recording", response_class=StreamingResponse)
async def recording(hub: TheHub, id: str) -> StreamingResponse:
    """The recording so far."""
    response = _recording(hub, id, 0, follow=False)
    response.headers["Content-Disposition"] = f'attachment; filename="{id}.jsonl"'
    return response


@admin.get("/sessions/{id}/feed", response_class=StreamingResponse)
async def spectate(
    hub: TheHub, id: str, offset: Annotated[int, Query(ge=0, le=2**40)] = 0
) -> StreamingResponse:
    """The recording from byte `offset`, and each new line until the session ends."""
    if not await hub.admits(id):
        raise Unavailable("the server is restarting; try again")
    return _recording(hub, id, offset, follow=True)


def _recording(hub: Hub, id: str, offset: int, follow: bool) -> StreamingResponse:
    path = hub.data.recording(hub.info(id).id)
    if not path.is_file():
        raise NotFound("the recording is no longer in the data folder")
    return feed.response(path, offset, lambda: follow and id in hub.live)


@admin.post("/sessions/{id}/announce")
async def announce(hub: TheHub, id: str, announcement: Announcement) -> SessionInfo:
    hub.unfinished(id).announce(announcement.text)
    return hub.info(id)


@admin.post("/sessions/{id}/pause")
async def pause(hub: TheHub, id: str) -> SessionInfo:
    hub.unfinished(id).pause()
    return hub.info(id)


@admin.post("/sessions/{id}/resume")
async def resume(hub: TheHub, id: str) -> SessionInfo:
    hub.unfinished(id).resume()
    return hub.info(id)


@admin.post("/sessions/{id}/end")
async def end(hub: TheHub, id: str) -> SessionInfo:
    (live := hub.unfinished(id)).end()
    if not live.status.is_over:
        raise Conflict("the end cannot be recorded yet; make room on the disk, and it will be")
    return hub.info(id)


@admin.post("/sessions/{id}/fill")
async def fill(hub: TheHub, id: str, request: Fill) -> SessionInfo:
    reseating.fill(hub.unfinished(id), hub.registry, request)
    return hub.info(id)


@admin.put("/sessions/{id}/seats/{robot}")
async def hand_over(
    hub: TheHub, id: str, robot: str, seat: Annotated[Seat, Body()], new_link: bool = False
) -> SessionInfo:
    reseating.hand_over(live := hub.unfinished(id), hub.registry, robot, seat, new_link)
    with contextlib.suppress(OSError):  # So that a crash cannot take back a link once it is given.
        await hub.archive.keep_now(live.stored())
    return hub.info(id)
