"""The experimenter's requests to give seats to other holders.

Each checks its holder before anything changes, so that a refusal leaves the session as it was.
"""

from teamcollab.controllers import Registry, with_default_roles
from teamcollab.protocol import InputError, Seat
from teamcollab.protocol.user_input.settings import quote
from teamcollab.server.lifecycle import Conflict, NotFound, Status
from teamcollab.server.payloads.http import Fill
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.memory import MemoryBudget
from teamcollab.session.seating import checked_seat


def refuse_remote_options(seat: Seat) -> None:
    """Only a study's fleet is sent any."""
    if seat.kind == "remote" and seat.options:
        raise InputError("a remote seat takes no controller and no options")


def hand_over(
    live: LiveSession,
    registry: Registry,
    robot: str,
    holder: Seat,
    new_link: bool,
    memory: MemoryBudget,
) -> None:
    """The seat keeps its label, and its role unless the request gives one.

    From a person to a person, with no role given, can only mean another person.
    """
    if (seat := live.seats.get(robot.upper())) is None:
        raise NotFound(f"there is no robot {quote(robot)}; choose from {', '.join(live.seats)}")
    if holder.label not in (None, seat.holder.label):
        raise InputError("label: a seat keeps the label that it was created with")
    refuse_remote_options(holder)
    checked_seat(holder, live.session.public, registry, robot=seat.robot)
    is_newcomer = new_link or (holder.kind == seat.holder.kind and holder.role is None)
    if is_newcomer and holder.kind == "human" and live.info().study:
        raise Conflict("in a study, a seat cannot pass from one person to another")
    memory.check_hand_over([holder])
    live.hand_over({seat.robot: holder}, is_newcomer=is_newcomer, is_loan=True)


def fill(live: LiveSession, registry: Registry, request: Fill, memory: MemoryBudget) -> None:
    empty = [s.robot for s in live.seats.values() if not (s.is_built_in or s.connection)]
    robots = empty if request.robots is None else [name.upper() for name in request.robots]
    for robot in robots:
        if robot not in live.seats:
            raise InputError(f"robots: there is no robot {quote(robot)}")
        if robot not in empty:
            raise Conflict(f"seat {robot} is taken")
    if not robots:
        raise Conflict("no seat is empty")
    filler = Seat.checked(request.model_dump(exclude={"robots"}), "seat")
    checked_seat(filler, live.session.public, registry)
    memory.check_hand_over([filler] * len(set(robots)))
    team = [
        filler.model_copy(update={"role": seat.holder.role}) if name in robots else seat.holder
        for name, seat in live.seats.items()
    ]
    if live.status is Status.WAITING:
        team = with_default_roles(team, registry)
    live.hand_over({r: s for r, s in zip(live.seats, team, strict=True) if r in robots})
