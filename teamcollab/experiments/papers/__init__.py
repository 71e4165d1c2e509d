"""The papers whose experiments can be played again. A new one adds its name to `PAPERS`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from teamcollab.experiments.batches.batch import Execution
from teamcollab.protocol import InputError, Json
from teamcollab.protocol.user_input.settings import did_you_mean, quote

PAPERS = (
    "teamcollab",
    "reward-machines",
    "commlang",
    "design-world",
    "referential",
    "agentspeak",
    "adhoc",
)
"""Each names a package here with a function `reproduce`, imported only when asked for."""


@dataclass(frozen=True)
class Request:
    out: Path
    seed: str
    sessions: int | None
    """None for as many as the paper played."""
    execution: Execution
    settings: Json = field(default_factory=dict)
    """From `--set`. Each paper checks its own."""
    corpus: Path | None = None


@dataclass(frozen=True)
class Reproduction:
    text: str
    data: Json
    """What `--json` prints, with a `format` version."""
    failures: int = 0


def find_paper(name: str) -> Callable[[Request], Reproduction]:
    if name not in PAPERS:
        raise InputError(f"no paper is called {quote(name)}: {did_you_mean(name, list(PAPERS))}")
    module = import_module(f"{__name__}.{name.replace('-', '_')}")
    reproduce: Callable[[Request], Reproduction] = module.reproduce
    return reproduce
