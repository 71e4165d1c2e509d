"""Every limit that the server puts on its clients. docs/protocol.md states them."""

import time

MAX_BODY_BYTES = 256_000
MAX_MESSAGE_BYTES = 64_000
MAX_CHANNEL_MESSAGE_CHARACTERS = 1000
MAX_PACKETS_PER_POST = 200
MAX_SCENARIO_FILES = 200

REQUESTS_PER_SECOND = 60
REQUEST_BURST = 120
OFFER_COST = 30
"""How many requests a WebRTC offer counts as."""
FLOOD_BURST = 1000
"""A connection that gets this many packets ahead of the allowed rate is closed."""
BYTES_PER_SECOND = 200_000
FLOOD_BURST_BYTES = 1_000_000
JOIN_COST = 10
"""How many requests connecting to a seat counts as."""
MAX_NESTING = 32
MAX_UNSENT_PACKETS = 2000
SIGN_IN_S = 15
STALLED_S = 1.0
"""A client that owes an answer for this long is sent no routine state until it gives one."""

# Crafted text takes far longer to parse than typed text, so language is rationed by time.
LANGUAGE_MS_PER_SECOND = 100
LANGUAGE_BURST_MS = 1000
LANGUAGE_KEPT_MS = 500
"""Drafts leave this much, so that what is typed can always be sent."""

REPORT_BYTES_PER_SECOND = 50_000
REPORT_BURST_BYTES = 500_000

PING_INTERVAL_S = 2
PING_TIMEOUT_S = 8
HEARTBEAT_SILENCE_S = 0.7
"""The robot of a client that has promised heartbeats stops after this long without a message."""


class TokenBucket:
    """A token bucket."""

    def __init__(self, burst: int, per_second: int = REQUESTS_PER_SECOND) -> None:
        self._burst = burst
        self._per_second = per_second
        self._left = float(burst)
        self._counted_at = time.monotonic()

    @property
    def left(self) -> float:
        now = time.monotonic()
        left = self._left + (now - self._counted_at) * self._per_second
        self._left = left if left < self._burst else self._burst
        self._counted_at = now
        return self._left

    @property
    def is_in_debt(self) -> bool:
        return self._left < 0 and self.left < 0

    def spend(self, cost: int = 1) -> bool:
        is_affordable = self.left >= cost
        if is_affordable:
            self._left -= cost
        return is_affordable

    def charge(self, cost: float) -> None:
        """Pay for work already done, going into debt if need be."""
        self._left = self.left - cost


class SeatRateLimits:
    """One seat's share of the server. It outlasts a connection, so reconnecting gains nothing."""

    def __init__(self) -> None:
        self.requests = TokenBucket(REQUEST_BURST)
        self.language_ms = TokenBucket(LANGUAGE_BURST_MS, LANGUAGE_MS_PER_SECOND)
        self.report_bytes = TokenBucket(REPORT_BURST_BYTES, REPORT_BYTES_PER_SECOND)
