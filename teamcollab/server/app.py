"""The ASGI application: routes, pages and sockets put together."""

from collections.abc import Iterable, Sequence
from importlib.metadata import version
from typing import Protocol
from urllib.parse import urlsplit

import socketio
from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import explain
from teamcollab.server.cluster.relay import Relay
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.http import hosts, pages, routes
from teamcollab.server.http.bodies import ShallowBodies
from teamcollab.server.lifecycle import Conflict, NotFound, Unavailable
from teamcollab.server.limits import MAX_BODY_BYTES
from teamcollab.server.logs import AccessLog
from teamcollab.server.metrics import CountBytes
from teamcollab.server.players.gateway import Gateway
from teamcollab.server.prefix import UnderPrefix

ROUTERS = (routes.public, routes.admin, hosts.router, pages.router)
_STATUSES = {InputError: 422, NotFound: 404, Conflict: 409, Unavailable: 503}


class Studies(Protocol):
    """What the server needs of the service that runs studies."""

    @property
    def routers(self) -> Sequence[APIRouter]: ...

    @property
    def runs(self) -> Iterable[str]: ...

    def without_participants(self) -> Iterable[str]: ...

    def staff_links(self, name: str) -> dict[str, str]: ...

    def wrap(self, app: ASGIApp) -> ASGIApp: ...

    async def start(self) -> None: ...

    async def stop(self) -> None: ...


async def _problem(request: Request, error: Exception) -> JSONResponse:
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    return JSONResponse({"detail": str(error)}, status)


async def _invalid(request: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, RequestValidationError)
    problems = error.errors()
    if problems[0]["type"] == "json_invalid":
        detail = f"the body is not JSON: {problems[0]['ctx']['error']}"
    elif problems[0]["loc"] == ("body",) and isinstance(problems[0]["input"], bytes | None):
        detail = "send a JSON body, with 'Content-Type: application/json'"
    else:
        unprefixed = [problem | {"loc": problem["loc"][1:]} for problem in problems]
        detail = explain(RequestValidationError(unprefixed))  # type: ignore[arg-type]
    return JSONResponse({"detail": detail}, 422)


def build_api(
    coordinator: Coordinator, admin_token: str, studies: Studies | None = None
) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from a CDN.
    api = FastAPI(title="TeamCollab", version=version("teamcollab"), docs_url=None, redoc_url=None)
    if prefix := urlsplit(coordinator.base_url).path:
        api.servers = [{"url": prefix}]
    api.state.coordinator, api.state.studies = coordinator, studies
    api.state.admin_token = admin_token
    for router in (*(studies.routers if studies else ()), *ROUTERS):
        api.include_router(router)
    api.mount("/assets", pages.Assets())
    for kind in _STATUSES:
        api.add_exception_handler(kind, _problem)
    api.add_exception_handler(RequestValidationError, _invalid)
    return api


def build_app(
    coordinator: Coordinator, admin_token: str, studies: Studies | None = None
) -> ASGIApp:
    api = AccessLog(ShallowBodies(build_api(coordinator, admin_token, studies)))
    compressed = GZipMiddleware(api, compresslevel=6, thread_minimum_size=16_000)
    gateway = Relay(coordinator) if coordinator.config.hosts else Gateway(coordinator.hub)
    app = socketio.ASGIApp(gateway.sio, compressed)
    limited = RequestBodyLimitMiddleware(studies.wrap(app) if studies else app, MAX_BODY_BYTES)
    return CountBytes(UnderPrefix(pages.ResponseHeaders(limited), coordinator.base_url))
