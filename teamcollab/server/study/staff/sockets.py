"""The Socket.IO server that wizards' pages and fleets connect to."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import socketio
from pydantic import ValidationError

from teamcollab.protocol import Json
from teamcollab.protocol.user_input.settings import explain, quote, storable
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.limits import TokenBucket
from teamcollab.server.payloads.staff import AboutPost, Rest, StaffAuth, StaffRefusal
from teamcollab.server.sessions.seat import is_same_token
from teamcollab.server.study import limits
from teamcollab.server.study.staff.desk import Desk
from teamcollab.server.study.staff.members import Member, described
from teamcollab.server.transport.engine_socket import EngineSocket
from teamcollab.server.transport.strict_server import StrictServer

_BAD_LINK = StaffRefusal(
    code="bad_link",
    message="This link has been replaced, or is not one for that seat in any study "
    "on this server. The console shows the right one.",
)
_REPLACED = StaffRefusal(
    code="replaced", message="The wizard's link was opened under this name in another tab."
)
_FULL = StaffRefusal(code="full", message=f"A study takes {limits.MAX_STAFF} wizards and fleets.")
_EARLIER_TABS_KEPT = 20


@dataclass
class _Line:
    desk: Desk
    member: Member
    socket: EngineSocket
    shown: Json | None = None
    requests: TokenBucket = field(default_factory=lambda: TokenBucket(limits.STAFF_REQUEST_BURST))

    def show(self, view: Json) -> None:
        if view != self.shown:
            self.shown = view
            self.socket.send("view", view)


def _refused(refusal: StaffRefusal) -> Exception:
    error: Exception = socketio.exceptions.ConnectionRefusedError(
        refusal.message, refusal.model_dump()
    )
    return error


class StaffSockets:
    """`find` gives the desk of the study with that name, if it is served."""

    def __init__(self, coordinator: Coordinator, find: Callable[[str], Desk | None]) -> None:
        self.sio = StrictServer(coordinator.base_url)
        self._find = find
        self._lines: dict[str, _Line] = {}
        self.sio.on("connect", self._connect)
        self.sio.on("disconnect", self._disconnect)
        self.sio.on("*", self._request)

    async def _connect(self, sid: str, environ: Json, data: object) -> None:
        if sid in self._lines or (socket := self.sio.engine_socket(sid)) is None:
            return
        try:
            auth = StaffAuth.model_validate(data)
        except ValidationError as error:
            raise _refused(StaffRefusal(code="bad_auth", message=explain(error))) from None
        desk = self._find(auth.study)
        if desk is None or not is_same_token(auth.secret, desk.secret(auth.kind)):
            raise _refused(_BAD_LINK)
        member = self._admit(desk, auth)
        socket.hold_until_connected()
        self._lines[sid] = line = _Line(desk, member, socket)
        member.client, member.send = auth.client, line.show
        member.turn_away = partial(self._hang_up, member, _BAD_LINK)
        desk.roster.stirred.set()

    def _admit(self, desk: Desk, auth: StaffAuth) -> Member:
        """A wizard is known by name, and a fleet by its process."""

        def is_same(member: Member) -> bool:
            if member.kind == auth.kind == "wizard":
                return member.name.casefold() == auth.name.casefold()
            return member.kind == auth.kind and member.client == auth.client

        if (member := next(filter(is_same, desk.members), None)) is None:
            if len(desk.members) >= limits.MAX_STAFF:
                raise _refused(_FULL)
            member = Member(auth.kind, auth.name, controller=auth.controller)
            if wanted := dict.fromkeys(map(described, desk.unmet(member))):
                message = f"The study's seats are for {' and '.join(wanted)}, not for {auth.name}."
                raise _refused(StaffRefusal(code="bad_auth", message=message))
            desk.members.append(member)
        is_new_tab = member.client not in (None, auth.client)
        # A forgotten tab that wakes up and reconnects must not push out the one in use.
        if is_new_tab and member.send and auth.client in member.earlier_clients:
            raise _refused(_REPLACED)
        if member.client is None:
            member.is_resting = auth.resting
        elif is_new_tab:
            member.earlier_clients = [*member.earlier_clients[-_EARLIER_TABS_KEPT:], member.client]
        if auth.kind == "remote":
            member.seats, member.holding = auth.seats, set(auth.holding)
        self._hang_up(member, _REPLACED if is_new_tab else None)
        return member

    def _hang_up(self, member: Member, why: StaffRefusal | None) -> None:
        for sid in [sid for sid, line in self._lines.items() if line.member is member]:
            socket = self._lines.pop(sid).socket
            if why:
                socket.send("replaced", why.model_dump())
            asyncio.get_running_loop().call_later(1, socket.cut)

    async def _disconnect(self, sid: str, *_: object) -> None:
        if line := self._lines.pop(sid, None):
            line.member.send = None
            line.desk.roster.stirred.set()

    async def _request(self, event: object, sid: str, data: object = None, *_: object) -> Json:
        if (line := self._lines.get(sid)) is None or not line.requests.spend():
            return {"ok": False, "error": "too many requests, or from a tab that was replaced"}
        if not isinstance(event, str) or event not in _REQUESTS:
            return {"ok": False, "error": f"there is no request {quote(event)}"}
        try:
            _REQUESTS[event](line.desk, line.member, data)
        except ValidationError as error:
            return {"ok": False, "error": explain(error)}
        line.desk.roster.stirred.set()
        return {"ok": True}


def _take(desk: Desk, member: Member, data: object) -> None:
    """If the call has lapsed, the next view says so."""
    wanted = AboutPost.model_validate(data).post
    for _, crew, post in desk.posts():
        is_over = crew.handle is not None and crew.handle.is_over
        if post.id == wanted and post.called is member and not is_over:
            post.take(member)
            member.fault = None


def _leave(desk: Desk, member: Member, data: object) -> None:
    about = AboutPost.model_validate(data)
    for booking, _, post in desk.posts():
        is_meant = post.id == about.post and about.token in (None, post.token)
        if is_meant and member in (post.member, post.called):
            if member.kind == "wizard":
                member.is_resting = True
            else:
                member.bar(storable(about.fault or "it left a seat"))
            desk.release(member, booking)


def _rest(desk: Desk, member: Member, data: object) -> None:
    member.is_resting, member.has_missed = Rest.model_validate(data).resting, False


_REQUESTS = {"take": _take, "leave": _leave, "rest": _rest}
