"""Reading a server's address as people write it."""

import ipaddress
import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from teamcollab.protocol import InputError
from teamcollab.protocol.seats import SESSION_ID

_USUAL_PORTS = {"http": ":80", "https": ":443"}


def read_url(text: str, source: str) -> str:
    """The address without its query, fragment, closing slash or usual port, as a browser has it.

    >>> read_url(" HTTP://Lab.example:8000/#token=secret", "--url")
    'http://lab.example:8000'
    >>> read_url("https://lab.example:443", "--url")
    'https://lab.example'
    """
    try:
        parts = urlsplit(text.strip())
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        shown = text.partition("#")[0][:100]
        raise InputError(f"{source}: write it like http://192.168.1.20:8000 (got {shown!r})")
    host = parts.netloc.lower().removesuffix(_USUAL_PORTS[parts.scheme])
    return f"{parts.scheme}://{host}{parts.path.rstrip('/')}"


def is_loopback(host: str | None) -> bool:
    """Whether a name or an address, however it is spelled, means this machine alone.

    >>> all(map(is_loopback, ["127.0.0.2", "::1", "::ffff:127.0.0.1", "LocalHost.", "a.localhost"]))
    True
    >>> any(map(is_loopback, ["::ffff:10.0.0.1", "localhost.example", None]))
    False
    """
    try:
        address = ipaddress.ip_address(host or "")
    except ValueError:
        return (host or "").lower().removesuffix(".").rpartition(".")[2] == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def read_token(text: str) -> str:
    """A token, given bare or in its link.

    >>> read_token("http://lab.example/play#token=abc")
    'abc'
    """
    return unquote(text.partition("#token=")[2]).strip() or text.strip()


def session_in(token: str) -> str | None:
    """The part of a seat's token that is no secret. Any other text may be secret throughout.

    >>> session_in("20260102-030405-0123456789_secret"), session_in("an_admin_token")
    ('20260102-030405-0123456789', None)
    """
    session, underscore, _ = token.partition("_")
    return session if underscore and SESSION_ID.fullmatch(session) else None


@dataclass(frozen=True, slots=True)
class StudyAccess:
    url: str
    study: str
    secret: str


def read_fleet_link(text: str) -> StudyAccess | None:
    """None for anything that is not a study's link for fleets.

    >>> read_fleet_link("https://lab.example/study/mine/fleet#token=abc")
    StudyAccess(url='https://lab.example', study='mine', secret='abc')
    """
    if found := re.fullmatch(r"(.+)/study/([^/]+)/fleet/?#token=.+", text.strip()):
        return StudyAccess(read_url(found[1], "link"), found[2], read_token(text))
    return None


def linked_server(tokens: Iterable[str]) -> str | None:
    """The server that the links among these tokens lead to.

    >>> linked_server(["abc", "http://lab.example/play#token=def"])
    'http://lab.example'
    >>> linked_server(["http://lab.example/come/play/#token=admin"])
    'http://lab.example/come/play'
    """
    servers = {_server_of(text) for text in tokens if "#token=" in text}
    if len(servers) > 1:
        raise InputError(f"the links are for different servers: {', '.join(sorted(servers))}")
    return servers.pop() if servers else None


def _server_of(link: str) -> str:
    url = read_url(link, "link")
    is_consoles = "/#token=" in link and not session_in(read_token(link))
    return url if is_consoles else url.removesuffix("/play")
