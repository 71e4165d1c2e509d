"""Who is trained, with whom, and who is held out. Paths start from the experiment's folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from teamcollab.protocol import Settings
from teamcollab.protocol.scenario import Whole
from teamcollab.protocol.user_input.settings import LOWER_CASE
from teamcollab.world.chance import stream

SELF_PLAY, WITH_CLONE, WITH_POPULATION = "self-play", "with-clone", "with-population"
METHODS = {
    SELF_PLAY: "Self-play",
    WITH_CLONE: "With a clone",
    WITH_POPULATION: "With a population",
}
STRANGERS, CLONES = "Other self-play agents", "Held-out clone"
SCRIPTED = {"Scripted teammates": ("bayes", "tempdiv", "partner"), "Stand-ins": ("slow", "noisy")}
AGENTS, HELD_OUT, POPULATION = Path("agents"), Path("held-out"), Path("population")
CLONE, HELD_OUT_CLONE = AGENTS / "clone.policy", HELD_OUT / "other-clone.policy"
PERIOD = 10


class Experiment(Settings):
    scenario: str = "heavy"
    runs: Whole = Field(default=6, ge=1, le=10)
    """Training seeds for each method."""
    strangers: Whole = Field(default=3, ge=1, le=10)
    """Self-play agents that are held out."""
    steps: Whole = Field(default=1_500_000, ge=1, le=1_000_000_000)
    """Of the learner, in each run."""
    stand_in: Annotated[Literal["slow", "noisy"], LOWER_CASE] = "slow"
    recordings: Whole = Field(default=150, ge=1, le=10_000)
    """Sessions of the stand-in, for each of the two clones."""
    training_seed: str = Field(default="0", max_length=100, coerce_numbers_to_str=True)

    def seed_of(self, name: str) -> int:
        return stream(self.training_seed, f"adhoc {name}").getrandbits(63)


@dataclass(frozen=True)
class Run:
    """The making of one policy."""

    policy: Path
    method: str | None = None
    """None for a clone."""
    partners: tuple[Path, ...] = ()
    checkpoints: tuple[Path, ...] = ()
    """Where it leaves itself as a beginner, and as half as good as it became."""

    @property
    def name(self) -> str:
        return self.policy.stem


@dataclass(frozen=True)
class Design:
    methods: dict[str, list[Run]]
    strangers: list[Run]

    @classmethod
    def of(cls, experiment: Experiment) -> "Design":
        def numbered(stem: Path, count: int = experiment.runs) -> list[Path]:
            return [Path(f"{stem}-{number}.policy") for number in range(1, count + 1)]

        def earlier(path: Path) -> tuple[Path, ...]:
            return tuple(POPULATION / f"{path.stem}-{age}.policy" for age in ("beginner", "half"))

        alone = [Run(p, SELF_PLAY, checkpoints=earlier(p)) for p in numbered(AGENTS / SELF_PLAY)]
        population = tuple(path for run in alone for path in (*run.checkpoints, run.policy))
        methods = {SELF_PLAY: alone} | {
            method: [Run(path, method, partners) for path in numbered(AGENTS / method)]
            for method, partners in ((WITH_CLONE, (CLONE,)), (WITH_POPULATION, population))
        }
        strangers = numbered(HELD_OUT / "stranger", experiment.strangers)
        return cls(methods, [Run(path, SELF_PLAY) for path in strangers])

    @property
    def stages(self) -> list[list[Run]]:
        """Each needs the policies of the one before."""
        first = [Run(CLONE), Run(HELD_OUT_CLONE), *self.methods[SELF_PLAY], *self.strangers]
        return [first, self.methods[WITH_CLONE] + self.methods[WITH_POPULATION]]

    @property
    def agents(self) -> list[Path]:
        return [*(run.policy for runs in self.methods.values() for run in runs), CLONE]

    @property
    def partners(self) -> dict[str, Sequence[Path | str]]:
        """By group: files, and controllers' names."""
        return {
            STRANGERS: [run.policy for run in self.strangers],
            CLONES: [HELD_OUT_CLONE],
            **SCRIPTED,
        }
