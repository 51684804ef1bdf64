"""`memkit update`, `restore` and `forget`."""

import sys

import click

from memkit.cli.common import command, emit, json_option, notice, open_memory, say
from memkit.cli.options import NAME, allow_secrets_option
from memkit.cli.render import (
    aside,
    counted,
    fact_line,
    hint,
    id_and_text,
    masking_notice,
    show_result,
)
from memkit.errors import NotFound
from memkit.facts import Fact, short
from memkit.memory import Memory
from memkit.records import fact_record
from memkit.text import printable


@command(examples='memkit update 3fa9 "User works at OpenAI, in London"')
@click.argument("fact_id", metavar="ID")
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@allow_secrets_option
@json_option
def update(fact_id: str, words: tuple[str, ...], allow_secrets: bool, as_json: bool) -> None:
    """Correct a fact, keeping the old text as history."""
    result = open_memory().update(fact_id, " ".join(words), allow_secrets=allow_secrets)
    show_result(result, as_json=as_json)
    masking_notice(result)


@command(examples="memkit restore 3fa9")
@click.argument("fact_id", metavar="ID")
@json_option
def restore(fact_id: str, as_json: bool) -> None:
    """Undo a supersession or a forget.

    The fact that replaced it stays current too, unless they share a key.
    """
    memory = open_memory()
    successor_id = memory.get(fact_id).superseded_by
    fact = memory.restore(fact_id)
    if as_json:
        emit(fact_record(fact))
        return
    say(f"restored {fact_line(fact, memory.disputed_by(fact.id))}")
    if (successor := _stored(memory, successor_id)) and successor.status == "current":
        say(f"current  {fact_line(successor)}")
        say(" " * 9 + aside(f"If that one is wrong: {hint(f'forget {short(successor.id)}')}"))


@command(
    examples="""
        memkit forget 3fa9
        memkit forget --scope old-project --all
        memkit forget 3fa9 --purge
    """
)
@click.argument("fact_id", metavar="[ID]", required=False)
@click.option("--scope", type=NAME, help="With --all: the scope to forget.")
@click.option("--all", "whole_scope", is_flag=True, help="Forget every fact of --scope.")
@click.option("--purge", is_flag=True, help="Erase it from the store's files. There is no undo.")
@click.option("--yes", "-y", is_flag=True, help="Purge without asking.")
@json_option
def forget(
    fact_id: str | None, scope: str | None, whole_scope: bool, purge: bool, yes: bool, as_json: bool
) -> None:
    """Forget a fact, reversibly, or erase it for good."""
    if (fact_id is None) != whole_scope or (scope is not None) != whole_scope:
        raise click.UsageError("Give either an ID, or both --scope and --all.")
    memory = open_memory()
    if purge:
        if not yes:
            _confirm_purge(memory, fact_id, scope)
        erased = memory.purge_scope(scope) if scope else memory.purge(fact_id or "")
        for one in erased:
            if as_json:
                emit({"id": one, "status": "purged"})
            else:
                say(f"purged   {short(one)}")
        count = len(erased)
    else:
        facts = memory.forget_scope(scope) if scope else [memory.forget(fact_id or "")]
        for fact in facts:
            if as_json:
                emit(fact_record(fact))
            else:
                say(f"forgot   {id_and_text(fact.id, fact.text)}")
        if fact_id and not as_json:
            _offer_restores(memory, facts[0])
        count = len(facts)
    if scope and not as_json:
        notice(f"{counted(count, 'fact')} in {scope} {'purged' if purge else 'forgotten'}.")


def _offer_restores(memory: Memory, fact: Fact) -> None:
    say(" " * 9 + aside(f"To undo: {hint(f'restore {short(fact.id)}')}"))
    for earlier in memory.replaced(fact.id)[:5]:
        say(f"replaced {id_and_text(earlier.id, earlier.text)}")
        say(" " * 9 + aside(f"If it is true again: {hint(f'restore {short(earlier.id)}')}"))


def _confirm_purge(memory: Memory, fact_id: str | None, scope: str | None) -> None:
    if scope:
        what = f"every fact of {scope}, with its history"
    else:
        what = f'"{fact.text}"' if (fact := _stored(memory, fact_id)) else f"the fact {fact_id}"
    try:
        click.confirm(printable(f"Erase {what}? There is no undo."), abort=True, err=True)
    except click.Abort:
        if not sys.stdin.isatty():
            notice("\nNothing was purged. Pass --yes to purge without being asked.")
        raise


def _stored(memory: Memory, fact_id: str | None) -> Fact | None:
    try:
        return memory.get(fact_id) if fact_id else None
    except NotFound:
        return None
