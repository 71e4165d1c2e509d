"""Starting and stopping all that `--hosts` needs, or that a killed server has left running."""

import socket
from contextlib import ExitStack
from hashlib import sha256
from unittest.mock import patch

from teamcollab.server import addresses
from teamcollab.server.cluster import caddy, ray_channel
from teamcollab.server.cluster.local_ray import LocalRay
from teamcollab.server.cluster.node import require_cluster
from teamcollab.server.cluster.setup import HostSetup
from teamcollab.server.config import ServerConfig
from teamcollab.server.hosts.calls import Channel, OwnProcess
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.server.storage.last_start import read_last_start
from teamcollab.session.ray_connection import connected, import_ray


class Hosting:
    """Making it changes nothing, so a start that is then refused leaves play going on.

    Whatever it starts, or takes up, is stopped with `held`.
    """

    def __init__(self, config: ServerConfig, data: DataFolder, held: ExitStack) -> None:
        self._config = config
        self._held = held
        self._caddy = caddy.Caddy(data)
        self._ray = LocalRay(data)
        self._uses_caddy = bool(config.hosts and config.starts_caddy and caddy.is_installed())
        self._listener: socket.socket | None = None
        if config.ray_address:
            require_cluster(data, config.ray_address)
        if config.hosts:
            import_ray("--hosts", is_loopback=not config.ray_address)
        left = self._caddy.place
        if left and config.port in (0, left[1]):
            with addresses.listen(config.host, 0) as trial:
                self.place: tuple[str, int] = trial.getsockname()[0], left[1]
        else:
            self._listener = held.enter_context(addresses.listen(config.host, config.port))
            self.place = self._listener.getsockname()[:2]

    def notices(self) -> list[str]:
        config = self._config
        lines = [f"Sessions run on hosts: {config.hosts}, each with {config.max_seats} seats."]
        if config.starts_caddy and not self._uses_caddy:
            lines.append(
                "Caddy is not installed, so all play passes through this process, "
                "which holds fewer players than one host does. Install Caddy before a study."
            )
        return lines if config.hosts else []

    def listener(self) -> socket.socket:
        if not self._uses_caddy:
            self._caddy.stop()
            return self._listener or self._held.enter_context(addresses.listen(*self.place))
        if self._listener:
            self._listener.close()
        self._held.callback(self._caddy.stop)
        return self._held.enter_context(self._caddy.start(*self.place))

    def channels(self, hub: Hub) -> list[Channel]:
        config, held = self._config, self._held
        if config.ray_address or not config.hosts:
            self._ray.stop()
        if not config.hosts:
            return [OwnProcess(hub)]
        if (address := config.ray_address) is None:
            held.callback(self._ray.stop)
            address = self._ray.start(config.hosts)
        # Ray would print its own account of each host's death, in the middle of our log.
        with patch("ray._private.worker.listen_error_messages"):
            ray = held.enter_context(connected(address))
        last = read_last_start(hub.data)
        folder = f"{last and last.folder_id} {hub.data.root.resolve()}"
        namespace = f"teamcollab-{sha256(folder.encode()).hexdigest()[:16]}"
        return [*ray_channel.channels(ray, namespace, HostSetup.like(hub), config.hosts)]

    async def keep_running(self) -> None:
        if self._uses_caddy:
            await self._caddy.keep_running()
