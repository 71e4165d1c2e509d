"""Verification: replay a recording, and say whether every line follows from its inputs."""

from collections import deque
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Literal

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import quote
from teamcollab.recording.reader import GarbledError, NewerFormatError, read_lines
from teamcollab.recording.recorder import PLATFORM, PYMUNK_VERSION
from teamcollab.recording.replay import Replay
from teamcollab.world.installed import UnknownRulesError


@dataclass(frozen=True, slots=True)
class Verification:
    outcome: Literal["match", "mismatch", "unverifiable"]
    detail: str


def verify(path: str | Path) -> Verification:
    """Raises InputError only where the file cannot be read or is no recording at all."""
    lines = read_lines(Path(path))
    try:
        number, header = next(lines)
    except NewerFormatError as error:
        return Verification("unverifiable", str(error))
    try:
        replay = Replay(chain([(number, header)], lines), keep=lambda record: None)
        deque(replay.steps(), maxlen=0)
    except UnknownRulesError as error:
        advice = f"verify it with TeamCollab {quote(header.get('teamcollab'))}"
        return Verification("unverifiable", f"{error}; {advice}")
    except InputError as error:
        recorded = header.get("pymunk"), header.get("platform")
        if isinstance(error, GarbledError) or recorded == (PYMUNK_VERSION, PLATFORM):
            return Verification("mismatch", str(error))
        return Verification(
            "unverifiable",
            f"{error}; but it was recorded with pymunk {quote(recorded[0])} on "
            f"{quote(recorded[1])}, and this is pymunk {PYMUNK_VERSION} on {PLATFORM}",
        )
    world = replay.recorder.world
    if world.ended_by and not replay.is_cut:
        return Verification("match", f"{world.tick} ticks, state hash {world.state_hash()}")
    detail = f"up to tick {world.tick}, where the recording stops without a result"
    return Verification("match", detail)
