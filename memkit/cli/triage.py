"""`memkit triage`."""

import sys
from typing import TYPE_CHECKING, Any

import click

from memkit.cli.common import command, emit, error, paint, say
from memkit.cli.render import aside
from memkit.cli.working import Terminal, job_options, open_job, standard_input
from memkit.errors import InvalidInput
from memkit.text import printable

if TYPE_CHECKING:
    from memkit.workflows.job import Job
    from memkit.workflows.triage import Incoming

_INDENT = " " * 9
_REMEDY = "Convert it, as with `iconv -t utf-8`."


@command(
    examples="""
        echo '{"from": "Noor", "text": "Can you sign off the budget?"}' | memkit triage
        memkit triage --json < inbox.jsonl
    """
)
@job_options
def triage(as_json: bool, **choices: Any) -> None:
    """Have models sort messages and draft the replies.

    Each line of standard input is an object of `from`, `text`, and optionally `id` and `subject`.
    `fast` sorts it as skip, info, meeting or action, and `reason` drafts a reply to the last kind.
    Nothing is sent.
    """
    from memkit.cli.pipe import arrivals, decoded
    from memkit.records import parse_json
    from memkit.workflows.job import BadReply
    from memkit.workflows.triage import read_message

    failed = False
    with open_job("triage", as_json=as_json, **choices) as job:
        job.require("fast", "reason")
        if not as_json:
            job.listener = Terminal(margin=f"{_INDENT}| ")
        descriptor = standard_input("Type a message per line, as JSON, then Ctrl-D.").fileno()
        for lines in arrivals(descriptor, _REMEDY):
            for number, line in lines:
                try:
                    if line is None:
                        raise InvalidInput("The line is too long to be a message.")
                    if text := decoded(line, _REMEDY):
                        _handle(job, number, read_message(parse_json(text)), as_json)
                except (InvalidInput, BadReply) as problem:
                    failed = True
                    error(f"line {number}: {problem}")
    if failed:
        raise click.exceptions.Exit(1)


def _handle(job: "Job", number: int, message: "Incoming", as_json: bool) -> None:
    from memkit.workflows.job import usage_record
    from memkit.workflows.triage import draft, sort

    calls_before = len(job.calls)
    kind, reason, knowledge = sort(job, message)
    if not as_json:
        name = f"line {number}" if message.id is None else message.id
        about = "  ".join(filter(None, (str(name), message.sender, message.subject)))
        say(
            f"{paint(kind.ljust(8), fg='magenta' if kind == 'action' else None)} {printable(about)}"
        )
        say(_INDENT + aside(reason))
        sys.stdout.flush()
    reply = draft(job, message, knowledge) if kind == "action" else None
    if as_json:
        emit(
            {
                "line": number,
                "id": message.id,
                "from": message.sender,
                "subject": message.subject or None,
                "kind": kind,
                "reason": reason,
                "draft": reply,
                "facts": [fact.id for fact in knowledge.facts],
                "usage": usage_record(job.calls[calls_before:]),
            }
        )
        sys.stdout.flush()
