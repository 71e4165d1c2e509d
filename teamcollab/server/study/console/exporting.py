"""The console's export. It runs as a process of its own, or it would make live ticks late."""

import asyncio
import contextlib
import os
import sys
from pathlib import Path
from subprocess import DEVNULL, PIPE

import psutil
from sqlalchemy import URL

from teamcollab.server.lifecycle import Unavailable

_COMMAND = (sys.executable, "-P", "-c", "from teamcollab.cli import main; main()", "export")


async def write_zip(url: URL, study: str, data: Path, target: Path, *, identities: bool) -> None:
    """`target` is a new file whose name ends in .zip. Cancelling stops the work."""
    process = await asyncio.create_subprocess_exec(
        *_COMMAND,
        f"--study={study}",
        f"--data={data}",
        f"--out={target}",
        "--identities" if identities else "--no-identities",
        # Other users of the machine can read a command line, but not an environment.
        env=os.environ | {"TEAMCOLLAB_DATABASE": url.render_as_string(hide_password=False)},
        stdin=DEVNULL,
        stdout=DEVNULL,
        stderr=PIPE,
    )
    try:
        with contextlib.suppress(psutil.Error):
            psutil.Process(process.pid).nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
        _, complaint = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        lines = complaint.decode(errors="replace").splitlines() or ["it was stopped"]
        raise Unavailable(f"the export failed: {lines[-1].removeprefix('Error: ')}")
