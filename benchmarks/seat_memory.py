"""What thirty seats of a controller that imports pandas take, against release 45941c4.

It counts the server and every process under it by PSS, in which a shared page counts once.
Needs Linux. Run from the checkout: python -m benchmarks.seat_memory [--help]
"""

# mypy: allow-untyped-calls

import argparse
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.release import CHECKOUT, RELEASE, SERVE, unpack_release
from teamcollab.server.sizes import MB
from tests.serving import Server

SESSIONS, SEATS = 6, 5
DECISIONS = 30
MOST_MB = 1000
_PATIENCE_S = 200

CONTROLLER = f"""
import pandas as pd

from teamcollab.controllers import Controller
from teamcollab.protocol import GoTo


class Analyst(Controller):
    period = 20

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.rows, self.decisions = [], 0

    def act(self, observation):
        self.rows += [(robot.name, robot.x, robot.y) for robot in observation.state.robots]
        table = pd.DataFrame(self.rows, columns=["robot", "x", "y"])
        x, y = table.groupby("robot").mean().median()
        self.decisions += 1
        if self.decisions == {DECISIONS}:
            self.note("warm")
        return [GoTo(x + self.rng.uniform(-5, 5), y + self.rng.uniform(-5, 5))]
"""


@dataclass(frozen=True)
class Reading:
    empty: int
    playing: int


def proportional_bytes(server: Server) -> int:
    root, total = psutil.Process(server.process.pid), 0
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total


def measure(checkout: Path) -> Reading:
    """The second reading is taken once every seat has made its share of decisions."""
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "analyst.py").write_text(CONTROLLER)
        offer, env = f"--controller=analyst={file}:Analyst", {"PYTHONPATH": str(checkout)}
        server = Server(Path(folder) / "data", offer, env=env, command=SERVE)
        try:
            empty, deadline = proportional_bytes(server), time.monotonic() + _PATIENCE_S
            sessions = [server.create(["analyst"] * SEATS) for _ in range(SESSIONS)]
            for session in sessions:
                while server.recording(session).read_text().count('"warm"') < SEATS:
                    if server.info(session)["errors"] or time.monotonic() > deadline:
                        raise RuntimeError(f"not every seat is playing:\n{server.log}")
                    time.sleep(1)
            reading = Reading(empty, proportional_bytes(server))
            if any(server.info(session)["errors"] for session in sessions):
                raise RuntimeError(f"a seat has stopped:\n{server.log}")
            return reading
        finally:
            server.stop()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, help=f"a checkout; or git gives {RELEASE}")
    given = parser.parse_args().baseline
    with tempfile.TemporaryDirectory() as folder:
        baseline = given.resolve() if given else unpack_release(Path(folder))
        before, now = measure(baseline), measure(CHECKOUT)
    seats = SESSIONS * SEATS
    for name, reading in ("The release", before), ("This checkout", now):
        print(
            f"{name:<14} {reading.playing / MB:5.0f} MB with {seats} seats, "
            f"{reading.empty / MB:.0f} MB with none: "
            f"{(reading.playing - reading.empty) / seats / MB:.0f} MB a seat"
        )
    print(f"That is {now.playing / before.playing:.2f} x the release (at most {MOST_MB} MB).")
    return 0 if now.playing < MOST_MB * MB else 1


if __name__ == "__main__":
    sys.exit(main())
