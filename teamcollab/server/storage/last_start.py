"""What a data folder remembers of its server's last start, so that a wrong one can be refused."""

import logging
import secrets
from itertools import islice
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from teamcollab.protocol import InputError
from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.server.storage.stored_session import StoredSession

_FILE = "last-start.json"
_SESSIONS_TO_LOOK_AT = 200
_log = logging.getLogger(__name__)


class LastStart(BaseModel):
    format: Literal[1] = 1
    folder_id: str = Field(default_factory=lambda: secrets.token_hex(16))
    starts: int = 0
    """On a database, which keeps the same count. An empty one, or an old copy, falls short."""
    database: str | None = None
    """Its address, for messages, with no password. None for the folder's own."""
    studies: dict[str, str] = {}
    """Each study's file, by its name."""


def read_last_start(data: DataFolder) -> LastStart | None:
    """None for a new folder, and for one from before this file was kept."""
    path = data.root / _FILE
    try:
        return LastStart.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValidationError):
        raise InputError(
            f"{path} is damaged, or from a newer TeamCollab; upgrade, or delete it"
        ) from None


def save_last_start(data: DataFolder, start: LastStart) -> None:
    try:
        data.save_file(_FILE, start.model_dump_json(indent=2) + "\n")
    except OSError as error:  # On a full disk, sessions should still come back, and wait for room.
        _log.error("%s cannot be saved: %s", _FILE, error.strerror)


def recent_study_sessions(data: DataFolder) -> list[StoredSession]:
    """Newest first. In a folder with no last start, they are what shows that it ran studies."""
    ids = islice(sorted(data.session_ids(), reverse=True), _SESSIONS_TO_LOOK_AT)
    found = filter(None, map(data.load, ids))
    return [each for each in found if each.info.study and not each.info.study.preview]
