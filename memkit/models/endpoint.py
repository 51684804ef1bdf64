"""Where a request goes, and which credentials may go with it.

Credentials in an SDK's own variables belong to its *home*: the URL in the SDK's own variable,
else the vendor's API. Any other server gets only the key that was set for memkit.
"""

import os
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlsplit

from conflict_lens.resolver import ResolverUnavailable

_DEFAULT_PORTS = {"http": 80, "https": 443}


class Vendor(NamedTuple):
    """An SDK, and the environment that it reads."""

    sdk: str
    url: str
    url_variable: str
    key_variables: tuple[str, ...]
    headers_variable: str
    account_headers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Endpoint:
    """A server, and what it may be told."""

    url: str = field(repr=False)
    key: str | None = field(repr=False)
    is_home: bool
    withheld_headers: tuple[str, ...]

    @property
    def host(self) -> str:
        """The part of the URL that cannot hold a secret."""
        return urlsplit(self.url).netloc


def locate(
    vendor: Vendor, *, url: str | None, api_key: str | None, prefix: str = "MEMKIT_RESOLVER"
) -> Endpoint:
    """Combine memkit's settings with the SDK's variables; the settings win."""
    home = os.environ.get(vendor.url_variable) or vendor.url
    url = url or home
    origin = _origin(url)
    if origin is None:
        raise ResolverUnavailable("The model's URL is not a valid http:// or https:// address.")
    if urlsplit(url).username is not None:
        raise ResolverUnavailable(f"The model's URL holds a login; set {prefix}_KEY instead.")
    is_home = origin == _origin(home)
    home_keys = [os.environ.get(name) for name in vendor.key_variables] if is_home else []
    key = next((key.strip() for key in (api_key, *home_keys) if key and key.strip()), None)
    if key and not (key.isascii() and key.isprintable()):
        raise ResolverUnavailable("The API key holds characters that cannot be sent.")
    withheld = () if is_home else _home_headers(vendor)
    return Endpoint(url, key, is_home, withheld)


def _origin(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        return None
    if parts.scheme not in _DEFAULT_PORTS or not parts.hostname:
        return None
    return parts.scheme, parts.hostname, port or _DEFAULT_PORTS[parts.scheme]


def _home_headers(vendor: Vendor) -> tuple[str, ...]:
    """Name the headers that the SDK would fill from its variables, whatever the URL."""
    lines = os.environ.get(vendor.headers_variable, "").split("\n")
    custom = (line.partition(":")[0].strip() for line in lines if ":" in line)
    return ("Authorization", *vendor.account_headers, *custom)
