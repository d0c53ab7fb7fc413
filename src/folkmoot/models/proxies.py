"""Which proxy, if any, a request to a model server goes through."""

import ipaddress
import urllib.request
from urllib.parse import urlsplit


def proxy_for(url: str, *, or_all: bool = True) -> str | None:
    """The one that the environment or the system names. A server on this machine is always reached directly."""
    parts = urlsplit(url)
    if _is_this_machine(parts.hostname or "") or urllib.request.proxy_bypass(parts.netloc):
        return None
    proxies = urllib.request.getproxies()
    proxy = proxies.get(parts.scheme) or (proxies.get("all") if or_all else None)
    return proxy if proxy is None or "://" in proxy else f"http://{proxy}"


def _is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified
