"""`ask` and `council` as partners in a chat, whose whole result is Markdown for the listener.

Neither stores anything here: chat front ends also send their own prompts, such as for a title.
"""

from collections.abc import Sequence

from memkit.facts import short
from memkit.models.chat import Message
from memkit.text import printable
from memkit.workflows.ask import ask
from memkit.workflows.council import convene
from memkit.workflows.job import Job
from memkit.workflows.knowledge import unknown_ids_warning
from memkit.workflows.prompts import paragraphs

PARTNERS = ("ask", "council")
_ROUNDS = 2


def reply(job: Job, partner: str, messages: Sequence[Message]) -> None:
    """The last of the messages is the question."""
    *earlier, question = messages
    result = (
        ask(job, question.text, earlier)
        if partner == "ask"
        else convene(job, question.text, rounds=_ROUNDS, earlier=earlier)
    )
    # Indented, a fact is a code block, and so cannot load an image or show a link.
    cited = "\n".join(f"    [{short(fact.id)}] {printable(fact.text)}" for fact in result.cited)
    warning = unknown_ids_warning(result.unknown_ids) if result.unknown_ids else ""
    if notes := paragraphs(cited and "From memory:", cited, warning):
        job.listener.text(f"\n\n{notes}")
