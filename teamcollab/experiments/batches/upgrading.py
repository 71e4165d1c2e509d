"""Whether a batch may go on from a journal that other code wrote."""

import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import closing

from teamcollab.experiments.batches.journal import Journal
from teamcollab.experiments.conditions import Condition, Trial
from teamcollab.experiments.outcome import Outcome
from teamcollab.protocol import InputError

Replay = Callable[[list[Trial]], Generator[tuple[Trial, Outcome], None, None]]

_SESSIONS_REPLAYED = 3
_FACTS = ("quality", "measures", "elapsed_s", "distance_m", "sensor_activations", "messages")


def check_upgrade(journal: Journal, conditions: Sequence[Condition], replay: Replay | None) -> None:
    """Old results always open. New ones join them only if the teams still play the same way.

    `replay` is None where there is nothing left to play.
    """
    opening = f"{journal.path} holds sessions played with {journal.other_code}"
    if replay is None:
        print(
            f"Warning: {opening}. These are its results; delete it to play again.", file=sys.stderr
        )
        return
    advice = (
        "so new sessions cannot join them. Ask only for the seeds that it has to get their "
        "results; to play on, delete it or write somewhere else"
    )
    if journal.has_other_rules:
        raise InputError(f"{opening}, {advice}")
    trials = []
    for condition in conditions:
        seeds = [seed for key, seed in journal.outcomes if key == condition.key]
        trials += [Trial(condition, seed) for seed in seeds[:_SESSIONS_REPLAYED]]
    with closing(replay(trials)) as replayed:
        for trial, outcome in replayed:
            if _facts(outcome) != _facts(journal.outcomes[trial.key]):
                change = f"{trial.condition.team} now plays seed {trial.seed} differently"
                raise InputError(f"{opening}, and {change}, {advice}")
    checked = f"{len(trials)} were played again with the same results, so the batch goes on"
    print(f"Warning: {opening}. {checked}.", file=sys.stderr)


def _facts(outcome: Outcome) -> list[object]:
    return [getattr(outcome.result, name, None) for name in _FACTS]
