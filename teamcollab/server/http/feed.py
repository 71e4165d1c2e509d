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
    """Reads on the event loop, between ticks, so the file's end is never half a tick's lines."""
    with path.open("rb", buffering=0) as file:
        file.seek(offset)
        while True:
            if chunk := file.read(_CHUNK_BYTES):
                yield chunk
                await asyncio.sleep(0)
            elif is_growing():
                await asyncio.sleep(_FOLLOW_INTERVAL_S)
            else:
                return
