"""What the workflow commands share: their options, streamed text, and the count of tokens."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TextIO

import click

from memkit.cli.common import Function, json_option, notice, open_memory, paint, say
from memkit.cli.options import reading_scope_options
from memkit.cli.render import counted, progress, show_result
from memkit.errors import InvalidInput
from memkit.facts import AddResult
from memkit.recall.block import LARGEST_BUDGET, WORKFLOW_BUDGET
from memkit.text import printable

if TYPE_CHECKING:
    from memkit.workflows.job import Job

no_learn_option = click.option("--no-learn", is_flag=True, help="Store nothing.")


def job_options(function: Function) -> Function:
    """`budget`, `scope`, `all_scopes` and `as_json`, all of which `open_job` takes."""
    budget = click.option(
        "--budget",
        type=click.IntRange(0, LARGEST_BUDGET),
        default=WORKFLOW_BUDGET,
        metavar="N",
        help=f"At most this many characters of facts in a prompt. Default: {WORKFLOW_BUDGET}.",
    )
    return budget(reading_scope_options(json_option(function)))


def printable_lines(text: str) -> str:
    """`printable`, for a model's text: it keeps its lines and tabs."""
    lines = text.replace("\r\n", "\n").split("\n")
    return "\n".join("\t".join(map(printable, line.split("\t"))) for line in lines)


class Terminal:
    """Prints a job's steps and text as they come. `margin` sets the text off from memkit's."""

    def __init__(self, margin: str = "") -> None:
        self._margin = margin
        self._mid_line = False
        self._started = False

    def step(self, title: str) -> None:
        self.finish()
        say("\n" * self._started + paint(printable(title), bold=True))
        self._started = True
        sys.stdout.flush()

    def text(self, piece: str) -> None:
        for line in printable_lines(piece).splitlines(keepends=True):
            sys.stdout.write(line if self._mid_line else self._margin + line)
            self._started, self._mid_line = True, not line.endswith("\n")
        sys.stdout.flush()

    def finish(self) -> None:
        if self._mid_line:
            self._mid_line = False
            say("")


class Progress(Terminal):
    """For a job whose steps are not part of its result."""

    def step(self, title: str) -> None:
        progress(f"{title}...")

    def finish(self) -> None:
        progress("")


@contextmanager
def open_job(name: str, *, as_json: bool, **choices: Any) -> Iterator["Job"]:
    """A job that streams to the terminal and ends with its usage, unless `as_json`.

    With `as_json` nothing is printed: emit a row that has `job.usage()` as its "usage".
    """
    from memkit.workflows.job import Job

    job = Job(open_memory(), name, listener=None if as_json else Terminal(), **choices)
    yield job
    if not as_json:
        notice(usage_line(job.usage()))


def standard_input(invitation: str) -> TextIO:
    if sys.stdin is None:
        raise InvalidInput("Standard input is closed.")
    if sys.stdin.isatty():
        notice(invitation)
    return sys.stdin


def show_learned(results: Sequence[AddResult]) -> None:
    if results:
        say("")
    for result in results:
        show_result(result, as_json=False)


def usage_line(usage: dict[str, int]) -> str:
    read, written = usage["cache_read_tokens"], usage["cache_write_tokens"]
    return (
        f"{counted(usage['calls'], 'model call')}: {usage['input_tokens'] + read + written:,} "
        f"tokens in ({read:,} read from cache, {written:,} written), {usage['output_tokens']:,} out"
    )
