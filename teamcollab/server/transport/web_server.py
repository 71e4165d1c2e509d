"""uvicorn, as a coordinator and a host both run it."""

import contextlib

import uvicorn
from starlette.types import ASGIApp

from teamcollab.server.limits import MAX_MESSAGE_BYTES
from teamcollab.server.transport.websocket import GuardedWebSocket


def settings_for(app: ASGIApp) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="off",
        ws=GuardedWebSocket,
        log_config=None,
        access_log=False,
        server_header=False,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_ping_interval=None,  # Engine.IO has pings of its own.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )


def allow_many_open_files() -> None:
    """Each player and each recording takes one, and the usual allowance is as low as 256."""
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if most == resource.RLIM_INFINITY else min(most, 65_536)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
