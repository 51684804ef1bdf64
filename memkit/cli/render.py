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
_NEXT_STEPS = (
    ("replaces", "undo", "restore {old}"),
    ("hides", "undo", "restore {old}"),
    ("disputes", "decide", "settle {old} {new} --replace (or --both)"),
)
_INDENT = " " * 9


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
    lines = [f"{_label(_VERBS[result.action], 'green')} {id_and_text(result.id, result.text)}"]
    if result.related:
        others = (result.superseded, result.shadowed, result.disputed)
        for ids, (label, purpose, command) in zip(others, _NEXT_STEPS, strict=True):
            for other in ids:
                lines.append(
                    f"{_label(label, 'magenta')} {id_and_text(other, result.related[other])}"
                )
                if not dry_run:
                    next_step = hint(command.format(old=short(other), new=short(result.id)))
                    lines.append(_INDENT + aside(f"To {purpose}: {next_step}"))
        lines.append(_INDENT + aside(result.reason))
    say("\n".join(lines))


def _label(word: str, colour: str) -> str:
    return paint(word.ljust(8), fg=colour)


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
