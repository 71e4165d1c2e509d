"""Two Ray nodes on a private network, with no firewall between them and the participants."""

import asyncio
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil

from tests.hosts.hosts import hosts as hosts_of
from tests.serving import PATIENCE_S, TEAMCOLLAB, clean_environment, eventually
from tests.studies.lab import Lab

NEAR, FAR = "10.77.0.1", "10.77.0.2"
HEAD = f"{NEAR}:6379"
_PORT = 8000


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def processes_on(host):
    """The namespace is this run's own, and so is whatever was started in it."""
    found = []
    for pid in subprocess.check_output(["ip", "netns", "pids", host.name]).split():
        with suppress(psutil.NoSuchProcess):
            found.append(psutil.Process(int(pid)))
    return [each for each in found if each != psutil.Process() and is_alive(each)]


def kill_all_on(host):
    for process in (doomed := processes_on(host)):
        with suppress(psutil.NoSuchProcess):
            process.kill()
    eventually(lambda: not any(map(is_alive, doomed)))


class Node:
    def __init__(self, host, folder, *arguments):
        self.host = host
        self._folder = folder
        self._command = [TEAMCOLLAB, "node", "--cores=1", f"--data={folder}/data", *arguments]
        self.start()

    def start(self):
        log = self._folder / f"node-{time.monotonic_ns()}.log"
        with self.host.entered(), log.open("w") as file:
            self.process = subprocess.Popen(
                self._command, env=clean_environment(), stdout=file, stderr=file
            )

        def is_ready():
            assert self.process.poll() is None, log.read_text()
            return "is ready" in log.read_text()

        eventually(is_ready, 2 * PATIENCE_S)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        try:
            return self.process.wait(PATIENCE_S)
        finally:
            self.process.kill()
            self.process.wait()


class Cluster:
    """The head's machine runs the coordinator and one host, and the far machine another."""

    def __init__(self, hosts, folder, held, studies):
        near, far = hosts.server, hosts.cluster
        self.head = Node(near, folder, f"--address={NEAR}")
        held.callback(self.head.stop)
        joining = f"--address={FAR}", f"--join={HEAD}", f"--rtc-address={far.address}"
        self.far = Node(far, folder, *joining)
        held.callback(self.far.stop)
        serving = "--hosts=2", f"--ray={HEAD}", "--webrtc", f"--host={near.address}"
        with near.entered():
            self.lab = Lab(folder, *serving, f"--port={_PORT}", **studies)
        self.server = self.lab.server
        held.callback(self.server.stop)

    def host_on(self, address):
        up = (each for each in hosts_of(self.server) if each["status"] == "up")
        return next((each for each in up if each["address"].startswith(f"{address}:")), None)

    def node_of(self, session_id):
        routes = (self.server.data / "routes" / session_id).glob("*")
        return " ".join(route.name.partition("_")[0] for route in routes)

    async def whole(self):
        def has_both():
            if self.far.process.poll() is not None:
                self.far.start()
            return self.host_on(NEAR) and self.host_on(FAR)

        await asyncio.to_thread(eventually, has_both, 3 * PATIENCE_S)

    def start_the_coordinator_again(self):
        with self.head.host.entered():
            self.server.start_again()


@contextmanager
def cluster_on(hosts, folder, **studies):
    """Its `sought` lists the outside addresses that either machine has tried since last asked."""
    with ExitStack() as held:
        watches = []
        for host, address in ((hosts.server, NEAR), (hosts.cluster, FAR)):
            host.ip(f"address add {address}/24 dev eth0")
            watches.append(held.enter_context(host.watched()))
            held.callback(kill_all_on, host)
        cluster = Cluster(hosts, folder, held, studies)
        cluster.sought = lambda: set().union(*(sought() for sought in watches))
        yield cluster
