import pytest

from memkit import InvalidInput
from tests.helpers import current


def objects(triples):
    return [triple.object for triple in triples]


def test_a_new_object_supersedes_the_old_unless_multi(memory):
    old = memory.relate("ledger-api", "paged_team", "Payments")
    memory.relate("ledger-api", "pages with", "Opsgenie")
    assert memory.relate("Ledger-API", "paged team", "Core").superseded == [old.id]
    for city in ("Oslo", "Lima", "Oslo"):
        result = memory.relate("Noor", "lives in", city, multi=True)
    assert (result.action, memory.disputes()) == ("duplicate", [])
    assert objects(memory.facts("Noor", "lives in")) == ["Oslo", "Lima"]
    assert len(memory.relate("Noor", "lives in", "Lima").superseded) == 1
    assert len(current(memory)) == 3


def test_triples_and_sentences_are_the_same_kind_of_fact(memory):
    memory.add("Noor works at Acme")
    assert objects(memory.facts("Noor", "work at")) == ["Acme"]
    assert memory.relate("Noor", "works at", "Brightloom").action == "update"
    assert memory.add("Noor works at Initech").action == "update"
    assert objects(memory.facts("noor", "works")) == ["Initech"]


def test_one_triple_does_not_retire_many_sentences(memory):
    for food in ("tea", "sushi"):
        memory.add(f"I like {food}")
    assert memory.relate("User", "likes", "ramen").superseded == []
    assert objects(memory.facts("me", "likes")) == ["ramen", "sushi", "tea"]


def test_role_order_matters_even_for_stop_words(memory):
    memory.relate("A", "depends on", "B")
    memory.relate("B", "is", "it")
    assert objects(memory.facts("A")) == ["B"]
    assert memory.facts("B", "depends on") == memory.facts(object="A") == []
    assert [triple.subject for triple in memory.facts(relation="is", all_scopes=True)] == ["B"]


def test_a_chain_runs_through_current_facts_in_either_direction(memory, cli):
    for employer, city in (("Acme", "Oslo"), ("Brightloom", "Lima")):
        memory.relate("Noor", "works at", employer)
        memory.relate(employer, "is based in", city)
    chain = ["works at", "based in"]
    (answer,) = memory.facts("Noor", chain)
    assert (answer.object, answer.via[0].text) == ("Lima", "Noor works at Brightloom")
    assert [triple.subject for triple in memory.facts(None, chain, "Lima")] == ["Noor"]
    assert memory.facts(None, chain, "Oslo") == []
    cli("relate", "Brightloom", "is based in", "Pune")
    (row,) = cli.rows("facts", "--subject", "Noor", "--relation", chain[0], "--relation", chain[1])
    assert row["object"] == "Pune"


def test_roles_are_checked_and_masked(memory):
    fact = memory.get(memory.relate("app", "uses", "postgres://a:fakeHeron82@db.invalid").id)
    assert "fakeHeron82" not in repr(fact) and fact.roles.subject == "app"
    with pytest.raises(InvalidInput, match="relation is empty"):
        memory.relate("app", " ", "x")
