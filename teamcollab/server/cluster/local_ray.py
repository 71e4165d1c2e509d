"""Ray on this machine's loopback, kept by a process of its own so that it outlasts the server."""

import contextlib
import os
import re
import signal
import sys
import time

from teamcollab.protocol import InputError
from teamcollab.server.cluster.daemon import Daemon
from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.session.ray_connection import LOCAL, connected

_CORES = "TEAMCOLLAB_RAY_CORES"
_START_S = 120


class LocalRay:
    def __init__(self, data: DataFolder) -> None:
        self._daemon = Daemon(data.daemons, "ray")

    def start(self, cores: int) -> str:
        """Gives its address. One that is running with as many cores is kept."""
        daemon, settings = self._daemon, {_CORES: str(cores)}
        if daemon.settings != settings:
            daemon.stop()
            daemon.start([sys.executable, "-P", "-m", __name__], settings)
        deadline = time.monotonic() + _START_S
        while daemon.settings and time.monotonic() < deadline:
            if found := re.search(r"^Ray is at (\S+)\n", daemon.log.read_text(), re.MULTILINE):
                return found[1]
            time.sleep(0.1)
        raise InputError(f"--hosts: Ray did not start: {daemon.last_words()} (see {daemon.log})")

    def stop(self) -> None:
        self._daemon.stop()


def _keep() -> None:
    with connected(LOCAL, int(os.environ[_CORES])) as ray, contextlib.suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        print(f"Ray is at {ray.get_runtime_context().gcs_address}", flush=True)
        while True:
            signal.pause()


if __name__ == "__main__":
    _keep()
