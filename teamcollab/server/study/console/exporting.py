"""The console's export and report. Each is a process of its own, or live ticks would be late."""

import asyncio
import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from subprocess import PIPE
from typing import IO

import psutil
from fastapi.responses import StreamingResponse
from sqlalchemy import URL

from teamcollab.server.lifecycle import Unavailable
from teamcollab.server.storage.data_folder import DataFolder

_MODULES = {
    "export": "teamcollab.studies.export.piped",
    "report": "teamcollab.experiments.study_report.piped",
}
_CHUNK_BYTES = 256_000


async def zipped(url: URL, study: str, data: DataFolder, *, identities: bool) -> StreamingResponse:
    """The zip waits in a file with no name, which no crash can leave behind."""
    with contextlib.ExitStack() as unless_sent:
        file = unless_sent.enter_context(tempfile.TemporaryFile())
        await _write("export", url, study, data, file, *["--identities"] * identities)
        headers = {
            "Content-Disposition": f'attachment; filename="{study}.zip"',
            "Content-Length": str(file.seek(0, os.SEEK_END)),
        }
        unless_sent.pop_all()
    return StreamingResponse(_chunks(file), headers=headers, media_type="application/zip")


async def reported(url: URL, study: str, data: DataFolder) -> bytes:
    with tempfile.TemporaryFile() as file:
        await _write("report", url, study, data, file)
        file.seek(0)
        return file.read()


async def _write(
    work: str, url: URL, study: str, data: DataFolder, file: IO[bytes], *flags: str
) -> None:
    scratch = data.new_scratch()
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", _MODULES[work]),
        *(study, str(data.recordings), str(scratch), *flags),
        # Other users of the machine can read a command line, but not an environment.
        env=os.environ | {"TEAMCOLLAB_DATABASE": url.render_as_string(hide_password=False)},
        stdin=PIPE,
        stdout=file,
        stderr=PIPE,
    )
    assert process.stdin
    assert process.stderr
    try:
        with contextlib.suppress(psutil.Error):
            psutil.Process(process.pid).nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
        complaint = await process.stderr.read()
        await process.wait()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
        process.stdin.close()
        shutil.rmtree(scratch, ignore_errors=True)
    if process.returncode:
        lines = complaint.decode(errors="replace").splitlines() or ["it was stopped"]
        raise Unavailable(f"the {work} failed: {lines[-1]}")


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(lambda: file.read(_CHUNK_BYTES), b"")
