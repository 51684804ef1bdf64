"""`memkit add`."""

from typing import Any

import click

from memkit.cli.common import command, json_option, notice, open_memory
from memkit.cli.options import DATE, DURATION, NAME, allow_secrets_option
from memkit.cli.render import masking_notice, show_result


@command(
    examples="""
        memkit add "User works at OpenAI"
        memkit add --scope repo --tag ci "Tests need Postgres 15"
        memkit add --key queue "Jobs go through NATS"
        memkit add --ttl 2d "Staging is frozen"
        tail -f notes.log | memkit add --source notes
        echo '{"text": "Kofi works at Tarnworks", "at": "2023-02-01"}' | memkit add --jsonl
    """
)
@click.argument("words", nargs=-1, metavar="[TEXT]")
@click.option(
    "--scope", type=NAME, default="global", help="global (the default), repo, branch or a name."
)
@click.option("--key", type=NAME, help="Name the slot outright: a key has one current value.")
@click.option("--tag", "tags", type=NAME, multiple=True, help="Tag it. May be repeated.")
@click.option("--at", type=DATE, help="When it became true. Default: now.")
@click.option("--ttl", type=DURATION, help="Let it expire after this long, such as 12h or 7d.")
@click.option("--source", type=NAME, help="Who or what said it.")
@click.option("--thread", type=NAME, help="The episode it is part of, such as one conversation.")
@click.option("--pin", is_flag=True, help="Mark it as one to always keep at hand.")
@click.option("--verbatim", is_flag=True, help="Store it without comparing it to other facts.")
@allow_secrets_option
@click.option("--jsonl", is_flag=True, help="Each line is an object of text, scope, at and so on.")
@click.option("--dry-run", is_flag=True, help="Show what would happen, and store nothing.")
@json_option
def add(
    words: tuple[str, ...], verbatim: bool, jsonl: bool, dry_run: bool, as_json: bool, **fields: Any
) -> None:
    """Remember a fact, or one per line of standard input.

    A fact that makes an older one false replaces it, and the older one stays in history. Where
    that is unclear, both stay current as a dispute.
    """
    fields["resolve"] = not verbatim
    piped = words in ((), ("-",))
    if jsonl and not piped:
        raise click.UsageError("--jsonl reads standard input, so it takes no TEXT.")
    memory = open_memory(dry_run=dry_run and piped)
    refused = 0
    if piped:
        from memkit.cli.pipe import add_lines

        refused = add_lines(memory, fields, jsonl=jsonl, as_json=as_json, dry_run=dry_run)
    else:
        result = (memory.preview if dry_run else memory.add)(" ".join(words), **fields)
        show_result(result, as_json=as_json, dry_run=dry_run)
        masking_notice(result)
    if dry_run:
        notice("Dry run: nothing was stored.")
    if refused:
        raise click.exceptions.Exit(1)
