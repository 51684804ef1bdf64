"""Inexact roles through the vector-symbolic code, against whole-sentence similarity.

The cases are model-written and model-labelled. The floors were set on the first half only.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from memkit.models.embedder import DEFAULT_MODEL
from tests.bench.conflicts import scratch_memory
from tests.bench.report import Figure, main
from tests.bench.semantic import using

# The stored relation, another way to ask for it, an object, and a relation that is not stored.
TUNED = (
    ("works at", "employer", "Brightloom", "shoe size"),
    ("lives in", "residence", "Ghent", "blood type"),
    ("is married to", "spouse", "Ilse", "favourite colour"),
    ("studied at", "university", "Leiden", "height"),
    ("drives", "car", "Corolla", "phone number"),
    ("speaks", "language", "Catalan", "allergy"),
    ("was born in", "birthplace", "Turku", "password"),
    ("reports to", "manager", "Quentin", "hobby"),
)
HELD_OUT = (
    ("depends on", "requires", "libfoo", "licence"),
    ("is owned by", "owner", "Platform", "latency"),
    ("is written in", "programming language", "Rust", "price"),
    ("listens on", "port", "8443", "logo"),
    ("is deployed to", "hosted on", "Frankfurt", "age"),
    ("stores data in", "database", "Postgres", "mascot"),
    ("is monitored by", "alerting", "Grafana", "colour"),
    ("is documented at", "docs", "Confluence", "budget"),
)
PAIRS = (("Ana", "Bo"), ("billing", "search"), ("Tomas", "Ines"), ("gateway", "scheduler"))


def whole_sentence(memory, question: str) -> str:
    texts = [fact.text for fact in memory.list()]
    vectors = memory.semantics.embedder().embed([question, *texts])
    return texts[int((vectors[1:] @ vectors[0]).argmax())]


def inexact(label: str, subject: str, cases) -> Iterator[Figure]:
    with scratch_memory() as memory:
        texts = [memory.relate(subject, relation, value).text for relation, _, value, _ in cases]
        asked = [memory.facts(subject, case[1])[:1] for case in cases]
        found = [[triple.fact.text for triple in answer] for answer in asked]
        nearest = [whole_sentence(memory, f"{subject} {case[1]}") for case in cases]
        shares = {
            "right, code": [[text] == one for text, one in zip(texts, found, strict=True)],
            "wrong, code": [
                one not in ([], [text]) for text, one in zip(texts, found, strict=True)
            ],
            "right, whole sentence": [a == b for a, b in zip(texts, nearest, strict=True)],
            "unstored relation answered, code": [bool(memory.facts(subject, c[3])) for c in cases],
        }
    for name, outcomes in shares.items():
        yield Figure(f"{label}: {name}", mean(outcomes), format="{:.0%}")


def role_order() -> Iterator[Figure]:
    """Each relation is stored both ways round, and asked for in other words."""
    code, reversed_, sentence = [], [], []
    for pair in PAIRS:
        for stored, asked in (("depends on", "relies on"), ("manages", "supervises")):
            with scratch_memory() as memory:
                both = {
                    a: memory.relate(a, stored, b, multi=True).text for a, b in (pair, pair[::-1])
                }
                for subject, text in both.items():
                    found = [triple.fact.text for triple in memory.facts(subject, asked)]
                    code.append(found == [text])
                    reversed_.append(found not in ([], [text]))
                    sentence.append(whole_sentence(memory, f"{subject} {asked}") == text)
    yield Figure("role order: right, code", mean(code), format="{:.0%}")
    yield Figure("role order: wrong, code", mean(reversed_), format="{:.0%}")
    yield Figure("role order: right, whole sentence", mean(sentence), format="{:.0%}")


def run(data: Path | None) -> Iterator[Figure]:
    with using(DEFAULT_MODEL):
        yield from inexact("tuned on", "Noor", TUNED)
        yield from inexact("held out", "ledger-api", HELD_OUT)
        yield from role_order()


if __name__ == "__main__":
    main(run)
