"""The way to a host that is a Ray actor. Ray places it, restarts it and carries the calls."""

import asyncio
import contextlib
import logging
from typing import Any

from teamcollab.protocol import InputError
from teamcollab.server.cluster.actor import HostActor
from teamcollab.server.cluster.setup import HostSetup, code_in_use
from teamcollab.server.hosts import calls
from teamcollab.server.hosts.calls import Call, HostLost, Reply
from teamcollab.server.sessions.hub import Hub

_SILENCE_S = 20
_START_S = 120
_PROMPT = (calls.greet, calls.listen, Hub.close)
"""A host that does not answer these has hung."""
_MOST_CALLS_AT_ONCE = 100_000


def channels(ray: Any, namespace: str, setup: HostSetup, count: int) -> list["RayChannel"]:
    """Hosts are found by name, so a coordinator that starts again takes up those that it left."""
    names = [f"host-{number}" for number in range(1, count + 1)]
    for found in ray.util.list_named_actors(all_namespaces=True):
        if found["namespace"] == namespace and found["name"] not in names:
            surplus = ray.get_actor(found["name"], namespace)
            ray.wait([surplus.stop.remote()], timeout=_SILENCE_S)
            ray.kill(surplus)
    return [RayChannel(ray, namespace, name, setup) for name in names]


class RayChannel:
    def __init__(self, ray: Any, namespace: str, name: str, setup: HostSetup) -> None:
        self._ray = ray
        self._name = name
        self._setup = setup
        self._actor = (
            ray.remote(HostActor)
            .options(
                name=name,
                namespace=namespace,
                get_if_exists=True,
                lifetime="detached",
                max_restarts=-1,
                max_concurrency=_MOST_CALLS_AT_ONCE,
                enable_task_events=False,
                num_cpus=1,
                scheduling_strategy="SPREAD",
            )
            .remote()
        )

    async def open(self) -> None:
        code, fingerprint = await self._got(self._actor.identify.remote(), _START_S)
        if fingerprint not in (None, self._setup.fingerprint):
            await self._got(self._actor.stop.remote(), _SILENCE_S)
            self.restart()
            raise HostLost("it was started with other settings")
        if code != code_in_use():
            raise InputError(f"its machine has {code}, and the coordinator's has {code_in_use()}")
        node = self._ray.util.get_node_ip_address()
        if fault := await self._got(self._actor.start.remote(self._setup, node), _START_S):
            raise InputError(fault)

    async def send(self, call: Call) -> Reply:
        patience_s = _SILENCE_S if call.function in _PROMPT else None
        if (answer := await self._got(self._actor.answer.remote(call), patience_s)) is None:
            raise HostLost("it has been restarted")
        reply: Reply = answer[0]
        for record in answer[1]:
            record.host = self._name
            logging.getLogger(record.name).handle(record)
        return reply

    def restart(self) -> None:
        self._ray.kill(self._actor, no_restart=False)

    async def close(self) -> None:
        await asyncio.sleep(0.1)  # Lets the players be told before their sockets close.
        self._ray.kill(self._actor)

    async def _got(self, reference: Any, patience_s: float | None = None) -> Any:
        """Ray notices a process that has died, but not one that hangs."""
        answer = asyncio.ensure_future(reference)
        try:
            # In short waits, so that a stall of the coordinator's own is not taken for the host's.
            for _ in range(round(patience_s or 0)):
                if (await asyncio.wait([answer], timeout=1))[0]:
                    break
            if patience_s and not answer.done():
                self.restart()
                raise HostLost(f"it has not answered for {patience_s} s")
            with contextlib.suppress(self._ray.exceptions.RayActorError):
                return await answer
            raise HostLost("its process or its machine has gone")
        finally:
            answer.cancel()
