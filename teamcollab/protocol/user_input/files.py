"""Reading a user's file without trusting its size."""

from pathlib import Path

from teamcollab.protocol.user_input.lookalikes import lookalike
from teamcollab.protocol.user_input.settings import InputError


def read_capped(path: Path, limit: int) -> bytes:
    """At most one byte more than `limit`, which is enough to tell that a file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        cause = lookalike(path.name) if isinstance(error, FileNotFoundError) else None
        raise InputError(
            f"cannot read {path}: {error.strerror}" + f"; {cause}" * bool(cause)
        ) from None
