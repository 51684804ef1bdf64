"""`memkit setup`."""

from pathlib import Path

import click

from memkit.agents.hosts import HOSTS
from memkit.checkout import find_checkout
from memkit.cli.common import command, current_settings, emit, json_option, notice, say
from memkit.text import printable


@command(
    examples="""
        memkit setup claude
        memkit setup codex --project --dry-run
        memkit setup claude --remove
    """
)
@click.argument("host", type=click.Choice(list(HOSTS)))
@click.option("--project", is_flag=True, help="For this repository, instead of for you.")
@click.option("--dry-run", is_flag=True, help="Show the change as a diff, and write nothing.")
@click.option("--remove", is_flag=True, help="Take memkit's entries out again.")
@json_option
def setup(host: str, project: bool, dry_run: bool, remove: bool, as_json: bool) -> None:
    """Install the hooks and the MCP server in a coding agent.

    They use the store that is in effect now. Everything else in the agent's settings is kept,
    and it is safe to run again.
    """
    from memkit.agents.setup import apply_changes, plan

    checkout = find_checkout()
    root = (Path(checkout.root) if checkout else Path.cwd()) if project else None
    changes = plan(HOSTS[host], None if remove else current_settings(), root)
    if not dry_run:
        apply_changes(changes)
    for change in changes:
        action = (
            "deleted" if change.after is None else "created" if change.before is None else "updated"
        )
        if as_json:
            diff = "\n".join(change.diff())
            emit({"path": str(change.path), "action": action, "dry_run": dry_run, "diff": diff})
        elif dry_run:
            for line in change.diff():
                say("\t".join(map(printable, line.split("\t"))))
        else:
            say(f"{action.capitalize()} {printable(str(change.path))}")
    if not changes:
        notice(f"memkit is {'not' if remove else 'already'} set up for {host}: nothing to change.")
    elif not (dry_run or remove):
        trust = " and trust the hooks when it asks" if host == "codex" else ""
        notice(f"Restart {host}{trust}.")
        if project:
            notice("These files name paths on this machine, so think before committing them.")
