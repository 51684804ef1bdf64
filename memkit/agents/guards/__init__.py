"""The operator's rules, checked before a tool runs: accident prevention, not a sandbox.

A command line is parsed (`syntax`) and unwrapped (`wrappers`) into the commands that it runs.
Detectors say what those would do (`acts`), and `policy` weighs that against the `rules`.
"""

from collections.abc import Mapping
from typing import Any

from memkit.agents.guards.rules import Decision, Rules, load_rules
from memkit.settings import Settings

__all__ = ["Decision", "decide"]


def decide(
    tool: str,
    command: str | None,
    folder: str,
    settings: Settings | None = None,
    *,
    arguments: Mapping[str, Any] | None = None,
) -> Decision | None:
    """Deny a call, ask about it, or have no opinion. Runs nothing of it, and needs no store.

    `command` is the text that a shell tool would run, and None for any other tool. Without
    `settings`, the user's config is read here. The time limit holds on the main thread only.
    """
    decisions: list[Decision] = []
    rule_sets: list[Rules] = []
    for loaded in load_rules(folder, settings):
        if isinstance(loaded, Decision):
            decisions.append(loaded)
        else:
            rule_sets.append(loaded)
    if rule_sets:
        from memkit.agents.guards.policy import Call, weigh

        decisions += weigh(Call(tool, command, arguments or {}, folder), rule_sets)
    return min(decisions, key=lambda decision: decision.action != "deny", default=None)
