"""The reads that solved a task, kept so that a like task can skip straight to the answer.

A recipe is a fact in a scope that ordinary reads do not see. Feedback counts its wins and losses.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

from memkit.facts import Fact
from memkit.models.chat import ToolCall
from memkit.recall.terms import analyse
from memkit.workflows.job import Job
from memkit.workflows.run.tools import READ_ONLY
from memkit.workflows.run.workspace import Workspace

_LEAST_OVERLAP = 0.7
_MOST_CALLS = 15
_LONGEST_TASK = 2000


class Recipe(NamedTuple):
    fact: Fact
    calls: list[ToolCall]


class Recipes:
    def __init__(self, job: Job, workspace: Workspace) -> None:
        self._job = job
        self._scope = f"recipes:{str(workspace.root)[-500:]}"

    def save(self, task: str, calls: Sequence[ToolCall]) -> bool:
        only_reads = all(call.name in READ_ONLY for call in calls)
        if not (only_reads and 0 < len(calls) <= _MOST_CALLS and len(task) <= _LONGEST_TASK):
            return False
        steps = [[call.name, call.arguments] for call in calls]
        text = f"{task}\n{json.dumps(steps)}"
        return bool(self._job.learn(text, scope=self._scope, key=" ".join(task.split())[:400]))

    def find(self, task: str) -> Recipe | None:
        """The nearest recipe that has not failed more often than it has worked."""
        if len(task) > _LONGEST_TASK:
            return None
        best, asked = None, _words(task)
        least = _LEAST_OVERLAP
        for hit in self._job.memory.search(task, scope=self._scope, log=False):
            solved, _, steps = hit.text.rpartition("\n")
            known = _words(solved)
            overlap = len(asked & known) / (len(asked | known) or 1)
            # Reads made for a.py say nothing of b.py, however alike the rest of the task.
            other_object = (known - asked) & _words(steps.replace('"', " "))
            fit = hit.fact.misled <= hit.fact.helped and not other_object
            if fit and overlap >= least and (calls := _calls(steps)):
                best, least = Recipe(hit.fact, calls), overlap + 1e-9
        return best

    def rate(self, recipe: Recipe, *, worked: bool) -> None:
        self._job.memory.feedback(recipe.fact.id, "helped" if worked else "misled")


def _words(text: str) -> set[str]:
    return {word.whole[0] for word in analyse(text)}


def _calls(steps: str) -> list[ToolCall]:
    """Checked again here, since a store can be edited or imported."""
    try:
        calls = [ToolCall("", name, dict(arguments)) for name, arguments in json.loads(steps)]
    except (ValueError, TypeError, RecursionError):
        return []
    return calls[:_MOST_CALLS] if all(call.name in READ_ONLY for call in calls) else []
