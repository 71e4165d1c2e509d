import socket
import subprocess
from urllib.parse import urlsplit

import ifaddr
import pytest
from typer.testing import CliRunner

from teamcollab.cli import app
from teamcollab.protocol import InputError
from teamcollab.server.addresses import base_url, lan_address, listen
from teamcollab.server.config import RtcConfig
from teamcollab.server.payloads.sockets import IceServer
from tests.serving import PATIENCE_S, TEAMCOLLAB, clean_environment


def test_links_on_the_default_address_are_said_to_be_local(server):
    assert server.http.get("/api/server").json()["local_only"]
    assert "this machine only" in server.log
    assert (server.data / "admin-token").stat().st_mode & 0o077 == 0


def test_links_from_a_server_open_to_all_name_one_of_its_own_addresses():
    own = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    with listen("0.0.0.0", 0) as listener:
        assert urlsplit(base_url(listener.getsockname(), None)).hostname in (
            own - {"127.0.0.1"} or own
        )
        assert base_url(listener.getsockname(), "HTTPS://Lab.test/") == "https://lab.test"


def test_a_real_network_is_preferred_to_a_virtual_one():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("eth0", "169.254.3.4"),
        ("docker0", "172.17.0.1"),
        ("wlan0", "192.168.1.20"),
    ]
    assert lan_address(interfaces) == "192.168.1.20"
    assert lan_address(interfaces[:1]) == "127.0.0.1"


def test_a_busy_port_gives_one_line_and_exit_2(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        command = [TEAMCOLLAB, "serve", "--port", port, "--data", str(tmp_path)]
        run = subprocess.run(command, capture_output=True, text=True, env=clean_environment())
    assert run.returncode == 2
    assert run.stderr == f"Error: port {port} is already in use; choose another with --port\n"


def test_a_second_server_on_the_same_data_folder_is_refused(server):
    command = [TEAMCOLLAB, "serve", "--port", "0", "--data", str(server.data)]
    run = subprocess.run(
        command, capture_output=True, text=True, env=clean_environment(), timeout=PATIENCE_S
    )
    assert run.returncode == 2
    assert "another server is using the data folder" in run.stderr


def test_the_banner_names_the_folder_that_holds_the_recordings(server):
    assert f"Recordings go to {server.recording(server.create(['human'])).parent}." in server.log


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--data", f"{__file__}/data"], "cannot write to the data folder"),
        (["--public-url", "lab.test"], "--public-url: write it like"),
        (["--public-url", "http://lab.test/study"], "cannot start with /study"),
        (["--public-url", "http://lab.test/API/mine"], "cannot start with /API"),
        *(
            (["--public-url", f"http://lab.test{path}"], "write its path like /teams")
            for path in ("/my lab", "/my%20lab", '/a"b', "/a'b", "/é", "//a", "/a/../b")
        ),
        (["--controller", "mine.py:Mine"], "NAME=file.py:Class"),
        (["--controller", "idle=mine.py:Mine"], "is taken"),
        (["--controller", "mine=missing.py:Mine"], "there is no file"),
        (["--rtc-ports", "9-1"], "--rtc-ports"),
        (["--stun", "lab.test"], "--stun"),
        (["--turn", "turn:lab.test"], "--turn"),
    ],
)
def test_a_wrong_setting_names_its_cause(tmp_path, arguments, cause):
    command = ["serve", "--port", "0", "--data", str(tmp_path), *arguments]
    error = CliRunner().invoke(app, command).exception
    assert isinstance(error, InputError)
    assert cause in str(error)


def test_stun_and_turn_are_read_from_their_settings():
    config = RtcConfig.read("stun:a.test:3478", "turn:me:p@ss@b.test", None, None, None)
    assert config.ice_servers == (
        IceServer("stun:a.test:3478"),
        IceServer("turn:b.test", "me", "p@ss"),
    )
