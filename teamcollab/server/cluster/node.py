"""One machine of a Ray cluster: starting it, and checking that a server can use it.

Ray's ports cannot be kept to one address, unless that is loopback. So every one of them asks for
a token, which is in the data folder that the machines share anyway.
"""

import contextlib
import ipaddress
import os
import re
import secrets
import signal
import socket
import time
from collections.abc import Iterator
from typing import Any

from teamcollab.client.urls import is_loopback
from teamcollab.protocol import InputError
from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.session.ray_connection import import_ray, quiet_node

RTC_ADDRESS = "TEAMCOLLAB_RTC_ADDRESS"
_TOKEN = "ray-token"
_ANSWER_S = 10
_HTTP2_PREFACE, _HTTP2_SETTINGS = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", b"\x04"


def run_head(data: DataFolder, address: str, port: int, cores: int) -> None:
    """Until Ctrl-C or SIGTERM."""
    _require_own(address)
    try:
        socket.create_server((address if is_loopback(address) else "", port)).close()
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(f"--port: cannot listen on port {port}: {cause}") from None
    data.prepare()
    if not _has_token(data):
        data.save_file(_TOKEN, secrets.token_hex(32))
    _insist_on_token(data)
    head, folder = f"{address}:{port}", f"--data {data.root.resolve()}"
    with _started(address, cores, head=True, gcs_server_port=port, no_monitor=True) as node:
        print(
            f"The head is ready. Cores for hosts: {cores}. Ctrl-C stops it.",
            f"On each other machine: teamcollab node --address ITS_ADDRESS --join {head} {folder}",
            f"Then, on any of them: teamcollab serve --hosts N --ray {head} {folder}",
            sep="\n",
            flush=True,
        )
        _watch(node)


def run_member(data: DataFolder, address: str, head: str, cores: int) -> None:
    """Until Ctrl-C or SIGTERM."""
    _require_own(address)
    if not _has_token(data):
        raise InputError(
            f"--data: {data.root} has no {_TOKEN}; start the head first, and share its data folder"
        )
    _insist_on_token(data)
    _addresses_of_nodes(head, "--join")
    with _started(address, cores, head=False, gcs_address=head) as node:
        print(f"This node is ready. Cores for hosts: {cores}. Ctrl-C stops it.", flush=True)
        _watch(node)


def require_cluster(data: DataFolder, head: str) -> None:
    """For a server, before Ray is imported. Ray itself would try for minutes, and name no cause."""
    if _has_token(data):
        _offer_token(data)
    if head != "auto" and not any(map(_is_own, nodes := _addresses_of_nodes(head, "--ray"))):
        raise InputError(
            f"--ray: this machine is not among the cluster's nodes ({', '.join(sorted(nodes))}); "
            f"add it with: teamcollab node --address ITS_ADDRESS --join {head}"
        )


def _has_token(data: DataFolder) -> bool:
    try:
        return bool((data.root / _TOKEN).read_bytes().strip())
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise InputError(
            f"cannot read {data.root / _TOKEN}: {error.strerror}; run as the same user as the head"
        ) from None


def _offer_token(data: DataFolder) -> None:
    os.environ.setdefault("RAY_AUTH_MODE", "token")
    os.environ.setdefault("RAY_AUTH_TOKEN_PATH", str((data.root / _TOKEN).resolve()))


def _insist_on_token(data: DataFolder) -> None:
    os.environ["RAY_AUTH_MODE"] = "token"
    _offer_token(data)


def _is_own(address: str) -> bool:
    with contextlib.suppress(OSError, ValueError), socket.socket() as trial:
        trial.bind((str(parsed := ipaddress.IPv4Address(address)), 0))
        return not (parsed.is_unspecified or parsed.is_multicast)
    return False


def _require_own(address: str) -> None:
    if not _is_own(address):
        raise InputError(
            f"--address: {address!r} is not an IPv4 address of this machine; "
            "give the one that it has on the network that the machines share"
        )


def _addresses_of_nodes(head: str, flag: str) -> set[str]:
    found = re.fullmatch(r"([\w.-]+):(\d{1,5})", head)
    if not (found and int(found[2]) <= 65535):
        raise InputError(f"{flag}: write the head's address like 10.0.0.1:6379 (got {head!r})")
    try:
        line = socket.create_connection((found[1], int(found[2])), _ANSWER_S)
    except (OSError, UnicodeError) as error:
        raise InputError(
            f"{flag}: nothing answers at {head} ({getattr(error, 'strerror', None) or error}); "
            "is `teamcollab node` running there?"
        ) from None
    stranger = InputError(f"{flag}: what answers at {head} is not the head of a cluster")
    with line:
        if not (os.environ.get("RAY_USE_TLS") or _greets_in_http2(line)):
            raise stranger
    ray = import_ray(flag, is_loopback=is_loopback(found[1]))
    try:
        # Without any token, the client would abort the process.
        ray._private.worker.ensure_token_if_auth_enabled(create_token_if_missing=False)
        nodes = ray._raylet.GcsClient(address=head).get_all_node_info(timeout=_ANSWER_S).values()
    except ray.exceptions.AuthenticationError:
        raise InputError(
            f"{flag}: this machine lacks the token of the head at {head}; "
            f"give --data the head's own data folder, which holds {_TOKEN}"
        ) from None
    except ray.exceptions.RayError:
        raise stranger from None
    return {node.node_manager_address for node in nodes if node.state == node.ALIVE}


def _greets_in_http2(line: socket.socket) -> bool:
    """Ray's client has no time limit for a port that answers in another protocol."""
    with contextlib.suppress(OSError):
        line.sendall(_HTTP2_PREFACE)
        return line.recv(4, socket.MSG_WAITALL)[3:] == _HTTP2_SETTINGS
    return False


@contextlib.contextmanager
def _started(address: str, cores: int, head: bool, **place: Any) -> Iterator[Any]:
    """As `ray start --block`, which offers no way to leave out the API server."""
    ray = import_ray("teamcollab node", is_loopback=is_loopback(address))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        try:
            with quiet_node(cores) as settings:
                parameters = ray._private.parameter.RayParams(
                    node_ip_address=address, include_log_monitor=False, **settings, **place
                )
                node = ray._private.node.Node(parameters, head=head, shutdown_at_exit=False)
        except Exception as error:  # Ray raises the bare class too.
            raise InputError(f"Ray did not start: {error}") from None
        try:
            yield node
        finally:
            for each in (signal.SIGINT, signal.SIGTERM):
                signal.signal(each, signal.SIG_IGN)
            node.kill_all_processes(check_alive=False, allow_graceful=True, wait=True)


def _watch(node: Any) -> None:
    while not (dead := node.dead_processes()):
        time.sleep(1)
    raise InputError(
        f"Ray's {dead[0][0]} has stopped, as it does if the head is lost for a minute. "
        f"Start this node again. Ray's logs are in {node.get_logs_dir_path()}"
    )
