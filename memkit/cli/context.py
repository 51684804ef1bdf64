"""`memkit context` and `feedback`."""

from typing import Any

import click

from memkit.cli.common import command, emit, json_option, notice, open_memory, say
from memkit.cli.options import reading_scope_options
from memkit.recall.block import DEFAULT_BUDGET, LARGEST_BUDGET


@command(
    examples="""
        memkit context
        memkit context --query "flaky payment tests" --budget 1500
    """
)
@click.option("--query", help="The task at hand. Default: the name of the branch.")
@click.option(
    "--budget",
    type=click.IntRange(0, LARGEST_BUDGET),
    default=DEFAULT_BUDGET,
    metavar="N",
    help=f"At most this many characters. Default: {DEFAULT_BUDGET}.",
)
@reading_scope_options
@json_option
def context(as_json: bool, **choices: Any) -> None:
    """Print what an agent should know before it starts.

    Pinned facts come first, then those that overlap the task, helped, recur or are recent.
    """
    briefing = open_memory().context(**choices)
    if as_json:
        from memkit.records import fact_record

        emit(briefing._asdict() | {"facts": [*map(fact_record, briefing.facts)]})
    elif briefing.text:
        say(briefing.text)
    else:
        notice("The budget is too small for a briefing." if briefing.total else "No facts here.")


@command(
    examples="""
        memkit feedback 3fa9 helped
        memkit feedback 3fa9 misled
    """
)
@click.argument("fact_id", metavar="ID")
@click.argument("outcome", type=click.Choice(["helped", "misled"]), metavar="helped|misled")
@json_option
def feedback(fact_id: str, outcome: str, as_json: bool) -> None:
    """Say that a fact helped or misled, to move its rank.

    A fact that is simply wrong is better corrected with `update`, or forgotten.
    """
    from memkit.cli.render import aside, id_and_text
    from memkit.records import fact_record

    fact = open_memory().feedback(fact_id, outcome)
    if as_json:
        emit(fact_record(fact))
    else:
        tally = aside(f"(helped {fact.helped}, misled {fact.misled})")
        say(f"{outcome:8} {id_and_text(fact.id, fact.text)}  {tally}")
