"""Starting and stopping the server's process."""

import asyncio
import contextlib
import gc
import re
import signal
import socket
from urllib.parse import quote, urlsplit

import uvicorn

from teamcollab.client.urls import is_loopback
from teamcollab.controllers import Registry
from teamcollab.protocol import InputError
from teamcollab.server import addresses, language, logs
from teamcollab.server.app import Studies, build_app
from teamcollab.server.config import ServerConfig
from teamcollab.server.limits import MAX_MESSAGE_BYTES
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.recovery import Recovery
from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.server.storage.last_start import save_last_start
from teamcollab.server.study.start_check import check_start
from teamcollab.server.transport.websocket import GuardedWebSocket

_STAFF_LINES = {
    "wizard": "Wizards play {name} from this secret link: {link}",
    "remote": "A fleet plays {name} with: teamcollab fleet --team FILE.py:CLASS --link '{link}'",
}


class _Server(uvicorn.Server):
    def __init__(
        self, config: uvicorn.Config, hub: Hub, studies: Studies | None, admin_token: str
    ) -> None:
        super().__init__(config)
        self._hub = hub
        self._studies = studies
        self._admin_token = admin_token

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        recovery = Recovery(self._hub, list(self._studies.runs) if self._studies else [])
        if self._studies:
            await self._studies.start()
        recovery.start()
        await super().startup(sockets)
        gc.freeze()  # Or each full collection would walk every imported library, mid-tick.
        print(_banner(self._hub, self._admin_token, self._studies), flush=True)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # First, because uvicorn waits for spectator feeds, and those wait for their sessions.
        self._hub.suspend()
        if self._studies:
            await self._studies.stop()
        await self._hub.close()
        await asyncio.sleep(0.1)  # Lets the players be told before their sockets close.
        await super().shutdown(sockets)


def _banner(hub: Hub, admin_token: str, studies: Studies | None) -> str:
    names = studies.runs if studies else ()
    lines = [
        "TeamCollab is ready. Open this link to play, or to run sessions:",
        "",
        f"    {hub.base_url}/#token={quote(admin_token, safe='')}",
        "",
        *(f"Participants join {name} at {hub.base_url}/study/{name}" for name in names),
        *(
            _STAFF_LINES[kind].format(name=name, link=link)
            for name in names
            for kind, link in (studies.staff_links(name) if studies else {}).items()
        ),
        *(
            f"{name} has no participants yet. If it should have, check --data and --database."
            for name in (studies.without_participants() if studies else ())
        ),
        f"Recordings go to {hub.data.recordings.absolute()}. Ctrl-C stops the server.",
    ]
    if is_loopback(urlsplit(hub.base_url).hostname):
        remedy = "set the public URL" if hub.config.public_url else "add --host 0.0.0.0"
        lines.append(f"Links work on this machine only; for other machines, {remedy}.")
    return "\n".join(lines)


def _studies(hub: Hub) -> Studies | None:
    if not (hub.config.studies or hub.config.database_url):
        save_last_start(hub.data, check_start(hub, {}))
        return None
    # Here, so that a server without studies does not load the database's libraries.
    from teamcollab.server.study.console import reports
    from teamcollab.server.study.console.routes import router
    from teamcollab.server.study.participants import pictures
    from teamcollab.server.study.service import StudyService
    from teamcollab.server.study.staff import routes as staff

    routers = [router, pictures.router, reports.router, staff.router]
    return StudyService(hub, hub.config.studies, hub.config.database_url, routers)


def _allow_many_open_files() -> None:
    """Each player and each recording takes one, and the usual allowance is as low as 256."""
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if most == resource.RLIM_INFINITY else min(most, 10_240)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def run(config: ServerConfig, registry: Registry) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    _allow_many_open_files()
    with addresses.listen(config.host, config.port) as listener, contextlib.ExitStack() as held:
        data = DataFolder(config.data)
        base_url = addresses.base_url(listener, config.public_url)
        hub = Hub(config, data, registry, listener.getsockname()[0], base_url)
        data.prepare()
        held.enter_context(data.claim())
        admin_token = config.admin_token or data.admin_token()
        if not re.fullmatch(r"[!-~]+", admin_token):
            raise InputError("the admin token must be ASCII letters, digits and signs, no spaces")
        studies = _studies(hub)
        logs.configure(config.log_format, admin_token)
        language.warm_up()
        settings = uvicorn.Config(
            build_app(hub, admin_token, studies),
            lifespan="off",
            ws=GuardedWebSocket,
            log_config=None,
            access_log=False,
            server_header=False,
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
        )
        # uvicorn raises the signal again once it has stopped, and that is no failure.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):
            _Server(settings, hub, studies, admin_token).run([listener])
