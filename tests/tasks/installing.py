"""Making a task's package visible as an installer would, to this process and its children."""

import os
import sys
import tomllib
from contextlib import contextmanager
from pathlib import Path

import pytest

from teamcollab.world import installed

FIRES = Path(__file__).parents[2] / "examples" / "fires"


def _forget():
    for lookup in installed._points, installed._load, installed.shipped:
        lookup.cache_clear()


@contextmanager
def tasks_installed(folder, *sources, **tasks):
    """`tasks` maps names to `module:Class`. Modules are found in `folder` and the `sources`."""
    info = folder / "some_tasks-1.dist-info"
    info.mkdir(parents=True, exist_ok=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: some-tasks\nVersion: 1\n")
    lines = [f"{name} = {target}" for name, target in tasks.items()]
    (info / "entry_points.txt").write_text("\n".join(["[teamcollab.tasks]", *lines]))
    paths = [str(path) for path in (folder, *sources)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [*sys.path, *paths])
        patch.setenv("PYTHONPATH", os.pathsep.join(paths), prepend=os.pathsep)
        _forget()
        try:
            yield
        finally:
            _forget()


def fires_installed(folder):
    project = tomllib.loads((FIRES / "pyproject.toml").read_text())["project"]
    return tasks_installed(folder, FIRES, **project["entry-points"]["teamcollab.tasks"])
