"""`memkit hook`."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

import click

from memkit.agents.hook import answer
from memkit.agents.hosts import HOSTS, Host
from memkit.cli.common import command, current_settings, error, say
from memkit.errors import InvalidInput
from memkit.settings import Settings


@command(
    examples="""
        echo '{"hook_event_name": "SessionStart"}' | memkit hook claude
    """
)
@click.argument("host", type=click.Choice(list(HOSTS)))
@click.pass_context
def hook(ctx: click.Context, host: str) -> None:
    """Answer an agent's hook, given its payload on stdin.

    It gives the briefing at the start, related facts at a prompt and lessons when a tool fails,
    and applies your guards before a tool runs. It always exits 0. `memkit setup` installs it.
    """

    def settings() -> Settings:
        with ctx.scope(cleanup=False):
            return current_settings()

    _reply(HOSTS[host], settings)


def answer_despite(misuse: click.UsageError, words: Sequence[str]) -> None:
    """Hosts take click's exit code for a veto. The store is in doubt, but guards need none."""

    def settings() -> NoReturn:
        raise InvalidInput("Nothing was recalled. To repair the hook, run `memkit setup` again.")

    error(misuse.format_message())
    if host := next((HOSTS[word] for word in words if word in HOSTS), None):
        _reply(host, settings)


def _reply(host: Host, settings: Callable[[], Settings]) -> None:
    reply = answer(host, 0, settings, _complain)
    try:
        if reply:
            say(reply)
        sys.stdout.flush()
    except (OSError, AttributeError):  # The host has closed its end.
        os._exit(0)
    if threading.active_count() > 1:
        os._exit(0)  # Abandoned work must not meet the interpreter's shutdown.


def _complain(message: str) -> None:
    with suppress(OSError, AttributeError):
        error(message)
