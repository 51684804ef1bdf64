"""Facts and results as lines for a person."""

import sys
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import cache

import click

from memkit.cli.common import emit, notice, paint, say
from memkit.facts import AddResult, Fact, short
from memkit.scopes import GLOBAL
from memkit.text import printable

_VERBS = {"add": "added", "update": "updated", "duplicate": "known"}


def when(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def id_and_text(fact_id: str, text: str) -> str:
    return f"{paint(short(fact_id), fg='yellow')}  {printable(text)}"


def aside(text: str) -> str:
    return paint(printable(text), dim=True)


def fact_line(fact: Fact, disputed_by: Sequence[str] = ()) -> str:
    notes = [
        *([fact.scope] if fact.scope != GLOBAL else []),
        *(f"#{tag}" for tag in fact.tags),
        *(["pinned"] if fact.pinned else []),
    ]
    if fact.status == "superseded":
        notes.append(f"superseded by {short(fact.superseded_by or '')}")
    elif fact.status != "current":
        notes.append(fact.status)
    line = id_and_text(fact.id, fact.text)
    if notes:
        line += "  " + aside(f"({', '.join(notes)})")
    if disputed_by:
        ids = ", ".join(map(short, disputed_by))
        line += "  " + paint(f"(disputed: {ids} may replace it)", fg="magenta")
    return line


def hint(command: str) -> str:
    """A command to type next, for the store that this one was given."""
    return f"{_invocation(click.get_current_context().meta.get('memkit.db'))} {command}"


@cache
def _invocation(db: str | None) -> str:
    if not db:
        return "memkit"
    import shlex

    # A URL may hold a password.
    return f"memkit --db {'URL' if '://' in db else shlex.quote(db)}"


def show_result(result: AddResult, *, as_json: bool, dry_run: bool = False) -> None:
    if as_json:
        from memkit.records import result_record

        emit(result_record(result))
        return
    verb = _VERBS[result.action].ljust(8)
    say(f"{paint(verb, fg='green')} {id_and_text(result.id, result.text)}")
    others = (
        ("replaces", result.superseded, "undo", "restore {old}"),
        ("hides", result.shadowed, "undo", "restore {old}"),
        ("disputes", result.disputed, "decide", "settle {old} {new} --replace (or --both)"),
    )
    for label, ids, purpose, command in others:
        for other in ids:
            say(
                f"{paint(label.ljust(8), fg='magenta')} {id_and_text(other, result.related[other])}"
            )
            if not dry_run:
                next_step = hint(command.format(old=short(other), new=short(result.id)))
                say(" " * 9 + aside(f"To {purpose}: {next_step}"))
    if result.related:
        say(" " * 9 + aside(result.reason))


def masking_notice(result: AddResult, place: str = "") -> None:
    if result.masked:
        from memkit.remember.secrets import masking_message

        notice(place + masking_message(result.masked))


def tally_line(tally: Counter[str]) -> str:
    """What became of many facts."""
    parts = [f"{tally['add']:,} added", f"{tally['update']:,} updated"]
    parts.append(f"{tally['duplicate'] + tally['unchanged']:,} already known")
    for outcome, noun, fate in (
        ("dispute", "dispute", ""),
        ("purged", "fact", " skipped as purged"),
        ("recalled", "line", " skipped as recalled from memkit"),
        ("refused", "line", " refused"),
    ):
        if tally[outcome]:
            parts.append(counted(tally[outcome], noun) + fate)
    return ", ".join(parts)


def progress(text: str) -> None:
    """Rewrite the last line of a terminal. Any notice erases it."""
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)
