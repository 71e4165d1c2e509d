"""What a connected player may ask for, and the answer to each request."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import cast, get_args
from urllib.parse import urlsplit

from pydantic import TypeAdapter, ValidationError

from teamcollab.protocol import Event, InputError, Json, RefusalCode, Say, State, read_action
from teamcollab.protocol.reports import Report, is_shallow
from teamcollab.protocol.scenario import MAX_UTTERANCE_CHARACTERS
from teamcollab.protocol.user_input.settings import did_you_mean, explain, quote
from teamcollab.server import language
from teamcollab.server.limits import (
    LANGUAGE_KEPT_MS,
    MAX_NESTING,
    OFFER_COST,
    REPORT_BYTES_PER_SECOND,
)
from teamcollab.server.payloads.sockets import (
    Accepted,
    Answered,
    Composed,
    Draft,
    Failure,
    Meaning,
    Numbered,
    Offer,
    Ready,
    Rejected,
    Rejection,
    Rendered,
)
from teamcollab.server.players.client import SeatClient, SeatRequestError
from teamcollab.server.transport.encoding import encode
from teamcollab.server.transport.rtc import NoPort, Peer
from teamcollab.server.transport.video import CameraTrack

Reply = Accepted | Rejected | Composed | Rendered | Answered

_read_number = TypeAdapter(Numbered).validator.validate_python
_log = logging.getLogger(__name__)


async def answer(player: SeatClient, event: object, data: object) -> Json:
    try:
        player.spend(1)
        if not is_shallow([event, data], MAX_NESTING + 1):
            raise InputError(f"nest a request at most {MAX_NESTING} deep")
        if not isinstance(event, str) or event not in _HANDLERS:
            hint = did_you_mean(str(event), list(_HANDLERS))
            raise InputError(f"unknown event {quote(event)}; {hint}")
        if not isinstance(data, dict | None):
            raise InputError(f"{event} takes an object (got {quote(data)})")
        reply = await _HANDLERS[event](player, data or {})
    except SeatRequestError as refusal:
        reply = Rejected(refusal.rejection)
    except ValidationError as error:
        reply = Rejected(Rejection("malformed", explain(error)))
    except InputError as error:
        reply = Rejected(Rejection("malformed", str(error)))
    except Exception:
        _log.exception(
            "Session %s: a request from robot %s failed", player.session_id, player.robot
        )
        reply = Rejected(Rejection("unavailable", "the server failed; its log has the cause"))
    return encode(reply)


async def _ready(player: SeatClient, data: Json) -> Reply:
    live, seat = player.place()
    live.mark_ready(seat, Ready.model_validate(data).role)
    return Accepted()


async def _heartbeat(player: SeatClient, data: Json) -> Reply:
    """The connection has already noted that it came."""
    return Accepted()


def accept_at_once(player: SeatClient, data: Json) -> bool:
    """`answer` for an action that is accepted. One that is not has no effect."""
    requests = player.rate_limits.requests
    if not requests.spend(1):
        return False
    try:
        if _submit(player, data) is None:
            return True
    except Exception:  # `answer` meets it again, and words it.
        pass
    requests.charge(-1)  # `answer` charges for it.
    return False


def _submit(player: SeatClient, data: Json) -> Rejection | None:
    for key in ("text", "typed") if data.get("type") == "say" else ():
        if isinstance(text := data.get(key), str) and len(text) > MAX_UTTERANCE_CHARACTERS:
            raise SeatRequestError(
                "too_long", f"{key}: use at most {MAX_UTTERANCE_CHARACTERS} characters"
            )
    action, n = read_action(data), _read_number(data).n
    live, seat = player.place()
    if not isinstance(action, Say):
        return live.act(seat, action, n)
    # A program may send any term between backticks. A person's own words must not pass that way.
    rules = live.session.scenario
    if "`" in action.text and seat.holder.kind == "human" and rules.chat == "templates":
        return Rejection("not_understood", live.session.world.words.say("refusal.not_understood"))
    with player.parsing():
        return live.act(seat, _about_selection(player, action, data), n)


def _about_selection(player: SeatClient, say: Say, data: Json) -> Say:
    """The world knows of no selection, so words that may lean on one are read here."""
    if say.typed or not data.get("object"):
        return say
    situation = player.situation(Draft.model_validate(data).object)
    english = player.composer.reader.read(say.text, situation).english
    return Say(english, typed=say.text) if 0 < len(english) <= MAX_UTTERANCE_CHARACTERS else say


async def _act(player: SeatClient, data: Json) -> Reply:
    if (rejection := _submit(player, data)) is None:
        return Accepted()
    if isinstance(say := read_action(data), Say) and rejection.code in get_args(RefusalCode):
        code = cast("RefusalCode", rejection.code)
        player.place()[0].session.keep_rejection(player.robot, say, code, rejection.message)
    if rejection.code == "not_understood":
        with contextlib.suppress(SeatRequestError):
            draft = Draft.model_validate(data)
            async with _drafting(player):
                found = player.composer.suggestions(draft.text, player.situation(draft.object))
            rejection = replace(rejection, suggestions=found)
    return Rejected(rejection)


@contextlib.asynccontextmanager
async def _drafting(player: SeatClient) -> AsyncIterator[None]:
    """Help with words comes second to a tick that is due, and to the player's own speech."""
    await language.until_prepared(player.composer.language)
    await asyncio.sleep(0)
    with player.parsing(keeping_ms=LANGUAGE_KEPT_MS):
        yield


def _drive_from_channel(player: SeatClient, data: Json) -> None:
    """The channel has no acknowledgements: a drive that is refused is just never echoed."""
    with contextlib.suppress(SeatRequestError, InputError, ValidationError):
        player.spend(1)
        _submit(player, data)


async def _compose(player: SeatClient, data: Json) -> Reply:
    draft = Draft.model_validate(data)
    async with _drafting(player):
        return player.composer.compose(draft.text, player.situation(draft.object))


async def _render(player: SeatClient, data: Json) -> Reply:
    with player.parsing():
        sentence = language.sentence(
            player.composer.language, Meaning.model_validate(data).messages
        )
    return Rendered(sentence.text, sentence.messages)


async def _failed(player: SeatClient, data: Json) -> Reply:
    live, seat = player.place()
    if seat.holder.kind != "remote":
        raise SeatRequestError("unavailable", "only a remote seat has a controller to report on")
    live.report_failure(seat, Failure.model_validate(data).message)
    return Accepted()


async def _report(player: SeatClient, data: Json) -> Reply:
    live, seat = player.place()
    if seat.holder.kind != "remote":
        raise SeatRequestError("unavailable", "only a remote seat has a controller to report on")
    report = Report.model_validate(data)
    if not player.rate_limits.report_bytes.spend(len(report.model_dump_json())):
        raise SeatRequestError(
            "rate_limited", f"report at most {REPORT_BYTES_PER_SECOND} bytes a second"
        )
    live.session.keep_report(seat.robot, report)
    return Accepted()


def _look(player: SeatClient, events_shown: int) -> tuple[State, list[Event]] | None:
    try:
        live, seat = player.place()
    except SeatRequestError:
        return None
    return live.session.state(seat.robot), live.session.logs[seat.robot][events_shown:]


async def _rtc_offer(player: SeatClient, data: Json) -> Reply:
    hub, offer = player.hub, Offer.model_validate(data)
    player.spend(OFFER_COST - 1)
    live, seat = player.place()
    if hub.config.rtc is None:
        raise SeatRequestError("unavailable", "this server has WebRTC switched off")
    if offer.camera and seat.holder.kind != "remote":
        raise SeatRequestError("unavailable", "only a remote seat is sent video")
    camera = None
    if offer.camera:
        camera = CameraTrack(live.session.public, offer.camera, partial(_look, player))
    peer = Peer(hub.config.rtc, partial(_drive_from_channel, player))
    player.connection.replace_upgrade(peer)
    public_address = urlsplit(hub.base_url).hostname or hub.address
    try:
        return Answered(await peer.answer(offer.sdp, camera, hub.address, public_address))
    except NoPort:
        peer.close()
        raise SeatRequestError(
            "unavailable", "the server has no UDP port left for WebRTC"
        ) from None
    except InputError:
        peer.close()
        raise


_HANDLERS: dict[str, Callable[[SeatClient, Json], Awaitable[Reply]]] = {
    "ready": _ready,
    "act": _act,
    "heartbeat": _heartbeat,
    "compose": _compose,
    "render": _render,
    "failed": _failed,
    "report": _report,
    "rtc_offer": _rtc_offer,
}
