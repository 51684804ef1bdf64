"""`memkit search`, `list`, `show` and `history`."""

from datetime import datetime
from typing import Any

import click

from memkit.cli.common import command, emit, json_option, notice, open_memory, say
from memkit.cli.options import DATE, DURATION, NAME, reading_scope_options
from memkit.cli.render import aside, fact_line, when
from memkit.memory import Memory
from memkit.reader import MOST_HITS
from memkit.records import fact_record, hit_record
from memkit.text import printable

_tag_filter = click.option(
    "--tag", "tags", type=NAME, multiple=True, help="Only facts with this tag. May be repeated."
)


@command(
    examples="""
        memkit search "where does the user work?"
        memkit search --as-of 2024-06-01 "where does Kofi work?"
        memkit search --scope repo --tag ci --json postgres
    """,
)
@click.argument("words", nargs=-1, required=True, metavar="QUERY")
@click.option("--limit", "-n", type=click.IntRange(0, MOST_HITS), default=10, help="Default: 10.")
@reading_scope_options
@_tag_filter
@click.option("--as-of", type=DATE, help="Answer with what was true then.")
@click.option("--half-life", type=DURATION, help="How fast older facts lose rank. Default: 90d.")
@click.option("--explain", is_flag=True, help="Show the parts of each score.")
@json_option
def search(
    words: tuple[str, ...], half_life: str | None, explain: bool, as_json: bool, **choices: Any
) -> None:
    """Find the current facts that answer a question.

    Punctuation is text, and no word is required. Put -- before a query that starts with a dash.
    """
    memory = open_memory(half_life=half_life)
    hits = memory.search(" ".join(words), **choices)
    for hit in hits:
        if as_json:
            emit(hit_record(hit, explain=explain))
            continue
        say(fact_line(hit.fact, hit.disputed_by))
        if explain:
            parts = [f"{name} {value:.2f}" for name, value in hit.explanation.items()]
            formula = f"({' + '.join(parts[:-4])}) × {' × '.join(parts[-4:])}"
            say(" " * 10 + aside(f"{hit.score:.2f} = {formula}"))
    if not (hits or as_json):
        _nothing(memory, "No fact matches.")


@command(
    "list",
    examples="""
        memkit list --limit 20
        memkit list --all --scope repo
    """,
)
@click.option("--limit", "-n", type=click.IntRange(0, 1 << 60), metavar="N", help="Default: all.")
@click.option("--all", "ended", is_flag=True, help="Include facts that are no longer current.")
@reading_scope_options
@_tag_filter
@json_option
def list_facts(as_json: bool, **choices: Any) -> None:
    """List current facts, newest first."""
    memory = open_memory()
    fact = None
    for fact in memory.list(**choices):
        if as_json:
            emit(fact_record(fact))
        else:
            say(fact_line(fact))
    if not (fact or as_json):
        _nothing(memory, "No facts here.")


@command(examples="memkit show 3fa9")
@click.argument("fact_id", metavar="ID")
@json_option
def show(fact_id: str, as_json: bool) -> None:
    """Show everything about one fact.

    Any unique prefix of an id will do.
    """
    memory = open_memory()
    fact = memory.get(fact_id)
    disputed_by = memory.disputed_by(fact.id)
    if as_json:
        emit(fact_record(fact) | {"disputed_by": disputed_by})
        return
    details = {"id": fact.id, "text": fact.text, "status": fact.status} | fact._asdict()
    for name, value in (details | {"disputed_by": tuple(disputed_by)}).items():
        if (
            value
            and name not in ("seq", "lineage", "changed_at")
            and (name, value) != ("confidence", 1)
        ):
            say(f"{aside(name.replace('_', ' ').ljust(14))} {printable(_spelled(value))}")


@command(examples="memkit history 3fa9")
@click.argument("fact_id", metavar="ID")
@json_option
def history(fact_id: str, as_json: bool) -> None:
    """Show every version of a fact, oldest first."""
    for fact in open_memory().history(fact_id):
        if as_json:
            emit(fact_record(fact))
            continue
        say(f"{aside(when(fact.at))}  {fact_line(fact)}")
        if fact.reason:
            say(" " * 28 + aside(fact.reason))


def _spelled(value: object) -> str:
    if isinstance(value, datetime):
        return when(value)
    if isinstance(value, tuple):
        return ", ".join("=".join(part) if isinstance(part, tuple) else part for part in value)
    return "yes" if value is True else str(value)


def _nothing(memory: Memory, message: str) -> None:
    notice(message if memory.store.exists() else f"There is no store at {memory.store.name} yet.")
