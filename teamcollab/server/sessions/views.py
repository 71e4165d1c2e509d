"""What one seat of a live session is sent. Each view is built from what that seat may know."""

from collections.abc import Iterable
from functools import lru_cache

from teamcollab.cnl import PLAIN, Language
from teamcollab.protocol import PROTOCOL_VERSION, Json
from teamcollab.server import language
from teamcollab.server.config import RtcConfig
from teamcollab.server.lifecycle import DISK, RECOVERY, RESTART, Status
from teamcollab.server.payloads.sockets import Lobby, LobbySeat, PauseReason, SeatState, SeatWelcome
from teamcollab.server.sessions.seat import LiveSeat
from teamcollab.server.transport.encoding import encode, encode_events
from teamcollab.session import Session
from teamcollab.session.seating import teammates
from teamcollab.world.guide import guide
from teamcollab.world.nearby import nearby

# Other holds' names could give away what a player is not meant to know.
_PUBLIC_HOLDS: tuple[PauseReason, ...] = (RESTART, DISK, RECOVERY)


def welcome(session: Session, seat: LiveSeat, rtc: RtcConfig | None) -> Json:
    ice_servers = rtc.ice_servers if rtc else None
    words = session.world.words.changed()
    public = session.told(seat.robot)
    if seat.holder.kind == "wizard":  # Who says and reads any words, and knows the team.
        team = teammates(session.seats, hide_seats=False, hide_controllers=True)
        public = public.model_copy(update={"chat": "free", "team": team})
    wire = encode(SeatWelcome(PROTOCOL_VERSION, seat.robot, seat.epoch, public, ice_servers, words))
    spoken = session.world.radio.language
    if seat.has_page:
        wire["guide"] = encode(guide(session.public, seat.robot))
        if spoken is not PLAIN:
            language.prepared(spoken)
            wire["templates"] = _templates(spoken)
        if not session.scenario.nudges:
            wire["templates"] = []
    return wire


@lru_cache(maxsize=16)
def _templates(spoken: Language) -> list[Json]:
    """Encoded once, as a welcome is made again at every change in the lobby."""
    return [encode(template) for template in spoken.catalogue()]


def lobby(
    session: Session, status: Status, seat: LiveSeat, team: Iterable[LiveSeat], holds: set[str]
) -> Json:
    """Each teammate is as present as the kind of holder that it is said to have."""
    said_to_be = {mate.name: mate.kind for mate in session.public.team}

    def row(other: LiveSeat) -> LobbySeat:
        is_known = other is seat or seat.holder.kind == "wizard"
        kind = other.holder.kind if is_known else said_to_be[other.robot]
        if kind is None:
            return LobbySeat(other.robot, None, None)
        if kind == "controller":
            return LobbySeat(other.robot, True, True)
        return LobbySeat(other.robot, other.connection is not None, other.ready)

    reason = next((hold for hold in _PUBLIC_HOLDS if hold in holds), None)
    return encode(Lobby(status.wire, tuple(map(row, team)), reason))


def state(session: Session, status: Status, seat: LiveSeat) -> SeatState:
    seen, connection = session.state(seat.robot), seat.connection
    return SeatState(
        seen.tick,
        seen.me,
        seen.robots,
        status.wire,
        seat.epoch,
        seat.numbering.last_n,
        seat.numbering.last_move_n,
        len(session.logs[seat.robot]),
        connection.silence_stops if connection else 0,
        nearby(session.world, seat.robot) if connection and connection.is_person else None,
    )


def events(session: Session, seat: LiveSeat, after: int) -> list[Json]:
    person = seat.robot if seat.has_page and session.scenario.nudges else None
    return encode_events(session.logs[seat.robot], after, person, session.world.radio.language)
