"""A host as a Ray actor: a hub, and a socket for its players."""

import asyncio
import contextlib
import gc
import logging
import os
import socket
from collections import deque
from copy import copy
from dataclasses import replace

import socketio
import uvicorn
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from teamcollab.protocol import InputError
from teamcollab.server import addresses, language
from teamcollab.server.cluster.node import RTC_ADDRESS
from teamcollab.server.cluster.setup import HostSetup, code_in_use
from teamcollab.server.hosts.calls import Call, Reply
from teamcollab.server.limits import MAX_BODY_BYTES
from teamcollab.server.metrics import CountBytes
from teamcollab.server.players.gateway import Gateway
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.server.transport.web_server import allow_many_open_files, settings_for
from teamcollab.session.ray_connection import import_ray

_ROUTE_CHECK_S = 1
_LOG_RECORDS_KEPT = 1000


class _KeptLog(logging.Handler):
    """Records go to the coordinator, so that an operator has one log."""

    def __init__(self) -> None:
        super().__init__()
        self._records: deque[logging.LogRecord] = deque(maxlen=_LOG_RECORDS_KEPT)

    def emit(self, record: logging.LogRecord) -> None:
        """Arguments and tracebacks cannot travel, so they are written out here."""
        kept = copy(record)
        kept.msg, kept.args, kept.exc_info = record.getMessage(), None, None
        if record.exc_info:
            kept.exc_text = logging.Formatter().formatException(record.exc_info)
        self._records.append(kept)

    def take(self) -> list[logging.LogRecord]:
        return [self._records.popleft() for _ in range(len(self._records))]


class HostActor:
    """`identify` and `stop` take and give no types of ours, so that any version can call them."""

    def __init__(self) -> None:
        self._code = code_in_use()
        self._fingerprint: str | None = None
        self._hub: Hub | None = None
        self._log = _KeptLog()
        self._tasks: list[asyncio.Task[None]] = []

    async def identify(self) -> tuple[str, str | None]:
        """Its code, and the fingerprint that it was started with, unless it has stopped since."""
        has_stopped = self._hub is not None and self._hub.is_closed
        return self._code, "stopped" if has_stopped else self._fingerprint

    async def stop(self) -> None:
        if self._hub:
            await self._hub.close()

    async def start(self, setup: HostSetup, coordinators_node: str) -> str | None:
        """Gives the cause if it cannot."""
        data = DataFolder(setup.config.data)
        if not data.routes.has_mark(setup.mark):
            return f"its machine must share the data folder, at the same path: {data.root}"
        try:
            self._hub = self._hub or self._serve(setup, data, coordinators_node)
        except InputError as error:
            return str(error)
        self._fingerprint = setup.fingerprint
        return None

    async def answer(self, call: Call) -> tuple[Reply, list[logging.LogRecord]] | None:
        """None from a process that Ray has restarted, until it is started again."""
        return (await call.answered_by(self._hub), self._log.take()) if self._hub else None

    def _serve(self, setup: HostSetup, data: DataFolder, coordinators_node: str) -> Hub:
        config, address, registry = setup.config, setup.address, setup.registry()
        node = import_ray("--hosts").util.get_node_ip_address()
        advertised = os.environ.get(RTC_ADDRESS, "").strip() if config.ray_address else ""
        if advertised or node != coordinators_node:
            # Players reach such an address by another network than the machines' own.
            address = "0.0.0.0" if advertised else node
            rtc = config.rtc and replace(config.rtc, advertised_address=advertised or node)
            config = replace(config, rtc=rtc)
        # The operator's own proxy may be on another machine, or in another container.
        is_with_proxy = config.starts_caddy or config.ray_address
        listener = addresses.listen(node if is_with_proxy else address, 0)
        door = addresses.door(listener)
        hub = Hub(config, data, registry, address, setup.base_url, door)
        allow_many_open_files()
        logging.getLogger().addHandler(self._log)
        logging.getLogger("teamcollab").setLevel(logging.INFO)
        logging.captureWarnings(True)
        language.warm_up()
        gc.freeze()
        self._tasks = [asyncio.create_task(j) for j in (_listen(hub, listener), _check_routes(hub))]
        return hub


async def _listen(hub: Hub, listener: socket.socket) -> None:
    app = RequestBodyLimitMiddleware(socketio.ASGIApp(Gateway(hub).sio), MAX_BODY_BYTES)
    await uvicorn.Server(settings_for(CountBytes(app))).serve([listener])


async def _check_routes(hub: Hub) -> None:
    while not hub.is_closed:
        await asyncio.sleep(_ROUTE_CHECK_S)
        with contextlib.suppress(OSError):
            await hub.give_up_lost_sessions()
