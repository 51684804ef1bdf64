"""A digest of what was learned, replaced and disputed. It needs no model."""

from typing import NamedTuple

from memkit.facts import Dispute, Fact
from memkit.memory import Memory
from memkit.remember.succession import MERGED
from memkit.store.contract import View


class Report(NamedTuple):
    """Each list is oldest first."""

    learned: list[Fact]  # still current, and not the successor of one in `replaced`
    replaced: list[tuple[Fact, Fact | None]]  # with its successor, if that is still to be shown
    disputed: list[Dispute]  # still open


def report(memory: Memory, view: View, since: float) -> Report:
    """`since` is measured by when the store learned of a change, not by the facts' own dates."""
    with memory.store.reading(memory.owner) as session:
        touched = session.facts.touched_since(view, since)
        replaced = [
            (fact, successor if successor and not successor.forgotten_at else None)
            for fact in touched
            if fact.status == "superseded" and fact.reason != MERGED
            for successor in [session.facts.get(fact.superseded_by or "")]
        ]
        disputed = session.links.disputes(view, None, since)
    successors = {old.superseded_by for old, _ in replaced}
    learned = [fact for fact in touched if fact.status == "current" and fact.id not in successors]
    return Report(learned, replaced, disputed[::-1])
