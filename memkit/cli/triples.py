"""`memkit relate` and `facts`."""

from typing import Any

import click

from memkit.cli.common import command, emit, json_option, notice, open_memory, say
from memkit.cli.options import DATE, NAME, allow_secrets_option, reading_scope_options
from memkit.cli.render import aside, id_and_text, masking_notice, show_result
from memkit.records import triple_record


@command(
    examples="""
        memkit relate Noor "works at" Brightloom
        memkit relate Noor speaks Dutch --multi
    """
)
@click.argument("subject")
@click.argument("relation")
@click.argument("object")
@click.option("--multi", is_flag=True, help="The relation holds several objects: replace none.")
@click.option("--scope", type=NAME, help="global (the default), repo, branch or a name.")
@click.option("--tag", "tags", type=NAME, multiple=True, help="Tag it. May be repeated.")
@click.option("--at", type=DATE, help="When it became true. Default: now.")
@click.option("--source", type=NAME, help="Who or what said it.")
@allow_secrets_option
@json_option
def relate(as_json: bool, **fields: Any) -> None:
    """Remember a fact by its subject, relation and object.

    A new object replaces the old one, unless --multi.
    """
    result = open_memory().relate(**fields)
    show_result(result, as_json=as_json)
    masking_notice(result)


@command(
    examples="""
        memkit facts --subject Noor --relation "works at"
        memkit facts --relation "depends on" --object ledger-api
        memkit facts --subject Noor --relation "works at" --relation "is based in"
    """
)
@click.option("--subject", type=NAME)
@click.option("--relation", type=NAME, multiple=True, help="Repeat it to follow a chain.")
@click.option("--object", type=NAME)
@click.option("--limit", "-n", type=click.IntRange(0, 1 << 30), default=100, help="Default: 100.")
@reading_scope_options
@json_option
def facts(as_json: bool, **choices: Any) -> None:
    """Complete the missing roles from current facts.

    With an embedder, a role that matches nothing exactly may match by meaning.
    """
    if not any(choices[role] for role in ("subject", "relation", "object")):
        raise click.UsageError("Give --subject, --relation or --object.")
    triples = open_memory().facts(**choices)
    for triple in triples:
        if as_json:
            emit(triple_record(triple))
            continue
        line = id_and_text(triple.id, " → ".join(triple[:3]))
        say(line + ("  " + aside(f"(by meaning, {triple.score:.2f})") if triple.score < 1 else ""))
        for fact in triple.via:
            say(" " * 10 + aside(f"via {fact.text}"))
    if not (triples or as_json):
        notice("No fact matches.")
