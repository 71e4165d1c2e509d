"""From a scenario to a code for its map."""

from statistics import fmean

from pydantic import Field

from teamcollab.learning.codes import require_torch
from teamcollab.learning.codes.scenes import draw_layouts, refer_to_all
from teamcollab.learning.codes.schedule import Method, Schedule
from teamcollab.protocol import DEFAULT_TASK, InputError, Settings
from teamcollab.protocol.scenario import Whole
from teamcollab.world import Scenario, stream
from teamcollab.world.setup.learned_code import MAX_SYMBOLS, LearnedCode

_TRAINING_OBJECTS = 20_000
_TRIAL_OBJECTS = 2000
_BATCH = 128


class Training(Settings):
    symbols: Whole = Field(ge=1, le=MAX_SYMBOLS)
    method: Method
    rounds: Whole = Field(ge=_BATCH, le=100_000_000)
    seed: str = Field(min_length=1, max_length=200)


def train_code(scenario: Scenario, training: Training) -> LearnedCode:
    if scenario.task != DEFAULT_TASK:
        raise InputError(f"task: codes are learned only for {DEFAULT_TASK}, not {scenario.task}")
    if scenario.objects < 2:
        raise InputError("objects: a code tells objects apart, so it needs at least 2")
    require_torch()
    from teamcollab.learning.codes.places import learn_symbols

    layouts = draw_layouts(scenario, "training", min(training.rounds, _TRAINING_OBJECTS))
    schedule = Schedule(training.rounds, _BATCH, learning_rate=0.015, variety=1)
    seed = stream(training.seed, "code").getrandbits(63)
    symbols = learn_symbols(layouts, training.symbols, training.method, schedule, seed)
    return LearnedCode(
        format=1,
        map_size=(scenario.map.width, scenario.map.height),
        description=f"Learned on {scenario.name} by {training.method}, "
        f"in {training.rounds:,} rounds from seed {training.seed}.",
        symbols=tuple(symbols),
    )


def try_code(code: LearnedCode, scenario: Scenario) -> float:
    """The share of references that are understood, on scenes that no training sees."""
    layouts = draw_layouts(scenario, "trial", _TRIAL_OBJECTS)
    return fmean(each.understood for each in refer_to_all(code, layouts))
