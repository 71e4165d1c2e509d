"""The data folder: the admin token, recordings, and what is kept about each session."""

import logging
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from filelock import FileLock, Timeout
from pydantic import Field, TypeAdapter, ValidationError

from teamcollab.protocol import InputError
from teamcollab.protocol.seats import SESSION_ID
from teamcollab.server.lifecycle import Status
from teamcollab.server.storage.disk import sync
from teamcollab.server.storage.routes import Routes
from teamcollab.server.storage.stored_session import FirstFormat, StoredSession

_ANY_FORMAT: TypeAdapter[StoredSession | FirstFormat] = TypeAdapter(
    Annotated[StoredSession | FirstFormat, Field(discriminator="format")]
)
_SCRATCH = ".exporting-"
_log = logging.getLogger(__name__)


def new_session_id(now: datetime) -> str:
    """Sorts by time of creation, and cannot be guessed from another."""
    moment = now.astimezone(UTC)
    return f"{moment:%Y%m%d-%H%M%S}-{moment.microsecond >> 4:04x}{secrets.token_hex(3)}"


class DataFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.scenarios = root / "scenarios"
        self.recordings = root / "recordings"
        self.routes = Routes(root / "routes")
        self.daemons = root / "daemons"
        self._sessions = root / "sessions"
        # An empty file for each, so that a start need not read every session ever played.
        self._unfinished = root / "unfinished"

    def prepare(self) -> None:
        try:
            self.scenarios.mkdir(parents=True, exist_ok=True)
            for folder in (self.recordings, self._sessions, self._unfinished):
                folder.mkdir(exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise self._unwritable(error) from None

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Keeps other servers out: each would take over the other's live sessions."""
        lock = FileLock(self.root / "server.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise InputError(
                f"another server is using the data folder {self.root}; "
                "stop it, or choose another with --data"
            ) from None
        except OSError as error:
            raise self._unwritable(error) from None
        try:
            for leftover in self.root.glob(f"{_SCRATCH}*"):
                shutil.rmtree(leftover, ignore_errors=True)
            yield
        finally:
            lock.release()

    def new_scratch(self) -> Path:
        """A name for an export's draft. If a power cut leaves it, the next server removes it."""
        return self.root / f"{_SCRATCH}{secrets.token_hex(8)}"

    def admin_token(self) -> str:
        path = self.root / "admin-token"
        try:
            if not path.exists() or not path.read_bytes().strip():
                _write_privately(path, secrets.token_urlsafe(24) + "\n")
            return path.read_text(encoding="utf-8-sig", errors="replace").strip()
        except OSError as error:
            raise self._unwritable(error) from None

    def save_file(self, name: str, text: str) -> None:
        _write_privately(self.root / name, text)

    def recording(self, session_id: str) -> Path:
        return self.recordings / f"{session_id}.jsonl"

    def session_ids(self) -> list[str]:
        if not self._sessions.is_dir():  # A copy made for an export may have only the recordings.
            return []
        names = (name.removesuffix(".json") for name in os.listdir(self._sessions))  # noqa: PTH208
        return [name for name in names if SESSION_ID.fullmatch(name)]

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.root).free

    def unfinished(self) -> list[StoredSession]:
        """Oldest first."""
        found = (self.load(marker.name) for marker in sorted(self._unfinished.iterdir()))
        return [stored for stored in found if stored and not Status(stored.info.status).is_over]

    def save(self, session: StoredSession) -> None:
        """Waits for the disk. No session is marked as over before its recording is safe."""
        session_id, is_over = session.info.id, Status(session.info.status).is_over
        marker = self._unfinished / session_id
        if is_over or not marker.exists():
            with suppress(FileNotFoundError):
                sync(self.recording(session_id))
        if not (is_over or marker.exists()):
            marker.touch()
            sync(self.recordings)
            sync(self._unfinished)
        _write_privately(self._sessions / f"{session_id}.json", session.model_dump_json())
        if is_over:
            marker.unlink(missing_ok=True)

    def load(self, session_id: str) -> StoredSession | None:
        if not SESSION_ID.fullmatch(session_id):
            return None
        path = self._sessions / f"{session_id}.json"
        try:
            stored = _ANY_FORMAT.validate_json(path.read_bytes())
        except FileNotFoundError:
            return None
        except (OSError, ValidationError):
            _log.warning("Ignoring %s: it is damaged, or from a newer version", path)
            return None
        if isinstance(stored, FirstFormat):
            return stored.upgraded(self.recording(session_id))
        return stored

    def _unwritable(self, error: OSError) -> InputError:
        return InputError(
            f"cannot write to the data folder {self.root}: {error.strerror}; "
            "choose another with --data"
        )


def _write_privately(path: Path, text: str) -> None:
    """Readable by the owner alone, and never seen half written."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, suffix=".part")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
        sync(Path(draft))
        Path(draft).replace(path)
        sync(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)
