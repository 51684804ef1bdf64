"""What every request passes first: its Host and Origin, its key, and the size of its body."""

import hmac
import ipaddress
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import accumulate
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from memkit.errors import InvalidInput
from memkit.server.replies import failure
from memkit.text import clean_label

LARGEST_BODY = 1 << 20
_DEEPEST_BODY = 32
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_PUBLIC = ("/", "/healthz", "/openapi.json")
_JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.S)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class _Refused(Exception):
    pass


def parse_keys(setting: str) -> dict[str, str]:
    """Tenants by key, from "key:tenant,...". No message quotes a key."""
    keys: dict[str, str] = {}
    for number, entry in enumerate(filter(str.strip, setting.split(",")), start=1):
        key, _, tenant = (part.strip() for part in entry.rpartition(":"))
        if not (key and tenant and key.isascii()):
            raise InvalidInput(f"MEMKIT_API_KEYS: entry {number} is not of the form key:tenant.")
        if key in keys:
            raise InvalidInput(f"MEMKIT_API_KEYS: entry {number} repeats an earlier key.")
        keys[key] = clean_label(tenant, "tenant")
    if not keys:
        raise InvalidInput("MEMKIT_API_KEYS holds no key.")
    return keys


class Gate:
    """`names` are further hosts that it answers to; with `any_address`, so is any IP address."""

    def __init__(
        self, app: ASGIApp, keys: Mapping[str, str], names: Collection[str], any_address: bool
    ) -> None:
        self._app = app
        self._tenants = [(sha256(key.encode()).digest(), tenant) for key, tenant in keys.items()]
        self._names = {name.lower() for name in names}
        self._any_address = any_address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = MutableHeaders(scope=scope)
        # Every body is JSON, whatever curl -d calls it. A form elsewhere cannot send the key.
        headers["content-type"] = "application/json"
        try:
            self._check_origin(headers)
            if scope["path"] not in _PUBLIC and not scope["path"].startswith("/page/"):
                scope.setdefault("state", {})["tenant"] = self._tenant(headers)
            unread = [{"type": "http.request", "body": await _body(headers, receive)}]
        except _Refused as refusal:
            await failure(*refusal.args)(scope, receive, send_with_headers)
            return

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, receive_again, send_with_headers)

    def _check_origin(self, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        name = _host_name(f"//{host}")
        if not (name in (*_LOOPBACK, *self._names) or (self._any_address and _is_address(name))):
            raise _Refused(
                403, "This server does not answer to that Host. See MEMKIT_SERVER_NAMES."
            )
        origin = headers.get("origin", f"//{host}").lower()
        if origin.partition("//")[2] != host and _host_name(origin) not in self._names:
            raise _Refused(403, "Requests from that Origin are not allowed.")

    def _tenant(self, headers: Headers) -> str:
        scheme, _, key = headers.get("authorization", "").partition(" ")
        # Digests are of one length, and all are compared, so the time taken tells nothing.
        given = sha256(key.strip().encode("latin-1")).digest()
        matches = [tenant for known, tenant in self._tenants if hmac.compare_digest(known, given)]
        if scheme.lower() != "bearer" or not matches:
            raise _Refused(401, "A valid key is needed, as Authorization: Bearer KEY.")
        return matches[0]


async def _body(headers: Headers, receive: Receive) -> bytes:
    too_large = _Refused(400, "The body is over the limit of 1 MiB.")
    if int(headers.get("content-length", 0)) > LARGEST_BODY:
        raise too_large
    body, more = bytearray(), True
    while more:
        message = await receive()
        if message["type"] != "http.request":
            raise _Refused(400, "The body was cut short.")
        body += message.get("body", b"")
        more = message.get("more_body", False)
        if len(body) > LARGEST_BODY:
            raise too_large
    brackets = re.sub(rb"[^][{}]+", b"", _JSON_STRING.sub(b"", body))
    if any(
        depth > _DEEPEST_BODY for depth in accumulate(1 if b in b"[{" else -1 for b in brackets)
    ):
        raise _Refused(400, f"The body is nested more than {_DEEPEST_BODY} deep.")
    return bytes(body)


def _host_name(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        return "" if "@" in parts.netloc else parts.hostname or ""
    return ""


def _is_address(name: str) -> bool:
    """A page elsewhere can rebind a name to this machine, but not an address."""
    with suppress(ValueError):
        return bool(ipaddress.ip_address(name))
    return False
