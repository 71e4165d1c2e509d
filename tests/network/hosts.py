"""Hosts on a switch, each a Linux network namespace. Nothing leads out of them."""

import ctypes
import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_CLONE_NEWNET = 0x40000000
_EVERY_PROTOCOL = 0x0003
_NOBODY = "02:00:00:00:00:00"


def _ip(command):
    done = subprocess.run(["ip", *command.split()], capture_output=True, text=True)
    assert done.returncode == 0, f"ip {command}: {done.stderr} (these tests need root)"


def _join(namespace):
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), _CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


class Namespace:
    def __init__(self, name):
        self.name = f"teamcollab-{os.getpid()}-{name}"
        _ip(f"netns add {self.name}")

    def ip(self, *commands):
        for command in commands:
            _ip(f"-n {self.name} {command}")

    def delete(self):
        _ip(f"netns delete {self.name}")

    @contextmanager
    def entered(self):
        """Sockets and processes that this thread makes meanwhile are on this host for good."""
        with (
            Path("/proc/thread-self/ns/net").open() as before,
            Path("/run/netns", self.name).open() as here,
        ):
            _join(here)
            try:
                yield
            finally:
                _join(before)


class Host(Namespace):
    """Each of its faults lasts as long as a `with` block."""

    def __init__(self, name, address, switch):
        super().__init__(name)
        self.address = address
        self._switch, self._port = switch, name

    def plug_in(self):
        peer = f"peer name {self._port} netns {self._switch.name}"
        self.ip(f"link add eth0 index 10 type veth {peer}")
        self._switch.ip(f"link set {self._port} master switch up")
        self.ip("link set lo up", f"address add {self.address}/24 dev eth0", "link set eth0 up")

    def cut_off(self):
        """Packets vanish in both directions, and neither end is told."""
        port = f"link set {self._port}"
        return _fault(self._switch, f"{port} nomaster", f"{port} master switch")

    def unplugged(self):
        """This host knows at once that its network has gone."""
        return _fault(self, "link set eth0 down", "link set eth0 up")

    def unheard_by(self, other):
        """Packets to the other host vanish, and those from it still come."""
        entry = f"{other.address} dev eth0"
        return _fault(self, f"neighbour replace {entry} lladdr {_NOBODY}", f"neighbour del {entry}")

    @contextmanager
    def watched(self):
        """With a default route into a dead end. Gives a function that lists what was sent there."""
        self.ip(
            "link add outside arp off type veth peer name nowhere",
            *(f"link set {end} addrgenmode none up" for end in ("outside", "nowhere")),
            "route add default dev outside",
        )
        with self.entered():
            capture = socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM)
        capture.bind(("outside", _EVERY_PROTOCOL))

        def sought():
            found = set()
            with suppress(BlockingIOError):
                while packet := capture.recv(64, socket.MSG_DONTWAIT):
                    if packet[0] >> 4 == 4:
                        found.add(socket.inet_ntoa(packet[16:20]))
            return found

        try:
            yield sought
        finally:
            capture.close()
            self.ip("link delete outside")

    def blocking(self, protocol):
        """As behind a firewall that lets no `tcp`, or no `udp`, out."""
        rule = f"ipproto {protocol} blackhole"
        return _fault(self, f"rule add {rule}", f"rule del {rule}")


@contextmanager
def _fault(namespace, cause, cure):
    namespace.ip(cause)
    try:
        yield
    finally:
        namespace.ip(cure)


@contextmanager
def network(*names):
    """Gives a host for each name."""
    with ExitStack() as made:
        switch = Namespace("switch")
        made.callback(switch.delete)
        switch.ip("link add switch type bridge", "link set switch up")
        hosts = []
        for number, name in enumerate(names, 10):
            hosts.append(Host(name, f"192.168.77.{number}", switch))
            made.callback(hosts[-1].delete)
            hosts[-1].plug_in()
        yield hosts
