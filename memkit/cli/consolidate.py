"""`memkit consolidate`."""

import signal
import sys
import time
from contextlib import suppress

import click

from memkit.agents.conversations import clear_old_conversations
from memkit.cli.common import command, emit, error, json_option, open_memory, say
from memkit.cli.options import DURATION
from memkit.cli.render import counted
from memkit.errors import StoreError
from memkit.memory import Memory
from memkit.text import printable
from memkit.times import DAY, parse_duration
from memkit.upkeep.unpacked import clear_unused


@command(
    examples="""
        memkit consolidate --dry-run
        memkit consolidate --retention 30d
        memkit consolidate --every 1h
    """
)
@click.option(
    "--retention", type=DURATION, help="How long to keep history: 0s to forever. Default: 90d."
)
@click.option("--no-archive", is_flag=True, help="Prune without archiving first.")
@click.option("--dry-run", is_flag=True, help="Count what would change, and change nothing.")
@click.option("--every", type=DURATION, help="Keep running, with this pause between runs.")
@json_option
def consolidate(
    retention: str | None, no_archive: bool, dry_run: bool, every: str | None, as_json: bool
) -> None:
    """Merge exact duplicates and prune old history.

    Facts that were superseded, forgotten or expired longer ago than the retention move to an
    archive beside the store. A current fact is never pruned. With a resolver configured, open
    disputes are put to it first.
    """
    pause = None if every is None else parse_duration(every)
    if pause is not None and not 0 < pause <= 366 * DAY:
        raise click.BadParameter("it must be above zero and at most a year.", param_hint="--every")
    memory = open_memory(retention=retention)
    if pause is None:
        _run(memory, not no_archive, dry_run, as_json)
        return
    # Every step is a transaction or a rename, so any moment is a clean one to stop at.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        while True:
            try:
                _run(memory, not no_archive, dry_run, as_json)
            except StoreError as problem:
                error(str(problem))
            sys.stdout.flush()
            time.sleep(pause)


def _run(memory: Memory, archive: bool, dry_run: bool, as_json: bool) -> None:
    done = memory.consolidate(archive=archive, dry_run=dry_run)
    cleared = 0 if dry_run else clear_unused()
    if not dry_run:
        clear_old_conversations()
    if as_json:
        emit(done._asdict() | {"builds_cleared": cleared, "dry_run": dry_run})
        return
    merged, pruned = counted(done.merged, "duplicate"), counted(done.pruned, "fact")
    if dry_run:
        say(f"Would merge {merged} and prune {pruned}.")
        return
    say(f"Merged {merged} and pruned {pruned}.")
    if done.archive:
        say(f"Archived in {printable(done.archive)}")
    if done.settled:
        say(f"The resolver settled {counted(done.settled, 'pair')}.")
    if done.embedded:
        say(f"Indexed {counted(done.embedded, 'fact')} by meaning.")
    if cleared:
        say(f"Cleared out {counted(cleared, 'unused build')}.")
