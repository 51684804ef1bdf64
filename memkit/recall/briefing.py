"""The briefing."""

from memkit.facts import Briefing, Fact
from memkit.recall.block import render_block


def brief(facts: list[Fact], budget: int) -> Briefing:
    text, shown = render_block(facts, heading="Memories", budget=budget)
    return Briefing(text, shown, len(facts))
