"""Caddy at the server's port: players go to their hosts, and all else to the coordinator."""

import asyncio
import logging
import shutil
import socket
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from teamcollab.protocol import InputError
from teamcollab.server.cluster.daemon import Daemon
from teamcollab.server.storage.data_folder import DataFolder

_ADDRESS, _PORT = "TEAMCOLLAB_CADDY_ADDRESS", "TEAMCOLLAB_CADDY_PORT"
_SCRATCH = "XDG_CONFIG_HOME"
_COMMAND = ["caddy", "run", "--config", str(Path(__file__).with_name("Caddyfile"))]
_START_S = 30
_CHECK_S = 2
_log = logging.getLogger(__name__)


def is_installed() -> bool:
    return shutil.which(_COMMAND[0]) is not None


class Caddy:
    def __init__(self, data: DataFolder) -> None:
        self._daemon = Daemon(data.daemons, "caddy")
        self._routes = data.routes.folder.resolve()
        self._settings = self._daemon.settings or {}

    @property
    def place(self) -> tuple[str, int] | None:
        """Where it listens, if it is running."""
        return (self._settings[_ADDRESS], int(self._settings[_PORT])) if self._settings else None

    def start(self, address: str, port: int) -> socket.socket:
        """Gives the socket on which the coordinator is to serve it. One already there is kept."""
        if self.place != (address, port):
            self.stop()
            scratch = tempfile.mkdtemp(prefix="teamcollab-")
            self._settings = {
                _ADDRESS: address,
                _PORT: str(port),
                _SCRATCH: scratch,
                "XDG_DATA_HOME": scratch,
                "TEAMCOLLAB_ROUTES": str(self._routes),
                "TEAMCOLLAB_COORDINATOR": f"unix/{scratch}/socket",
            }
            self._daemon.start(_COMMAND, self._settings)
            self._wait_until_listening(address, port)
        (path := Path(self._settings[_SCRATCH], "socket")).unlink(missing_ok=True)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        return socket.create_server(str(path), family=socket.AF_UNIX)

    async def keep_running(self) -> None:
        while True:
            await asyncio.sleep(_CHECK_S)
            if self._daemon.settings is None:
                _log.error("Caddy has stopped, and is started again: %s", self._daemon.last_words())
                with suppress(OSError):
                    self._daemon.start(_COMMAND, self._settings)

    def stop(self) -> None:
        if self._settings:
            self._daemon.stop()
            shutil.rmtree(self._settings[_SCRATCH], ignore_errors=True)
            self._settings = {}

    def _wait_until_listening(self, address: str, port: int) -> None:
        deadline = time.monotonic() + _START_S
        while self._daemon.settings and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection((address, port), timeout=1):
                return
            time.sleep(0.05)
        raise InputError(f"--hosts: Caddy did not start: {self._daemon.last_words()}")
