"""`memkit serve`."""

import math
import sys

import click

from memkit.cli.common import command, current_settings, emit, json_option, notice, say
from memkit.cli.options import DURATION
from memkit.errors import MemkitError
from memkit.memory import Memory
from memkit.times import parse_duration


@command(
    examples="""
        memkit serve
        MEMKIT_API_KEYS=KEY:acme memkit serve --host 0.0.0.0 --port 8080
    """
)
@click.option("--host", default="127.0.0.1", help="The address to listen on. Default: loopback.")
@click.option("--port", type=click.IntRange(0, 65535), default=8420, help="Default: 8420.")
@click.option(
    "--consolidate-every", type=DURATION, default="1h", help="Default: 1h; 0s switches it off."
)
@click.option("--models", is_flag=True, help="Offer ask and council to OpenAI clients.")
@json_option
def serve(host: str, port: int, consolidate_every: str, models: bool, as_json: bool) -> None:
    """Serve the page, the REST API and MCP over HTTP.

    Keys come from MEMKIT_API_KEYS. Without it, a random key for your own facts is printed once, in
    a link that signs you in.
    """
    import ipaddress
    import secrets
    import socket

    try:
        import uvicorn

        from memkit.server.app import build_app
        from memkit.server.gate import parse_keys
    except ModuleNotFoundError as missing:
        if missing.name not in ("fastapi", "mcp", "uvicorn"):
            raise
        raise MemkitError(
            'The server needs the server extra. In a clone of memkit, run: pip install ".[server]"'
        ) from None

    settings = current_settings()
    own_key = None if settings.api_keys else secrets.token_urlsafe(32)
    keys = parse_keys(settings.api_keys or f"{own_key}:default")
    with Memory(settings=settings) as memory:
        memory.store.owners()  # A store that cannot be used is better refused now.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=2048)
    # Otherwise a reply's body waits for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    bound, port = ipaddress.ip_address(listener.getsockname()[0]), listener.getsockname()[1]
    pause = parse_duration(consolidate_every)
    app = build_app(
        settings,
        keys,
        names=[name.strip() for name in (settings.server_names or "").split(",") if name.strip()],
        any_address=bound.compressed not in ("127.0.0.1", "::1"),
        consolidate_every=None if math.isinf(pause) else pause,
        models=models,
    )
    shown = "localhost" if bound.is_unspecified else f"[{bound}]" if bound.version == 6 else bound
    url = f"http://{shown}:{port}"
    # A fragment is never sent to a server, so the key reaches no log.
    link = f"{url}/#key={own_key}" if own_key else url
    if as_json:
        emit({"url": url, "link": link})
    else:
        say(f"Sign in at {link}" if own_key else f"Serving on {url}")
    sys.stdout.flush()
    if not bound.is_loopback:
        notice("Keys and facts cross the network unencrypted. Put a TLS proxy in front.")
    # Queries are users' text, so requests are not logged.
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=10
    )
    uvicorn.Server(config).run([listener])
