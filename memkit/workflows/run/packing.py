"""Choosing the files that a task is most likely about, to send them before they are asked for."""

import math
from collections import Counter

from memkit.recall.terms import analyse, terms_of
from memkit.workflows.prompts import as_data, paragraphs
from memkit.workflows.run.workspace import Workspace

_BUDGET = 24_000
_IN_ITS_NAME = 3
_NEAR_THE_BEST = 0.3


def relevant_files(workspace: Workspace, task: str) -> str:
    """Whole files, best first, for as long as they fit."""
    wanted = set(terms_of(analyse(task)))
    matches: dict[str, dict[str, int]] = {}
    for name, text in workspace.texts():
        if len(text) <= _BUDGET:
            lowered = text.lower()
            in_name = wanted.intersection(terms_of(analyse(name)))
            matches[name] = {term: 1 for term in wanted if term in lowered} | dict.fromkeys(
                in_name, _IN_ITS_NAME
            )
    holders = Counter(term for found in matches.values() for term in found)

    def score(name: str) -> float:
        found = sorted(matches[name].items())
        return sum(weight * math.log(1 + len(matches) / holders[term]) for term, weight in found)

    packed, room = [], _BUDGET
    ranked = sorted(filter(matches.get, matches), key=score, reverse=True)
    for name in (name for name in ranked if score(name) >= _NEAR_THE_BEST * score(ranked[0])):
        if len(part := as_data("file", f"{name}\n{workspace.read(name)}")) <= room:
            packed.append(part)
            room -= len(part)
    return paragraphs(*packed)
