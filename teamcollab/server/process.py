"""Starting and stopping the server's process."""

import asyncio
import contextlib
import gc
import re
import signal
import socket
import sys
from urllib.parse import quote, urlsplit

import uvicorn

from teamcollab.client.urls import is_loopback
from teamcollab.controllers import Registry
from teamcollab.protocol import InputError
from teamcollab.server import addresses, language, logs
from teamcollab.server.app import Studies, build_app
from teamcollab.server.cluster.hosting import Hosting
from teamcollab.server.config import ServerConfig
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.server.storage.last_start import save_last_start
from teamcollab.server.study.start_check import check_start
from teamcollab.server.transport.web_server import allow_many_open_files, settings_for

_STAFF_LINES = {
    "wizard": "Wizards play {name} from this secret link: {link}",
    "remote": "A fleet plays {name} with: teamcollab fleet --team FILE.py:CLASS --link '{link}'",
}


class _Server(uvicorn.Server):
    def __init__(
        self, coordinator: Coordinator, hosting: Hosting, studies: Studies | None, admin_token: str
    ) -> None:
        super().__init__(settings_for(build_app(coordinator, admin_token, studies)))
        self._coordinator = coordinator
        self._hosting = hosting
        self._channels = hosting.channels(coordinator.hub)
        self._studies = studies
        self._admin_token = admin_token

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        coordinator, studies = self._coordinator, self._studies
        await coordinator.connect(self._channels, list(studies.runs) if studies else [])
        if studies:
            await studies.start()
        await coordinator.sessions.start()
        await super().startup(sockets)
        self._keeping = asyncio.create_task(self._hosting.keep_running())
        gc.freeze()  # Or each full collection would walk every imported library, mid-tick.
        lines = [_banner(coordinator, self._admin_token, studies), *self._hosting.notices()]
        print(*lines, sep="\n", flush=True)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._keeping.cancel()
        # First, because uvicorn waits for spectator feeds, and those wait for their sessions.
        await self._coordinator.sessions.stop()
        if self._studies:
            await self._studies.stop()
        await self._coordinator.hub.close()
        await asyncio.sleep(0.1)  # Lets the players be told before their sockets close.
        await super().shutdown(sockets)


def _banner(coordinator: Coordinator, admin_token: str, studies: Studies | None) -> str:
    names = studies.runs if studies else ()
    lines = [
        "TeamCollab is ready. Open this link to play, or to run sessions:",
        "",
        f"    {coordinator.base_url}/#token={quote(admin_token, safe='')}",
        "",
        *(f"Participants join {name} at {coordinator.base_url}/study/{name}" for name in names),
        *(
            _STAFF_LINES[kind].format(name=name, link=link)
            for name in names
            for kind, link in (studies.staff_links(name) if studies else {}).items()
        ),
        *(
            f"{name} has no participants yet. If it should have, check --data and --database."
            for name in (studies.without_participants() if studies else ())
        ),
        f"Recordings go to {coordinator.data.recordings.absolute()}. Ctrl-C stops the server.",
    ]
    if is_loopback(urlsplit(coordinator.base_url).hostname):
        remedy = "set the public URL" if coordinator.config.public_url else "add --host 0.0.0.0"
        lines.append(f"Links work on this machine only; for other machines, {remedy}.")
    return "\n".join(lines)


def _studies(coordinator: Coordinator) -> Studies | None:
    if not (coordinator.config.studies or coordinator.config.database_url):
        save_last_start(coordinator.data, check_start(coordinator, {}))
        return None
    # Here, so that a server without studies does not load the database's libraries.
    from teamcollab.server.study.console import reports
    from teamcollab.server.study.console.routes import router
    from teamcollab.server.study.participants import pictures
    from teamcollab.server.study.service import StudyService
    from teamcollab.server.study.staff import routes as staff

    routers = [router, pictures.router, reports.router, staff.router]
    return StudyService(
        coordinator, coordinator.config.studies, coordinator.config.database_url, routers
    )


def run(config: ServerConfig, registry: Registry) -> None:
    """Serve until Ctrl-C, SIGTERM or the closing of its terminal."""
    allow_many_open_files()
    with contextlib.ExitStack() as held:
        data = DataFolder(config.data)
        hosting = Hosting(config, data, held)
        base_url = addresses.base_url(hosting.place, config.public_url)
        coordinator = Coordinator(Hub(config, data, registry, hosting.place[0], base_url))
        data.prepare()
        held.enter_context(data.claim())
        admin_token = config.admin_token or data.admin_token()
        if not re.fullmatch(r"[!-~]+", admin_token):
            raise InputError("the admin token must be ASCII letters, digits and signs, no spaces")
        studies = _studies(coordinator)
        logs.configure(config.log_format, admin_token)
        language.warm_up()
        listener = hosting.listener()
        server = _Server(coordinator, hosting, studies, admin_token)
        # uvicorn raises the signal again once it has stopped, and that is no failure.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        _stop_on_hang_up()
        with contextlib.suppress(KeyboardInterrupt):
            server.run([listener])


def _stop_on_hang_up() -> None:
    """Otherwise hosts and Caddy would outlive a closed terminal. `nohup` is respected."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
