"""Where the server listens, and the address that other machines know it by."""

import errno
import ipaddress
import socket
from collections.abc import Iterable

import ifaddr

from teamcollab.client.urls import is_loopback, read_url
from teamcollab.protocol import InputError
from teamcollab.server.prefix import check_prefix

_VIRTUAL_ADAPTERS = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "podman"),
    *("tun", "tap", "utun", "wg", "tailscale", "zt", "hyper-v", "virtualbox", "vmware"),
)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"port {port} is already in use; choose another with --port") from None
        raise InputError(f"cannot listen on {host} port {port}: {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_wildcard(host: str) -> bool:
    return ipaddress.ip_address(host).is_unspecified


def base_url(place: tuple[str, int], public_url: str | None) -> str:
    """What links start with."""
    if public_url:
        check_prefix(url := read_url(public_url, "--public-url"))
        return url
    host, port = _reachable(place[0]), place[1]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def door(listener: socket.socket) -> str:
    """Where a proxy reaches a host."""
    host, port = listener.getsockname()[:2]
    return f"{_reachable(host)}:{port}"


def _reachable(host: str) -> str:
    if not is_wildcard(host):
        return host
    return lan_address(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def lan_address(interfaces: Iterable[tuple[str, str]]) -> str:
    """Among (adapter, IPv4 address) pairs, the one that a laptop nearby most likely reaches."""

    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, text = interface
        is_virtual = name.lower().startswith(_VIRTUAL_ADAPTERS)
        return is_loopback(text), ipaddress.ip_address(text).is_link_local, is_virtual

    return min(interfaces, key=unlikeliness, default=("", "127.0.0.1"))[1]
