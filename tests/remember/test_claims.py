"""A model's claim can dispute a person's fact, but never supersede or hide it."""

import pytest

from memkit import InvalidInput, Memory
from tests.helpers import current, make_repo, texts
from tests.provider import rule

MODEL = "bot:model:council"
OLD, NEW = "User works at Google", "User works at OpenAI"


@pytest.fixture(autouse=True)
def repo(tmp_path):
    make_repo(tmp_path)


@pytest.mark.parametrize(
    ("persons", "models"),
    [({}, {}), ({"key": "job"}, {"key": "job"}), ({}, {"ttl": "1d"}), ({}, {"scope": "repo"})],
)
def test_a_claim_only_disputes_however_often_it_is_made(memory, persons, models):
    old = memory.add(OLD, **persons)
    claim = memory.add(NEW, source=MODEL, **models)
    assert (claim.action, claim.disputed, claim.shadowed) == ("add", [old.id], [])
    memory.add(NEW, source=MODEL, **models)
    memory.consolidate()
    assert current(memory) == [OLD, NEW]


def test_an_older_fact_does_not_enter_history_behind_a_claim(memory):
    claim = memory.add(NEW, source=MODEL)
    assert memory.add(OLD, at="2020-01-01").disputed == [claim.id]
    assert current(memory) == [OLD, NEW]


@pytest.mark.parametrize("source", [None, MODEL])
def test_a_claim_is_replaced_by_anyone(memory, source):
    memory.add(OLD, source=MODEL)
    memory.add(NEW, source=source)
    assert current(memory) == [NEW]


def test_repeating_a_persons_fact_lends_it_no_life_key_or_date(memory):
    memory.add(OLD)
    memory.add("User likes tea", key="drink")
    brief = memory.get(memory.add(NEW, ttl="1d").id)
    assert memory.add(NEW, source=MODEL, key="drink").action == "duplicate"
    assert memory.get(brief.id)._replace(changed_at=brief.changed_at) == brief._replace(seen=2)
    assert {fact.status for fact in memory.list(ended=True)} == {"current"}


def test_a_person_who_repeats_a_claim_makes_it_theirs(memory):
    old = memory.add(OLD)
    claim = memory.add(NEW, source=MODEL)
    assert memory.add(NEW, source="ana").superseded == [old.id]
    assert memory.get(claim.id).source == "ana"
    assert memory.add("User works at Initech", source=MODEL).disputed == [claim.id]


def test_merging_does_not_fold_a_persons_fact_into_a_claim(memory):
    memory.add(OLD, source=MODEL)
    said = memory.add(OLD, resolve=False)
    memory.consolidate()
    memory.add(NEW, source=MODEL)
    assert memory.get(said.id).status == "current"


def test_a_restored_claim_does_not_take_a_key(memory):
    claim = memory.add(OLD, key="job", source=MODEL)
    memory.add(NEW, key="job")
    memory.restore(claim.id)
    assert current(memory) == [OLD, NEW]


def test_a_claim_cannot_correct_but_can_be_corrected(memory):
    with pytest.raises(InvalidInput, match="claim"):
        memory.update(memory.add(OLD).id, NEW, source=MODEL)
    corrected = memory.update(memory.add("Kofi likes tea", source=MODEL).id, "Kofi likes mate")
    assert not memory.get(corrected.id).claimed


@pytest.mark.parametrize(("scope", "status"), [("global", "superseded"), ("repo", "current")])
def test_a_person_can_settle_for_the_claim(memory, scope, status):
    old = memory.add(OLD)
    claim = memory.add(NEW, source=MODEL, scope=scope)
    memory.settle(old.id, replace=True)
    assert (current(memory), memory.get(old.id).status) == ([NEW], status)
    assert memory.get(claim.id).source == "model:council"


def test_the_resolver_cannot(provider, db):
    provider.configure()
    provider.script(rule("replaced"))
    with Memory(db) as memory:
        old = memory.add(OLD)
        assert memory.add(NEW, source=MODEL).disputed == [old.id]
        memory.consolidate()
        assert current(memory) == [OLD, NEW]


def test_a_claim_does_not_crowd_its_lookalike_out_of_the_briefing(memory):
    said = "Always run the full database migration suite before deploying the billing service"
    memory.add(said, at="2020-01-01")
    memory.add(f"{said} today", source=MODEL, resolve=False)
    assert said in texts(memory.context().facts)
