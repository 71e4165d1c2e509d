"""What to do next to each kind of thing, worked out from the scenario's `kinds`."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from teamcollab.protocol import Rules
from teamcollab.protocol.scenario import CARRY, Effort, Job, Kind

# Each step costs a trifle, so that of two recipes that earn the same, the shorter wins.
_STEP = 1e-4
_CLEARED = 10_000


class Recipe(NamedTuple):
    """What a kind can still earn, and the equally good first steps towards that."""

    worth: float = 0
    verbs: tuple[str, ...] = ()


Book = dict[str, Recipe]


class Recipes:
    """Uses only the steps that `crew` can take."""

    def __init__(self, rules: Rules, crew: Collection[str]) -> None:
        self._rules = rules
        self.efforts = {name: kind.efforts for name, kind in rules.kinds.items()}
        self.able = {
            (name, verb): tuple(
                r for r in crew if not rules.shortfall(effort, r, (h for h in crew if h != r))
            )
            for name, efforts in self.efforts.items()
            for verb, effort in efforts.items()
        }
        self.for_points = self._solve(lambda _, kind: kind.points, lambda job: job.points)
        self.for_clearing = self._solve(
            lambda _, kind: _CLEARED, lambda job: job.points + (0 if job.becomes else _CLEARED)
        )
        self._for_orders: dict[str, Book] = {}
        kinds = rules.kinds.values()
        self.has_points = any(
            kind.points or any(job.points for job in kind.actions.values()) for kind in kinds
        )
        self.upkeep = {
            name: verbs
            for name, kind in rules.kinds.items()
            if (verbs := [verb for verb, job in kind.actions.items() if job.becomes == name])
        }
        """The jobs that leave a thing as it was, most likely for the good of the robot."""
        self.has_only_upkeep = all(
            job.becomes == name
            for name, kind in rules.kinds.items()
            for job in kind.actions.values()
        )
        """With no other job for them to serve, those must be the work itself."""
        self.for_anything = {name: self._anything(name) for name in rules.kinds}
        """Where nothing says what counts: any job, or else a delivery."""

    def for_order(self, wanted: str) -> Book:
        if wanted not in self._for_orders:
            lineage = self._rules.lineage
            self._for_orders[wanted] = self._solve(lambda n, _: wanted in lineage(n), lambda _: 0)
        return self._for_orders[wanted]

    def is_free_to_clear(self, kind: str) -> bool:
        return self.for_clearing[kind].worth > _CLEARED - 0.01

    def _anything(self, name: str) -> Recipe:
        useful = (verb for verb in self.efforts[name] if verb not in self.upkeep.get(name, ()))
        verbs = tuple(verb for verb in useful if self.able[name, verb])
        jobs = tuple(verb for verb in verbs if verb != CARRY)
        if not verbs and self.has_only_upkeep:
            verbs = tuple(verb for verb in self.upkeep.get(name, ()) if self.able[name, verb])
        return Recipe(1, jobs or verbs) if verbs else Recipe()

    def _solve(self, delivery: Callable[[str, Kind], float], work: Callable[[Job], float]) -> Book:
        kinds = self._rules.kinds
        book = dict.fromkeys(kinds, Recipe())
        for _ in range(len(kinds) + 1):
            before = dict(book)
            for name, kind in kinds.items():
                gains = {CARRY: delivery(name, kind)} if kind.carry else {}
                for verb, job in kind.actions.items():
                    gains[verb] = work(job) + (book[job.becomes].worth if job.becomes else 0)
                gains = {verb: gain for verb, gain in gains.items() if self.able[name, verb]}
                if (best := max(gains.values(), default=0)) > _STEP:
                    verbs = tuple(verb for verb, gain in gains.items() if gain > best - _STEP / 2)
                    book[name] = Recipe(best - _STEP, verbs)
            if book == before:
                break
        return book


def missing(rules: Rules, effort: Effort, doer: str, helpers: Iterable[str]) -> tuple[int, ...]:
    """What a crew lacks: the right helper, robots, and strength."""
    crew = [doer, *helpers]
    has_helper = not effort.helped_by or any(rules.is_among(h, effort.helped_by) for h in crew[1:])
    strength = sum(rules.profile(name).strength for name in crew)
    return int(not has_helper), max(effort.robots - len(crew), 0), max(effort.weight - strength, 0)


def helpers_needed(rules: Rules, effort: Effort, doer: str) -> int:
    """The fewest, which is with the strongest."""
    others = [name for name in rules.robot_names if name != doer]
    others.sort(key=lambda name: -rules.profile(name).strength)
    sizes = range(len(others) + 1)
    return next((n for n in sizes if not any(missing(rules, effort, doer, others[:n])[1:])), 1)


def adds_to(rules: Rules, effort: Effort, doer: str, helpers: Collection[str], robot: str) -> bool:
    """Whether one more robot would make a job possible, nearer to possible, or faster."""
    before = missing(rules, effort, doer, helpers)
    if any(before):
        return missing(rules, effort, doer, [*helpers, robot]) != before
    return not helpers and seconds_saved(rules, effort, doer, metres=10) > 0


def seconds_saved(rules: Rules, effort: Effort, doer: str, metres: float) -> float:
    """What a helper saves on a job, or on a lift and a carry of this length."""
    seconds: float | None = getattr(effort, "seconds", None)
    seconds = rules.pick_up_s if seconds is None else seconds
    saved = 0 if effort.together_s is None else seconds - effort.together_s
    if together := getattr(effort, "together_speed", None):
        alone = getattr(effort, "speed", None) or rules.loaded_speed_factor
        saved += metres / rules.speed_of(doer) * (1 / alone - 1 / together)
    return saved
