"""The first start after an upgrade, on a folder that does not remember what it served."""

import subprocess

import pytest

from tests.released.archives import unpack
from tests.serving import PATIENCE_S, TEAMCOLLAB, clean_environment


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "left_out", ["--study", pytest.param("--database", marks=pytest.mark.acceptance)]
)
def test_it_is_refused_and_changes_nothing(tmp_path, left_out):
    folder = unpack("study", tmp_path)
    command = [TEAMCOLLAB, "serve", "--port=0", "--no-webrtc", "--data", folder / "data"]
    if left_out == "--database":
        (folder / "data" / "studies.sqlite").rename(folder / "elsewhere.sqlite")
        command += ["--study", folder / "upgrade.yaml"]
    before = files(folder)
    done = subprocess.run(
        command, capture_output=True, text=True, env=clean_environment(), timeout=PATIENCE_S
    )
    assert done.returncode == 2
    assert f"{left_out}: " in done.stderr
    assert "the study upgrade" in done.stderr
    assert files(folder) == before
