"""`memkit review`."""

from typing import TYPE_CHECKING, Any

import click

from memkit.cli.common import command, emit, paint, say
from memkit.cli.render import aside, counted
from memkit.cli.working import (
    Progress,
    job_options,
    no_learn_option,
    open_job,
    printable_lines,
    show_learned,
    standard_input,
)
from memkit.facts import short
from memkit.text import printable

if TYPE_CHECKING:
    from memkit.workflows.review.passes import Review

_PART_SIZE = 60_000
_COLOURS = {"blocker": "red", "high": "red", "medium": "yellow", "low": None}


@command(
    examples="""
        memkit review
        memkit review main...HEAD
        gh pr diff 12 | memkit review - --json
    """
)
@click.argument("revisions", default="HEAD", metavar="[REV|-]")
@click.option(
    "--part-size",
    type=click.IntRange(min=500),
    default=_PART_SIZE,
    metavar="N",
    help=f"Review a diff of more characters than this in parts. Default: {_PART_SIZE}.",
)
@no_learn_option
@job_options
def review(revisions: str, part_size: int, no_learn: bool, as_json: bool, **choices: Any) -> None:
    """Have models review a diff against what is remembered.

    REV is what `git diff` takes; by default, the uncommitted changes to tracked files. With -, the
    diff is standard input. `fast` gathers, `second` attacks and `reason` judges. Nothing is posted.
    """
    from memkit.records import result_record
    from memkit.workflows.review import diffs, passes, sources
    from memkit.workflows.review.lessons import Lessons

    with open_job("review", as_json=as_json, **choices) as job:
        if revisions == "-":
            diff = sources.read_diff(standard_input("Paste a diff, then Ctrl-D.").buffer)
        else:
            diff = sources.git_diff(revisions, job.memory.folder)
        job.listener = Progress()
        lessons = Lessons(job)
        result = passes.review(
            job, diffs.parse(diff), part_size=part_size, patterns=lessons.patterns()
        )
        learned = []
        try:
            learned = [] if no_learn else lessons.learn(result.findings, diff)
        finally:
            # The review is paid for, so it is printed even if the store cannot be written.
            if as_json:
                findings = [finding._asdict() for finding in result.findings]
                stored = {"learned": [*map(result_record, learned)], "usage": job.usage()}
                emit({"verdict": result.verdict, **result._asdict(), "findings": findings} | stored)
            else:
                _show(result)
                show_learned(learned)


def _show(result: "Review") -> None:
    say(printable_lines(result.summary))
    for finding in result.findings:
        severity = paint(finding.severity.ljust(8), fg=_COLOURS[finding.severity])
        say(f"\n{severity} {printable(finding.file)}:{finding.line}")
        details = [printable(finding.problem)]
        if finding.evidenced:
            details += (aside(f"> {row.expandtabs()}") for row in finding.evidence.splitlines())
        else:
            was = f" It was rated {finding.downgraded_from}." if finding.downgraded_from else ""
            details.append(aside(f"Its evidence is not in the diff.{was}"))
        if finding.fix:
            details.append(f"Fix: {printable(finding.fix)}")
        if finding.facts:
            details.append(aside(f"Against: {', '.join(map(short, finding.facts))}"))
        for detail in details:
            say(" " * 9 + detail)
    dropped = f"; {result.dropped} outside the diff dropped" if result.dropped else ""
    say(f"\nverdict: {result.verdict} ({counted(len(result.findings), 'finding')}{dropped})")
    say(f"cross_vendor: {str(result.cross_vendor).lower()}  {aside(result.vendor_note)}")
    if result.unread:
        say(f"not read, being binary: {printable(', '.join(result.unread))}")
