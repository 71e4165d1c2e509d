"""Which host has each session, as empty files that Caddy reads: `routes/SESSION/ADDRESS_PORT`.

A host takes a session by replacing its route. The host that had it sees that, and lets go.
"""

import secrets
import shutil
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

_MARK = ".mark"


class Routes:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def lead(self, session_id: str, door: str | None) -> None:
        """To the host at this address and port, or with None to the coordinator's own process."""
        place = self.folder / session_id
        if door is None:
            shutil.rmtree(place, ignore_errors=True)
            return
        place.mkdir(parents=True, exist_ok=True)
        (own := self._file(session_id, door)).touch()
        for other in place.iterdir():
            if other != own:
                other.unlink(missing_ok=True)

    def leads(self, session_id: str, door: str | None) -> bool:
        return door is None or self._file(session_id, door).exists()

    def remove(self, session_id: str, door: str | None) -> None:
        """Leaves another host's route alone."""
        if door:
            with suppress(OSError):
                self._file(session_id, door).unlink()
                (self.folder / session_id).rmdir()

    def keep_only(self, session_ids: Container[str]) -> None:
        for place in self.folder.glob("[0-9]*"):
            if place.name not in session_ids:
                shutil.rmtree(place, ignore_errors=True)

    def new_mark(self) -> str:
        """A host that reads the same mark shares this folder, and has no mere copy of it."""
        self.folder.mkdir(exist_ok=True)
        (self.folder / _MARK).write_text(mark := secrets.token_hex(8))
        return mark

    def has_mark(self, mark: str) -> bool:
        try:
            return (self.folder / _MARK).read_text() == mark
        except OSError:
            return False

    def _file(self, session_id: str, door: str) -> Path:
        return self.folder / session_id / door.replace(":", "_")
