"""The folder that a batch records into. No finished recording is ever overwritten."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

from teamcollab.experiments.batches.journal import Journal
from teamcollab.experiments.conditions import Trial
from teamcollab.experiments.outcome import Outcome
from teamcollab.protocol import InputError

_NAME_PART_CHARACTERS = 48


def prepare_folder(folder: Path) -> None:
    """Create the folder, and prove that it takes files before any work is spent."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryFile(dir=folder):
            pass
    except FileExistsError:
        raise InputError(f"cannot write to {folder}: it is a file, not a folder") from None
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from None


@dataclass(frozen=True)
class RecordFolder:
    """A recording grows as a draft, and gets its own name only once its journal knows of it.

    So wherever a batch is cut off, resuming it leaves one file for each session.
    """

    folder: Path
    batch: str
    """The same whenever a batch is resumed, and no other batch's."""

    def draft(self, trial: Trial) -> Path:
        """One that keeps this name was cut off, and gives way when its trial is played again."""
        mark = sha256(repr((self.batch, trial.key)).encode()).hexdigest()[:8]
        return self.folder / f"{_stem(trial)}.{mark}.partial"

    def keep(self, trial: Trial, outcome: Outcome, journal: Journal | None) -> Outcome:
        """Name a finished draft. The journal is told first, which may be the last thing done."""
        try:
            path = self._reserved_name(_stem(trial) + (".failed" if outcome.broken else ""))
            try:
                outcome = replace(outcome, recording=str(path))
                if journal:
                    journal.add(trial, outcome)
                self.draft(trial).replace(path)
            finally:
                _release_if_unused(path)
        except OSError as error:
            raise InputError(f"cannot write to {self.folder}: {error.strerror}") from None
        return outcome

    def holds(self, outcome: Outcome) -> bool:
        if outcome.recording is None:
            return False
        _release_if_unused(path := self.folder / Path(outcome.recording).name)
        return path.is_file()

    def _reserved_name(self, stem: str) -> Path:
        """The first that is free, even with other batches at work."""
        for copy in count(1):
            path = self.folder / (f"{stem}.jsonl" if copy == 1 else f"{stem}.{copy}.jsonl")
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
        return path


def _release_if_unused(path: Path) -> None:
    if path.is_file() and not path.stat().st_size:
        path.unlink()


def _stem(trial: Trial) -> str:
    parts = trial.condition.scenario.name, trial.condition.team, trial.seed
    safe = (re.sub(r"[^A-Za-z0-9-]+", "-", part)[-_NAME_PART_CHARACTERS:] for part in parts)
    return "_".join(safe).lstrip("-")
