"""`clone`: demonstrations in, and a `.policy` file out."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from teamcollab.learning.fit import Numbering
from teamcollab.learning.imitation.examples import Examples
from teamcollab.learning.imitation.store import Demonstrations, load_demonstrations
from teamcollab.learning.networks import Network
from teamcollab.learning.networks.attention import Reader
from teamcollab.learning.saved import require_suffix, write_saved
from teamcollab.protocol import InputError, Settings
from teamcollab.protocol.scenario import Number, Whole
from teamcollab.protocol.user_input.settings import AS_LIST

MISLEADING = (
    # These give the last move away, so a clone would learn only to keep going.
    *("own.heading_cos", "own.heading_sin"),
    # A clone is slower than its model, so the clock would tell it that the work is done.
    "own.time_left",
    # These differ in every episode, which a network would use to learn episodes by heart.
    *("own.benign_accuracy", "own.dangerous_accuracy"),
)
_ROWS_AT_ONCE = 2000

Given = Demonstrations | str | Path


class Training(Settings):
    updates: Whole | None = Field(default=None, ge=1, le=10_000_000)
    held_out: Number = Field(default=0.1, ge=0, lt=1)
    seed: Whole = Field(default=0, ge=0)
    symmetry: bool = True
    ignore: Annotated[list[str], AS_LIST] | None = None


@dataclass(frozen=True, slots=True)
class Cloned:
    """The figures are for the held-out sessions, and None where there are none."""

    path: Path
    training_steps: int
    held_out_steps: int
    held_out_sessions: list[str]
    accuracy: float | None
    """How often its likeliest action was the one that was taken."""
    baseline: float | None
    """The same for always choosing the commonest action that is possible."""
    actions: dict[str, tuple[int, float]]
    """For each action that was taken: how often, and the share of those that it got right."""

    def summary(self) -> str:
        lines = [f"Saved {self.path}, trained on {self.training_steps:,} steps."]
        if self.accuracy is None:
            return f"{lines[0]} No session was held out, so its accuracy is not known."
        lines += [
            f"Held-out sessions: {len(self.held_out_sessions)}, with {self.held_out_steps:,} "
            f"steps. Accuracy: {self.accuracy:.1%}. Majority baseline: {self.baseline:.1%}.",
            f"{'steps':>10}  right  action",
            *(f"{n:>10,}  {right:>5.0%}  {name}" for name, (n, right) in self.actions.items()),
        ]
        return "\n".join(lines)


def clone(
    demonstrations: Given | Sequence[Given],
    path: str | Path,
    *,
    progress: Callable[[str], None] = lambda line: None,
    **options: object,
) -> Cloned:
    """Train a policy to act as the demonstrators did. docs/cloning.md has the options."""
    training, path = Training.checked(options, "clone"), Path(path)
    require_suffix(path, ".policy")
    is_one = isinstance(demonstrations, Demonstrations | str | os.PathLike)
    given: Any = [demonstrations] if is_one else demonstrations
    sets = [g if isinstance(g, Demonstrations) else load_demonstrations(g) for g in given]
    numbering = _shared_numbering(sets)
    ignored = training.ignore
    if ignored is None:
        ignored = [name for name in MISLEADING if name in sets[0].feature_names]
    try:
        reader = Reader(numbering, ignored)
    except ValueError as error:
        raise InputError(f"ignore: {error}") from None
    if not find_spec("torch"):
        raise InputError("cloning needs PyTorch: pip install 'teamcollab[torch]'")
    rng = np.random.default_rng(training.seed)
    with TemporaryFile() as file:
        examples = Examples(sets, training.held_out, training.symmetry, rng, file)
        from teamcollab.learning.imitation.training import train

        model = train(reader, examples, training.updates, rng, progress)
        network = Network.checked(dict(numbering) | model.saved(ignored), path.name)
        write_saved(path, network, ".policy")
        return _judged(path, network, examples, sets[0].action_names)


def _shared_numbering(sets: Sequence[Demonstrations]) -> Numbering:
    if not sets:
        raise InputError("give at least one set of demonstrations")
    numberings = []
    for each in sets:
        if "vector" not in each.interface.observation:
            raise InputError(
                f"{each.name} has only {' and '.join(each.interface.observation)}, and a .policy "
                "file takes the vector; make them again with that observation"
            )
        interface = each.interface.model_copy(update={"observation": ("vector",)})
        numberings.append(each.numbering.model_copy(update={"interface": interface}))
        if difference := numberings[0].difference(numberings[-1]):
            raise InputError(f"{each.name} does not go with {sets[0].name}, made {difference}")
    return numberings[0]


def _judged(path: Path, network: Network, examples: Examples, names: Sequence[str]) -> Cloned:
    """By the network as it was saved, which is what will play."""
    rows = examples.held_out
    taken, right, usual = np.zeros(len(names), int), np.zeros(len(names), int), 0
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        part = rows[start : start + _ROWS_AT_ONCE]
        labels, logits = part["label"], network.outputs(part["observation"])[:, -len(names) :]
        taken += np.bincount(labels, minlength=len(names))
        right += np.bincount(labels[_best(logits, part) == labels], minlength=len(names))
        usual += int((_best(examples.counts, part) == labels).sum())
    return Cloned(
        path,
        len(examples.training),
        len(rows),
        examples.held_out_sessions,
        int(right.sum()) / len(rows) if len(rows) else None,
        usual / len(rows) if len(rows) else None,
        {name: (int(n), float(r / n)) for name, n, r in zip(names, taken, right, strict=True) if n},
    )


def _best(scores: NDArray[Any], rows: NDArray[Any]) -> Any:
    return np.where(rows["mask"], scores, -np.inf).argmax(1)
