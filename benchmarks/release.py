"""The release that benchmarks compare this checkout with."""

import io
import subprocess
import sys
import tarfile
from pathlib import Path

RELEASE = "45941c4"
CHECKOUT = Path(__file__).parents[1]
# With -c, Python imports the package from the folder that it runs in, or else from PYTHONPATH.
SERVE = (sys.executable, "-c", "from teamcollab.cli import main; main()", "serve", "--port", "0")


def unpack_release(folder: Path) -> Path:
    command = "git", "archive", RELEASE, "teamcollab"
    archive = subprocess.run(command, cwd=CHECKOUT, stdout=subprocess.PIPE, check=False)
    if archive.returncode:
        sys.exit(f"This clone lacks {RELEASE}. Fetch it, or give a checkout of it as --baseline.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder
