"""What an operator may set."""

import logging
import re
import socket
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self
from urllib.parse import urlsplit

from teamcollab.client.urls import read_url
from teamcollab.protocol import InputError
from teamcollab.server.payloads.sockets import IceServer

_HOST = r"[\w.-]+(?::\d{1,5})?"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RtcConfig:
    ice_servers: tuple[IceServer, ...]
    ports: range | None
    """The UDP ports to use, one a player. By default the system chooses."""
    advertised_address: str | None
    """Where players reach those ports, if the server is behind NAT."""

    @classmethod
    def read(
        cls,
        stun: str | None,
        turn: str | None,
        ports: str | None,
        address: str | None,
        public_url: str | None,
    ) -> Self | None:
        servers = [read(text.strip()) for read, text in ((_stun, stun), (_turn, turn)) if text]
        port_range = _ports(ports) if ports else None
        advertised: str | None
        if address:
            advertised = read_rtc_address(address)
        elif ports and public_url:
            host = urlsplit(read_url(public_url, "--public-url")).hostname or ""
            if (advertised := _ip(host)) is None:
                _log.warning("WebRTC is off: %s has no IPv4 address here; set --rtc-address", host)
                return None
        else:
            advertised = None
        return cls(tuple(servers), port_range, advertised)


def read_rtc_address(host: str) -> str:
    if (address := _ip(host)) is None:
        raise InputError(f"--rtc-address: {host!r} has no IPv4 address; give one")
    return address


def _stun(text: str) -> IceServer:
    if not re.fullmatch(f"stun:{_HOST}", text):
        raise InputError(f"--stun: write it as stun:HOST:PORT (got {text!r})")
    return IceServer(text)


def _turn(text: str) -> IceServer:
    found = re.fullmatch(rf"(turns?):([^:]+):(.+)@({_HOST}(?:\?transport=(?:udp|tcp))?)", text)
    if not found:
        raise InputError("--turn: write it as turn:USER:PASSWORD@HOST:PORT")
    scheme, user, password, place = found.groups()
    return IceServer(f"{scheme}:{place}", user, password)


def _ports(text: str) -> range:
    found = re.fullmatch(r"\s*(\d{1,5})\s*-\s*(\d{1,5})\s*", text)
    if not (found and 0 < int(found[1]) <= int(found[2]) <= 65535):
        raise InputError(f"--rtc-ports: write it like 50000-50049 (got {text!r})")
    return range(int(found[1]), int(found[2]) + 1)


def _ip(host: str) -> str | None:
    try:
        return socket.gethostbyname(host.strip())
    except (OSError, UnicodeError):
        return None


@dataclass(frozen=True)
class ServerConfig:
    data: Path
    host: str
    port: int
    public_url: str | None
    admin_token: str | None
    grace_s: float
    max_sessions: int
    rtc: RtcConfig | None
    max_seats: int = 250
    recovery_wait_s: float = 60
    controller_patience_s: float = 60
    max_memory: int | None = None
    """Bytes, for one host and its controllers. By default, only the machine sets a limit."""
    controller_memory: int | None = None
    log_format: Literal["text", "json"] | None = None
    studies: tuple[Path, ...] = ()
    database_url: str | None = None
    retired: frozenset[str] = frozenset()
    """Studies and controllers that this start leaves out on purpose, in lower case."""
    accepts_database: bool = False
    hosts: int = 0
    """With none, sessions run in the server's own process."""
    ray_address: str | None = None
    starts_caddy: bool = True
