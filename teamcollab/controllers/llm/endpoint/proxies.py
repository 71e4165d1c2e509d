"""The proxy that the environment names for an address.

aiohttp's own `trust_env` would also read ~/.netrc, and send a password from it to the endpoint.
"""

from ipaddress import ip_address
from urllib import request
from urllib.parse import urlsplit


def proxy_for(url: str) -> str | None:
    """Raises ValueError, naming the variable, for a proxy that cannot be used."""
    target, proxies = urlsplit(url), request.getproxies_environment()
    proxy = proxies.get(target.scheme, "").strip()
    if not proxy or request.proxy_bypass_environment(target.netloc, proxies):  # type: ignore[attr-defined]
        return None
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    try:
        parts = urlsplit(proxy)
        is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_usable = False
    # A proxy on another machine cannot reach a model on this one.
    if _is_local(target.hostname) and not (is_usable and _is_local(parts.hostname)):
        return None
    if not is_usable:
        raise ValueError(
            f"write {target.scheme.upper()}_PROXY as http://HOST:PORT, "
            f"or add {target.hostname} to NO_PROXY"
        )
    return proxy


def _is_local(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False
