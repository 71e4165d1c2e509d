"""What one core of server holds, with the clients on another core. Needs Linux or Windows.

Run from the checkout, on an idle machine: python -m benchmarks.server [SECONDS [CASE...]]
"""

import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from subprocess import DEVNULL, PIPE

import psutil

from teamcollab.client.urls import linked_server, read_token
from teamcollab.loadtest.figures import Figures
from teamcollab.loadtest.rehearsal import Load, rehearse

MOST_MEGABYTES = 500
MOST_KB_PER_CLIENT_S = 10
MOST_CPU_RATIO = 2
BARE = (sys.executable, "-m", "benchmarks.bare_socketio")
BAD_CLIENTS = (sys.executable, "-m", "benchmarks.bad_clients")
SERVE = (str(Path(sys.executable).with_name("teamcollab")), "serve", "--port", "0")
SERVER_CORE, CLIENT_CORE = psutil.Process().cpu_affinity()[:2]


@contextmanager
def running(
    core: int, *command: object, cwd: Path | None = None
) -> Iterator[subprocess.Popen[str]]:
    words = list(map(str, command))
    with subprocess.Popen(words, cwd=cwd, stdout=PIPE, stderr=DEVNULL, text=True) as p:
        try:
            psutil.Process(p.pid).cpu_affinity([core])
            yield p
        finally:
            p.terminate()


def measure(title: str, load: Load, *flags: str, beside: Sequence[str] = ()) -> Figures:
    """`beside` is a command to run meanwhile. It is given the console's link."""
    with (
        tempfile.TemporaryDirectory() as data,
        running(SERVER_CORE, *SERVE, "--data", data, *flags) as server,
    ):
        link = next(line for line in server.stdout or () if "#token=" in line)
        with running(CLIENT_CORE, *beside, link) if beside else nullcontext():
            figures = rehearse(linked_server([link]) or "", read_token(link), load)
    print(f"\n## {title}\n{figures.text()}", flush=True)
    return figures


def holds(figures: Figures) -> bool:
    is_light = (
        figures.sent_kb_per_client_s + figures.received_kb_per_client_s < MOST_KB_PER_CLIENT_S
    )
    return not figures.troubles and is_light and figures.server_peak_mb < MOST_MEGABYTES


def people(load: Load) -> bool:
    return holds(measure("40 sessions of five players", replace(load, sessions=40)))


def pages(load: Load) -> bool:
    title = "40 sessions of five players, as pages"
    return holds(measure(title, replace(load, sessions=40, pages=True)))


def crowd(load: Load) -> bool:
    room = "--max-sessions", "80", "--max-seats", "400"
    return holds(measure("80 sessions of five players", replace(load, sessions=80), *room))


def teammates(load: Load) -> bool:
    load = replace(load, sessions=50, players=1, teammates=("bayes",) * 4)
    return holds(measure("50 sessions of one player and four bayes", load))


def over_capacity(load: Load) -> bool:
    title = "60 sessions asked of a server that allows 40"
    figures = measure(title, replace(load, sessions=60), "--max-sessions", "40")
    return figures.sessions_refused == 20 and holds(replace(figures, sessions_refused=0))


def bad_clients(load: Load) -> bool:
    title = "20 sessions of five players, beside bad clients and a controller that hogs its core"
    hog = "--controller", "hog=benchmarks.bad_clients:Hog"
    return holds(measure(title, replace(load, sessions=20), *hog, beside=BAD_CLIENTS))


def webrtc(load: Load) -> bool:
    """Climbs until the load no longer holds."""
    held = 0
    for sessions in range(10, 41, 10):
        load = replace(load, sessions=sessions, webrtc=True)
        figures = measure(f"{sessions} sessions of five players on WebRTC", load)
        if figures.troubles or figures.clients_on_webrtc < figures.clients:
            break
        held = figures.clients
    print(f"With WebRTC it holds {held} clients.")
    return held > 0


def baseline(load: Load) -> bool:
    """Both servers run at once on one core, so that they meet the same machine."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with (
        running(SERVER_CORE, *BARE, "serve", port) as bare,
        running(CLIENT_CORE, *BARE, "listen", port, 50) as listeners,
    ):
        next(iter(listeners.stdout or ()))
        cpu_times = psutil.Process(bare.pid).cpu_times
        started_s, started_cpu_s = time.monotonic(), sum(cpu_times()[:2])
        ours = measure("50 players, beside a bare server", replace(load, sessions=10))
        bare_cores = (sum(cpu_times()[:2]) - started_cpu_s) / (time.monotonic() - started_s)
    ratio = ours.server_cores / bare_cores
    print(f"The bare server takes {bare_cores:.1%} of a core; ours takes {ratio:.2f} x that.")
    return ratio <= MOST_CPU_RATIO


CASES = {
    case.__name__: case
    for case in (people, pages, crowd, teammates, over_capacity, bad_clients, webrtc, baseline)
}


def main(seconds: str = "60", *names: str) -> int:
    if not (seconds.isdecimal() and CASES.keys() >= set(names)):
        sys.exit(f"Give whole seconds, and then any of: {', '.join(CASES)}.")
    psutil.Process().cpu_affinity([CLIENT_CORE])
    passed = [CASES[name](Load(seconds=float(seconds))) for name in names or CASES]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
