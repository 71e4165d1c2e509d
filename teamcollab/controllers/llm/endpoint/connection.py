"""Calls to an endpoint, each in a thread of its own."""

import asyncio
import os
import re
import time
from concurrent.futures import Future
from dataclasses import replace
from threading import Thread
from urllib.parse import urlsplit

import aiohttp

from teamcollab.controllers.llm.endpoint import faults
from teamcollab.controllers.llm.endpoint.answers import Answer, read_answer
from teamcollab.controllers.llm.endpoint.proxies import proxy_for
from teamcollab.protocol import Json

MAX_RESPONSE_BYTES = 1_000_000
_LONGEST_REST_S = 60
_DETAIL_CHARACTERS = 220
# Local servers are given keys such as "x" or "none", which a model's reply may well contain.
_SHORTEST_SECRET = 8
_RETRY_DELAY = re.compile(r'"retryDelay": *"([\d.]+)s"')


def variable(endpoint: str | None, part: str) -> str:
    """
    >>> variable(None, "URL"), variable("lab", "KEY")
    ('TEAMCOLLAB_LLM_URL', 'TEAMCOLLAB_LLM_LAB_KEY')
    """
    return "_".join(filter(None, ["TEAMCOLLAB_LLM", endpoint, part])).upper()


class Endpoint:
    """Its address and key come from the environment alone.

    Options are recorded and can arrive over HTTP, so they may neither hold a key nor redirect one.
    Raises ValueError, naming the variable to set.
    """

    def __init__(self, name: str | None, timeout_s: float) -> None:
        self._variables = {part: variable(name, part) for part in ("URL", "KEY", "MODEL")}
        url, self._key, self.model = (
            os.environ.get(each, "").strip() for each in self._variables.values()
        )
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.username:
            raise ValueError(
                f"set {variable(name, 'URL')} to the endpoint, such as http://127.0.0.1:8080/v1, "
                f"and {variable(name, 'KEY')} if it needs a key"
            )
        if not (self._key.isascii() and self._key.isprintable()):
            raise ValueError(f"{variable(name, 'KEY')} has characters that no key has")
        base = parts.path.rstrip("/").removesuffix("/chat/completions")
        self._url = parts._replace(path=f"{base}/chat/completions").geturl()
        self._proxy = proxy_for(self._url)
        self._headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        if self._key and "api-version=" in parts.query:
            self._headers["api-key"] = self._key  # Azure's dated API looks only here.
        through = self._proxy and urlsplit(self._proxy).netloc.rpartition("@")[2]
        self.address = f"{parts.scheme}://{parts.netloc}{base}" + (
            f" through the proxy {through}" if through else ""
        )
        """For showing: it has no query and no password."""
        self._timeout_s = timeout_s
        self._rest_s = 0.0
        self._setbacks = 0

    def remedy(self, fault: faults.Fault) -> str:
        return fault.remedy.format_map(self._variables)

    def ask(self, body: Json) -> Future[Answer]:
        future: Future[Answer] = Future()

        def call() -> None:
            try:
                # Here and not in game time, which a headless session races through.
                time.sleep(self._rest_s)
                future.set_result(asyncio.run(self._answer(body)))
            except Exception as error:
                future.set_exception(error)

        # A daemon, so that a call in flight does not keep a finished program waiting.
        Thread(target=call, daemon=True).start()
        return future

    async def _answer(self, body: Json) -> Answer:
        began, asked_s = time.monotonic(), 0.0
        try:
            status, asked_s, text = await self._post(body)
            answer = read_answer(status, text)
        except TimeoutError:
            answer = Answer(fault=faults.TIMEOUT, detail=f"no answer within {self._timeout_s:g} s")
        except aiohttp.ClientError as error:
            answer = _unanswered(error)
        is_setback = answer.fault and answer.fault.trouble in (
            "timeouts",
            "rate_limits",
            "failures",
        )
        self._setbacks = self._setbacks + 1 if is_setback else 0
        doubling_s = 0.05 * 2 ** min(self._setbacks, 20)
        self._rest_s = min(max(doubling_s, asked_s), _LONGEST_REST_S) if is_setback else 0
        # Some servers quote the key back.
        text, detail = answer.text, " ".join(answer.detail.split())
        if len(self._key) >= _SHORTEST_SECRET:
            text, detail = (each.replace(self._key, "[key]") for each in (text, detail))
        elif self._key:
            detail = re.sub(rf"(?<!\w){re.escape(self._key)}(?!\w)", "[key]", detail)
        if len(detail) > _DETAIL_CHARACTERS:
            detail = detail[:_DETAIL_CHARACTERS] + "…"
        return replace(answer, text=text, detail=detail, seconds=time.monotonic() - began)

    async def _post(self, body: Json) -> tuple[int, float, str]:
        """The status, the seconds that the endpoint asks for before the next call, and the body."""
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(self._timeout_s)) as http,
            # A session's own headers would be sent to the proxy as well, outside the tunnel.
            http.post(
                self._url,
                json=body,
                headers=self._headers,
                proxy=self._proxy,
                allow_redirects=False,
            ) as response,
        ):
            try:
                content = await response.content.readexactly(MAX_RESPONSE_BYTES)
            except asyncio.IncompleteReadError as whole:
                content = whole.partial
        text = content.decode(errors="replace")
        asked = response.headers.get("Retry-After") or next(iter(_RETRY_DELAY.findall(text)), "")
        return response.status, float(asked) if re.fullmatch(r"\d+(\.\d+)?", asked) else 0, text


def _unanswered(error: aiohttp.ClientError) -> Answer:
    """Not in the error's own words, which may have a proxy's password."""
    match error:
        case aiohttp.ClientHttpProxyError():
            fault = faults.PROXY_SIGN_IN if error.status == 407 else faults.NO_PROXY_SERVER
            return Answer(fault=fault, detail=f"HTTP {error.status}")
        case aiohttp.ClientProxyConnectionError():
            fault = faults.NO_PROXY_SERVER
        case aiohttp.ClientConnectorCertificateError():
            fault = faults.CERTIFICATE
        case _:
            fault = faults.UNREACHABLE
    return Answer(fault=fault, detail=type(error).__name__)
