"""A recording verifies in another process, where hashes and addresses differ."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

_PROGRAM = """
import sys
from teamcollab.recording import verify

for path in sys.argv[1:]:
    if (verification := verify(path)).outcome != "match":
        sys.exit(verification.detail)
"""


def check_replays(recordings: Sequence[Path]) -> None:
    environment = os.environ | {"PYTHONHASHSEED": "random", "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", _PROGRAM, *map(str, recordings)]
    replay = subprocess.run(command, env=environment, capture_output=True, text=True)
    if replay.returncode:
        raise AssertionError(
            f"a session did not replay as it was played: {replay.stderr.strip()}. Draw only from "
            "world.random, read no clock, and do not loop over a set"
        )
