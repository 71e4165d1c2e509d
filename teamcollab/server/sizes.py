"""Amounts of memory, as people write them."""

import re

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import quote

MB = 1_000_000
_SIZE = re.compile(r"(\d{1,15}(?:\.\d{0,15})?|\.\d{1,15})\s*([kmgt])(i?)b?", re.ASCII)


def read_size(text: str | None, flag: str, least: int) -> int | None:
    """Bytes, or None for no text. A bare number is refused, as it may mean bytes, MB or GB.

    >>> [read_size(text, "--size", MB) for text in ("2GB", "512 mb", "1.5G", "1 GiB", "")]
    [2000000000, 512000000, 1500000000, 1073741824, None]
    """
    if not (text and text.strip()):
        return None
    if not (found := _SIZE.fullmatch(text.strip().lower())):
        raise InputError(
            f"{flag}: write a size with its unit, like 2GB or 500MB (got {quote(text)})"
        )
    number, prefix, is_binary = found.groups()
    size: int = round(float(number) * (1024 if is_binary else 1000) ** ("kmgt".index(prefix) + 1))
    if size < least:
        raise InputError(f"{flag}: give at least {size_text(least)} (got {quote(text)})")
    return size


def size_text(size: float) -> str:
    """
    >>> size_text(92_400_000), size_text(2_000_000_000), size_text(1_254_000_000)
    ('92 MB', '2 GB', '1.25 GB')
    """
    return f"{size / MB:.0f} MB" if size < 999.5 * MB else f"{round(size / 1000 / MB, 2):g} GB"
