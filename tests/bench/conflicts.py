"""Conflicts: how many stale facts are caught, and how many true ones are lost on the way.

Every set goes through `Memory` with default settings, so a configured resolver is scored too.
"""

import json
import sys
import tempfile
import time
import timeit
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean

from conflict_lens import compare, read
from memkit import Memory
from tests.bench.report import Figure, Target, at_least, at_most, main

OWN_PAIRS = Path(__file__).resolve().parents[1] / "conflict_lens"

EVERYDAY_TARGETS = {
    "lost": at_most(0.005),
    "superseded": at_least(0.70),
    "caught": at_least(0.88),
    "noise": at_most(0.15),
    "merged": at_least(0.55),
}
PAIR_TARGETS = {
    "everyday": EVERYDAY_TARGETS,
    "further": EVERYDAY_TARGETS,
    "patha": {"lost": at_most(0.01), "caught": at_least(0.55), "noise": at_most(0.15)},
}
STALE_TARGETS = {"update_same_frame": at_most(0.02), "update_reworded": at_most(0.10)}


@contextmanager
def scratch_memory() -> Iterator[Memory]:
    with tempfile.TemporaryDirectory() as folder, Memory(Path(folder, "facts.db")) as memory:
        yield memory


def json_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def share(name: str, outcomes: Iterable[bool], target: Target | None = None) -> Figure:
    return Figure(name, mean(map(float, outcomes)), target, "{:.1%}")


def pair_outcomes(memory: Memory, case: dict, scope: str) -> dict[str, bool]:
    """Play one case. Returns the measures that apply to it."""
    before = [memory.add(text, scope=scope) for text in case["before"]]
    new = memory.add(case["new"], scope=scope)
    stale = {before[index].id for index in case["stale"]}
    superseded = {fact_id for result in (*before, new) for fact_id in result.superseded}
    merged = new.action == "duplicate"
    swallowed = any(result.action == "duplicate" for result in before)
    outcomes = {"lost": bool(superseded - stale) or swallowed or (merged and not case["duplicate"])}
    if stale:
        outcomes["superseded"] = stale <= superseded
        outcomes["caught"] = stale <= superseded | set(new.disputed)
    elif case["duplicate"]:
        outcomes["merged"] = merged
    else:
        outcomes["noise"] = bool(new.disputed)
    return outcomes


def pairs(path: Path) -> Iterator[Figure]:
    name = path.stem.removeprefix("pairs_")
    measured = defaultdict(list)
    with scratch_memory() as memory:
        for number, case in enumerate(json_lines(path)):
            for measure, outcome in pair_outcomes(memory, case, f"case-{number}").items():
                measured[measure].append(outcome)
    for measure in ("lost", "superseded", "caught", "noise", "merged"):
        if measured[measure]:
            target = PAIR_TARGETS.get(name, {}).get(measure)
            yield share(f"{name}: {measure}", measured[measure], target)


def replay(path: Path) -> Iterator[tuple[dict, list, dict[str, str]]]:
    """Replay a log into one store. Yields each query's labels, its hits, and the ids so far."""
    events = json.loads(path.read_text(encoding="utf-8"))["events"]
    queries = json.loads(path.with_suffix(".meta.json").read_text(encoding="utf-8"))["queries"]
    ids = {}
    with scratch_memory() as memory:
        for index, event in enumerate(events):
            if event["kind"] == "write":
                ids[event["fact_id"]] = memory.add(event["fact_text"]).id
            else:
                yield queries[str(index)], memory.search(event["query_text"], limit=5), ids


def conflict_v2(path: Path) -> Iterator[Figure]:
    lost, stale, silent = defaultdict(list), defaultdict(list), defaultdict(list)
    new_found = []
    for query, hits, ids in replay(path):
        category, returned = query["category"], {hit.id: hit for hit in hits}
        matches = any if query["match"] == "any_of" else all
        found = matches(ids[fact] in returned for fact in query["expected_ids"])
        if query["stale_ids"]:
            old = [returned[ids[fact]] for fact in query["stale_ids"] if ids[fact] in returned]
            stale[category].append(bool(old))
            silent[category].append(any(not hit.disputed_by for hit in old))
            new_found.append(found)
        else:
            lost[category].append(not found)
    for category in sorted(lost):
        yield share(f"conflict_v2: lost, {category}", lost[category], at_most(0.01))
    for category in sorted(stale, reverse=True):
        yield share(f"conflict_v2: stale, {category}", stale[category], STALE_TARGETS.get(category))
        yield share(f"conflict_v2: silent, {category}", silent[category])
    yield share("conflict_v2: new found", new_found, at_least(0.99))


def fact_consolidation(path: Path) -> Iterator[Figure]:
    correct = [
        bool(hits) and any(answer.lower() in hits[0].text.lower() for answer in query["answers"])
        for query, hits, _ in replay(path)
    ]
    yield share("FactConsolidation: first hit", correct, at_least(0.95))


def rules(path: Path) -> Iterator[Figure]:
    with scratch_memory() as memory:
        results = [
            memory.add(line, scope=f"file-{number}")
            for number, file in enumerate(json_lines(path))
            for line in file["facts"]
        ]
    yield share("rules: lost", (bool(result.superseded) for result in results), at_most(0.002))
    yield share("rules: noise", (bool(result.disputed) for result in results), at_most(0.03))
    yield share("rules: merged", (result.action == "duplicate" for result in results))


def microseconds_each(name: str, work: Callable[[], list]) -> Figure:
    seconds = min(timeit.repeat(work, timer=time.process_time, number=1, repeat=7))
    return Figure(name, seconds / len(work()) * 1e6, None, "{:.0f} µs")


def speed() -> Iterator[Figure]:
    cases = json_lines(OWN_PAIRS / "pairs_everyday.jsonl")
    texts = [text for case in cases for text in (*case["before"], case["new"])]
    related = [(read(case["before"][-1]), read(case["new"])) for case in cases]
    yield microseconds_each("reading a fact", lambda: [read(text) for text in texts])
    yield microseconds_each("comparing a pair", lambda: [compare(*pair) for pair in related])


OUTSIDE_SETS = {
    "pairs_patha.jsonl": pairs,
    "pairs_pltm.jsonl": pairs,
    "pairs_omega.jsonl": pairs,
    "conflict_v2_dev.json": conflict_v2,
    "factconsolidation_6k.json": fact_consolidation,
    "rules.jsonl": rules,
}


def run(data: Path | None) -> Iterator[Figure]:
    for path in sorted(OWN_PAIRS.glob("pairs_*.jsonl")):
        yield from pairs(path)
    for name, score in OUTSIDE_SETS.items():
        if data and (data / name).exists():
            yield from score(data / name)
        else:
            print(f"Skipped {name}: it is not in the data folder.", file=sys.stderr)
    yield from speed()


if __name__ == "__main__":
    main(run)
