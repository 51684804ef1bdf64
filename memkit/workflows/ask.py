"""Answering a question from memory."""

from collections.abc import Sequence
from typing import NamedTuple

from memkit.facts import Fact
from memkit.models.chat import Message
from memkit.text import clean_text
from memkit.workflows.job import Job
from memkit.workflows.prompts import user

LONGEST_QUESTION = 100_000

_SYSTEM = """\
Answer the user's question from the remembered facts that come with it. After each statement, cite \
the fact that it rests on by its id in square brackets, exactly as given. If the facts do not hold \
the answer, say so plainly and do not guess. If a fact you rely on is disputed, say that it may be \
outdated and give the other version. Be brief."""


class Answer(NamedTuple):
    text: str
    cited: list[Fact]
    unknown_ids: list[str]  # cited, but not among the facts that the model was given


def ask(job: Job, question: str, earlier: Sequence[Message] = ()) -> Answer:
    """`earlier` is the conversation so far, which a follow-up question may lean on."""
    question = clean_text(question, "question", LONGEST_QUESTION)
    asked_before = [message.text for message in earlier if message.role == "user"]
    knowledge = job.recall(question, *asked_before[-1:])
    facts = knowledge.block or "No remembered fact matches this question."
    turn = job.chat("reason", _SYSTEM, [*earlier, user(facts, f"Question: {question}")])
    return Answer(turn.text, *knowledge.citations(turn.text))
