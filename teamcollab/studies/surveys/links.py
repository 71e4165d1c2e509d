"""Pictures that stay on another host, which is contacted only if the study lists it."""

import re
from collections.abc import Collection
from email.message import Message
from http.client import HTTPException
from string import punctuation
from urllib import parse, request

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import quote

_PATIENCE_S = 10
_MAX_REDIRECTS = 5
_USUAL_PORTS = {"http": 80, "https": 443}


def is_remote(link: str) -> bool:
    return re.match(r"(?i)\s*(https?:|//|www\.)", link) is not None


def origin(address: str) -> str:
    """One spelling for each host, which is also safe in a header.

    >>> origin("Lab.Example/a.png"), origin("HTTP://lab.example:80"), origin("https://ü.example:81")
    ('https://lab.example', 'http://lab.example', 'https://xn--tda.example:81')
    """
    address = address.strip()
    try:
        parts = parse.urlsplit(address if "://" in address else f"https://{address}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        is_plain = re.fullmatch(r"[a-z0-9.-]+", host) and "@" not in parts.netloc
        if is_plain and parts.scheme in _USUAL_PORTS:
            own_port = "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
            return f"{parts.scheme}://{host}{own_port}"
    except ValueError:
        pass
    raise InputError(f"{quote(address)} names no host; write one like images.example.org")


def check_link(link: str, hosts: Collection[str]) -> None:
    """That a participant's browser will find a file there. `hosts` are origins."""
    address, shown = link.strip(), quote(link)
    if not re.match(r"(?i)https?://", address):
        raise InputError(f"{shown} is no whole address; start it with https://")
    for redirects in range(_MAX_REDIRECTS + 1):
        if (host := origin(address)) not in hosts:
            raise InputError(
                f"{shown} {'leads to' if redirects else 'is on'} another host; put the file beside "
                f"the survey, or add {host.removeprefix('https://')} to the study's picture_hosts"
            )
        try:
            status, headers = _ask(address)
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            raise InputError(f"{shown} cannot be fetched: {cause}") from None
        if status // 100 != 3 or "Location" not in headers:
            break
        address = parse.urljoin(address, headers["Location"])
    if status != 200:
        raise InputError(f"{shown} cannot be fetched: its host answers with status {status}")
    if headers.get_content_type() == "text/html":
        raise InputError(f"{shown} is a web page; link to the picture or the video itself")


def _ask(address: str) -> tuple[int, Message]:
    """With no handler for redirects, as each must be checked first."""
    opener = request.OpenerDirector()
    for handler in (request.ProxyHandler, request.HTTPHandler, request.HTTPSHandler):
        opener.add_handler(handler())
    # Many hosts turn away Python's own name.
    opener.addheaders = [("User-Agent", "TeamCollab")]
    with opener.open(parse.quote(address, punctuation), timeout=_PATIENCE_S) as answer:
        return answer.status, answer.headers
