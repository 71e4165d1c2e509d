"""What the experimenter may do to a session. Each runs on the session's host."""

import contextlib
from collections.abc import Awaitable, Callable, Sequence

from teamcollab.protocol import PublicScenario, Seat
from teamcollab.server.lifecycle import Conflict
from teamcollab.server.payloads.http import Fill, SessionInfo
from teamcollab.server.sessions import reseating
from teamcollab.server.sessions.hub import Hub


async def carry_out(
    hub: Hub, session_id: str, control: Callable[[Hub, str], Awaitable[None]]
) -> SessionInfo | None:
    """Gives the session as that left it, before another tick has passed."""
    await control(hub, session_id)
    return hub.info(session_id)


async def infos(hub: Hub, session_ids: Sequence[str]) -> list[SessionInfo]:
    return list(filter(None, map(hub.info, session_ids)))


async def scenario(hub: Hub, session_id: str) -> PublicScenario:
    return hub.unfinished(session_id).session.public


async def announce(hub: Hub, session_id: str, text: str) -> None:
    hub.unfinished(session_id).announce(text)


async def pause(hub: Hub, session_id: str) -> None:
    hub.unfinished(session_id).pause()


async def resume(hub: Hub, session_id: str) -> None:
    hub.unfinished(session_id).resume()


async def end(hub: Hub, session_id: str, broke_up: bool) -> None:
    (live := hub.unfinished(session_id)).end(broke_up)
    if not live.status.is_over:
        raise Conflict("the end cannot be recorded yet; make room on the disk, and it will be")


async def fill(hub: Hub, session_id: str, request: Fill) -> None:
    reseating.fill(hub.unfinished(session_id), hub.registry, request, hub.memory)


async def hand_over(hub: Hub, session_id: str, robot: str, seat: Seat, new_link: bool) -> None:
    live = hub.unfinished(session_id)
    reseating.hand_over(live, hub.registry, robot, seat, new_link, hub.memory)
    with contextlib.suppress(OSError):  # So that a crash cannot take back a link once it is given.
        await hub.archive.keep_now(live.stored())
