"""The one sort of WebSocket frame that play is made of: a whole text message (RFC 6455, 5.2).

The library's general parser and writer cost more than the rest of a message's handling. They
still take every other frame.
"""

from struct import Struct

from websockets.frames import apply_mask  # type: ignore[attr-defined]

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_SHORT, _MEDIUM, _LONG = (Struct(f"!BB{length}").pack for length in ("", "H", "Q"))


def text_frame(text: bytes) -> bytes:
    """As a server sends it."""
    size = len(text)
    if size < 126:
        return _SHORT(_WHOLE_TEXT, size) + text
    if size < 65536:
        return _MEDIUM(_WHOLE_TEXT, 126, size) + text
    return _LONG(_WHOLE_TEXT, 127, size) + text


def short_text(data: bytes) -> bytes | None:
    """The text, if the data are exactly one short frame of it from a client."""
    size = len(data) - 6
    if 0 < size < 126 and data[0] == _WHOLE_TEXT and data[1] == _MASKED | size:
        return apply_mask(data[6:], data[2:6])
    return None
