"""How much faster than real time headless sessions run on one core, and in how much memory.

Run from the checkout: python -m benchmarks.headless
"""

import resource
import sys
from time import process_time

from teamcollab.protocol import TICK_S, Seat
from teamcollab.session import Session
from teamcollab.world import load_scenario

LEAST_SPEEDS = {"designated": 200, "tempfunc": 200, "tempdiv": 400, "bayes": 250}
SESSIONS = 30
TURN_S = 0.1
MOST_MEGABYTES = 200
MOST_SCALING = 3


class Runner:
    """Plays sessions on seeds 0, 1... a little at a time, drawing each scene included."""

    def __init__(self, team: str, scenario_name: str) -> None:
        self.finished = 0
        self._scenario = load_scenario(scenario_name)
        self._seats = [Seat(controller=team)] * self._scenario.robots
        self._session: Session | None = None
        self._ticks = 0
        self._spent_s = 0.0

    def take_turn(self) -> None:
        started = process_time()
        session = self._session or Session(self._scenario, str(self.finished), self._seats)
        while not session.finished and process_time() - started < TURN_S:
            for _ in range(20):
                if not session.finished:
                    session.step()
                    self._ticks += 1
        self._spent_s += process_time() - started
        self.finished += session.finished
        self._session = None if session.finished else session

    @property
    def speed(self) -> float:
        """Seconds of play for each second of CPU."""
        return self._ticks * TICK_S / self._spent_s

    @property
    def robot_tick_s(self) -> float:
        return self._spent_s / (self._ticks * self._scenario.robots)


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> int:
    passed = True
    for team, least_speed in LEAST_SPEEDS.items():
        paper = Runner(team, "paper")
        while paper.finished < SESSIONS:
            paper.take_turn()
        passed &= paper.speed >= least_speed and peak_megabytes() < MOST_MEGABYTES
        print(f"{team:<11} {paper.speed:4.0f} x real time, peak memory {peak_megabytes():.0f} MB")
    for team in LEAST_SPEEDS:
        # A shared machine's speed wanders by half, so the two sides of the ratio take turns.
        paper, large = Runner(team, "paper"), Runner(team, "large")
        while not large.finished:
            paper.take_turn()
            large.take_turn()
        scaling = large.robot_tick_s / paper.robot_tick_s
        passed &= scaling <= MOST_SCALING
        print(f"{team:<11} a robot-tick on large costs {scaling:.2f} x one on paper")
    paper, rescue = Runner("bayes", "paper"), Runner("partner", "rescue")
    while rescue.finished < SESSIONS:
        paper.take_turn()
        rescue.take_turn()
    passed &= rescue.speed >= paper.speed
    print(
        f"partner     {rescue.speed:4.0f} x real time on rescue; bayes {paper.speed:.0f} on paper"
    )
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
