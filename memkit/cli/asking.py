"""`memkit ask` and `council`."""

from typing import TYPE_CHECKING, Any

import click

from memkit.cli.common import command, emit, notice, say
from memkit.cli.render import fact_line
from memkit.cli.working import job_options, no_learn_option, open_job, show_learned
from memkit.facts import AddResult

if TYPE_CHECKING:
    from memkit.workflows.ask import Answer
    from memkit.workflows.council import Verdict

question_argument = click.argument("words", nargs=-1, required=True, metavar="QUESTION")


@command(
    examples="""
        memkit ask "where does the user work?"
        memkit ask --scope repo --json "how do we deploy?"
    """
)
@question_argument
@job_options
def ask(words: tuple[str, ...], as_json: bool, **choices: Any) -> None:
    """Have a model answer from memory, citing the facts.

    The question and the facts that match it are sent to the `reason` role: by default, Claude.
    """
    from memkit.workflows.ask import ask

    with open_job("ask", as_json=as_json, **choices) as job:
        answer = ask(job, " ".join(words))
        if as_json:
            emit({"answer": answer.text, **_citations(answer), "usage": job.usage()})
        else:
            _show_citations(answer)


@command(
    examples="""
        memkit council "should jobs go through NATS or Postgres?"
        memkit council --rounds 3 --scope repo "do we split the billing service?"
    """
)
@question_argument
@click.option(
    "--rounds",
    type=click.IntRange(1, 10),
    default=2,
    metavar="N",
    help="How many times each model speaks. Default: 2.",
)
@no_learn_option
@job_options
def council(
    words: tuple[str, ...], rounds: int, no_learn: bool, as_json: bool, **choices: Any
) -> None:
    """Have two models debate, and remember their advice.

    `reason` debates `second`, or `fast` if there is none. The recommendation is stored as a
    model's claims, which can dispute your facts but never replace them.
    """
    from memkit.records import result_record
    from memkit.workflows.council import convene, distil

    question = " ".join(words)
    with open_job("council", as_json=as_json, **choices) as job:
        if not no_learn:
            job.require("reason", "fast")
        verdict = convene(job, question, rounds=rounds)
        learned: list[AddResult] = []
        try:
            if not as_json:
                _show_citations(verdict)
            if not no_learn:
                learned = distil(job, question, verdict)
        finally:
            # The verdict is paid for, so it is printed even if distilling it fails.
            if as_json:
                stored = {"learned": [*map(result_record, learned)], "usage": job.usage()}
                emit(_verdict_record(verdict) | stored)
            else:
                show_learned(learned)


def _verdict_record(verdict: "Verdict") -> dict[str, Any]:
    debate = [
        {"round": number, "speaker": speaker, "role": role, "model": turn.model, "text": turn.text}
        for number, speaker, role, turn in verdict.debate
    ]
    return verdict._asdict() | {"debate": debate} | _citations(verdict)


def _citations(result: "Answer | Verdict") -> dict[str, Any]:
    cited = [{"id": fact.id, "text": fact.text} for fact in result.cited]
    return {"cited": cited, "unknown_ids": result.unknown_ids}


def _show_citations(result: "Answer | Verdict") -> None:
    from memkit.workflows.knowledge import unknown_ids_warning

    if result.cited:
        say("\n" + "\n".join(map(fact_line, result.cited)))
    if result.unknown_ids:
        notice(unknown_ids_warning(result.unknown_ids))
