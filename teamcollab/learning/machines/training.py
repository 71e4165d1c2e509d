"""Training a team: each robot alone, with tests along the way."""

from dataclasses import dataclass
from pathlib import Path

from numpy.random import Generator, default_rng

from teamcollab.learning.machines.grid import PAIR, Terrain, grid_for, is_pair
from teamcollab.learning.machines.machine import PARTS, Machines
from teamcollab.learning.machines.policies import Policies
from teamcollab.learning.machines.qrm import Learner, Training
from teamcollab.learning.machines.trials import GridAgent, Verdict, try_alone, try_together
from teamcollab.protocol import InputError
from teamcollab.world import Scenario, draw_scene, load_scenario, stream

TESTS = 30
TEST_EPISODES = 100


@dataclass(frozen=True)
class Checkpoint:
    steps: int
    lifter: Verdict
    follower: Verdict
    team: Verdict


def check_scenario(scenario: Scenario) -> None:
    if not is_pair(scenario):
        raise InputError(f"{scenario.name}: reward machines need {PAIR}")
    grid_for(Terrain.of(scenario))


def train(
    machines: Machines,
    scenario: Scenario | str | Path = "pair",
    seed: object = 0,
    **settings: object,
) -> tuple[Policies, list[Checkpoint]]:
    """The policies, and how they fared in the grid world as they learned."""
    training = Training.checked(settings, "training")
    if not isinstance(scenario, Scenario):
        scenario = load_scenario(scenario)
    check_scenario(scenario)
    terrain = Terrain.of(scenario)
    grid = grid_for(terrain)

    def rng(purpose: str) -> Generator:
        return default_rng(stream(str(seed), "qrm", purpose).getrandbits(128))

    scenes = [draw_scene(scenario, f"grid test {n}") for n in range(TEST_EPISODES)]
    testing, chance = rng("tests"), training.shared_probability
    learners = {part: Learner(machines.of(part), grid, training, rng(part)) for part in PARTS}
    lifter, follower = players = [GridAgent(machines.of(part), grid, testing) for part in PARTS]
    curve = []
    for steps in sorted({training.steps * test // TESTS for test in range(TESTS + 1)}):
        for player in players:
            learners[player.part].learn_until(steps)
            player.policy = learners[player.part].policy()
        alone = [try_alone(player, grid, scenes, chance, testing) for player in players]
        team = try_together(lifter, follower, grid, scenes)
        curve.append(Checkpoint(steps, alone[0], alone[1], team))
    best = {player.part: player.policy for player in players}
    return Policies.of(scenario.name, terrain, machines, best), curve
