"""Many dialogues at every size of memory, and the verdicts that follow from them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from operator import sub

from teamcollab.controllers.skills.knowledge.memory import UNLIMITED
from teamcollab.experiments.batches.progress import Progress
from teamcollab.experiments.comparison.effort import Costs
from teamcollab.experiments.comparison.inference import estimate, kolmogorov_smirnov
from teamcollab.experiments.comparison.verdicts import Difference, Verdict
from teamcollab.experiments.conditions import json_seed
from teamcollab.experiments.papers.design_world.dialogue import Dialogue
from teamcollab.experiments.papers.design_world.strategies import BASELINE, Strategy
from teamcollab.experiments.papers.design_world.tasks import TASKS
from teamcollab.protocol import Json

SIZES = range(1, UNLIMITED + 1)


@dataclass(frozen=True, slots=True)
class _Run:
    raw_score: int
    counts: Counter[str]


class Simulations:
    """Costs do not change what agents do, so one set of dialogues serves for any costs."""

    def __init__(self, strategies: Mapping[str, type[Strategy]], seeds: Sequence[str]) -> None:
        self._seeds = seeds
        self._runs: dict[tuple[str, str, int], list[_Run]] = {}
        pairings = dict.fromkeys(task.pairing for task in TASKS.values())
        cells = list(product(strategies, pairings, SIZES))
        progress = Progress(len(cells) * len(seeds), 0)
        try:
            for (name, pairing, size), seed in product(cells, seeds):
                progress.show()
                dialogue = Dialogue(strategies[name], size, pairing, seed)
                for title, task in TASKS.items():
                    if task.pairing == pairing:
                        run = _Run(task.raw_score(dialogue), dialogue.counts)
                        self._runs.setdefault((name, title, size), []).append(run)
                progress.advance(failed=False)
        finally:
            progress.clear()

    def performance(self, strategy: str, task: str, size: int, costs: Costs) -> list[float]:
        runs = self._runs[strategy, task, size]
        return [run.raw_score - costs.effort(run.counts) for run in runs]

    def verdict(self, strategy: str, task: str, costs: Costs) -> Verdict:
        differences = []
        for size in SIZES:
            ours, theirs = (self.performance(s, task, size, costs) for s in (strategy, BASELINE))
            paired = estimate(list(map(sub, ours, theirs)))
            differences.append(Difference(size, paired, kolmogorov_smirnov(ours, theirs)[1]))
        return Verdict(strategy, BASELINE, differences)

    def rows(self) -> Iterator[Json]:
        for (strategy, task, size), runs in self._runs.items():
            for seed, run in zip(self._seeds, runs, strict=True):
                counts = {key: run.counts[key] for key in ("messages", "inferences", "retrievals")}
                row = {"strategy": strategy, "task": task, "memory": size, "seed": json_seed(seed)}
                yield row | {"raw_score": run.raw_score} | counts
