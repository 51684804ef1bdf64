"""LoCoMo: the share of a question's evidence turns among the first ten hits."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from memkit import Memory
from tests.bench.report import Figure, at_least, main


def conversations(data: Path) -> list[dict]:
    return [json.loads(line) for line in (data / "locomo.jsonl").read_text().splitlines()]


def remember(memory: Memory, conversation: dict) -> dict[str, str]:
    """Add every turn. Returns the turns' own ids by the ids of their facts."""
    turns = conversation["turns"]
    facts = ({name: turn[name] for name in ("text", "at", "thread")} for turn in turns)
    results = memory.add_many(facts, resolve=False)
    return {result.id: turn["id"] for result, turn in zip(results, turns, strict=True)}


def recalls(memory: Memory, conversation: dict, turn_ids: dict[str, str]) -> Iterator[float]:
    for question in conversation["questions"]:
        found = {turn_ids[hit.id] for hit in memory.search(question["question"], limit=10)}
        yield len(found & set(question["evidence"])) / len(set(question["evidence"]))


def mean_recall(data: Path) -> float:
    scores = []
    for conversation in conversations(data):
        with tempfile.TemporaryDirectory() as folder, Memory(Path(folder, "facts.db")) as memory:
            scores += recalls(memory, conversation, remember(memory, conversation))
    return mean(scores)


def run(data: Path | None) -> Iterator[Figure]:
    if data:
        yield Figure("LoCoMo recall@10, words only", mean_recall(data), at_least(0.76), "{:.3f}")


if __name__ == "__main__":
    main(run)
