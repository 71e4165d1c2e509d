"""An export for a server: `python -m ... STUDY RECORDINGS SCRATCH [--identities]`.

The file goes to standard output. The work stops, and SCRATCH is removed, once standard input
closes, which it does however the server ends.
"""

import _thread
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Engine

from teamcollab.protocol import InputError
from teamcollab.studies.database import database_url, open_engine
from teamcollab.studies.export import export_study


def _stop_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)
    _thread.interrupt_main(signal.SIGTERM)


def pipe(scratch: str, write: Callable[[Engine], Path]) -> None:
    """Send the file that `write` makes in `scratch`, from the server's database."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("it was stopped"))
    threading.Thread(target=_stop_with_the_server, daemon=True).start()
    try:
        url = database_url(os.environ["TEAMCOLLAB_DATABASE"], Path())
        engine = open_engine(url, create=False)
        out = write(engine)
        engine.dispose()
        with out.open("rb") as whole:
            shutil.copyfileobj(whole, sys.stdout.buffer)
    except InputError as error:
        sys.exit(str(error))
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        shutil.rmtree(scratch, ignore_errors=True)


def main(study: str, recordings: str, scratch: str, *flags: str) -> None:
    def write(engine: Engine) -> Path:
        out = Path(scratch, "export.zip")
        export_study(engine, study, Path(recordings), out, identities="--identities" in flags)
        return out

    pipe(scratch, write)


if __name__ == "__main__":
    main(*sys.argv[1:])
