"""`memkit mcp`."""

import click

from memkit.cli.common import command, current_settings
from memkit.errors import MemkitError
from memkit.memory import Memory


@command(
    examples="""
        memkit setup claude
        claude mcp add memkit -- memkit mcp
    """
)
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, resolve_path=True),
    help="Where the repo and branch scopes resolve. Default: the working directory.",
)
@click.option("--verbose", "-v", is_flag=True, help="Log to standard error.")
def mcp(folder: str | None, verbose: bool) -> None:
    """Serve memory to an agent over MCP, on stdin and stdout."""
    settings = current_settings()
    try:
        from memkit.agents.mcp import build_server
    except ModuleNotFoundError as missing:
        if missing.name != "mcp":
            raise
        raise MemkitError(
            'The MCP server needs the mcp extra. In a clone of memkit, run: pip install ".[mcp]"'
        ) from None
    # A connection per call: a read never queues behind a write, and an idle server holds no file.
    build_server(lambda _: Memory(settings=settings, folder=folder), verbose=verbose).run("stdio")
