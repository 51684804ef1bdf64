"""What an embedder adds to search and to conflicts, and what it costs at scale.

It fetches MiniLM by name. MULTILINGUAL may name a multilingual model to score as well.
"""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from memkit import Memory
from memkit.models.embedder import DEFAULT_MODEL
from memkit.recall.semantic.encoding import encode
from memkit.recall.semantic.meaning import Meaning
from tests.bench import conflicts, recall, semantic_scale
from tests.bench.conflicts import scratch_memory, share
from tests.bench.paraphrases import ANSWERED, UNANSWERED
from tests.bench.report import Figure, at_least, at_most, main

TUNED_ON = 3  # the first conversations; the weights were not fitted to the rest
OBLIQUE = Path(__file__).with_name("pairs_oblique.jsonl")
RAISED_TARGETS = {
    "everyday: caught": at_least(0.92),
    "patha: caught": at_least(0.75),
    "conflict_v2: silent, update_reworded": at_most(0.05),
}


def using(model: str):
    return patch.dict(os.environ, MEMKIT_EMBEDDER=model)


def unpacked(memory: Memory):
    """Search by the exact cosine with every fact's float vector."""
    facts = list(memory.list())
    texts = [fact.text for fact in facts]
    vectors = encode(memory.store, memory.owner, memory.semantics.embedder(), texts).vectors

    def cosines(meaning: Meaning) -> dict[int, float]:
        scores = (vectors @ meaning.encoded.vectors[meaning.number]).tolist()
        return dict(zip((fact.seq for fact in facts), scores, strict=True))

    def nearest(meaning, session, view, count):
        return dict(sorted(cosines(meaning).items(), key=lambda pair: -pair[1])[:count])

    def similarities(meaning, session, seqs):
        scores = cosines(meaning)
        return {seq: scores[seq] for seq in seqs}

    return patch.multiple(Meaning, nearest=nearest, similarities=similarities)


def locomo(data: Path) -> Iterator[Figure]:
    packed, floats, held_out = [], [], []
    for number, conversation in enumerate(recall.conversations(data)):
        with scratch_memory() as memory:
            turn_ids = recall.remember(memory, conversation)
            scores = list(recall.recalls(memory, conversation, turn_ids))
            packed += scores
            held_out += scores * (number >= TUNED_ON)
            with unpacked(memory):
                floats += recall.recalls(memory, conversation, turn_ids)
    yield Figure("LoCoMo recall@10", mean(packed), at_least(0.80), "{:.3f}")
    if held_out:
        yield Figure("  in the conversations not tuned on", mean(held_out), None, "{:.3f}")
    kept = mean(packed) / mean(floats)
    yield Figure("  as a share of float search's", kept, at_least(0.98), "{:.1%}")


def paraphrases(label: str, *, russian: bool = False) -> Iterator[Figure]:
    with scratch_memory() as memory:
        list(memory.add_many([fact for fact, *_ in ANSWERED], resolve=False))
        for column, language in enumerate(["English", "Russian"][: 1 + russian], start=1):
            firsts = [memory.search(row[column], limit=1) for row in ANSWERED]
            right = (
                [hit.text for hit in hits] == [row[0]]
                for hits, row in zip(firsts, ANSWERED, strict=True)
            )
            yield share(f"{label}: {language} paraphrase, first hit", right)
        empty = (not memory.search(query) for query in UNANSWERED)
        yield share(f"{label}: nothing stored, nothing found", empty)


def conflict_sets(data: Path | None) -> Iterator[Figure]:
    yield from conflicts.pairs(OBLIQUE)
    yield from conflicts.pairs(conflicts.OWN_PAIRS / "pairs_everyday.jsonl")
    for name, score in conflicts.OUTSIDE_SETS.items():
        if data and (data / name).exists():
            yield from score(data / name)


def run(data: Path | None) -> Iterator[Figure]:
    with using("off"):
        for figure in conflicts.pairs(OBLIQUE):
            yield replace(figure, name=f"{figure.name}, by words alone")
    with using(DEFAULT_MODEL):
        with scratch_memory() as memory:
            memory.semantics.open(DEFAULT_MODEL, fetch=True)  # Fail, rather than score words.
        for figure in conflict_sets(data):
            yield replace(figure, target=RAISED_TARGETS.get(figure.name, figure.target))
        if data:
            yield from locomo(data)
        yield from paraphrases("MiniLM")
    if model := os.environ.get("MULTILINGUAL"):
        with using(model):
            yield from paraphrases("multilingual", russian=True)
    yield from semantic_scale.figures()


if __name__ == "__main__":
    main(run)
