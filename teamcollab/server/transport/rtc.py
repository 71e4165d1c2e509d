"""The server's end of WebRTC: a data channel for state and drives, and a program's camera."""

import asyncio
import json
import re
import time
from collections.abc import Callable
from dataclasses import asdict

from aiortc import MediaStreamTrack, RTCDataChannel, RTCSessionDescription
from aiortc.sdp import SessionDescription

from teamcollab.client import ice
from teamcollab.protocol import InputError, Json
from teamcollab.server import metrics
from teamcollab.server.addresses import is_wildcard
from teamcollab.server.config import RtcConfig
from teamcollab.server.limits import FLOOD_BURST, MAX_CHANNEL_MESSAGE_CHARACTERS, TokenBucket

_SILENCE_S = 1.0
_OPEN_TIMEOUT_S = 20
_CANDIDATES = re.compile(r"^a=(candidate:|end-of-candidates).*\n?", re.MULTILINE)
_MDNS_CANDIDATES = re.compile(r"^a=(candidate:.*\.local |end-of-candidates).*\n?", re.MULTILINE)
_closing: set[asyncio.Task[None]] = set()


class NoPort(Exception):
    """Every UDP port that the operator allows is taken."""


class Peer:
    """Counts as alive only while the client keeps answering, so a silent failure is noticed."""

    def __init__(self, config: RtcConfig, on_drive: Callable[[Json], None]) -> None:
        self.messages_heard = 0
        self._config = config
        self._on_drive = on_drive
        self._peer = ice.new_peer(map(asdict, config.ice_servers))
        self._channel: RTCDataChannel | None = None
        self._heard_at = -_SILENCE_S
        self._negotiating = asyncio.Lock()
        self._messages = TokenBucket(FLOOD_BURST)
        self._deadline = asyncio.get_running_loop().call_later(_OPEN_TIMEOUT_S, self.close)
        self._peer.on("datachannel", self._on_channel)

    async def answer(
        self, offer: str, camera: MediaStreamTrack | None, address: str, public_address: str
    ) -> str:
        """`address` is the one that the server listens on."""
        # The server learns a client's address when the client calls. Were it to use the offer's
        # candidates, a player could make it send packets anywhere; only NAT traversal needs them.
        offer = (_MDNS_CANDIDATES if self._config.ice_servers else _CANDIDATES).sub("", offer)
        try:
            _check_media(offer, wants_video=camera is not None)
            async with self._negotiating:
                await self._peer.setRemoteDescription(RTCSessionDescription(offer, "offer"))
                if camera:
                    self._peer.addTrack(camera)
                self._choose_sockets(address, public_address)
                await self._peer.setLocalDescription(await self._peer.createAnswer())
        except InputError:
            raise
        except Exception as error:  # aiortc meets bad SDP with assertions and every kind of error.
            raise InputError(f"sdp: not a usable offer ({type(error).__name__})") from None
        if "a=candidate:" not in self._peer.localDescription.sdp:
            raise NoPort
        return self._peer.localDescription.sdp

    @property
    def is_alive(self) -> bool:
        is_open = self._channel is not None and self._channel.readyState == "open"
        return is_open and time.monotonic() - self._heard_at < _SILENCE_S

    def send(self, state: str) -> None:
        if self._channel and self._channel.bufferedAmount == 0:
            self._channel.send(state)
            metrics.SENT_BYTES.inc(len(state))

    def close(self) -> None:
        self._deadline.cancel()
        self._channel = None
        task = asyncio.create_task(self._close())
        _closing.add(task)
        task.add_done_callback(_closing.discard)

    async def _close(self) -> None:
        # Or a port that is being bound at this moment would never be released.
        async with self._negotiating:
            await ice.close(self._peer)

    def _choose_sockets(self, address: str, public_address: str) -> None:
        config = self._config
        if config.ports or config.advertised_address:
            advertised = config.advertised_address or public_address
            local = "0.0.0.0" if is_wildcard(address) else address
            ice.use_ports(self._peer, local, config.ports or [0], advertised)
        elif not is_wildcard(address):
            ice.use_address(self._peer, address)

    def _on_channel(self, channel: RTCDataChannel) -> None:
        if self._channel:
            self.close()
            return
        self._deadline.cancel()
        self._channel = channel
        channel.on("message", self._on_message)
        channel.on("close", self.close)

    def _on_message(self, message: str | bytes) -> None:
        if not self._messages.spend() or len(message) > MAX_CHANNEL_MESSAGE_CHARACTERS:
            self.close()
            return
        metrics.RECEIVED_BYTES.inc(len(message))
        try:
            data = json.loads(message)
        except (ValueError, RecursionError):
            return
        self._heard_at = time.monotonic()
        self.messages_heard += 1
        if isinstance(data, dict) and data.get("type") == "drive":
            self._on_drive(data)


def _check_media(offer: str, wants_video: bool) -> None:
    media = SessionDescription.parse(offer).media
    kinds = sorted(each.kind for each in media)
    is_sending = any(each.kind == "video" and each.direction != "recvonly" for each in media)
    if is_sending or kinds != ["application", "video"][: 1 + wants_video]:
        raise InputError("sdp: offer one data channel and, with `camera`, one recvonly video")
