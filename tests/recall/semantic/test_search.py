import pytest

from memkit import InvalidInput
from memkit.recall.semantic.service import OFF
from tests.recall.semantic.conftest import found

DOG, CAR = "Mira has a retriever", "Kofi owns a Toyota"


def test_a_paraphrase_is_found_and_nothing_else(memory, notices):
    list(memory.add_many([DOG, CAR, "Staging listens on port 8080"]))
    assert found(memory, "puppy") == found(memory, "собака") == [DOG]
    assert found(memory, "volcanic eruptions") == found(memory, "?!") == []
    assert notices == []


def test_an_empty_store_is_not_created_by_a_search(memory, db, notices):
    assert (found(memory, "puppy"), db.exists(), notices) == ([], False, [])


def test_the_explanation_has_meaning_only_with_an_embedder(memory, reopen, monkeypatch):
    memory.add(DOG)
    (hit,) = memory.search("Mira's puppy")
    words, meaning = hit.explanation["words"], hit.explanation["meaning"]
    assert words > 0 < meaning
    assert hit.score == pytest.approx((words + meaning) * hit.explanation["subject"])
    monkeypatch.setenv("MEMKIT_EMBEDDER", OFF)
    assert "meaning" not in reopen().search("Mira")[0].explanation


def test_meaning_tells_apart_the_facts_of_one_slot(memory):
    memory.add("Mira likes espresso")
    memory.add("Mira likes retriever")
    assert found(memory, "what caffeine does Mira like?")[0] == "Mira likes espresso"
    assert found(memory, "what does Mira like?")[0] == "Mira likes retriever"


@pytest.mark.parametrize("crowd", [300, 2500], ids=["looked up", "listed"])
def test_filters_and_history_crowd_out_nothing(memory, reopen, crowd):
    far = "Mira walks her retriever every morning"
    memory.add(far, tags=["pets"], at="2020-01-01")
    nearer = {"text": "hound", "at": "2022-01-01", "resolve": False}
    list(memory.add_many([nearer] * crowd, scope="other"))
    list(reopen(tenant="rival").add_many([nearer] * 200))
    assert found(memory, "puppy") == [far]
    assert found(memory, "puppy", all_scopes=True, tags=["pets"]) == [far]
    assert found(memory, "puppy", all_scopes=True, as_of="2021-01-01") == [far]
    memory.forget_scope("other")
    assert found(memory, "puppy", all_scopes=True) == [far]


def test_history_is_found_by_meaning_as_of_its_time(memory):
    memory.add(DOG, key="pet", at="2020-01-01")
    memory.add("Mira has a parrot", key="pet", at="2024-01-01")
    assert found(memory, "puppy") == []
    assert found(memory, "puppy", as_of="2022-01-01") == [DOG]


def test_a_fact_without_a_vector_is_not_outranked(memory, reopen, monkeypatch, notices):
    list(memory.add_many([f"hound {'x' * n}" for n in range(1, 4)] * 5, resolve=False))
    monkeypatch.setenv("MEMKIT_EMBEDDER", OFF)
    reopen().add("The puppy sleeps indoors")
    assert found(memory, "puppy")[0] == "The puppy sleeps indoors"
    assert len(notices) == 1
    assert "memkit embed enable" in notices[0]


def test_a_correction_is_indexed(memory, notices):
    memory.update(memory.add(CAR).id, DOG)
    assert (found(memory, "puppy"), found(memory, "automobile"), notices) == ([DOG], [], [])


def test_a_long_lived_process_sees_what_others_write_and_purge(memory, cli):
    memory.add(CAR)
    for _ in range(3):
        assert found(memory, "puppy") == []
    (row,) = cli.rows("add", DOG)
    assert found(memory, "puppy") == [DOG]
    cli("forget", "--purge", "--yes", row["id"], env={"MEMKIT_EMBEDDER": OFF})
    # This one takes the place, and in SQLite the number, of the purged fact.
    cli("add", "Lena drinks espresso")
    assert (found(memory, "puppy"), found(memory, "caffeine")) == ([], ["Lena drinks espresso"])


def test_only_masked_text_is_embedded(memory, endpoint):
    secret = "ghp_" + "a1B2" * 9
    memory.add(f"The token is {secret}")
    memory.add(f"The other token is {secret}", allow_secrets=True)
    memory.search(f"whose token is {secret}?")
    assert sum("token" in text for text in endpoint.texts) == 3
    assert secret not in "".join(endpoint.texts)


def test_a_name_that_many_facts_hold_is_left_to_the_words(memory, endpoint):
    list(memory.add_many([f"Mira wrote note {n}" for n in range(30)], resolve=False))
    memory.add(DOG)
    assert found(memory, "is Mira's puppy with Kofi?")[0] == DOG
    assert endpoint.texts[-1] == "is puppy with Kofi?"


def test_a_query_over_the_limit_is_refused_unsent(memory, endpoint):
    with pytest.raises(InvalidInput):
        memory.search("dog " * 5000)
    assert endpoint.texts == []
