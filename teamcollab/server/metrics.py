"""The running totals that `GET /metrics` gives to Prometheus. docs/operating.md lists them."""

from prometheus_client import CollectorRegistry, Counter, Histogram, disable_created_metrics
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from teamcollab.server.tallies import Distribution, Total

disable_created_metrics()  # type: ignore[no-untyped-call]
REGISTRY = CollectorRegistry()
_MILLISECONDS = (1, 2, 3, 5, 7.5, 10, 15, 20, 25, 35, 50, 75, 100, 250, 500, 1000, 2500)
_SECONDS = [milliseconds / 1000 for milliseconds in _MILLISECONDS]


def _histogram(name: str, meaning: str) -> Histogram:
    return Histogram(f"teamcollab_{name}_seconds", meaning, buckets=_SECONDS, registry=REGISTRY)


def _each_tick(name: str, meaning: str) -> Distribution:
    return Distribution(f"teamcollab_{name}_seconds", meaning, _SECONDS, REGISTRY)


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(f"teamcollab_{name}", meaning, labels, registry=REGISTRY)


TICK_LATENESS = _each_tick("tick_lateness", "How long after its time a tick began")
TICK_DURATION = _each_tick("tick_duration", "How long a tick took")
SYNC_DURATION = _histogram("disk_sync", "How long the disk took to accept all new lines")
SENT_BYTES = Total("teamcollab_sent_bytes", "Payload sent to clients", REGISTRY)
RECEIVED_BYTES = Total("teamcollab_received_bytes", "Payload received from clients", REGISTRY)
ENDED = _counter("sessions_ended", "Sessions finished or interrupted", "status")
REFUSED = _counter("sessions_refused", "Sessions refused for want of room")
CONTROLLERS_STOPPED = _counter("controllers_stopped", "Controllers stopped for memory", "limit")
RECOVERED = _counter("sessions_recovered", "Sessions rebuilt after a restart")


def _size(message: Message) -> int:
    return len(message.get("text") or message.get("bytes") or message.get("body") or "")


class CountBytes:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def counted_receive() -> Message:
            RECEIVED_BYTES.inc(_size(message := await receive()))
            return message

        async def counted_send(message: Message) -> None:
            SENT_BYTES.inc(_size(message))
            await send(message)

        await self._app(scope, counted_receive, counted_send)
