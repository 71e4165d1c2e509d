"""What a worker does: it makes one policy, and says how that went."""

import shutil
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from teamcollab.experiments.headless import run_session
from teamcollab.experiments.papers.adhoc.design import PERIOD, Experiment, Run
from teamcollab.experiments.papers.adhoc.shaping import Hints
from teamcollab.learning import Interface, batch_env, clone, demonstrations
from teamcollab.learning.ppo import PPO
from teamcollab.protocol import Json
from teamcollab.world import load_scenario

_LEARNING_SEATS = 256
_POINTS = 25


def clone_stand_in(experiment: Experiment, folder: Path, run: Run) -> Json:
    scenario, seed = load_scenario(experiment.scenario), experiment.seed_of(run.name)
    with TemporaryDirectory() as recordings:
        # No test scene has such a seed, and neither has any session of the other clone.
        results = [
            run_session(
                scenario, f"{seed}-{n}", experiment.stand_in, record=Path(recordings, f"{n}.jsonl")
            )
            for n in range(experiment.recordings)
        ]
        play = demonstrations(recordings, Interface(period=PERIOD), who=experiment.stand_in)
    cloned = clone(play, folder / run.policy, seed=seed)
    return {
        "recorded_quality": fmean(result.quality for result in results),
        "steps": cloned.training_steps,
        "accuracy": cloned.accuracy,
        "baseline": cloned.baseline,
    }


def train_agent(experiment: Experiment, folder: Path, run: Run) -> Json:
    # Self-play learns in both seats, so half as many worlds give it the same updates.
    worlds = _LEARNING_SEATS if run.partners else _LEARNING_SEATS // 2
    env = batch_env(experiment.scenario, worlds, period=PERIOD)
    partners, seed = [folder / path for path in run.partners], experiment.seed_of(run.name)
    ppo = PPO(env, partners, Hints(env.feature_names), steps=experiment.steps, seed=seed)
    curve: dict[int, float] = {}
    qualities: list[float] = []
    with TemporaryDirectory() as earlier:
        for update in ppo.learn():
            qualities += update.qualities
            if qualities and update.steps * _POINTS >= (len(curve) + 1) * experiment.steps:
                curve[update.steps], qualities = fmean(qualities), []
                if run.checkpoints:
                    ppo.save(Path(earlier, f"{update.steps}.policy"))
        ppo.save(folder / run.policy)
        for path, steps in zip(run.checkpoints, _beginner_and_half(curve), strict=False):
            (folder / path).parent.mkdir(exist_ok=True)
            source = Path(earlier, f"{steps}.policy") if steps else folder / run.policy
            shutil.copyfile(source, folder / path)
    return {"curve": [*curve.items()]}


def _beginner_and_half(curve: dict[int, float]) -> tuple[int, int]:
    """The steps of two points. They are 0 for a run so short that no episode ended.

    >>> _beginner_and_half({10: 0.1, 20: 0.3, 30: 0.5, 40: 0.9})
    (10, 30)
    """
    if not curve:
        return 0, 0
    return min(curve), min(curve, key=lambda steps: abs(curve[steps] - curve[max(curve)] / 2))
