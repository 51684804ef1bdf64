"""`memkit disputes` and `settle`."""

import sys
from contextlib import suppress
from typing import Any

import click

from memkit.cli.common import command, emit, json_option, notice, open_memory, say
from memkit.cli.options import reading_scope_options
from memkit.cli.render import aside, counted, fact_line, hint, when
from memkit.errors import NotFound
from memkit.facts import Dispute
from memkit.memory import Memory
from memkit.records import dispute_record


@command(examples="memkit disputes --all-scopes")
@click.option("--limit", "-n", type=click.IntRange(0, 1 << 60), metavar="N", help="Default: all.")
@reading_scope_options
@json_option
def disputes(as_json: bool, **choices: Any) -> None:
    """List pairs in which a newer fact may replace an older one.

    Both stay current until the pair is settled.
    """
    pairs = open_memory().disputes(**choices)
    for dispute in pairs:
        if as_json:
            emit(dispute_record(dispute))
        else:
            _show(dispute)
            say("")
    if not as_json:
        summary = f"{counted(len(pairs), 'dispute')}. To decide: {hint('settle')}"
        notice(summary if pairs else "No disputes.")


@command(
    examples="""
        memkit settle
        memkit settle 3fa9 --replace
        memkit settle 3fa9 c01d --both
    """
)
@click.argument("fact_id", metavar="[ID]", required=False)
@click.argument("other_id", metavar="[OTHER_ID]", required=False)
@click.option("--replace", is_flag=True, help="The newer fact replaces the older.")
@click.option("--both", is_flag=True, help="Both hold.")
@reading_scope_options
@json_option
def settle(
    fact_id: str | None,
    other_id: str | None,
    replace: bool,
    both: bool,
    as_json: bool,
    **scopes: Any,
) -> None:
    """Decide a dispute, or walk through them all.

    ID is either fact's; give both ids when a fact is in several disputes. A settled pair is not
    raised again.
    """
    if fact_id is None and not (replace or both or as_json) and sys.stdin.isatty():
        _walk(open_memory(), scopes)
        return
    if fact_id is None or replace == both:
        raise click.UsageError(
            "Give an ID and either --replace or --both, or run it on a terminal."
        )
    dispute = open_memory().settle(fact_id, other_id, replace=replace)
    if as_json:
        emit(dispute_record(dispute) | {"decision": "replace" if replace else "both"})
    else:
        _show(dispute)


def _walk(memory: Memory, scopes: dict[str, Any]) -> None:
    pairs = memory.disputes(**scopes)[::-1]
    for number, dispute in enumerate(pairs, start=1):
        # An earlier answer, or another process, may have ended one of the two.
        with suppress(NotFound):
            if dispute.new.id not in memory.disputed_by(dispute.old.id):
                continue
            say(aside(f"{number} of {len(pairs)}"))
            _show(dispute)
            answer = click.prompt(
                "[r] new replaces old, [b] both hold, [s] skip, [q] quit",
                type=click.Choice("rbsq", case_sensitive=False),
                default="s",
                show_choices=False,
                show_default=False,
            )
            if answer == "q":
                break
            if answer != "s":
                memory.settle(dispute.old.id, dispute.new.id, replace=answer == "r")
            say("")
    notice(f"{counted(len(memory.disputes(**scopes)), 'dispute')} left.")


def _show(dispute: Dispute) -> None:
    for label, fact in (("old", dispute.old), ("new", dispute.new)):
        say(f"{label}  {aside(when(fact.confirmed_at))}  {fact_line(fact)}")
    say(" " * 5 + aside(dispute.reason))
