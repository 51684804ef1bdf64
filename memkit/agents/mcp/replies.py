"""What the tools answer: text for a model, and the same as fields, both of bounded size.

Hosts differ in which of the two they show to the model, so each stands on its own.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, takewhile
from typing import Any

from mcp.types import CallToolResult, TextContent

from memkit.errors import NotFound
from memkit.facts import AddResult, Briefing, Dispute, Fact, Hit, short
from memkit.memory import Memory
from memkit.recall.block import quoted, render_block
from memkit.records import Record

BUDGET = 6000
_MOST_IDS = 10
_LONGEST_REASON = 300
_VERBS = {"add": "Added", "update": "Added", "duplicate": "Already known as"}


def reply(notes: Sequence[str], block: str = "", **fields: Any) -> CallToolResult:
    text = "\n".join(filter(None, (*notes, block)))
    if notes:
        fields["message"] = " ".join(notes)
    return CallToolResult(content=[TextContent(text=text)], structured_content=fields)


def written(memory: Memory, result: AddResult, notices: Sequence[str]) -> CallToolResult:
    new = short(result.id)
    superseded, disputed = result.superseded[:_MOST_IDS], result.disputed[:_MOST_IDS]
    notes = [f"{_VERBS[result.action]} {new} in scope {quoted(result.scope)}."]
    if superseded:
        notes.append(f"It replaces {_ids(result.superseded)}, now history.")
    if result.shadowed:
        notes.append(f"It hides {_ids(result.shadowed)} where and while both apply.")
    if result.related:
        notes.append(f"Reason: {quoted(result.reason[:_LONGEST_REASON])}")
    notes += [
        f'It is unclear whether {new} and {short(other)} both hold. Call settle(id="{new}", '
        f'other_id="{short(other)}") with verdict "replace" if the newer makes the older false, '
        'or "both" if not.'
        for other in disputed
    ]
    if result.masked:
        notes.append(f"Masked before storing: {', '.join(result.masked)}.")
    others = [*dict.fromkeys((*disputed, *result.related))][: 2 * _MOST_IDS]
    concerned = _stored(memory, [result.id, *others]) if others else []
    block, shown = render_block(concerned, heading="The facts concerned", budget=BUDGET, dated=True)
    return reply(
        [*notes, *notices],
        block,
        id=result.id,
        action=result.action,
        scope=result.scope,
        superseded=superseded,
        disputed=disputed,
        facts=[*map(_record, shown)],
    )


def found(
    hits: Sequence[Hit], budget: int, notices: Sequence[str]
) -> tuple[CallToolResult, list[Fact]]:
    block, shown = render_block(hits, heading="Best match first", budget=budget, dated=True)
    records = [
        _record(hit.fact) | {"score": round(hit.score, 3), "disputed_by": hit.disputed_by}
        for hit in hits
        if hit.fact in shown
    ]
    notes = [*notices] if hits else ["No fact matches.", *notices]
    return reply(notes, block, facts=records, left_out=len(hits) - len(shown)), shown


def versions(facts: Sequence[Fact], budget: int) -> CallToolResult:
    block, shown = render_block(facts[::-1], heading="Newest first", budget=budget, dated=True)
    return reply([], block, facts=[*map(_record, shown)], left_out=len(facts) - len(shown))


def briefed(briefing: Briefing) -> CallToolResult:
    ids = [fact.id for fact in briefing.facts]
    notes = [] if briefing.text else ["There are no memories here yet."]
    return reply(notes, briefing.text, text=briefing.text, ids=ids, total=briefing.total)


def categories(counts: Mapping[str, int]) -> CallToolResult:
    lines = [f"{quoted(tag)}: {facts}" for tag, facts in counts.items()]
    sizes = accumulate(len(line) + 1 for line in lines)
    fitting = len([*takewhile(lambda size: size < BUDGET - 100, sizes)])
    heading = f"{fitting} of {len(counts)} tags, with the number of facts that have each."
    return reply(
        [heading if counts else "No fact here has a tag."],
        "\n".join(lines[:fitting]),
        categories=[{"name": tag, "count": counts[tag]} for tag in [*counts][:fitting]],
        left_out=len(counts) - fitting,
    )


def forgotten(fact: Fact) -> CallToolResult:
    note = f"Forgot {short(fact.id)}. To undo it, run: memkit restore {short(fact.id)}"
    return reply([note], id=fact.id, status=fact.status)


def rated(fact: Fact, outcome: str) -> CallToolResult:
    notes = [f"Noted: {short(fact.id)} has helped {fact.helped} and misled {fact.misled}."]
    if outcome == "misled" and fact.live:
        notes.append("If it is wrong, correct it with update_memory, or forget it.")
    return reply(notes, id=fact.id, helped=fact.helped, misled=fact.misled)


def settled(dispute: Dispute, replace: bool) -> CallToolResult:
    old, new = short(dispute.old.id), short(dispute.new.id)
    note = f"Settled: {new} replaces {old}." if replace else f"Settled: {old} and {new} both hold."
    return reply([note], old_id=dispute.old.id, new_id=dispute.new.id, replaced=replace)


def _stored(memory: Memory, fact_ids: Sequence[str]) -> list[Fact]:
    facts = []
    for fact_id in fact_ids:
        # The write is committed, and must not read as failed because one was purged just now.
        with suppress(NotFound):
            facts.append(memory.get(fact_id))
    return facts


def _ids(fact_ids: Sequence[str]) -> str:
    more = len(fact_ids) - _MOST_IDS
    return ", ".join(map(short, fact_ids[:_MOST_IDS])) + (f" and {more} more" if more > 0 else "")


def _record(fact: Fact) -> Record:
    """What the block shows of a fact, so that the block's budget bounds this too."""
    source = {"source": fact.source} if fact.source else {}
    at = fact.at.isoformat(timespec="seconds")
    return {"id": fact.id, "text": fact.text, "at": at, "status": fact.status, **source}
