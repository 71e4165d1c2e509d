"""A team of controllers in one process, each in a remote seat."""

import asyncio
import contextlib
import logging
from collections.abc import Sequence
from urllib.parse import quote

from teamcollab.client.admin import Admin
from teamcollab.client.link import Link, SeatLost
from teamcollab.client.pilot import Outcome, camera_size, pilot
from teamcollab.controllers import Registry, load_team, with_default_roles
from teamcollab.controllers.teams import with_options_settled
from teamcollab.protocol import InputError, Json, PublicScenario, Seat

_LOOK_INTERVAL_S = 0.5
_log = logging.getLogger(__name__)


async def free_seat_tokens(url: str, admin_token: str, session_id: str | None) -> list[str]:
    """Without an id, waits for a session that has free remote seats, and takes the oldest."""
    async with Admin(url, admin_token) as admin:
        if session_id is not None:
            session = await admin.get(f"/api/sessions/{quote(session_id.strip(), safe='')}")
            if session["status"] in ("finished", "interrupted"):
                raise InputError(f"session {session['id']} is {session['status']}")
            if not _free_seats(session):
                raise InputError(f"session {session['id']} has no free remote seat")
            return _free_seats(session)
        _log.info("Looking for a session with free remote seats")
        while True:
            for session in reversed((await admin.get("/api/sessions"))["sessions"]):
                if session["status"] == "waiting" and _free_seats(session):
                    _log.info("Joining session %s", session["id"])
                    return _free_seats(session)
            await asyncio.sleep(_LOOK_INTERVAL_S)


def _free_seats(session: Json) -> list[str]:
    """Not those that a study has given to its own fleet."""
    return [
        seat["token"]
        for seat in session["seats"]
        if seat["kind"] == "remote" and seat["presence"] != "connected" and not seat.get("held_by")
    ]


async def run_fleet(
    url: str, tokens: Sequence[str], team: str, *, webrtc: bool = True
) -> dict[str, Outcome | SeatLost]:
    """Play the seats to the end. One seat's trouble does not stop the others."""
    registry = Registry()
    async with contextlib.AsyncExitStack() as stack:
        links: dict[str, Link] = {}
        for token in dict.fromkeys(tokens):
            try:
                link = await stack.enter_async_context(Link(url, token, webrtc=webrtc))
            except SeatLost as refusal:
                raise InputError(str(refusal)) from None
            if links.setdefault(link.welcome.robot, link) is not link:
                raise InputError(
                    f"two tokens are for robot {link.welcome.robot}; use one session's"
                )
        seats = _assign(team, list(links), link.welcome.scenario.robot_names, registry)
        seats = _with_roles(seats, link.welcome.scenario, registry)
        people = [mate.name for mate in link.welcome.scenario.team if mate.kind == "human"]
        seats = with_options_settled(seats, people, registry)
        for robot, seat in seats.items():
            registry.check_seat(seat, link.welcome.scenario, robot)
        for robot, seat in seats.items():
            _log.info("Robot %s: %s", robot, ", ".join(filter(None, [seat.holder, seat.role])))
            await links[robot].ready(seat.role, camera_size(registry.get(seat.holder)))
        outcomes = await asyncio.gather(*(_hold(links[r], s, registry) for r, s in seats.items()))
        return dict(zip(seats, outcomes, strict=True))


async def _hold(link: Link, seat: Seat, registry: Registry) -> Outcome | SeatLost:
    try:
        return await pilot(link, registry.get(seat.holder), registry.options(seat))
    except SeatLost as loss:
        _log.error("Robot %s: %s", link.welcome.robot, loss)
        return loss


def _assign(
    team: str, robots: Sequence[str], everyone: Sequence[str], registry: Registry
) -> dict[str, Seat]:
    """The team lists either the fleet's seats, or all of the session's."""
    try:
        listed = dict(zip(robots, load_team(team, len(robots), registry), strict=True))
    except InputError as error:
        try:
            listed = dict(zip(everyone, load_team(team, len(everyone), registry), strict=True))
        except InputError:
            raise error from None
    for robot in robots:
        if listed[robot].controller is None:
            raise InputError(f"team: robot {robot} needs a controller, not {listed[robot].kind}")
        registry.refuse_privileged(listed[robot])
    return {robot: listed[robot] for robot in robots}


def _with_roles(
    seats: dict[str, Seat], scenario: PublicScenario, registry: Registry
) -> dict[str, Seat]:
    """The experimenter's roles come first, then the team's own, then its controllers' defaults."""
    team = []
    for mate in scenario.team:
        seat = seats.get(mate.name, Seat(kind="remote"))
        team.append(seat.model_copy(update={"role": mate.role or seat.role}))
    filled = zip(scenario.robot_names, with_default_roles(team, registry), strict=True)
    return {robot: seat for robot, seat in filled if robot in seats}
