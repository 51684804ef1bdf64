"""`memkit run`."""

import os
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from memkit.cli.common import command, emit, error, notice
from memkit.cli.options import DURATION
from memkit.cli.working import job_options, open_job, printable_lines, show_learned, standard_input
from memkit.records import result_record
from memkit.times import parse_duration

if TYPE_CHECKING:
    from memkit.workflows.run.agent import Outcome


@command(
    examples="""
        memkit run "add a test for the retry logic"
        memkit run --context-first --yes "rename retry_upload to resend"
        memkit run --learn "which modules import the billing client?"
    """
)
@click.argument("words", nargs=-1, metavar="[TASK]")
@click.option("--yes", "-y", is_flag=True, help="Write files and run commands without asking.")
@click.option("--context-first", is_flag=True, help="Send the likeliest files with the first call.")
@click.option("--learn", is_flag=True, help="Save a run that only read as a recipe for next time.")
@click.option("--steps", type=click.IntRange(1), default=30, metavar="N", help="Default: 30.")
@click.option("--time", "limit", type=DURATION, default="30m", help="For each task. Default: 30m.")
@job_options
def run(
    words: tuple[str, ...],
    yes: bool,
    context_first: bool,
    learn: bool,
    steps: int,
    limit: str,
    as_json: bool,
    **choices: Any,
) -> None:
    """Have a small coding agent do a task in this folder.

    With no TASK it takes one task a line. Writes and shell commands need your approval unless
    --yes, and the guards apply either way.
    """
    from memkit.workflows.job import usage_record
    from memkit.workflows.run.agent import Agent, Options

    def approve(question: str, *, by_a_person: bool) -> bool:
        if yes and not by_a_person:
            return True
        if sys.stdin and sys.stdin.isatty():
            return click.confirm(printable_lines(question), err=True)
        notice("Declined a step that needs approval, with no terminal to ask on.")
        return False

    options = Options(steps, parse_duration(limit), context_first, learn)
    unfinished = False
    with open_job("run", as_json=as_json, **choices) as job:
        agent = Agent(job, os.getcwd(), approve, options)
        for task in [" ".join(words)] if words else _tasks():
            before = len(job.calls)
            outcome = agent.do(task)
            if as_json:
                emit(_record(outcome) | {"usage": usage_record(job.calls[before:])})
            else:
                show_learned(outcome.learned)
            if outcome.recipe == "saved":
                notice("Saved as a recipe.")
            if outcome.status != "done":
                unfinished = True
                error(f"Not finished: {outcome.status}. {outcome.answer}".strip())
    if unfinished:
        raise click.exceptions.Exit(1)


def _tasks() -> Iterator[str]:
    lines = standard_input("Type a task a line, and Ctrl-D to stop.")
    while True:
        if lines.isatty():
            click.echo("> ", nl=False, err=True)
        if not (line := lines.readline()):
            return
        if line.strip():
            yield line


def _record(outcome: "Outcome") -> dict[str, Any]:
    return outcome._asdict() | {
        "calls": [{"tool": call.name, "arguments": call.arguments} for call in outcome.calls],
        "learned": [*map(result_record, outcome.learned)],
    }
