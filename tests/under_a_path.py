"""Servers under a path: by themselves, or behind a real Caddy."""

import os
import socket
import subprocess
from contextlib import contextmanager

from tests.serving import eventually


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def under(path):
    """The arguments of a server that needs no proxy, as it answers under its path itself."""
    port = free_port()
    return "--port", str(port), "--public-url", f"http://127.0.0.1:{port}{path}"


@contextmanager
def caddy(folder, port, rules):
    """Whatever `rules` do not handle gets a 404, as another site would answer there."""
    site = f"http://:{port} {{\nbind 127.0.0.1\n{rules}\nhandle {{\nrespond 404\n}}\n}}\n"
    (folder / "Caddyfile").write_text("{\nadmin off\n}\n" + site)
    homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    log = folder / "caddy.log"
    with log.open("w") as file:
        process = subprocess.Popen(
            ["caddy", "run"], cwd=folder, env=os.environ | homes, stdout=file, stderr=file
        )

    def is_serving():
        assert process.poll() is None, log.read_text()
        return "serving initial configuration" in log.read_text()

    try:
        eventually(is_serving)
        yield
    finally:
        process.kill()
        process.wait()
