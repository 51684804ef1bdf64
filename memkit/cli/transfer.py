"""`memkit export`, `import` and `backup`."""

import os
import sys
from typing import Any, BinaryIO

import click

from memkit.cli.common import command, emit, error, json_option, notice, open_memory, say
from memkit.cli.options import NAME, allow_secrets_option
from memkit.cli.render import progress, tally_line
from memkit.errors import InvalidInput
from memkit.text import printable

_BAR_WIDTH = 24


@command(
    examples="""
        memkit export > facts.jsonl
        memkit export | ssh laptop memkit import -
    """
)
@json_option
def export(as_json: bool) -> None:
    """Print the whole store, with its history, as JSON Lines."""
    open_memory().export(sys.stdout)


@command(
    "import",
    examples="""
        memkit import facts.jsonl
        memkit import CLAUDE.md --scope repo
        memkit import people.csv --day-first --dry-run
    """,
)
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@click.option(
    "--format",
    type=click.Choice(["text", "markdown", "jsonl", "json", "csv"]),
    help="Default: by the file's name and first characters.",
)
@click.option("--encoding", help="Default: UTF-8, UTF-16 or Windows-1252, whichever it is.")
@click.option("--day-first/--month-first", default=None, help="How to read 01/02/2024.")
@click.option("--scope", type=NAME, help="For facts that name none. Default: global.")
@click.option("--tag", "tags", type=NAME, multiple=True, help="Tag them. May be repeated.")
@click.option("--source", type=NAME, help="For facts that name none.")
@click.option("--verbatim", is_flag=True, help="Store them without comparing them to other facts.")
@allow_secrets_option
@click.option("--dry-run", is_flag=True, help="Count what would happen, and store nothing.")
@json_option
def import_file(
    file: str,
    format: str | None,
    encoding: str | None,
    verbatim: bool,
    dry_run: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Merge an export, or read a text, Markdown, JSON or CSV file.

    FILE may be - for standard input. Importing an export again changes nothing.
    """
    from memkit.upkeep.transfer.importing import Import

    job = Import(
        open_memory(dry_run=dry_run), error, resolve=False if verbatim else None, **options
    )
    stream: Any = click.open_file(file, "rb")
    with stream:
        try:
            for _ in job.run(stream, file, format=format, encoding=encoding):
                progress(f"{_bar(stream)}{tally_line(job.tally)}")
        except InvalidInput as problem:
            error(str(problem))
            job.tally["refused"] += 1
    progress("")
    if as_json:
        emit({**job.tally, "dry_run": dry_run})
    else:
        say(tally_line(job.tally))
    if dry_run:
        notice("Dry run: nothing was stored.")
    if job.tally["refused"]:
        raise click.exceptions.Exit(1)


@command(examples="memkit backup ~/backups/memkit.db")
@click.argument("file", type=click.Path(dir_okay=False))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@json_option
def backup(file: str, force: bool, as_json: bool) -> None:
    """Copy the store to a file, safely even during writes.

    The copy is itself a store: use it with --db, or move it into place.
    """
    open_memory().backup(file, replace=force)
    if as_json:
        emit({"path": os.path.abspath(file), "bytes": os.path.getsize(file)})
    else:
        say(f"Backed up to {printable(file)}")


def _bar(stream: BinaryIO) -> str:
    if not (stream.seekable() and (size := os.fstat(stream.fileno()).st_size)):
        return ""
    done = min(1.0, stream.tell() / size)
    return f"[{'#' * round(done * _BAR_WIDTH):-<{_BAR_WIDTH}}] {done:4.0%}  "
