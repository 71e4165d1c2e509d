"""A recording as a stream of bytes, which may follow a session as it is played."""

import asyncio
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from fastapi.responses import StreamingResponse

JSON_LINES = "application/x-ndjson"
_CHUNK_BYTES = 128 * 1024
_FOLLOW_INTERVAL_S = 0.05


def response(path: Path, offset: int, is_growing: Callable[[], bool]) -> StreamingResponse:
    chunks = stream(path, offset, is_growing)
    return StreamingResponse(chunks, media_type=JSON_LINES, headers={"X-Accel-Buffering": "no"})


async def stream(path: Path, offset: int, is_growing: Callable[[], bool]) -> AsyncIterator[bytes]:
    """Only whole lines are sent. A host may be writing the last, or may have died doing so."""
    with path.open("rb") as file:
        while True:
            file.seek(offset)
            chunk = file.read(_CHUNK_BYTES) + file.readline()
            if lines := chunk[: chunk.rfind(b"\n") + 1]:
                offset += len(lines)
                yield lines
                await asyncio.sleep(0)
            elif is_growing():
                await asyncio.sleep(_FOLLOW_INTERVAL_S)
            else:
                return
