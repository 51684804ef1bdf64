"""`memkit completion`."""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from memkit.cli.common import command, say

_SHELLS = {shell.name: shell for shell in (BashComplete, ZshComplete, FishComplete)}


@command(
    examples="""
        memkit completion bash >> ~/.bashrc
        memkit completion zsh >> ~/.zshrc
        memkit completion fish > ~/.config/fish/completions/memkit.fish
    """
)
@click.argument("shell", type=click.Choice(list(_SHELLS)))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a shell's completion script."""
    say(_SHELLS[shell](context.find_root().command, {}, "memkit", "_MEMKIT_COMPLETE").source())
