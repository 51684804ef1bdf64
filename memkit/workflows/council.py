"""Two models debate a question, a fresh pass sums up, and the outcome is distilled into facts."""

from collections.abc import Sequence
from typing import NamedTuple

from memkit.facts import AddResult, Fact
from memkit.models.chat import Message, Turn
from memkit.text import clean_text
from memkit.workflows.ask import LONGEST_QUESTION
from memkit.workflows.job import Job
from memkit.workflows.prompts import as_data, paragraphs, user
from memkit.workflows.roles import Role
from memkit.workflows.shapes import TEXT, list_of, record
from memkit.workflows.vendors import without_names

MOST_FACTS = 5

_DEBATE = """\
You are one of two advisers who debate a question. {part} Concede a point when it is right, and \
hold yours when it is not: agreement is not the goal. Respect the remembered facts, citing each \
that you use by its id in square brackets. Never say which model you are. Keep each turn \
under 250 words."""
_PARTS = {
    "A": "You speak first: take a position and give your strongest reasons.",
    "B": "You speak second: test the other's position, and offer a better one if there is one.",
}
_SUM_UP = """\
Two advisers debated a question. You took no part. Weigh their arguments, not their confidence or \
who spoke last. List what they agree on and what they still disagree on, a sentence each, without \
smoothing a disagreement over. Then give one recommendation with its main reason. Cite a \
remembered fact that you rely on by its id in square brackets."""
_VERDICT = record(agreements=list_of(TEXT), disagreements=list_of(TEXT), recommendation=TEXT)
_DISTIL = f"""\
Turn the recommendation into at most {MOST_FACTS} facts worth remembering months from now; one is \
often enough. Each is one short sentence that names its subject and makes sense alone. Add nothing \
that the recommendation does not say, and leave out ids and what is already remembered."""
_FACTS = record(facts=list_of(TEXT))


class Speech(NamedTuple):
    round: int
    speaker: str
    role: Role
    turn: Turn


class Verdict(NamedTuple):
    agreements: list[str]
    disagreements: list[str]
    recommendation: str
    debate: list[Speech]
    cited: list[Fact]
    unknown_ids: list[str]


def convene(job: Job, question: str, *, rounds: int, earlier: Sequence[Message] = ()) -> Verdict:
    question = clean_text(question, "question", LONGEST_QUESTION)
    seats: dict[str, Role] = {"A": "reason", "B": "second" if job.has("second") else "fast"}
    job.require(*seats.values())
    knowledge = job.recall(question)
    before = paragraphs(*(f"{message.role}: {message.text}" for message in earlier))
    brief = paragraphs(
        knowledge.block, before and as_data("conversation", before), f"Question: {question}"
    )
    debate = _debate(job, brief, seats, rounds)

    turns = [speech.turn for speech in debate]
    transcript = (
        as_data(f"adviser-{one.speaker}", without_names(one.turn.text, turns, unless_in=brief))
        for one in debate
    )
    found, _ = job.decide("reason", _SUM_UP, user(brief, *transcript), _VERDICT)
    agreed, open_points, advice = (found[name] for name in _VERDICT["required"])
    for title, text in (
        ("Agreements", _bullets(agreed)),
        ("Disagreements", _bullets(open_points)),
        ("Recommendation", advice),
    ):
        job.listener.step(title)
        job.listener.text(text)
        job.listener.finish()
    said = paragraphs(*(turn.text for turn in turns), *agreed, *open_points, advice)
    return Verdict(agreed, open_points, advice, debate, *knowledge.citations(said))


def distil(job: Job, question: str, verdict: Verdict) -> list[AddResult]:
    prompt = user(
        job.recall(verdict.recommendation).block,
        as_data("question", question),
        as_data("recommendation", verdict.recommendation),
    )
    facts = job.decide("fast", _DISTIL, prompt, _FACTS)[0]["facts"]
    if len(facts) > MOST_FACTS:
        job.memory.notice(f"Only the first {MOST_FACTS} of {len(facts)} facts were stored.")
    return [result for text in facts[:MOST_FACTS] if (result := job.learn(text, tags=["council"]))]


def _debate(job: Job, brief: str, seats: dict[str, Role], rounds: int) -> list[Speech]:
    debate: list[Speech] = []
    conversations: dict[str, list[Message]] = {speaker: [] for speaker in seats}
    for number in range(1, rounds + 1):
        for speaker, role in seats.items():
            messages = conversations[speaker]
            heard = as_data("other-adviser", debate[-1].turn.text) if debate else ""
            messages.append(user("" if messages else brief, heard, f"Round {number} of {rounds}."))
            job.listener.step(f"Round {number}: {speaker} ({role})")
            system = _DEBATE.format(part=_PARTS[speaker])
            turn = job.chat(role, system, messages, cache="conversation" if rounds > 1 else None)
            messages.append(turn.message)
            debate.append(Speech(number, speaker, role, turn))
    return debate


def _bullets(points: list[str]) -> str:
    return "\n".join(f"- {point}" for point in points) or "None."
