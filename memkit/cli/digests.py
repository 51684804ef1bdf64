"""`memkit report` and `wiki`."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from memkit.cli.common import Checked, command, emit, json_option, notice, open_memory, paint, say
from memkit.cli.options import reading_scope_options
from memkit.cli.render import counted, fact_line, id_and_text
from memkit.errors import InvalidInput
from memkit.records import dispute_record, fact_record
from memkit.times import parse_duration, parse_moment


def _start(since: str) -> float:
    with suppress(InvalidInput):
        return max(0.0, time.time() - parse_duration(since))
    try:
        return parse_moment(since).timestamp()
    except InvalidInput:
        raise InvalidInput("Give a duration such as 1d, or a date such as 2026-03-01.") from None


@command(
    examples="""
        memkit report
        memkit report --since 1w --all-scopes
    """
)
@click.option(
    "--since", type=Checked("when", _start), default="1d", help="A duration or a date. Default: 1d."
)
@reading_scope_options
@json_option
def report(since: str, as_json: bool, **scopes: Any) -> None:
    """List what was learned, replaced and disputed lately."""
    from memkit.workflows.report import report

    memory = open_memory()
    learned, replaced, disputed = report(memory, memory.view(**scopes), _start(since))
    if as_json:
        for fact in learned:
            emit({"event": "learned", **fact_record(fact)})
        for old, new in replaced:
            emit({"event": "replaced", **fact_record(old), "new_text": new and new.text})
        for dispute in disputed:
            emit({"event": "disputed", **dispute_record(dispute)})
        return
    sections = {
        "Learned": [fact_line(fact) for fact in learned],
        "Replaced": [
            id_and_text(old.id, old.text) + (f"\n  by {fact_line(new)}" if new else "")
            for old, new in replaced
        ],
        "Disputed": [f"{fact_line(old)}\n  by {fact_line(new)}" for old, new, _ in disputed],
    }
    shown = [
        "\n".join((paint(f"{title} ({len(rows):,})", bold=True), *rows))
        for title, rows in sections.items()
        if rows
    ]
    if shown:
        say("\n\n".join(shown))
    else:
        notice("Nothing was learned, replaced or disputed in that time.")


@command(examples="memkit wiki notes/memory --scope repo")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@reading_scope_options
@json_option
def wiki(folder: Path, as_json: bool, **scopes: Any) -> None:
    """Write linked Markdown pages, one for each subject.

    Running it again updates them. A file that memkit did not write, or that was edited since, is
    never changed.
    """
    from memkit.workflows.wiki import pages, write_pages

    memory = open_memory()
    done = write_pages(folder, pages(memory.list(ended=True, **scopes), memory.disputes(**scopes)))
    for name in done.left_alone:
        notice(f"Left {folder / name} alone: memkit did not write it, or it was edited.")
    if as_json:
        emit(done._asdict())
    else:
        written = counted(done.written, "page")
        say(f"{written} written, {done.unchanged:,} unchanged, {done.removed:,} removed.")
