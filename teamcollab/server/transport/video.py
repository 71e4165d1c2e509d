"""A remote controller's camera as a video track, drawn from what its seat may know."""

import asyncio
import time
from collections.abc import Callable
from fractions import Fraction

from aiortc import MediaStreamTrack
from aiortc.mediastreams import MediaStreamError
from av import VideoFrame

from teamcollab.controllers.perception import Camera
from teamcollab.protocol import Event, PublicScenario, State

_FRAME_INTERVAL_S = 0.1
_RTP_CLOCK_HZ = 90_000

Look = Callable[[int], tuple[State, list[Event]] | None]
"""Given a count of events, the seat's state and its later events; None once it is lost."""


class CameraTrack(MediaStreamTrack):
    kind = "video"

    def __init__(self, scenario: PublicScenario, size: tuple[int, int], look: Look) -> None:
        super().__init__()
        self._camera = Camera(scenario, size)
        self._look = look
        self._events_shown = 0
        self._started_at = self._drawn_at = time.monotonic()

    async def recv(self) -> VideoFrame:
        await asyncio.sleep(max(self._drawn_at + _FRAME_INTERVAL_S - time.monotonic(), 0))
        self._drawn_at = time.monotonic()
        if (sight := self._look(self._events_shown)) is None:
            raise MediaStreamError
        self._events_shown += len(sight[1])
        frame = await asyncio.to_thread(self._draw, *sight)
        frame.pts = round((self._drawn_at - self._started_at) * _RTP_CLOCK_HZ)
        frame.time_base = Fraction(1, _RTP_CLOCK_HZ)
        return frame

    def _draw(self, state: State, events: list[Event]) -> VideoFrame:
        self._camera.update(events)
        return VideoFrame.from_ndarray(self._camera.render(state), format="rgb24")
