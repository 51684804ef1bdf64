"""`memkit timer`: consolidation on a schedule."""

import shlex
from dataclasses import asdict
from pathlib import Path
from typing import get_args

import click

from memkit.cli.common import (
    command,
    current_settings,
    emit,
    group,
    json_option,
    notice,
    say,
)
from memkit.cli.options import DURATION
from memkit.text import printable
from memkit.upkeep import timer as timers


@group(
    examples="""
    memkit timer install
    memkit timer status
    memkit timer remove
    """
)
def timer() -> None:
    """Consolidate on a schedule, under systemd or launchd."""


@command(
    examples="""
    memkit timer install
    memkit timer install --schedule weekly --retention 30d --db ~/notes/facts.db
    memkit timer install --dir ./units
    """
)
@click.option(
    "--schedule",
    type=click.Choice(get_args(timers.Schedule)),
    default="daily",
    show_default=True,
    help="How often to consolidate.",
)
@click.option(
    "--retention",
    type=DURATION,
    help="Keep facts this long after they stop being current, from 0s to forever.",
)
@click.option("--no-archive", is_flag=True, help="Prune without archiving first.")
@click.option(
    "--dir",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Only write the timer's files, to this folder.",
)
@json_option
def install(
    schedule: timers.Schedule,
    retention: str | None,
    no_archive: bool,
    folder: Path | None,
    as_json: bool,
) -> None:
    """Install and start the timer, replacing any earlier one.

    It keeps the store and the retention that are in effect now.
    """
    settings = current_settings(retention=retention)
    job = timers.consolidation_job(settings, schedule=schedule, archive=not no_archive)
    files = timers.write_files(job, folder.absolute()) if folder else timers.install(job)
    if as_json:
        paths = [str(path) for path in files]
        emit({"active": not folder, "schedule": schedule, "command": job.argv, "files": paths})
        return
    for path in files:
        say(printable(f"Wrote {path}"))
    if folder:
        notice("Nothing was started: leave out --dir for that.")
    else:
        say(f"Runs {schedule}: {shlex.join(job.argv)}")


@command(examples="memkit timer status --json")
@json_option
def status(as_json: bool) -> None:
    """Show what the timer runs and when. Exits 1 if it is installed but not working."""
    found = timers.status()
    if as_json:
        emit(asdict(found))
    elif not found.installed:
        say("No timer is installed. `memkit timer install` sets one up.")
    else:
        details = {
            "Timer": f"{'active' if found.active else 'not active'} ({found.scheduler})",
            "Schedule": found.schedule,
            "Command": shlex.join(found.command),
            "Last run": found.last_run,
            "Next run": found.next_run,
        }
        for label, value in details.items():
            if value:
                say(f"{label:<9} {printable(value)}")
        for problem in found.problems:
            notice(problem)
    if found.problems:
        raise click.exceptions.Exit(1)


@command(examples="memkit timer remove")
@json_option
def remove(as_json: bool) -> None:
    """Stop the timer and delete its files. The store is not touched."""
    files, not_stopped = timers.remove()
    if as_json:
        emit({"removed": [str(path) for path in files]})
    else:
        say("\n".join(f"Removed {path}" for path in files) or "No timer is installed.")
    if not_stopped:
        notice(f"A timer that was already running may last until you log out: {not_stopped}.")


for subcommand in (install, status, remove):
    timer.add_command(subcommand)
