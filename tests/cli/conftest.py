import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from teamcollab.cli import main

CONTROLLERS = Path(__file__).parents[1] / "experiments" / "controllers.py"


@dataclass
class Finished:
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def refusal(self):
        assert (self.code, self.out) == (2, "")
        (line,) = self.err.splitlines()
        return line


@pytest.fixture(autouse=True)
def _in_a_users_folder(tmp_path, monkeypatch):
    shutil.copy(CONTROLLERS, tmp_path / "mine.py")
    monkeypatch.chdir(tmp_path)
    # Another test may have loaded a file of that name from its own folder.
    monkeypatch.setattr(
        sys, "path", [each for each in sys.path if not Path(each, "mine.py").exists()]
    )
    monkeypatch.delitem(sys.modules, "mine", raising=False)


@pytest.fixture
def teamcollab(monkeypatch, capfd):
    """The command's entry point, called in this process to save its start-up time."""

    def call(words, *more):
        monkeypatch.setattr(sys, "argv", ["teamcollab", *words.split(), *more])
        with pytest.raises(SystemExit) as exited:
            main()
        return Finished(exited.value.code or 0, *capfd.readouterr())

    return call
