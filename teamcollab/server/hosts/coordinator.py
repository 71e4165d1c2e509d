"""All of a server's sessions: the unfinished ones on their hosts, and the rest on disk."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Awaitable, Callable, Container, Iterable, Sequence

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import quote
from teamcollab.server import metrics
from teamcollab.server.hosts.calls import Channel
from teamcollab.server.hosts.directory import Directory
from teamcollab.server.hosts.handle import SessionHandle
from teamcollab.server.hosts.host import Host
from teamcollab.server.lifecycle import STOPPING, Conflict, NotFound, Status, Unavailable
from teamcollab.server.payloads.http import NewSession, SessionInfo, Sessions
from teamcollab.server.sessions import controls
from teamcollab.server.sessions.hub import Hub, SessionOrder
from teamcollab.server.sessions.recovery import to_rebuild
from teamcollab.server.sessions.reseating import refuse_remote_options
from teamcollab.server.storage.scenarios import ScenarioLibrary
from teamcollab.server.storage.search import matcher, search_text
from teamcollab.server.storage.session_ids import SessionIds
from teamcollab.world import random_seed

_FIRST_HOST_S = 120
_OTHER_HOSTS_S = 15
_ANSWER_S = 10


class Coordinator:
    """`hub` is its own process's. With other hosts, that only serves sessions that are over."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.config = hub.config
        self.data = hub.data
        self.registry = hub.registry
        self.address = hub.address
        self.base_url = hub.base_url
        self.archive = hub.archive
        self.scenarios = ScenarioLibrary(hub.data.scenarios)
        self.sessions = Directory(hub.config)
        self._listed = SessionIds(hub.archive)

    async def connect(self, channels: Sequence[Channel], studies: Container[str] = ()) -> None:
        """Raises InputError if no host can start. One that is slow to may join later."""
        self.sessions.connect(channels, to_rebuild(self.data, studies))
        self.data.routes.keep_only(self.sessions)
        hosts = self.sessions.hosts
        answers = [asyncio.create_task(host.has_answered.wait()) for host in hosts]
        if (await asyncio.wait(answers, timeout=_FIRST_HOST_S, return_when="FIRST_COMPLETED"))[0]:
            await asyncio.wait(answers, timeout=_OTHER_HOSTS_S)
        for answer in answers:
            answer.cancel()
        if not any(host.is_up for host in hosts):
            await self.close()
            unexplained = f"none has come in {_FIRST_HOST_S} s. Each needs a free core of Ray's"
            fault = next((host.fault for host in hosts if host.fault), unexplained)
            raise InputError(f"--hosts: no host can start: {fault}")

    async def close(self) -> None:
        await self.sessions.stop()
        await self.hub.close()

    async def create(self, request: NewSession) -> SessionInfo:
        for seat in request.seats:
            refuse_remote_options(seat)
        order = SessionOrder(
            await asyncio.to_thread(self.scenarios.build, request.scenario, request.set),
            request.seats,
            seed=random_seed() if request.seed is None else str(request.seed),
            hide_seats=request.hide_seats,
            hide_scenario=request.hide_scenario,
            grace_s=self.config.grace_s,
        )
        return await self.info((await self.open(order)).id)

    async def open(self, order: SessionOrder, queue: int | None = None) -> SessionHandle:
        try:
            handle = await self.sessions.open(order, queue)
        except Unavailable:
            metrics.REFUSED.inc()
            raise
        self._listed.add(handle.id)
        return handle

    async def info(self, session_id: str) -> SessionInfo:
        info = (await self.unfinished_infos([session_id])).get(session_id)
        if (info := info or self._archived(session_id)) is None:
            raise NotFound(f"there is no session {quote(session_id)}")
        return self._with_links(info)

    async def listing(self, limit: int, offset: int, query: str = "") -> Sessions:
        ids = await self._listed.newest_first()
        if query.strip():
            ids = await self._found(ids, matcher(query))
        page = ids[offset : offset + limit]
        unfinished = await self.unfinished_infos(page)
        infos = await asyncio.to_thread(
            lambda: [unfinished.get(each) or self._archived(each) for each in page]
        )
        return Sessions(sessions=[self._with_links(i) for i in infos if i], total=len(ids))

    async def control(
        self, session_id: str, control: Callable[[Hub, str], Awaitable[None]]
    ) -> SessionInfo:
        info = await (await self.unfinished(session_id)).call(controls.carry_out, control)
        return self._with_links(info) if info else await self.info(session_id)

    async def unfinished(self, session_id: str) -> SessionHandle:
        if self.sessions.is_closed:
            raise Unavailable(STOPPING)
        if (handle := self.sessions.get(session_id)) is None:
            raise Conflict(f"the session is {(await self.info(session_id)).status}")
        if handle.is_recovering:
            raise Conflict("the session is being rebuilt")
        return handle

    async def unfinished_infos(self, session_ids: Iterable[str]) -> dict[str, SessionInfo]:
        """Of those that are unfinished, with one call to each host."""
        if self.sessions.is_closed:  # They would be taken for interrupted.
            raise Unavailable(STOPPING)
        handles = list(filter(None, map(self.sessions.get, session_ids)))
        shares = defaultdict(list)
        for handle in handles:
            if handle.host:
                shares[handle.host].append(handle.id)
        answers = await asyncio.gather(*(_infos_from(*share) for share in shares.items()))
        infos = {info.id: info for answer in answers for info in answer}
        if hostless := [handle.id for handle in handles if handle.id not in infos]:
            infos |= await asyncio.to_thread(self._as_left, hostless)
        return infos

    def host(self, number: int) -> Host:
        if not self.config.hosts:
            raise NotFound("this server runs its sessions itself; it was started without --hosts")
        if not 1 <= number <= len(self.sessions.hosts):
            raise NotFound(f"there is no host {number}; the last is {len(self.sessions.hosts)}")
        return self.sessions.hosts[number - 1]

    def _as_left(self, session_ids: list[str]) -> dict[str, SessionInfo]:
        return {
            each.info.id: each.unattended()
            if Status(each.info.status).is_over
            else each.recovering()
            for each in filter(None, map(self.archive.load, session_ids))
        }

    def _archived(self, session_id: str) -> SessionInfo | None:
        """The archive remembers its answer, so it must not be asked while a session is made."""
        return None if session_id in self.sessions else self.archive.info(session_id)

    async def _found(self, ids: list[str], matches: Callable[[str], bool]) -> list[str]:
        over = [each for each in ids if each not in self.sessions]
        unfinished = await self.unfinished_infos(ids)
        found = await asyncio.to_thread(self.archive.find, over, matches)
        found += (each for each, info in unfinished.items() if matches(search_text(info)))
        return sorted(found, reverse=True)

    def _with_links(self, info: SessionInfo) -> SessionInfo:
        seats = [
            seat.model_copy(
                update={"url": seat.token and f"{self.base_url}/play#token={seat.token}"}
            )
            for seat in info.seats
        ]
        return info.model_copy(update={"seats": seats})


async def _infos_from(host: Host, session_ids: list[str]) -> list[SessionInfo]:
    with contextlib.suppress(Unavailable, TimeoutError):
        async with asyncio.timeout(_ANSWER_S):
            return await host.call(controls.infos, session_ids)
    return []
