"""Players for each CPU second, against release 45941c4. Needs Linux or Windows.

Both servers run at once on one core, so that they meet the same machine, and play the same seeds
under the same load from another core.

Run from the checkout, on an idle machine: python -m benchmarks.per_core [--help]
"""

import argparse
import asyncio
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import psutil

from benchmarks.release import CHECKOUT, RELEASE, SERVE, unpack_release
from benchmarks.server import CLIENT_CORE, SERVER_CORE, running
from teamcollab.client.admin import Admin
from teamcollab.client.urls import linked_server, read_token
from teamcollab.loadtest.figures import Figures
from teamcollab.loadtest.rehearsal import Load, Rehearsal
from teamcollab.protocol import TICK_S

PEOPLE = Load(seed="per-core")
TEAMMATES = replace(PEOPLE, players=1, teammates=("bayes",) * 4)
# The last of each is the least ratio. With teammates, most of the CPU goes to playing the game.
ROWS = {
    "people": ("five players", PEOPLE, 1.3),
    "teammates": ("one player and four bayes", TEAMMATES, 1.0),
}


def start_server(stack: ExitStack, checkout: Path) -> str:
    """Gives the console's link."""
    data = stack.enter_context(tempfile.TemporaryDirectory())
    server = stack.enter_context(running(SERVER_CORE, *SERVE, "--data", data, cwd=checkout))
    link = next((line for line in server.stdout or () if "#token=" in line), None)
    return link or sys.exit(f"The server in {checkout} did not start.")


async def rehearse_together(links: list[str], load: Load) -> list[Figures]:
    async def rehearse(link: str) -> Figures:
        async with Admin(linked_server([link]) or "", read_token(link)) as admin:
            return await Rehearsal(admin, load, together=together).run()

    together = asyncio.Barrier(len(links))
    return await asyncio.gather(*map(rehearse, links))


def players_per_cpu_s(figures: Figures) -> float:
    """Seconds of play, summed over the clients. They count by ticks, in case a server lags."""
    played_s = figures.ticks * TICK_S * figures.clients / figures.sessions
    return played_s / (figures.server_cores * figures.seconds)


def compare(baseline: Path, team: str, load: Load, least_ratio: float) -> bool:
    with ExitStack() as stack:
        links = [start_server(stack, checkout) for checkout in (baseline, CHECKOUT)]
        before, now = asyncio.run(rehearse_together(links, load))
    print(f"\n## {load.sessions} sessions of {team}, for {load.seconds:g} s")
    for name, figures in ("The baseline", before), ("This checkout", now):
        print(
            f"{name:<14} {players_per_cpu_s(figures):5.0f} players for each CPU second; "
            f"{figures.server_cores:.1%} of a core, {figures.inputs} inputs, "
            f"{figures.events} events; {'; '.join(figures.troubles) or 'it holds the load'}"
        )
    ratio = players_per_cpu_s(now) / players_per_cpu_s(before)
    print(f"That is {ratio:.2f} x the baseline; it must be {least_ratio:g} or more.", flush=True)
    has_dropped_work = now.sessions_refused or now.events_lost or now.clients_dropped
    return ratio >= least_ratio and not has_dropped_work


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, help=f"a checkout; or git gives {RELEASE}")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--sessions", type=int, default=40)
    parser.add_argument("--row", choices=ROWS, help="run only this one")
    given = parser.parse_args()
    if given.baseline and not (given.baseline / "teamcollab" / "server").is_dir():
        parser.error(f"--baseline: {given.baseline} is not a checkout of TeamCollab")
    psutil.Process().cpu_affinity([CLIENT_CORE])
    with tempfile.TemporaryDirectory() as folder:
        baseline = given.baseline or unpack_release(Path(folder))
        size = {"sessions": given.sessions, "seconds": given.seconds}
        passed = [
            compare(baseline, team, replace(load, **size), least_ratio)
            for team, load, least_ratio in ([ROWS[given.row]] if given.row else ROWS.values())
        ]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
