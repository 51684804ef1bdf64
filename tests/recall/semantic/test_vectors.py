"""The index itself: exact, in step with the facts, and gone when they are."""

import os

import numpy as np
import pytest

from memkit.recall.semantic import choosing
from memkit.recall.semantic.service import OFF
from memkit.store import vector_table
from memkit.store.vector_table import Space
from tests.recall.semantic.conftest import found


def counts(memory):
    with memory.store.reading(memory.owner) as session:
        assert session.vectors.is_intact()
        return list(session.vectors.spaces().values())


@pytest.mark.parametrize("width", [8, 48, 192])
def test_the_scan_is_exact_across_blocks_and_deletions(reopen, monkeypatch, width):
    monkeypatch.setattr(vector_table, "_CODES_PER_BLOCK", 16)
    memory, space = reopen(), Space("random", 8 * width, "random", b"", 0.0, "")
    list(memory.add_many(map(str, range(100)), resolve=False))
    facts = list(memory.list())
    random = np.random.default_rng(1)
    codes = {fact.seq: random.bytes(width) for fact in facts}
    for some in (facts[:5], facts[3:]):
        with memory.store.writing(memory.owner) as session:
            for fact in some:
                session.vectors.add(space, fact.seq, fact.scope, (codes[fact.seq], b"x"))
    query = random.bytes(width)

    def rank(seq):
        return (int.from_bytes(codes[seq]) ^ int.from_bytes(query)).bit_count(), -seq

    for gone in ([], [], facts[10:50], facts[:1]):
        with memory.store.writing(memory.owner) as session:
            for fact in gone:
                session.facts.delete(fact)
                del codes[fact.seq]
        with memory.store.reading(memory.owner) as session:
            for count in (7, 500):
                nearest = session.vectors.nearest(space, query, memory.view(), count)
                assert nearest == sorted(codes, key=rank)[:count]
        assert counts(memory) == [len(codes)]


def test_a_purge_erases_the_vector_from_the_files(memory, db):
    memory.add("Kofi owns a Toyota")
    fact = memory.add("Mira has a retriever")
    _, _, (code,), (fine,) = memory.semantics.meaning(fact.text).encoded

    def stored():
        content = b"".join(path.read_bytes() for path in db.parent.iterdir())
        return code in content, fine in content

    assert stored() == (True, True)
    memory.purge(fact.id)
    assert (stored(), counts(memory)) == ((False, False), [1])


def test_consolidation_prunes_vectors_and_fills_in_every_users(endpoint, reopen):
    reopen().add("Mira has a retriever")
    reopen(user="kofi").add("Kofi owns a Toyota")
    endpoint.select()
    memory = reopen()
    memory.forget(memory.add("Lena drinks espresso").id)
    sent = len(endpoint.requests)
    assert memory.consolidate(retention="0s", dry_run=True).embedded == 0
    assert len(endpoint.requests) == sent
    assert memory.consolidate(retention="0s").embedded == 2
    assert memory.consolidate().embedded == 0
    assert counts(memory) == [1]
    assert found(reopen(user="kofi"), "automobile") == ["Kofi owns a Toyota"]


def test_indexing_holds_no_lock_and_skips_what_changed_meanwhile(endpoint, reopen):
    other = reopen(lock_wait=0)
    doomed = other.add("Mira has a retriever")

    def replace_it(request):
        if request.body["input"] == [doomed.text]:
            other.purge(doomed.id)
            other.add("Kofi owns a Toyota")

    endpoint.select()
    endpoint.during = replace_it
    memory = reopen()
    memory.consolidate()
    assert [fact.text for fact in memory.list()] == ["Kofi owns a Toyota"]
    assert found(memory, "puppy") == []


def test_a_write_holds_no_lock_while_it_embeds(endpoint, reopen):
    other = reopen(lock_wait=0)
    endpoint.select()
    endpoint.during = lambda request: other.add(os.urandom(8).hex())
    reopen().add("Mira has a retriever")
    assert len(list(other.list())) == len(endpoint.requests) + 1


def test_models_are_never_mixed(endpoint, reopen, notices, monkeypatch):
    words = ["retriever", "hound", "dog"]
    models = [("first", 8), ("first", 12), ("second", 8)]
    for word, model in zip(words, models, strict=True):
        endpoint.select(*model)
        memory = reopen()
        memory.add(word)
        assert found(memory, "puppy") == [word]
        assert "retriever" in found(memory, "retriever")
    assert len(notices) == 2
    assert all("memkit embed enable" in notice for notice in notices)
    assert counts(memory) == [1, 1, 1]

    backlog = choosing.enable(memory.semantics, None)
    assert backlog.size() == sum(backlog.work()) == 2
    backlog.drop_other_models()
    assert (sorted(found(memory, "puppy")), counts(memory)) == (sorted(words), [3])

    monkeypatch.setenv("MEMKIT_EMBEDDER", OFF)
    assert (found(reopen(), "puppy"), found(reopen(), "hound")) == ([], ["hound"])
