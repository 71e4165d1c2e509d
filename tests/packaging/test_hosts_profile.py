"""The commands and Caddyfiles of the profile `hosts`, alone and with `online`, on loopback."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest

from teamcollab.recording import verify
from tests.hosts.hosts import hosts
from tests.network.cluster import is_alive
from tests.packaging.test_image import environment, services
from tests.server.player import SocketClient, eventually
from tests.serving import PATIENCE_S, Server
from tests.serving import eventually as soon
from tests.under_a_path import free_port

pytestmark = pytest.mark.acceptance


@contextmanager
def caddy(service, checkout, folder, coordinator, **changes):
    """With its mounts copied into `folder`, and the coordinator at its address here."""
    for source, target, *_ in (volume.split(":") for volume in service["volumes"]):
        if source.startswith("./"):
            (copy := Path(f"{folder}{target}")).parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if (checkout / source).is_dir() else shutil.copy)(
                checkout / source, copy
            )
    file = folder / "etc/caddy/Caddyfile"
    text = file.read_text().replace("server:8000", coordinator).replace("\tadmin off\n", "")
    file.write_text(text.replace("{\n", "{\nadmin off\ndefault_bind 127.0.0.1\n", 1))
    *shell, script = service["command"]
    command = [*shell, script.replace("$$", "$").replace("/etc/", f"{folder}/etc/")]
    homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    env = os.environ | homes | environment({}, service) | changes
    with (log := folder / "log").open("w") as output:
        process = subprocess.Popen(command, env=env, stdout=output, stderr=output)
    try:
        soon(lambda: process.poll() is not None or "serving initial" in log.read_text())
        assert process.poll() is None, log.read_text()
        yield
    finally:
        process.kill()
        process.wait()


async def test_play_through_either_caddy_outlasts_the_coordinator(checkout, tmp_path):
    port, inner, outer = free_port(), free_port(), free_port()
    domain, url = f"http://127.0.0.1:{outer}", f"http://127.0.0.1:{outer}/teams"
    variables = {"HOSTS": "1", "DOMAIN": domain, "PUBLIC_URL": url, "RTC_ADDRESS": "127.0.0.1"}
    variables = {f"TEAMCOLLAB_{name}": value for name, value in variables.items()}
    compose = services(checkout, tmp_path, port, **variables)
    assert compose["server"]["build"]["args"]["EXTRAS"] == "postgres,ray"
    assert compose["fleet"]["environment"]["TEAMCOLLAB_URL"].startswith("http://server-proxy:")
    path = os.pathsep.join([f"{checkout}/deploy", str(Path(sys.executable).parent), os.defpath])
    here = {"TEAMCOLLAB_HOST": "127.0.0.1", "TEAMCOLLAB_PORT": str(port), "PATH": path}
    command = compose["server"]["entrypoint"].split() + compose["server"]["command"]
    with ExitStack() as running:
        for name in ("server-proxy", "caddy"):
            changes = {
                "TEAMCOLLAB_ROUTES": str(tmp_path / "data/routes"),
                "TEAMCOLLAB_COORDINATOR": (coordinator := f"127.0.0.1:{port}"),
                "TEAMCOLLAB_CADDY_ADDRESS": "127.0.0.1",
                "TEAMCOLLAB_CADDY_PORT": str(inner),
            }
            service = caddy(compose[name], checkout, tmp_path / name, coordinator, **changes)
            running.enter_context(service)
        env = environment({}, compose["server"]) | here
        server = Server(tmp_path / "data", command=command, env=env)
        running.callback(server.stop)
        session, before = server.create(["remote"] * 2), hosts(server)

        players = [SocketClient(), SocketClient()]
        ways = ((inner, "socket.io"), (outer, "teams/socket.io"))
        for player, seat, (way, socket_path) in zip(players, session["seats"], ways, strict=True):
            address = f"http://127.0.0.1:{way}?session={session['id']}"
            auth = {"token": seat["token"]}
            await player.socket.connect(
                address, {}, auth, "websocket", None, socket_path, True, PATIENCE_S
            )
            await player.call("ready")
        await players[0].got("state", lambda state: state["tick"] > 2)

        (first,) = psutil.Process(server.process.pid).children()
        started = first.children(recursive=True)
        first.kill()
        await eventually(lambda: server.log.count("TeamCollab is ready") == 2)
        assert [host["pid"] for host in hosts(server)] == [host["pid"] for host in before]
        assert server.command(session, "end")["epoch"] == 0
        for player in players:
            await player.got("ended")  # It never reconnects, so its socket has held.
            await player.leave()
        assert verify(server.recording(session)).outcome == "match"
        assert server.stop(signal.SIGTERM) == 0
        soon(lambda: not any(map(is_alive, started)))
