import pytest

from memkit import Memory
from tests.helpers import current
from tests.provider import fail, hang, refuse, rubbish, rule

OLD, NEW = "Noor banks with Monzo", "Noor banks with Triodos"


@pytest.fixture
def notices():
    return []


@pytest.fixture
def asking(db, provider, notices):
    provider.configure("claude")
    with Memory(db, on_notice=notices.append) as memory:
        yield memory


def test_a_key_in_the_environment_switches_nothing_on(db, provider, monkeypatch):
    provider.configure("claude")
    monkeypatch.delenv("MEMKIT_RESOLVER")
    with Memory(db) as memory:
        memory.add(OLD)
        assert memory.add(NEW).disputed
        memory.consolidate()
    assert provider.requests == []


def test_only_unclear_pairs_are_asked_about(asking, provider):
    provider.script(rule("replaced"))
    for text in ("Ines lives in Ghent", "Ines lives in Turku", OLD):
        old = asking.add(text)
    assert provider.requests == []
    result = asking.add(NEW)
    assert (result.action, result.superseded, result.disputed) == ("update", [old.id], [])
    with asking.store.reading(asking.owner) as session:
        assert session.rulings.usage()["calls"] == 1


def test_a_pair_with_no_shared_word_is_asked_about(asking, provider):
    provider.script(rule("replaced"))
    asking.add("I love my job")
    asking.add("I quit")
    assert current(asking) == ["I quit"]


@pytest.mark.parametrize("ground", ["several_values", "unclear"])
def test_no_pair_is_paid_for_twice(asking, provider, ground):
    provider.script(rule(ground))
    for scope in ("one", "two"):
        asking.add(OLD, scope=scope)
        assert bool(asking.add(NEW, scope=scope).disputed) == (ground == "unclear")
    asking.consolidate()
    assert len(provider.requests) == 1


@pytest.mark.parametrize("step", [fail(429), fail(529), refuse(), rubbish(), hang()])
def test_a_failure_leaves_the_heuristics_result_and_says_so(asking, provider, notices, step):
    provider.script(step)
    old = asking.add(OLD)
    assert asking.add(NEW).disputed == [old.id]
    assert (current(asking), len(notices)) == ([OLD, NEW], 1)


def test_a_verdict_is_rechecked_before_it_is_applied(asking, provider, db):
    def forget_the_new_fact_meanwhile(old, new):
        with Memory(db, lock_wait=1) as other:
            other.forget(other.search("Triodos")[0].id)
        return "replaced"

    provider.script(rule(forget_the_new_fact_meanwhile))
    asking.add(OLD)
    assert asking.add(NEW).superseded == []
    assert current(asking) == [OLD]


def test_pipes_do_not_wait_and_consolidation_asks_in_capped_batches(db, provider, monkeypatch):
    provider.configure("claude")
    provider.script(rule("replaced"))
    monkeypatch.setenv("MEMKIT_RESOLVER_CALLS", "2")
    with Memory(db) as memory:
        list(
            memory.add_many(
                {"text": f"Client{n} banks with {bank}", "scope": str(n)}
                for n in range(45)
                for bank in ("Monzo", "Triodos")
            )
        )
        memory.consolidate(dry_run=True)
        assert provider.requests == []
        assert memory.consolidate().settled == 40
        assert (len(provider.requests), len(memory.disputes(all_scopes=True))) == (2, 5)
