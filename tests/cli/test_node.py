"""What `teamcollab node` refuses before it starts anything. tests/network/ runs real nodes."""

import socket

import pytest


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--address 0.0.0.0", "is not an IPv4 address of this machine"),
        ("--address my-machine", "is not an IPv4 address of this machine"),
        ("--address 127.0.0.1 --port {taken}", "Address already in use"),
        ("--address 127.0.0.1 --join 127.0.0.1:{taken} --port 1", "--port is for the head"),
        ("--address 127.0.0.1 --join 127.0.0.1:{taken}", "start the head first"),
    ],
)
def test_a_wrong_start_names_its_cause_and_writes_nothing(teamcollab, tmp_path, arguments, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = arguments.format(taken=taken.getsockname()[1])
        assert cause in teamcollab(f"node --data shared {arguments}").err
    assert not (tmp_path / "shared").exists()


def test_a_server_asks_for_the_heads_port(teamcollab):
    assert "like 10.0.0.1:6379" in teamcollab("serve --hosts 1 --ray 127.0.0.1").err
